"""The roll panel: the last command's dice, found in the end of the journal."""

from collections.abc import Iterator, Sequence
from typing import Any

from assistant.game import Game
from assistant.journal.entry import Entry
from models.display import RollPanel
from models.outcomes import Outcome
from models.rolls import Throw
from models.table import AnyTable
from rules.calls import answers_in


def last_roll(game: Game, table: AnyTable, entries: Sequence[Entry]) -> dict[str, Any] | None:
    """The panel of the last roll that stands among `entries`, as JSON data. None if there is no roll."""
    rolled = [it for it in _uncorrected([it for it in entries if it.standing == "stands"]) if it.roll]
    if not (rolled and (last := rolled[-1]).roll):
        return None
    panels = [it.panel or game.roll_panel(Outcome(table, roll=it.roll)) for it in _together(rolled)][::-1]
    panel = RollPanel(rolls=tuple(roll for it in panels for roll in it.rolls), notes=panels[-1].notes)
    return last.roll.model_dump(mode="json") | {"secret": last.secret} | panel.model_dump(mode="json")


def last_answers(entries: Sequence[Entry]) -> list[Throw]:
    """What players told of their own dice for the last roll, if nothing has happened since."""
    standing = [entry for entry in entries if entry.standing == "stands"]
    together = _together(_uncorrected(standing)) if standing else ()
    return [it.throws[told[0]] for it in together if (told := answers_in(it.throws))][::-1]


def _uncorrected(standing: Sequence[Entry]) -> list[Entry]:
    corrected = {entry.corrects for entry in standing}
    return [entry for entry in standing if entry.id not in corrected]


def _together(rolled: Sequence[Entry]) -> Iterator[Entry]:
    """The last, and before it the same roll of other players, who answered a call with their own dice."""
    *earlier, last = rolled
    yield last
    rollers = {_answerer(last)}
    for entry in reversed(earlier):
        if None in rollers or entry.intent != last.intent or _answerer(entry) in {None, *rollers}:
            return
        rollers.add(_answerer(entry))
        yield entry


def _answerer(entry: Entry) -> str | None:
    """The player whose own dice were all that a step threw."""
    rollers = {throw.who if throw.called else None for throw in entry.throws}
    return rollers.pop() if len(rollers) == 1 else None
