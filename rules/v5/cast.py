"""Describe an opponent in a few words: an exceptional pool, a general difficulty, a weapon in hand."""

from typing import Any

from models.outcomes import Ask, Refusal
from models.v5.commands.conflict import UNARMED
from models.v5.commands.opponents import Arm, RecordWeapon, SetExceptionalPool, SetGeneralDifficulty
from models.v5.events import Armed, ExceptionalPoolSet, GeneralDifficultySet, WeaponRecorded
from models.v5.opponents import MAX_DIFFICULTY, Suit
from models.v5.reasons import About, Reason, Topic
from models.v5.settings import MAX_BONUS, Weapon
from models.v5.sheet import MAX_POOL, Sheet
from models.v5.table import V5Table
from models.v5.traits import word_key
from rules.dice import Dice
from rules.rulebook import rule
from rules.v5.sheets import Step, actor, changed, survivor, with_text, within


@rule
def set_exceptional_pool(table: V5Table, command: SetExceptionalPool, dice: Dice) -> Step:
    sheet = opponent(survivor(table, command.character))
    size = within(command.dice, 0, MAX_POOL, what=About.EXCEPTIONAL_POOL)
    pools = {ability: it for ability, it in (sheet.exceptional_pools | {command.ability: size}).items() if it}
    told = ExceptionalPoolSet(who=sheet.name, ability=command.ability, dice=size)
    return changed(table, sheet.replace(exceptional_pools=pools), told)


@rule
def set_general_difficulty(table: V5Table, command: SetGeneralDifficulty, dice: Dice) -> Step:
    sheet = opponent(survivor(table, command.character))
    if command.difficulties or command.strong_at:
        sheet = with_difficulties(sheet, command.difficulties, command.strong_at)
    else:
        sheet = sheet.replace(general_difficulty=None, strong_difficulty=None)
    return changed(table, sheet.settled(), GeneralDifficultySet(sheet=sheet))


def with_difficulties(sheet: Sheet, said: tuple[int, ...] | None, suits: tuple[Suit, ...] | None) -> Sheet:
    """Of two difficulties, the higher is for the strong suit."""
    fields: dict[str, Any] = {"strong_at": suits} if suits else {}
    if said:
        rest, *strong = sorted({within(it, 1, MAX_DIFFICULTY, what=About.GENERAL_DIFFICULTY) for it in said})
        fields |= {"general_difficulty": rest, "strong_difficulty": max(strong, default=None)}
    return sheet.model_copy(update=fields).settled()


@rule
def arm(table: V5Table, command: Arm, dice: Dice) -> Step:
    sheet = with_weapon(table, actor(table, command.character), command.weapon)
    return changed(table, sheet, Armed(who=sheet.name, weapon=sheet.weapon))


def with_weapon(table: V5Table, sheet: Sheet, name: str | None) -> Sheet:
    """A sheet with its usual weapon changed. One that the table lacks is refused."""
    weapon_called(table, name)
    return sheet.replace(weapon=None if name == UNARMED else name)


def weapon_called(table: V5Table, name: str | None) -> Weapon:
    """A weapon by its name. What a new one is like is asked for, and kept."""
    if (weapon := table.settings.weapon(name or UNARMED)) is None:
        raise Ask(Topic.WEAPON_KIND, "like", first=RecordWeapon(weapon=name), weapon=name)
    return weapon


@rule
def record_weapon(table: V5Table, command: RecordWeapon, dice: Dice) -> Step:
    settings, key = table.settings, word_key(command.weapon)
    if command.like is None and command.damage is None:
        raise Ask(Topic.WEAPON_KIND, "like", weapon=command.weapon)
    weapon = settings.weapon(command.like or key) or (None if command.like else Weapon(damage=0))
    if weapon is None:
        raise Refusal(Reason.NOT_KNOWN, what=About.WEAPON, name=command.like)
    if command.damage is not None:
        weapon = weapon.replace(damage=within(command.damage, 0, MAX_BONUS, what=About.WEAPON_DAMAGE))
    settings = with_text(settings, weapons=settings.weapons | {command.weapon: weapon})
    return Step(table.replace(settings=settings), (WeaponRecorded(name=key, weapon=weapon),))


def opponent(sheet: Sheet) -> Sheet:
    """The same sheet, if it is one of the Storyteller's."""
    if not sheet.npc:
        raise Refusal(Reason.ONLY_OPPONENTS, who=sheet.name)
    return sheet
