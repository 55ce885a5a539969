"""A night at a glance: its recap, and how each player's Hunger went."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from assistant.files.nights import find_night, played
from assistant.files.recap import SCENE_BREAKS
from assistant.games import GAMES
from assistant.journal import changes
from assistant.journal.entry import Entry
from assistant.journal.journal import Journal
from assistant.journal.nights import Night, nights_of
from models.display import LEDS_PER_SEAT

Sheets = list[dict[str, Any]]  # as JSON


def night_data(path: Path, wanted: str) -> dict[str, Any]:
    """It opens the table for itself, so that reading a long chronicle holds up no command."""
    with Journal(path, GAMES) as journal:
        if not (nights := nights_of(journal.stream())):
            return {"nights": [], "number": None, "lines": [], "hunger": []}
        night = find_night(nights, wanted)
        try:
            hunger = _hunger(journal, night)
        except (LookupError, TypeError, ValueError):  # a damaged entry; the recap still reads
            hunger = []
        return {
            "nights": [{"number": it.number, "title": it.title} for it in nights],
            "number": night.number,
            "lines": [_line(entry) for entry in played(journal, night)],
            "hunger": hunger,
        }


def _line(entry: Entry) -> dict[str, Any]:
    at, starts_scene = entry.at.isoformat(timespec="seconds"), entry.intent in SCENE_BREAKS
    return {"at": at, "reply": entry.reply, "secret": entry.secret, "starts_scene": starts_scene}


def _hunger(journal: Journal, night: Night) -> list[dict[str, Any]]:
    """For each player who sat that night, a reading as it began and after each step. None: not yet there."""
    readings: dict[str, list[dict[str, Any] | None]] = {}
    called: dict[str, str] = {}  # what each was called at the time
    seats: dict[str, int] = {}  # the last that each had
    later: list[str] = []
    for sheets in _backwards(journal, night):
        names = [sheet["name"] for sheet in sheets]
        if not later:
            called = {sheet["name"]: sheet["name"] for sheet in sheets if not sheet["npc"]}
        renamed = dict(zip(later, names, strict=True)) if len(later) == len(names) else {}
        called = {who: name if name in names else renamed.get(name, name) for who, name in called.items()}
        for who, name in called.items():
            sheet = sheets[names.index(name)] if name in names else None
            readings.setdefault(who, []).append(sheet and _reading(journal, sheet))
            if sheet and sheet["seat"]:
                seats.setdefault(who, sheet["seat"])
        later = names
    return [
        {"name": who, "most": LEDS_PER_SEAT, "readings": readings[who][::-1]}
        for who in sorted(seats, key=seats.__getitem__)
        if readings[who][0]
    ]


def _backwards(journal: Journal, night: Night) -> Iterator[Sheets]:
    """The sheets after each of a night's steps, last first, and then before them: one list, changing."""
    standing = [entry for entry in journal.stream(night.first) if entry.standing == "stands"]
    first_command = next((entry.id for entry in standing if entry.command), night.first)
    document = journal.table.model_dump(mode="json")
    for entry in reversed(standing):
        if entry.id < first_command:
            break
        if entry.id <= night.last and entry.id not in night.corrected:
            yield document["characters"]
        changes.apply(document, entry.changes, "was")
    yield document["characters"]


def _reading(journal: Journal, data: dict[str, Any]) -> dict[str, Any] | None:
    sheet = journal.table.sheet_model().model_validate(data)
    gauge = next((it for it in journal.game.card(sheet).gauges if it.is_hunger), None)
    return {"level": journal.game.tracker(sheet).level, "text": gauge.text} if gauge else None
