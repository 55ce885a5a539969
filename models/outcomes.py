"""What the rules answer: an outcome, a refusal or a question. None of it is worded."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, ClassVar, Generic, Self, TypeVar

from models.commands import Amend, Command, Personal
from models.errors import RenfieldError
from models.frozen import Frozen
from models.rolls import Handful, Roll, Throw
from models.table import AnyTable, KeptRoll

TableT = TypeVar("TableT", bound=AnyTable)
Fact = str | int | None


class Event(Frozen):
    """One thing that happened, to be put into words."""

    retold: ClassVar[bool] = True  # False: amending the roll cannot change it, so it is told only once
    told_together: ClassVar[bool] = False  # several that differ only in `who` make one sentence


class Refused(Event):
    """Why the rules forbid a command."""

    reason: str
    facts: dict[str, Fact]
    everyone: bool = False  # it holds for each of them alike, so the facts name no one


class Refusal(RenfieldError):
    """Raised by a rule, before it throws any dice, to forbid its command."""

    def __init__(self, reason: StrEnum, **facts: Fact) -> None:
        super().__init__(reason)
        self.refused = Refused(reason=reason.value, facts=facts)


@dataclass(frozen=True, kw_only=True)
class Question:
    """An unfinished command. With no `missing` field it is an offer, and a yes plays the command."""

    topic: str
    command: Command
    missing: str | None = None
    facts: Mapping[str, Fact] = field(default_factory=dict)
    throws: tuple[Throw, ...] = ()
    default: Mapping[str, Any] | None = None  # the fields to go on with if nobody answers
    then: Command | None = None  # resumed once `command` has written the answer on a sheet
    call: Handful | None = None  # the dice that a player is to roll, and `missing` is then None

    @property
    def is_offer(self) -> bool:
        return self.missing is None and self.call is None

    @property
    def holds_dice(self) -> bool:
        """Whether dice that the table knows of wait on it."""
        return self.default is not None or any(throw.called for throw in self.throws)

    def answered(self, fields: Mapping[str, Any]) -> Command:
        """The command with an answer's fields filled in."""
        command = self.command
        if isinstance(command, Amend) and self.missing not in type(command).model_fields:
            return command.replace(answers={**(command.answers or {}), **fields})
        if self.missing == "character" and isinstance(command, Personal):  # it may default to everyone
            return command.replace(**{"everyone": False, **fields})
        return command.replace(**fields)


class Ask(RenfieldError):
    """Raised by a rule that lacks a field of its command. The rule is played again with the answer.

    A rule that has thrown dice gives a `default`. A rule that lacks something on a sheet gives the
    command that writes it there as `first`, and `missing` is then a field of that command.
    """

    def __init__(
        self,
        topic: StrEnum,
        missing: str,
        *,
        default: Mapping[str, Any] | None = None,
        first: Command | None = None,
        **facts: Fact,
    ) -> None:
        super().__init__(topic)
        self.topic, self.missing, self.default, self.first, self.facts = topic, missing, default, first, facts


class CallForDice(RenfieldError):
    """Raised by the dice when their player rolls them. The rule is played again with the answer."""

    def __init__(self, handful: Handful) -> None:
        super().__init__(handful)
        self.handful = handful


@dataclass(frozen=True)
class Outcome(Generic[TableT]):
    """The changed table, what happened on the way, and the last roll made."""

    table: TableT
    events: tuple[Event, ...] = ()
    roll: Roll | None = None
    offer: Question | None = None
    calls: tuple[Question, ...] = ()  # one for each of several characters whose players roll
    each: tuple[tuple[str, "Outcome[TableT]"], ...] = ()  # of a command for several: each one's own, in turn

    @property
    def rolls(self) -> tuple[Roll, ...]:
        """Each one's roll, of a command for several, or else the last."""
        return tuple(own.roll for _, own in self.each if own.roll) or ((self.roll,) if self.roll else ())

    def then(self, later: Self) -> Self:
        """This outcome followed by one that started from its table."""
        return replace(
            later,
            events=self.events + later.events,
            roll=later.roll or self.roll,
            offer=later.offer or self.offer,
            calls=self.calls + later.calls,
        )


@dataclass(frozen=True)
class Amendment(Generic[TableT]):
    """A rule's wish to have a kept roll played again, with the faces or fields that `roll` now has."""

    table: TableT  # with the amendment's price paid
    roll: KeptRoll[Any, Any]
    events: tuple[Event, ...] = ()
