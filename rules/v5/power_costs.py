"""What a power costs, and paying for one that is named in a roll."""

from functools import wraps
from itertools import chain
from typing import Any

from models.commands import Command
from models.outcomes import Amendment, Outcome, Refusal
from models.rolls import Faces
from models.v5.commands.conflict import Attack
from models.v5.commands.pools import Pooled
from models.v5.events import PowerUsed
from models.v5.features import Condition
from models.v5.powers import MAX_LEVEL, Power
from models.v5.reasons import Reason, Topic
from models.v5.results import RouseCheck
from models.v5.sheet import Kind, Sheet
from models.v5.table import V5Table
from models.v5.tracks import Severity, TrackName
from models.v5.traits import NO_ROLL, Discipline, pool_choices
from rules.dice import Dice
from rules.roster import sheet_of
from rules.rulebook import Rule
from rules.v5.blows import Wound
from rules.v5.damage import hurt
from rules.v5.potency import potency_of
from rules.v5.power_entries import (
    active,
    ask_about,
    left_by,
    named_in_a_roll,
    power_of,
    require_duration,
    started,
)
from rules.v5.rouse import paid, require_blood, roll_cost
from rules.v5.sheets import Step, actor, track_of

GHOULS_FREE_LEVEL = 1  # above it, each Rouse is a point of Aggravated damage


def with_named_power(play: Rule[V5Table, Any]) -> Rule[V5Table, Any]:
    """A rule whose pool may be rolled "with" a power, which is used and paid for unless it is active."""

    @wraps(play)
    def played(table: V5Table, command: Command, dice: Dice) -> Step | Amendment[V5Table]:
        if not isinstance(command, Pooled) or command.query:
            return play(table, command, dice)
        if (name := command.with_power or _power_behind_weapon(table, command)) is None:
            return play(table, command, dice)
        sheet = actor(table, command.character)
        if active(sheet, name) or (power := power_of(table, sheet, name)).is_passive:
            return play(table, command, dice)
        require_cost(table, sheet, power)
        named_in_a_roll(table, sheet, name)
        require_duration(power)
        is_won = power.roll in (None, NO_ROLL) or power.roll_when
        lasting, _ = left_by(table, sheet, power, {Condition.WON} if is_won else set())
        if lasting:
            table = table.with_sheets(started(sheet, power, lasting))
        # Whatever the rule refuses or asks must come before the Rouse is thrown.
        play(table, command.replace(at_a_cost=False), Dice.trial())
        checks = roll_its_cost(table, sheet, power, dice)
        step = play(table, command, dice)
        assert isinstance(step, Outcome), "a roll is no amendment"
        if not command.with_power:
            step = Step(table, (PowerUsed(who=sheet.name, power=power.name, target=None),)).then(step)
        return paid_for(step, sheet, power, checks, dice)

    return played


def require_cost(table: V5Table, sheet: Sheet, power: Power) -> None:
    """Ask for a power's cost, and for its level and Discipline only if they could change it."""
    if sheet.kind is Kind.MORTAL and sheet.domitor:
        raise Refusal(Reason.GHOUL_RUN_DRY, who=sheet.name)
    if power.rouses is None:
        raise ask_about(power, Topic.POWER_COST, "rouses")
    if not power.rouses:
        return
    if sheet.kind is Kind.GHOUL:
        track_of(sheet, TrackName.HEALTH)
        eased_up_to = GHOULS_FREE_LEVEL
    else:
        require_blood(sheet)
        eased_up_to = potency_of(sheet, table.settings).two_dice_level
    if power.level is None and 0 < eased_up_to < _highest_level(sheet, power):
        raise ask_about(power, Topic.POWER_LEVEL, "level")
    may_stain = sheet.undead and (sheet.dots(Discipline.OBLIVION) or not sheet.disciplines)
    if may_stain and _discipline(power) is None and not power.own_discipline:
        raise ask_about(power, Topic.POWER_DISCIPLINE, "discipline")


def roll_its_cost(
    table: V5Table, sheet: Sheet, power: Power, dice: Dice, said: Faces | None = None
) -> list[RouseCheck]:
    """The Rouse checks that a power costs, rolled and not yet paid. A ghoul makes none."""
    if sheet.kind is Kind.GHOUL:
        return []
    best_of = 2 if _highest_level(sheet, power) <= potency_of(sheet, table.settings).two_dice_level else 1
    oblivion = _discipline(power) is Discipline.OBLIVION
    return roll_cost(sheet, dice, power.rouses or 0, best_of=best_of, said=said, oblivion=oblivion)


def paid_for(effect: Step, sheet: Sheet, power: Power, checks: list[RouseCheck], dice: Dice) -> Step:
    """A power's effect, and then its price: Hunger for a vampire, and Health for a ghoul."""
    if sheet.kind is Kind.GHOUL and power.rouses and _highest_level(sheet, power) > GHOULS_FREE_LEVEL:
        wound = Wound(power.rouses, Severity.AGGRAVATED, is_a_price=True)
        return effect.then(hurt(effect.table, sheet_of(effect.table, sheet.name), wound, dice))
    return paid(effect, sheet.name, checks)


def _power_behind_weapon(table: V5Table, command: Pooled) -> str | None:
    """The attacker's power that grows the weapon which was named, as Feral Weapons does claws."""
    if not (
        isinstance(command, Attack) and command.weapon and (sheet := table.find(command.character or ""))
    ):
        return None
    growing = (
        it for it in table.powers_of(sheet) for effect in it.effects or () if effect.weapon == command.weapon
    )
    return next((it.name for it in growing), None)


def _discipline(power: Power) -> Discipline | None:
    """As recorded, or else as its roll or its dice show."""
    named = (power.discipline, *chain(*pool_choices(power.roll)), power.adds)
    return next((it for it in named if isinstance(it, Discipline)), None)


def _highest_level(sheet: Sheet, power: Power) -> int:
    """A power's level, or else the most that it can be: nobody has one above their dots."""
    discipline = _discipline(power)
    return power.level or (discipline and sheet.dots(discipline)) or MAX_LEVEL
