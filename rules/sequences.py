"""Several commands of one line: whom a later one is about, and which calls it must wait for."""

from collections.abc import Mapping, Sequence
from typing import Any

from models.commands import Command, Personal
from models.events import Topic
from models.outcomes import Question
from models.table import AnyTable
from rules.dice import Dice
from rules.play import play
from rules.rulebook import Rulebook


def with_subject(rulebook: Rulebook, table: AnyTable, command: Command, earlier: Command | None) -> Command:
    """A command that would ask "Who?" is about those whom the one before it was about."""
    people = {
        field: value
        for field in ("character", "others", "everyone")
        if field in type(command).model_fields and (value := getattr(earlier, field, None))
    }
    if not people or getattr(command, "character", None) or type(command) not in rulebook.rules:
        return command
    trial = play(rulebook, table, command, Dice.trial())
    return command.replace(**people) if isinstance(trial, Question) and trial.topic == Topic.WHO else command


def put_off(
    table: AnyTable, command: Command, busy: Sequence[set[str]]
) -> tuple[Command | None, Mapping[int, Command]]:
    """What of a command can be played now, and what must wait, by the position of the call that it waits for.

    `busy` has the names that each open call of the line concerns: none, for a call to nobody.
    """

    def awaited(names: Sequence[str]) -> int | None:
        positions = (at for at, held in enumerate(busy) if not (held and names) or held.intersection(names))
        return max(positions, default=None)

    people = _people(table, command)
    shared = [name for name in command.names if name not in people]
    if people and not shared and all(busy):
        waits = {at: _for(command, name) for name in people if (at := awaited([name])) is not None}
        free = [name for name in people if awaited([name]) is None]
        if len(waits) + len(free) == len(people):
            return (command if not waits else _for(command, *free) if free else None), waits
    at = awaited([*people, *shared])
    return (command, {}) if at is None else (None, {at: command})


def _people(table: AnyTable, command: Command) -> list[str]:
    """Those for whom a command is played one by one."""
    if not isinstance(command, Personal) or command.is_joint:
        return []
    if command.everyone:
        return [sheet.name for sheet in table.players]
    return [name for name in (command.character, *(command.others or ())) if name]


def _for(command: Command, *names: str) -> Command:
    people: dict[str, Any] = {"character": None, "others": names, "everyone": False}
    return command.replace(**people)
