"""Turn matches into commands, and choose among them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from assistant.language.parsing.matching import Line, Match
from assistant.language.phrases.phrasebook import collecting_fields
from assistant.language.phrases.slots import ADDING, NO_FIELD
from assistant.language.references import Mention, Named
from assistant.language.tokens import spelled
from models.commands import Command, Personal

NO_ACTOR = 0.5  # the cost of taking a line's only name for its target: "ranged attack, Debs"
TIE = 0.01  # costs this close are equal

Shared = tuple[
    tuple[str, ...], ...
]  # the owners of each name that several share. The first stands in for them


@dataclass(frozen=True)
class Doubt:
    """A name that could be any of several."""

    field: str
    names: tuple[str, ...]


@dataclass(frozen=True)
class Reading:
    """The parser's result: the one command that a whole line spells."""

    command: Command
    heard: str
    cost: float = 0.0
    doubt: Doubt | None = None
    is_sure: bool = True  # if not, it is put as a question first
    is_cut_short: bool = False  # its last words seem to be missing
    has_text: bool = False
    shared: Shared = ()

    @property
    def names_nobody(self) -> bool:
        """Whether it is a command for a character, with none named."""
        return isinstance(self.command, Personal) and not (self.command.names or self.command.everyone)


def fields_of(match: Match, collecting: Collection[str]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for field, value in sorted(match.fills, key=lambda fill: fill[0].startswith(ADDING)):
        if field.startswith(ADDING):
            field = field.removeprefix(ADDING)
            fields[field] = fields.get(field, 0) + value
        elif field != NO_FIELD:
            fields[field] = (*fields.get(field, ()), value) if field in collecting else value
    return fields


def with_stand_ins(match: Match) -> tuple[Match, Shared]:
    """A match with one owner in place of each shared name, and all the owners of each, that one first."""
    fills, shared = list(match.fills), []
    for at, (field, value) in enumerate(match.fills):
        if isinstance(value, Named):
            owners = sorted(value.owners, key=[name for _, name in fills].count)  # one not named already
            fills[at] = field, owners[0]
            shared.append(tuple(owners))
        elif isinstance(value, Mention):
            fills[at] = field, value.names[0]
    return match._replace(fills=tuple(fills)), tuple(shared)


def heard(line: Line, match: Match) -> str:
    """The line in the grammar's own spelling."""
    slips = dict(match.slips)
    return " ".join(spelled(slips.get(at, token.word) for at, token in enumerate(line.tokens)))


def reading(kind: type[Command], line: Line, match: Match) -> Reading | None:
    match, shared = with_stand_ins(match)
    try:
        command = kind.model_validate(fields_of(match, collecting_fields(kind)))
    except ValidationError:
        return None
    has_no_actor = bool(command.names) and getattr(command, "character", "") is None
    cost = match.cost + NO_ACTOR * has_no_actor
    return Reading(command, heard(line, match), cost, has_text=match.has_text, shared=shared)


def choose(readings: Iterable[Reading | None], *, first_wins: bool) -> Reading | None:
    """The cheapest reading. A tie is a doubt if only a name differs; else the first wins, or none does."""
    ranked = sorted(filter(None, readings), key=lambda it: it.cost)
    if not ranked:
        return None
    best = ranked[0]
    rivals = [it.command for it in ranked if it.cost - best.cost < TIE and it.command != best.command]
    for field in best.command.name_fields:
        mine = best.command.as_data()
        if rivals and all(rival.as_data() | {field: mine.get(field)} == mine for rival in rivals):
            names = {getattr(command, field) for command in (best.command, *rivals)} - {None}
            doubt = Doubt(field, tuple(sorted(names)))
            return replace(best, command=best.command.replace(**{field: None}), doubt=doubt)
    return best if first_wins or not rivals else None
