"""What a rule needs of a character: to be in a state to act, and to have the right numbers written down."""

from models.bloodstarved.classes import CLASSES, ClassFacts
from models.bloodstarved.edits import SetClass, SetTrait
from models.bloodstarved.reasons import Reason, Topic
from models.bloodstarved.sheet import Sheet
from models.bloodstarved.table import BloodstarvedTable
from models.bloodstarved.terms import Effect, Tally, Trait, VampireClass
from models.outcomes import Ask, Outcome, Refusal
from rules.roster import sheet_of

Step = Outcome[BloodstarvedTable]


def living(table: BloodstarvedTable, name: str | None) -> Sheet:
    """The sheet of that name. The dead are refused."""
    sheet = sheet_of(table, name)
    if sheet.dead:
        raise Refusal(Reason.DEAD, who=sheet.name)
    return sheet


def player(table: BloodstarvedTable, name: str | None) -> Sheet:
    """Someone who rolls their own dice. Opponents only deal damage."""
    sheet = living(table, name)
    if sheet.npc:
        raise Refusal(Reason.ONLY_PLAYERS_ROLL, who=sheet.name)
    return sheet


def actor(table: BloodstarvedTable, name: str | None) -> Sheet:
    """A player who is awake."""
    sheet = player(table, name)
    if sheet.knocked_out:
        raise Refusal(Reason.KNOCKED_OUT, who=sheet.name)
    return sheet


def in_control(sheet: Sheet) -> Sheet:
    """The same sheet. One who has lost control is refused."""
    if sheet.control_lost:
        raise Refusal(Reason.CONTROL_LOST, who=sheet.name)
    return sheet


def unbound(sheet: Sheet) -> Sheet:
    """The same sheet. One who is bound in silver is refused."""
    if Effect.BOUND_IN_SILVER in sheet.effects:
        raise Refusal(Reason.IN_SILVER, who=sheet.name)
    return sheet


def known(sheet: Sheet, trait: Trait) -> int:
    """A number from the sheet. A missing one is asked for, and kept."""
    if (value := sheet.value(trait)) is None:
        raise Ask(
            Topic.TRAIT,
            "value",
            first=SetTrait(character=sheet.name, trait=trait),
            who=sheet.name,
            trait=trait,
        )
    return value


def health(sheet: Sheet) -> tuple[int, int]:
    """HP, and its maximum."""
    maximum = known(sheet, Tally.MAX_HP)
    return known(sheet, Tally.HP), maximum


def class_of(sheet: Sheet) -> VampireClass:
    """A sheet's class. If it is unknown, it is asked for."""
    if sheet.vampire_class is None:
        raise Ask(Topic.CLASS, "vampire_class", first=SetClass(character=sheet.name), who=sheet.name)
    return sheet.vampire_class


def class_facts(sheet: Sheet) -> ClassFacts:
    """What a sheet's class gives it. An unknown class is asked for."""
    return CLASSES[class_of(sheet)]


def positive(amount: int) -> int:
    """The same amount. Less than one is refused."""
    if amount < 1:
        raise Refusal(Reason.AT_LEAST_ONE)
    return amount


def not_negative(amount: int) -> int:
    """The same amount. Less than zero is refused."""
    if amount < 0:
        raise Refusal(Reason.BELOW_ZERO)
    return amount
