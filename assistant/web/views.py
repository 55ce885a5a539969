"""What each audience is sent. `for_players` is the only way out to a browser that has no token."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from assistant.game import Game
from assistant.journal.entry import Entry
from assistant.session.pending import Pending
from assistant.session.public import PublicState
from assistant.session.record import Record, State, public_entries
from assistant.web.answers import few_answers
from assistant.web.call_buttons import answered_data, calls_data, countdown_data, pool_of
from assistant.web.fight import fight_data, public_fight_data
from assistant.web.last_roll import last_answers, last_roll
from models.character import Character
from rules.secrets import hidden_names

EARLIER_LINES = 3  # on the players' view


@dataclass(frozen=True)
class PublicSnapshot:
    """All that the players' view is made from."""

    state: PublicState
    said: Sequence[str]  # aloud, oldest first
    entries: Sequence[Entry]  # the end of the journal, without its secrets


@dataclass(frozen=True)
class Snapshot:
    """All that the Storyteller's view is made from."""

    state: State
    entries: Sequence[Entry]  # the end of the journal, oldest first
    latest: Record | None  # the last reply, which may be one that the journal does not keep
    spoken: str | None  # the last that was said aloud, which a silent reply does not replace
    told: int  # how many replies there have been, so that the same one twice is still news
    heard: Sequence[Record]  # the last few utterances that were meant for Renfield
    warnings: Sequence[str] = ()
    pending: Sequence[Pending] = ()
    asked_aloud: int | None = None  # the number of the last question that held no secret

    @cached_property
    def for_players(self) -> dict[str, Any]:
        return for_players(self.public)

    @property
    def public(self) -> PublicSnapshot:
        # Whether a secret command left an entry can itself depend on a secret.
        in_public = public_entries(self.entries)
        said = [it.spoken for it in in_public if it.standing in ("stands", "note") and it.spoken]
        if (spoken := self.spoken) and said[-1:] != [spoken]:
            said = [*said[:-1], spoken] if said and said[-1] in spoken else [*said, spoken]  # with an offer
        return PublicSnapshot(self.state.public, said, in_public)


def for_players(snapshot: PublicSnapshot) -> dict[str, Any]:
    """The players' public sheets and open calls, what was said aloud, the last open roll and the fight."""
    game, table = snapshot.state.game, snapshot.state.table
    if game is None or table is None:
        return {"game": None, "characters": [], "calls": [], "said": [], "roll": None, "fight": None}
    return {
        "game": game.title,
        "characters": [card_data(game, sheet) for sheet in _in_order(table.characters) if not sheet.npc],
        "calls": [
            {"who": call.who, "dice": ", ".join(filter(None, (pool_of(call), call.dice)))}
            for call in snapshot.state.calls
        ],
        "said": snapshot.said[-1 - EARLIER_LINES :],
        "roll": last_roll(game, table, snapshot.entries),
        "fight": public_fight_data(game, table),
    }


def for_storyteller(snapshot: Snapshot) -> dict[str, Any]:
    """All that the Storyteller's page shows at one moment, secrets included, as JSON data."""
    state = snapshot.state
    game, table = state.game, state.table
    hidden = hidden_names(table) if table else set()
    corrected = {entry.corrects for entry in snapshot.entries if entry.standing == "stands"}
    return {
        "table": state.name,
        "game": game and game.title,
        "muted": state.muted,
        "voices": state.voices,
        "characters": [
            card_data(game, sheet) | {"npc": sheet.npc, "secret": sheet.name in hidden}
            for sheet in _in_order(table.characters)
        ]
        if game and table
        else [],
        "secrets": [secret.reply for secret in table.secrets] if table else [],
        "question": _question(state),
        "calls": calls_data(state.calls, snapshot.pending, table) if table else [],
        "answered": list(map(answered_data, last_answers(snapshot.entries))),
        "latest": _latest(snapshot),
        "heard": [{"text": it.heard, "obeyed": it.response.status != "ignored"} for it in snapshot.heard],
        "log": [_logged(entry, corrected=entry.id in corrected) for entry in snapshot.entries],
        "roll": last_roll(game, table, snapshot.entries) if game and table else None,
        "fight": fight_data(game, table) if game and table else None,
        "warnings": snapshot.warnings,
    }


def _in_order(sheets: Iterable[Character]) -> list[Character]:
    """The seated by seat, then the benched, then the opponents."""
    return sorted(sheets, key=lambda sheet: (sheet.npc, not sheet.seat, sheet.seat))


def card_data(game: Game, sheet: Character) -> dict[str, Any]:
    """A sheet's card as JSON data."""
    alarm = game.tracker(sheet).flashing
    return {"name": sheet.name, "seat": sheet.seat, "alarm": alarm} | game.card(sheet).model_dump(mode="json")


def _question(state: State) -> dict[str, Any] | None:
    if (number := state.question) is None:
        return None
    return {
        "number": number,
        "prompt": state.prompt,
        "answers": few_answers(state.answers),
        "otherwise": state.otherwise,
        "countdown": countdown_data(state.countdowns[number]),
    }


def _latest(snapshot: Snapshot) -> dict[str, Any] | None:
    if record := snapshot.latest:
        response = record.response
        return {
            "number": snapshot.told,
            "reply": response.reply,
            "status": response.status,
            "secret": response.secret,
        }
    if snapshot.entries:
        entry = snapshot.entries[-1]
        return {"number": -entry.id, "reply": entry.reply, "status": "done", "secret": entry.secret}
    return None


def _logged(entry: Entry, *, corrected: bool) -> dict[str, Any]:
    return {
        "id": entry.id,
        "at": entry.at.isoformat(timespec="seconds"),
        "source": entry.source,
        "asked": entry.summary if entry.command else "",
        "reply": entry.reply,
        "secret": entry.secret,
        "struck": "undone" if entry.is_undone else "corrected" if corrected else None,
    }
