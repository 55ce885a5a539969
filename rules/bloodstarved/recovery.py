"""Healing, sleep, and the silver that stands in the way."""

from models.bloodstarved.commands import BindInSilver, FreeFromSilver, Heal, Rest, Revive
from models.bloodstarved.events import Healed, Rested, Revived, SilverChanged
from models.bloodstarved.reasons import Reason
from models.bloodstarved.sheet import Sheet
from models.bloodstarved.table import BloodstarvedTable
from models.bloodstarved.terms import Effect, Purpose
from models.outcomes import Outcome, Refusal
from models.rolls import Faces, Roll
from rules.bloodstarved import effects
from rules.bloodstarved.clock import ENDS_WITH_NIGHT
from rules.bloodstarved.hunger import check_hunger, hunger_edge
from rules.bloodstarved.needs import Step, class_facts, health, in_control, living, player, unbound
from rules.bloodstarved.throws import fitting, two_throws
from rules.dice import Dice
from rules.roster import sheet_of
from rules.rulebook import rule

WOUNDS_SLEPT_OFF = 3


def roll_health(sheet: Sheet, dice: Dice, said: Faces | None) -> int:
    """One face of the class's health die: the one that was `said`, or else a new one."""
    sides = class_facts(sheet).health_die
    said = fitting(said, most=1, sides=sides)
    return dice.roll(1, sides=sides, purpose=Purpose.HEALTH, who=sheet.name, said=said)[0]


@rule
def heal(table: BloodstarvedTable, command: Heal, dice: Dice) -> Step:
    sheet = unbound(in_control(player(table, command.character)))
    hp, max_hp = health(sheet)
    if hp == max_hp:
        raise Refusal(Reason.FULL_HP, who=sheet.name)
    edge = hunger_edge(sheet, command)
    said, hunger = two_throws(
        command,
        first=(1, class_facts(sheet).health_die),
        then=(edge.dice, sheet.hunger_die),
        called=Purpose.HUNGER,
    )
    face = roll_health(sheet, dice, said)
    hp = min(hp + face, max_hp)
    sheet, check = check_hunger(sheet.replace(hp=hp), dice, hunger, edge)
    return Outcome(table.with_sheets(sheet), (Healed(face=face, hp=hp, check=check),), check.roll)


@rule
def rest(table: BloodstarvedTable, command: Rest, dice: Dice) -> Step:
    """A day in a coffin, which also makes it a new night for the sleeper."""
    sheet = unbound(player(table, command.character))
    hp, max_hp = health(sheet)
    face = roll_health(sheet, dice, command.faces)
    hp, wounds = min(hp + face, max_hp), max(0, sheet.blood_wounds - WOUNDS_SLEPT_OFF)
    rested = Rested(who=sheet.name, face=face, hp=hp, wounds_left=wounds if sheet.blood_wounds else None)
    table = table.with_sheets(sheet.replace(hp=hp, blood_wounds=wounds, not_quite_dead_used=False))
    table = table.with_scene(
        blood_left={who: left for who, left in table.scene.blood_left.items() if who != sheet.name},
        powers_used={who: used for who, used in table.scene.powers_used.items() if who != sheet.name},
    )
    roll = Roll(who=sheet.name, sides=class_facts(sheet).health_die, dice=(face,))
    return Outcome(table, (rested,), roll).then(effects.end(table, ENDS_WITH_NIGHT, who=sheet.name))


@rule
def revive(table: BloodstarvedTable, command: Revive, dice: Dice) -> Step:
    """The Game Master's word, for a death that is too far back to undo."""
    sheet = sheet_of(table, command.character)
    if not sheet.dead:
        raise Refusal(Reason.NOT_DEAD, who=sheet.name)
    sheet = sheet.replace(dead=False, blood_wounds=min(sheet.blood_wounds, sheet.wound_capacity - 1))
    return Outcome(table.with_sheets(sheet), (Revived(who=sheet.name),))


@rule
def bind(table: BloodstarvedTable, command: BindInSilver, dice: Dice) -> Step:
    sheet = living(table, command.character)
    sheet = sheet.replace(effects=(*sheet.effects, Effect.BOUND_IN_SILVER))
    return Outcome(table.with_sheets(sheet), (SilverChanged(who=sheet.name, bound=True),))


@rule
def free(table: BloodstarvedTable, command: FreeFromSilver, dice: Dice) -> Step:
    sheet = living(table, command.character)
    if Effect.BOUND_IN_SILVER not in sheet.effects:
        raise Refusal(Reason.NOT_IN_SILVER, who=sheet.name)
    table = effects.end(table, {Effect.BOUND_IN_SILVER}, who=sheet.name).table
    return Outcome(table, (SilverChanged(who=sheet.name, bound=False),))
