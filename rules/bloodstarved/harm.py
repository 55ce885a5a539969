"""Damage, Blood Wounds, hazards and death."""

from math import ceil

from models.bloodstarved.classes import POWERS
from models.bloodstarved.commands import EatFood, Expose, StakeHeart, TakeDamage, TakeWounds, UsePower
from models.bloodstarved.events import Ate, Damaged, Staked, Unharmed, Wounded
from models.bloodstarved.reasons import Topic
from models.bloodstarved.settings import look_up
from models.bloodstarved.sheet import Sheet
from models.bloodstarved.table import BloodstarvedTable
from models.bloodstarved.terms import HARMLESS, Effect, Power, Purpose, Stat
from models.commands import Command
from models.outcomes import Ask, Outcome, Question
from rules.bloodstarved import d20, effects
from rules.bloodstarved.needs import Step, actor, health, living, positive
from rules.bloodstarved.throws import roll_amount, said_amount
from rules.dice import Dice
from rules.rulebook import rule

FOOD_DAMAGE = 1


def hurt(table: BloodstarvedTable, sheet: Sheet, dealt: int, cause: Command, *, armor: int) -> Step:
    """One blow of ordinary damage: less armor, then halved by Tough Hide."""
    hp, max_hp = health(sheet)
    halved = Effect.FEROCITY_TOUGH_HIDE in sheet.effects
    taken = max(0, dealt - armor)
    if halved:
        taken = ceil(taken / 2)
    left = max(0, hp - taken)
    damaged = Damaged(
        who=sheet.name,
        dealt=dealt,
        armor=armor,
        halved=halved,
        taken=taken,
        hp=left,
        major_injury=table.settings.major_injuries and taken >= ceil(max_hp / 2),
    )
    sheet = sheet.replace(hp=left)
    return Outcome(table.with_sheets(sheet), (damaged,), offer=_last_chance(sheet, cause) if hp else None)


def wound(table: BloodstarvedTable, sheet: Sheet, taken: int) -> Step:
    """Blood Wounds, which nothing softens."""
    total = min(sheet.blood_wounds + taken, sheet.wound_capacity)
    sheet = sheet.replace(blood_wounds=total)
    wounded = Wounded(who=sheet.name, taken=taken, blood_wounds=total, capacity=sheet.wound_capacity)
    return Outcome(killed(table, sheet) if sheet.dead else table.with_sheets(sheet), (wounded,))


def killed(table: BloodstarvedTable, sheet: Sheet) -> BloodstarvedTable:
    """The table with this character dead, and all their effects ended."""
    return effects.end(table.with_sheets(sheet.replace(dead=True)), set(Effect), who=sheet.name).table


def _last_chance(sheet: Sheet, cause: Command) -> Question | None:
    """Not Quite Dead, for a Strigoi who has just dropped and could use it."""
    hindered = sheet.npc or sheet.control_lost or Effect.BOUND_IN_SILVER in sheet.effects
    is_strigoi = sheet.vampire_class is POWERS[Power.NOT_QUITE_DEAD].owner
    if not (sheet.knocked_out and is_strigoi) or sheet.not_quite_dead_used or hindered:
        return None
    use = UsePower(character=sheet.name, power=Power.NOT_QUITE_DEAD, secret=cause.secret)
    return Question(topic=Topic.NOT_QUITE_DEAD.value, command=use, facts={"who": sheet.name})


def weapon_damage(table: BloodstarvedTable, weapon: str | None, said: int | str | None) -> int | str | None:
    """What was said, or else what the table's file gives for the weapon."""
    own = look_up(table.settings.weapons, weapon)
    return own.damage if own and said is None else said


@rule
def take_damage(table: BloodstarvedTable, command: TakeDamage, dice: Dice) -> Step:
    sheet = living(table, command.character)
    if command.hazard:
        return expose(table, _exposure(command), dice)
    if (amount := weapon_damage(table, command.weapon, said_amount(command, command.amount))) is None:
        raise Ask(Topic.DAMAGE, "amount")
    health(sheet)  # asked for now, before any die is thrown
    dealt = roll_amount(amount, dice, Purpose.HARM)
    return hurt(table, sheet, dealt, command, armor=0 if command.ignores_armor else sheet.armor)


@rule
def take_wounds(table: BloodstarvedTable, command: TakeWounds, dice: Dice) -> Step:
    sheet = living(table, command.character)
    if (said := said_amount(command, command.amount)) is not None:
        return wound(
            table, sheet, roll_amount(said, dice, Purpose.HARM) if command.sides else positive(int(said))
        )
    if command.hazard:
        return expose(table, _exposure(command), dice)
    raise Ask(Topic.WOUNDS, "amount")


def _exposure(command: TakeDamage | TakeWounds) -> Expose:
    return Expose(**{field: value for field, value in command if field in Expose.model_fields})


@rule
def expose(table: BloodstarvedTable, command: Expose, dice: Dice) -> Step:
    """A hazard deals Blood Wounds, unless it is harmless or the table's file says otherwise."""
    sheet = living(table, command.character)
    own = look_up(table.settings.hazards, command.hazard)
    if own is None and command.hazard in HARMLESS:
        return Outcome(table, (Unharmed(who=sheet.name, hazard=command.hazard),))
    if is_ordinary := own is not None and own.damage is not None:
        health(sheet)
    if (said := said_amount(command, command.amount)) is not None:
        amount = roll_amount(said, dice, Purpose.HARM, said=command.faces if command.sides else None)
    elif own:
        amount = roll_amount(own.amount, dice, Purpose.HARM, said=command.faces)
    else:
        raise Ask(Topic.WOUNDS, "amount")
    if is_ordinary:
        return hurt(table, sheet, amount, command, armor=sheet.armor)
    return wound(table, sheet, amount)


@rule
def stake_heart(table: BloodstarvedTable, command: StakeHeart, dice: Dice) -> Step:
    sheet = living(table, command.character)
    return Outcome(killed(table, sheet), (Staked(who=sheet.name),))


@rule
def eat_food(table: BloodstarvedTable, command: EatFood, dice: Dice) -> Step:
    sheet = actor(table, command.character)
    hp = health(sheet)[0] - FOOD_DAMAGE
    test = d20.prepare(table, sheet, Stat.WILLPOWER, command).roll(dice, command.faces)
    sheet = sheet.replace(hp=hp)
    return Outcome(
        table.with_sheets(sheet), (Ate(test=test, hp=hp),), test.roll, _last_chance(sheet, command)
    )
