"""A game's rules, gathered."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from models.commands import Command
from models.outcomes import Amendment, Event, Outcome
from models.table import AnyTable
from rules.dice import Dice

Rule = Callable[[Any, Any, Dice], Outcome[Any] | Amendment[Any]]
Recount = Callable[[Any, Any, Any], Iterable[Event]]  # a sheet before a roll, after it, and as it is now


@dataclass(frozen=True, kw_only=True)
class Rulebook:
    """The rule for each command of one game."""

    table: type[AnyTable]
    rules: Mapping[type[Command], Rule]
    amendable: frozenset[str]  # a throw with one of these purposes becomes its thrower's latest roll
    recount: Recount  # tells the totals that an amended roll got wrong, since play has moved on
    after_dice: frozenset[str] = frozenset()  # the command fields that are asked for once the dice are thrown

    def command(self, data: Mapping[str, Any]) -> Command:
        """The command that `Command.as_data` described."""
        kind = next(kind for kind in self.rules if kind.intent == data["intent"])
        return kind.model_validate({key: value for key, value in data.items() if key != "intent"})

    def same_roll(self, one: Mapping[str, Any], other: Mapping[str, Any]) -> bool:
        """Whether two commands' data differ only in what cannot affect the dice."""
        aside = dict.fromkeys(("secret", "answers", *self.after_dice))
        return {**one, **aside} == {**other, **aside}
