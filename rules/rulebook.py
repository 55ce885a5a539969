"""What a rule is, and a game's rules gathered."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, TypeVar, get_type_hints, overload

from models.commands import Amend, Command, Personal
from models.outcomes import Amendment, Event, Outcome, TableT
from models.table import AnyTable
from rules.dice import Dice

CommandT = TypeVar("CommandT", bound=Command)
AmendT = TypeVar("AmendT", bound=Amend)
Rule = Callable[[TableT, CommandT, Dice], Outcome[TableT] | Amendment[TableT]]
PlainRule = Callable[[TableT, CommandT, Dice], Outcome[TableT]]
AmendingRule = Callable[[TableT, AmendT, Dice], Amendment[TableT]]
RulesByCommand = dict[type[Command], Rule[Any, Any]]  # each rule takes the command that is its key
Recount = Callable[[Any, Any, Any], Iterable[Event]]  # a sheet before a roll, after it, and as it is now

_marked: list[Rule[Any, Any]] = []


@overload
def rule(function: PlainRule[TableT, CommandT]) -> PlainRule[TableT, CommandT]: ...
@overload
def rule(function: AmendingRule[TableT, AmendT]) -> AmendingRule[TableT, AmendT]: ...
def rule(function: Rule[Any, Any]) -> Rule[Any, Any]:
    """Make a function the rule for the type of its `command`, so that it can be handed no other."""
    _marked.append(function)
    return function


def rules_in_modules(*names: str) -> RulesByCommand:
    """The functions marked `@rule` in these modules, by the type of command that each takes."""
    for name in names:
        import_module(name)
    found: RulesByCommand = {}
    for function in _marked:
        if function.__module__ in names:
            kind = get_type_hints(function)["command"]
            if found.setdefault(kind, function) is not function:
                raise TypeError(kind, found[kind], function)  # one command, two rules
    return found


def rules_in_package(name: str) -> RulesByCommand:
    """The same, for every module of a package."""
    return rules_in_modules(*(it.name for it in iter_modules(import_module(name).__path__, f"{name}.")))


@dataclass(frozen=True, kw_only=True)
class Rulebook:
    """The rule for each command of one game."""

    table: type[AnyTable]
    rules: Mapping[type[Command], Rule[Any, Any]]
    amendable: frozenset[str]  # a throw with one of these purposes becomes its thrower's latest roll
    recount: Recount  # tells the totals that an amended roll got wrong, since play has moved on
    checks: tuple[Personal, ...]  # what an answered cost stands as if the rest of its roll never comes
    after_dice: frozenset[str] = frozenset()  # the command fields that are asked for once the dice are thrown

    def rule_for(self, command: CommandT) -> Rule[AnyTable, CommandT]:
        return self.rules[type(command)]

    def command(self, data: Mapping[str, Any]) -> Command:
        """The command that `Command.as_data` described."""
        kind = next(kind for kind in self.rules if kind.intent == data["intent"])
        return kind.model_validate({key: value for key, value in data.items() if key != "intent"})

    def same_roll(self, one: Mapping[str, Any], other: Mapping[str, Any]) -> bool:
        """Whether two commands' data differ only in what cannot affect the dice."""
        aside = dict.fromkeys(("secret", "answers", *self.after_dice))
        return {**one, **aside} == {**other, **aside}
