"""Questions about the table and the rules."""

from models.bloodstarved import queries
from models.bloodstarved.events import Explained, SheetIs, StatusIs, TraitIs
from models.bloodstarved.reasons import Reason
from models.bloodstarved.table import Table
from models.bloodstarved.terms import Tally
from models.outcomes import Outcome, Refusal
from rules.bloodstarved.clock import this_moment
from rules.dice import Dice
from rules.roster import sheet_of


def how_hungry(table: Table, command: queries.HowHungry, dice: Dice) -> Outcome[Table]:
    sheet = sheet_of(table, command.character)
    if sheet.dead:
        return status(table, queries.Status(character=sheet.name), dice)
    return Outcome(table, (TraitIs(who=sheet.name, trait=Tally.HUNGER_DIE, value=sheet.hunger_die),))


def status(table: Table, command: queries.Status, dice: Dice) -> Outcome[Table]:
    sheet = sheet_of(table, command.character)
    running = tuple(it for it in table.scene.running if it.who == sheet.name)
    return Outcome(table, (StatusIs(sheet=sheet, running=running, clock=table.scene.clock),))


def read_trait(table: Table, command: queries.ReadTrait, dice: Dice) -> Outcome[Table]:
    sheet = sheet_of(table, command.character)
    return Outcome(table, (TraitIs(who=sheet.name, trait=command.trait, value=sheet.value(command.trait)),))


def read_sheet(table: Table, command: queries.ReadSheet, dice: Dice) -> Outcome[Table]:
    return Outcome(table, (SheetIs(sheet=sheet_of(table, command.character)),))


def turn_order(table: Table, command: queries.TurnOrder, dice: Dice) -> Outcome[Table]:
    if not table.scene.acts_first:
        raise Refusal(Reason.NO_INITIATIVE)
    return Outcome(table, (this_moment(table),))


def explain(table: Table, command: queries.Explain, dice: Dice) -> Outcome[Table]:
    return Outcome(table, (Explained(subject=command.subject),))
