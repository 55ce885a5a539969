"""The part of a sheet's form that goes through commands, which swap seats and follow a name into a fight."""

from dataclasses import dataclass, field, replace

from assistant.games import load_game
from assistant.session.trials import replayed
from assistant.session.wording import worded
from assistant.web.edits import Changes
from models.commands import AddCharacter, BenchCharacter, Command, RenameCharacter, SeatCharacter
from models.errors import RenfieldError
from models.outcomes import Outcome
from models.table import AnyTable
from rules.roster import sheet_of


@dataclass(frozen=True)
class RosterPlan:
    """Commands tried on the side, the table and the name that they leave, and the other changes."""

    table: AnyTable
    name: str
    rest: Changes = field(default_factory=dict)
    commands: tuple[Command, ...] = ()
    refusal: str | None = None

    def then(self, command: Command, *, name: str | None = None) -> "RosterPlan":
        if self.refusal:
            return self
        game = load_game(self.table.game)
        if not isinstance(answer := replayed(game, self.table, command), Outcome):
            return replace(self, refusal=worded(game, answer).reply)
        called = sheet_of(answer.table, name or self.name).name
        return replace(self, table=answer.table, name=called, commands=(*self.commands, command))


def roster_steps(table: AnyTable, who: str | None, changes: Changes) -> RosterPlan:
    """With no `who`, the sheet is a new one."""
    rest = dict(changes)
    seat, renamed = rest.pop("seat", None), rest.pop("name", None)
    name = (renamed.now if renamed else None) or ""
    if who is None:
        is_npc = bool((npc := rest.pop("npc", None)) and npc.now)
        plan = RosterPlan(table, name, rest).then(AddCharacter(name=name, npc=is_npc))
    elif table.find(who) is None:
        raise RenfieldError(f"Nobody here is called {who}.")
    else:
        plan = RosterPlan(table, who, rest)
        plan = plan.then(RenameCharacter(character=who, name=name), name=name) if renamed else plan
    if plan.refusal or not seat or (seat.now or 0) == sheet_of(plan.table, plan.name).seat:
        return plan
    who = plan.name
    return plan.then(
        SeatCharacter(character=who, seat=seat.now) if seat.now else BenchCharacter(character=who)
    )
