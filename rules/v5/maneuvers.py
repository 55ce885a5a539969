"""Going all out, and cover."""

from models.outcomes import Refusal
from models.v5.commands.maneuvers import DefendAllOut, TakeCover
from models.v5.effects import EffectKind
from models.v5.events import CoverTaken, Defending, Overreached
from models.v5.features import Condition, Situation
from models.v5.maneuvers import Circumstance, Cover
from models.v5.modifiers import Ending, Modifier, ModifierSource
from models.v5.reasons import Reason
from models.v5.sheet import Sheet
from models.v5.table import V5Table
from rules.dice import Dice
from rules.rulebook import rule
from rules.v5.effects import InForce
from rules.v5.fights import having_acted
from rules.v5.modifiers import with_modifier
from rules.v5.sheets import Step, actor, changed

COVER_DICE = {Cover.NONE: -2, Cover.HARD: 0, Cover.ENTRENCHED: 1, Cover.SLIT: 2}


def circumstance(name: Circumstance, dice: int) -> Modifier:
    """A modifier of so many dice for a circumstance of the fight."""
    return Modifier(source=ModifierSource.CIRCUMSTANCE, name=name.value, dice=dice)


@rule
def defend_all_out(table: V5Table, command: DefendAllOut, dice: Dice) -> Step:
    sheet = actor(table, command.character)
    if table.scene.turn and sheet.name in table.scene.all_out:
        raise Refusal(Reason.ONLY_DEFENDS, who=sheet.name)
    bonus = circumstance(Circumstance.ALL_OUT_DEFENSE, table.settings.all_out_defense)
    sheet = with_modifier(sheet, bonus.replace(on=(Situation.DEFENSE,), until=Ending.TURN))
    table = having_acted(_guard_up(table, sheet.name), sheet)
    return changed(table, sheet, Defending(who=sheet.name, dice=bonus.dice))


def only_defends(sheet: Sheet) -> bool:
    """Whether a character is defending all out."""
    return any(modifier.name == Circumstance.ALL_OUT_DEFENSE for modifier in sheet.modifiers)


def on_the_attack(table: V5Table, sheet: Sheet) -> V5Table:
    """The table once someone attacks. With no fight to count turns, that starts a new one for them."""
    if not table.scene.turn:
        return _guard_up(table.with_sheets(_without(sheet, Circumstance.ALL_OUT_DEFENSE)), sheet.name)
    if only_defends(sheet):
        raise Refusal(Reason.ONLY_DEFENDS, who=sheet.name)
    return table


def going_all_out(table: V5Table, attacker: str, targets: tuple[str, ...]) -> V5Table:
    """The table, with a note that this attacker has gone all out against these targets."""
    return table.replace(scene=table.scene.replace(all_out=table.scene.all_out | {attacker: targets}))


def is_wide_open(table: V5Table, target: str, attacker: str) -> bool:
    """Whether the target has gone all out against someone else."""
    return attacker not in table.scene.all_out.get(target, (attacker,))


def overreach(table: V5Table, names: tuple[str, ...]) -> Step:
    """A failed all-out attack. With no fight to count turns, the next exchange is the next turn."""
    scene = table.scene.replace(overreached=tuple(dict.fromkeys((*table.scene.overreached, *names))))
    scene = scene if scene.turn else scene.replace(exposed=scene.overreached)
    return Step(table.replace(scene=scene), (Overreached(who=names[0]),))


def opening(table: V5Table, foe: Sheet) -> tuple[Modifier, ...]:
    """The dice that a pool gains because this foe overreached."""
    bonus = circumstance(Circumstance.OPENING, table.settings.all_out_opening)
    return (bonus,) if foe.name in table.scene.exposed else ()


def openings_used(table: V5Table, *names: str) -> V5Table:
    """With no fight to count turns, an opening lasts for one exchange."""
    scene = table.scene
    rest = tuple(name for name in scene.exposed if name not in names)
    return table if scene.turn else table.replace(scene=scene.replace(exposed=rest, overreached=rest))


@rule
def take_cover(table: V5Table, command: TakeCover, dice: Dice) -> Step:
    sheet = in_cover(table, actor(table, command.character), command.cover)
    taken = CoverTaken(who=sheet.name, cover=command.cover, dice=_cover_dice(table, sheet, command.cover))
    return changed(table, sheet, taken)


def in_cover(table: V5Table, sheet: Sheet, cover: Cover) -> Sheet:
    """A sheet with the modifier of its new cover, in place of any earlier one."""
    modifier = circumstance(Circumstance.COVER, _cover_dice(table, sheet, cover))
    if not modifier.dice:
        return _without(sheet, Circumstance.COVER)
    return with_modifier(sheet, modifier.replace(on=(Situation.UNDER_FIRE,), until=Ending.SCENE))


def _cover_dice(table: V5Table, sheet: Sheet, cover: Cover) -> int:
    dice = -table.settings.concealment_penalty if cover is Cover.CONCEALMENT else COVER_DICE[cover]
    return max(0, dice) if InForce(table, sheet).first(EffectKind.NO_PENALTY, {Condition.COVER}) else dice


def _without(sheet: Sheet, name: Circumstance) -> Sheet:
    return sheet.replace(modifiers=[modifier for modifier in sheet.modifiers if modifier.name != name])


def _guard_up(table: V5Table, name: str) -> V5Table:
    all_out = {who: targets for who, targets in table.scene.all_out.items() if who != name}
    return table.replace(scene=table.scene.replace(all_out=all_out))
