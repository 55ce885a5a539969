"""The Hunger Die."""

from models.bloodstarved.commands import HungerCheck, Rolled, SuggestHungerEffect
from models.bloodstarved.edges import Deed
from models.bloodstarved.events import HungerChecked, HungerEffectSuggested
from models.bloodstarved.sheet import Sheet, resized
from models.bloodstarved.table import BloodstarvedTable
from models.bloodstarved.terms import HungerEffect, Purpose
from models.outcomes import Outcome
from models.rolls import Faces, Handful, Roll
from rules.bloodstarved.needs import Step, in_control, player
from rules.bloodstarved.throws import Edge, edge_of, fitting
from rules.dice import Dice
from rules.rulebook import rule

HIGHEST_FAILURE = 2


def hunger_edge(sheet: Sheet, command: Rolled | None, *, disadvantage: bool = False) -> Edge:
    """The advantage or disadvantage on a Hunger check, from the command and the sheet."""
    return edge_of(command, sheet.edges_on(Deed.HUNGER_CHECKS), disadvantage=disadvantage)


def check_hunger(
    sheet: Sheet, dice: Dice, said: Faces | None, edge: Edge = Edge.NONE
) -> tuple[Sheet, HungerChecked]:
    """Roll the Hunger Die, and shrink it on a failure. Low is bad here, so advantage keeps the higher."""
    sides = sheet.hunger_die
    said = fitting(said, most=edge.dice, sides=sides)
    handful = Handful(
        who=sheet.name,
        count=edge.dice,
        sides=sides,
        purpose=Purpose.HUNGER,
        keeps_one=True,
        keeps_lowest=edge is Edge.DISADVANTAGE,
        takes_verdict=True,
    )
    thrown = dice.throw(handful, said)
    faces, kept = thrown.faces, (min if edge is Edge.DISADVANTAGE else max)(thrown.faces, default=0)
    if not (thrown.passed or kept > HIGHEST_FAILURE):
        sheet = sheet.replace(hunger_die=resized(sides, -1))
    check = HungerChecked(
        who=sheet.name,
        faces=faces,
        kept=kept,
        sides=sides,
        hunger_die=sheet.hunger_die,
        edges=sheet.edges_on(Deed.HUNGER_CHECKS),
    )
    return sheet, check


@rule
def hunger_check(table: BloodstarvedTable, command: HungerCheck, dice: Dice) -> Step:
    sheet = in_control(player(table, command.character))
    sheet, check = check_hunger(sheet, dice, command.faces, hunger_edge(sheet, command))
    return Outcome(table.with_sheets(sheet), (check,), check.roll)


@rule
def suggest_effect(table: BloodstarvedTable, command: SuggestHungerEffect, dice: Dice) -> Step:
    who, effects = player(table, command.character).name, list(HungerEffect)
    said = fitting(command.faces, most=1, sides=len(effects))
    [face] = dice.roll(1, sides=len(effects), purpose=Purpose.HUNGER_EFFECT, who=who, said=said)
    suggested = HungerEffectSuggested(who=who, face=face, effect=effects[face - 1])
    return Outcome(table, (suggested,), Roll(who=who, sides=len(effects), dice=(face,)))
