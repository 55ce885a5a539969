"""A night as Markdown: what happened, scene by scene, and how everyone was left."""

import html
import re
from collections.abc import Iterator, Sequence

from assistant.files.nights import Night, find_night, intent_of, nights_of
from assistant.files.text import printable
from assistant.journal.entry import Entry
from assistant.journal.journal import Journal

SCENE_BREAKS = ("new_scene", "new_night")

# Punctuation that formats text, and what would make a bare address into a link.
_MARKUP = re.compile(r"[\\`*_\[\]#|~$@]|:(?=//)|(?<=www)\.", re.IGNORECASE)


def recap(journal: Journal, night: str = "last") -> str:
    """The Storyteller's recap, secrets included, of a night given by number or date."""
    entries = journal.entries()
    nights = nights_of(entries)
    chosen = find_night(nights, night)
    lines = [f"# {escaped(journal.path.stem)}", "", f"{chosen.title}. {journal.game.title}."]
    scenes = _scenes(chosen, corrected_ids(entries))
    for number, scene in enumerate(scenes, 1):
        lines += ["", f"## Scene {number}" if len(scenes) > 1 else "## What happened", ""]
        lines += map(_line, scene)
    if not scenes:
        lines += ["", "Nothing was played."]
    if chosen is nights[-1] and journal.table.players:
        lines += ["", "## Where everyone stands", "", *_standing(journal)]
    return "\n".join(lines) + "\n"


def corrected_ids(entries: Sequence[Entry]) -> set[int]:
    """The entries whose place a correction has taken."""
    return {entry.corrects for entry in entries if entry.corrects and entry.standing == "stands"}


def escaped(text: str) -> str:
    """Users' text as Markdown that shows just that text. It must not start a line."""
    plain = printable(" ".join(text.split()))
    return html.escape(_MARKUP.sub(r"\\\g<0>", plain), quote=False)


def _scenes(night: Night, corrected: set[int]) -> list[list[Entry]]:
    scenes: list[list[Entry]] = []
    for entry in night.entries:
        if entry.command and entry.standing == "stands" and entry.id not in corrected:
            if not scenes or intent_of(entry) in SCENE_BREAKS:
                scenes.append([])
            scenes[-1].append(entry)
    return scenes


def _line(entry: Entry) -> str:
    return f"- {entry.at:%H:%M} {'*(secret)* ' if entry.secret else ''}{escaped(entry.reply)}"


def _standing(journal: Journal) -> Iterator[str]:
    for sheet in journal.table.players:
        card = journal.game.card(sheet)
        facts = [*(f"{gauge.label} {gauge.text}" for gauge in card.gauges), *card.tags]
        yield f"- **{escaped(sheet.name)}**: {escaped('; '.join(facts))}"
