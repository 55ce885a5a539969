"""Who is at the table, and the table's settings: the rules that all games share."""

from itertools import count, islice
from typing import Any

from pydantic import TypeAdapter, ValidationError

from models import commands, events
from models.character import MAX_CHARACTERS, MAX_NAME, Name
from models.events import Reason, Topic
from models.outcomes import Ask, Outcome, Refusal
from models.table import AnyTable, SheetT, Table, renamed_rolls
from rules.dice import Dice
from rules.rulebook import rule, rules_in_modules
from rules.secrets import with_name_changed

MAX_COPIES = 12  # of one opponent, added at once


def sheet_of(table: Table[SheetT, Any, Any], name: str | None, *, field: str = "character") -> SheetT:
    """The sheet of the character that a command's `field` names. With no name: ask, never guess."""
    if name is None:
        raise Ask(Topic.WHO if field == "character" else Topic.WHOM, field)
    if (sheet := table.find(name)) is None:
        raise Refusal(Reason.NO_SUCH_CHARACTER, who=name)
    return sheet


def newcomer_name(table: AnyTable, name: str | None) -> str:
    """A tidy name for one more character, from a command's `name` field."""
    if len(table.characters) >= MAX_CHARACTERS:
        raise Refusal(Reason.TABLE_FULL, limit=MAX_CHARACTERS)
    return _unused_name(table, name)


def newcomer_names(table: AnyTable, name: str | None, copies: int | None) -> list[str]:
    """The same, or for numbered copies. Reinforcements are numbered on from those who are here."""
    if copies is None or name is None:
        return [newcomer_name(table, name)]
    if len(table.characters) + copies > MAX_CHARACTERS:
        raise Refusal(Reason.TABLE_FULL, limit=MAX_CHARACTERS)
    free = (numbered for number in count(1) if not table.find(numbered := f"{name} {number}"))
    return [newcomer_name(table, numbered) for numbered in islice(free, copies)]


@rule
def add(table: AnyTable, command: commands.AddCharacter, dice: Dice) -> Outcome[Any]:
    name = newcomer_name(table, command.name)
    seat = 0 if command.npc else table.free_seat
    table = table.replace(characters=(*table.characters, {"name": name, "seat": seat, "npc": command.npc}))
    return Outcome(table, (events.Added(who=name, seat=seat),))


@rule
def rename(table: AnyTable, command: commands.RenameCharacter, dice: Dice) -> Outcome[Any]:
    old = sheet_of(table, command.character)
    new = old.replace(name=_unused_name(table, command.name, owner=old.name), sounds_like=())
    table = table.replace(characters=[new if sheet is old else sheet for sheet in table.characters])
    return Outcome(forget(table, old.name, new.name), (events.Renamed(old=old.name, new=new.name),))


@rule
def remove(table: AnyTable, command: commands.RemoveCharacter, dice: Dice) -> Outcome[Any]:
    gone = sheet_of(table, command.character)
    if not command.confirmed:
        raise Ask(Topic.REALLY_REMOVE, "confirmed", who=gone.name)
    table = table.replace(characters=[sheet for sheet in table.characters if sheet is not gone])
    return Outcome(forget(table, gone.name), (events.Removed(who=gone.name),))


def forget(table: AnyTable, old: str, new: str | None = None) -> AnyTable:
    """Clear away what still refers to a name that is gone, or that has become `new`."""
    table = with_name_changed(table, old, new)
    rolls = renamed_rolls(table.rolls, old, new)
    sheets = [sheet.with_name_changed(old, new) for sheet in table.characters]
    return table.replace(characters=sheets, rolls=rolls, scene=table.scene.renamed(old, new))


@rule
def seat(table: AnyTable, command: commands.SeatCharacter, dice: Dice) -> Outcome[Any]:
    """Take a seat. Whoever had it gets the seat that was left, or else a free one."""
    sheet = sheet_of(table, command.character)
    if command.seat is not None and command.seat < 1:
        raise Refusal(Reason.NO_SUCH_SEAT, seat=command.seat)
    number = command.seat or sheet.seat or table.free_seat
    moved = [sheet.replace(seat=number)] + [
        other.replace(seat=sheet.seat or table.free_seat)
        for other in table.characters
        if other.seat == number and other is not sheet
    ]
    return Outcome(table.with_sheets(*moved), tuple(events.Seated(who=it.name, seat=it.seat) for it in moved))


@rule
def bench(table: AnyTable, command: commands.BenchCharacter, dice: Dice) -> Outcome[Any]:
    sheet = sheet_of(table, command.character)
    if not sheet.seat:
        raise Refusal(Reason.NOT_SEATED, who=sheet.name)
    return Outcome(table.with_sheets(sheet.replace(seat=0)), (events.Seated(who=sheet.name, seat=0),))


@rule
def add_nickname(table: AnyTable, command: commands.AddNickname, dice: Dice) -> Outcome[Any]:
    sheet = sheet_of(table, command.character)
    name = _unused_name(table, command.name)
    fields = {"player": name} if command.is_player else {"nicknames": sorted({*sheet.nicknames, name})}
    return Outcome(table.with_sheets(sheet.replace(**fields)), (events.Nicknamed(who=sheet.name, name=name),))


@rule
def change_setting(table: AnyTable, command: commands.ChangeSetting, dice: Dice) -> Outcome[Any]:
    key, value = as_key(command.setting), command.value
    if key not in type(table.settings).model_fields:
        raise Refusal(Reason.NO_SUCH_SETTING, setting=key)
    try:
        settings = table.settings.replace(**{key: as_key(value) if isinstance(value, str) else value})
    except ValidationError:
        raise Refusal(Reason.BAD_SETTING, setting=key, value=str(value)) from None
    changed = events.SettingChanged(setting=key, value=getattr(settings, key))
    return Outcome(table.replace(settings=settings), (changed,))


def as_key(words: str) -> str:
    """Words as a setting's key: "Speech rate" is `speech_rate`."""
    return "_".join(words.lower().split())


def _unused_name(table: AnyTable, text: str | None, *, owner: str | None = None) -> str:
    if text is None:
        raise Ask(Topic.WHAT_NAME, "name")
    try:
        name: str = TypeAdapter(Name).validate_python(text.title() if text.islower() else text)
    except ValidationError:
        raise Refusal(Reason.BAD_NAME, limit=MAX_NAME) from None
    if (namesake := table.find(name)) and namesake.name != owner:
        raise Refusal(Reason.NAME_TAKEN, who=namesake.name)
    return name


SHARED_RULES = rules_in_modules(__name__, "rules.secrets")
