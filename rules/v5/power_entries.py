"""What the table knows of a power, and what using one leaves on a sheet."""

from collections.abc import Iterable, Set

from models.outcomes import Ask, Refusal
from models.v5.catalogue import POWERS
from models.v5.commands.powers import RecordPower
from models.v5.effects import MAX_EFFECT_AMOUNT, Effect, EffectKind, Measure
from models.v5.features import Condition, Situation
from models.v5.modifiers import Ending, Modifier, ModifierSource
from models.v5.powers import Power
from models.v5.reasons import Reason, Topic
from models.v5.sheet import Kind, Sheet
from models.v5.table import V5Table
from models.v5.traits import NO_ROLL
from rules.v5.effects import as_modifier, effects_of
from rules.v5.modifiers import timed, with_modifier, without_modifiers
from rules.v5.sheets import dots_for

SETTLED_AT_USE = frozenset({Condition.WON, Condition.LOST, Condition.CRITICAL, Condition.RESISTED})
SETTLED_FOR_A_TARGET = SETTLED_AT_USE | {Condition.MORTAL, Condition.VAMPIRE, Condition.THIN_BLOOD}
SHOWN_WHILE_ACTIVE = (Ending.SCENE, Ending.NIGHT, Ending.SESSION, Ending.LIFTED)


def known_power(table: V5Table, name: str) -> Power | None:
    """A power that is on any sheet, among the table's own rows, or in the catalogue."""
    entries = (sheet.power(name) for sheet in table.characters)
    own = (Power(name=it) for it in table.settings.powers if POWERS.key(it) == POWERS.key(name))
    shipped = POWERS.find(name)
    entry = next(filter(None, (*entries, *own, shipped)), None)
    return entry and table.power(Power(name=entry.name))


def power_of(table: V5Table, sheet: Sheet, name: str) -> Power:
    """Someone's power, completed. An opponent has any that is named, as has one who was lent its dots."""
    if entry := sheet.power(name):
        return table.power(entry)
    if power := known_power(table, name):
        is_lent = power.discipline and power.level and sheet.raised(power.discipline) >= power.level
        if is_lent or (sheet.npc and sheet.kind is not Kind.MORTAL):
            return power
    raise Refusal(Reason.NO_SUCH_POWER, who=sheet.name, power=name)


def ask_about(power: Power, topic: Topic, field: str) -> Ask:
    """A question whose answer is kept for everyone with that power."""
    return Ask(topic, field, first=RecordPower(power=power.name), power=power.name)


def active(sheet: Sheet, name: str) -> Modifier | None:
    """What a power that is running has left on a sheet."""
    powers = (it for it in sheet.modifiers if it.source is ModifierSource.POWER)
    return next((it for it in powers if POWERS.key(it.name or "") == POWERS.key(name)), None)


def named_in_a_roll(table: V5Table, sheet: Sheet, name: str) -> Modifier:
    """The effects of a power that a pool is rolled "with". It may be another's, used on the roller."""
    if not sheet.power(name) and (running := active(sheet, name)):
        return running
    power = power_of(table, sheet, name)
    if power.adds is None and power.effects is None and power.roll in (None, NO_ROLL):
        raise ask_about(power, Topic.POWER_DICE, "adds")
    standing = as_modifier(power, dots_counted(sheet, power), ModifierSource.POWER)
    return standing.replace(
        until=power.ending, effects=_settled(standing.effects, {Condition.WON}, SETTLED_AT_USE)
    )


def dots_counted(sheet: Sheet, power: Power) -> int | None:
    """The dots that a power's effects count, which are asked for only if one does."""
    return dots_for(sheet, power) if any(it.counts_dots for it in effects_of(power)) else None


def require_duration(power: Power) -> None:
    """Ask how long a power lasts, if that is unknown and it has lasting effects."""
    if power.duration is None and any(not it.is_instant for it in effects_of(power)) and not _is_aside(power):
        raise ask_about(power, Topic.POWER_DURATION, "duration")


def left_by(
    table: V5Table, user: Sheet, power: Power, tags: Set[str], target: Sheet | None = None, margin: int = 0
) -> tuple[Modifier | None, Modifier | None]:
    """What a use leaves on its user and on its target, if anything. `tags` say how its roll went."""
    lasting, margin = [it for it in effects_of(power) if not it.is_instant], min(margin, MAX_EFFECT_AMOUNT)
    lasting = [it.replace(amount=margin) if it.amount is Measure.MARGIN else it for it in lasting]
    own = _settled((it for it in lasting if not it.to_target), tags, SETTLED_AT_USE)
    given = _settled((it for it in lasting if it.to_target), tags, SETTLED_FOR_A_TARGET) if target else []
    base = Modifier(
        source=ModifierSource.POWER,
        name=power.name,
        dice=0,
        until=power.ending,
        dots=dots_counted(user, power),
        discipline=power.rated_by,
        turns=margin + 1 if power.margin_turns and table.scene.turn else 0,
    )
    is_a_state = not lasting and power.roll == NO_ROLL and power.ending in SHOWN_WHILE_ACTIVE
    is_kept = (own and not _is_aside(power)) or power.paid_per or is_a_state
    targets = earlier.targets if (earlier := active(user, power.name)) else ()
    if target and (power.paid_per or any(Condition.TARGET in it.when for it in own)):
        targets = tuple(dict.fromkeys((*targets, target.name)))
    until = Ending.NIGHT if target and not target.undead and base.until is Ending.FEEDING else base.until
    return (
        timed(table, base.replace(effects=own, targets=targets)) if is_kept else None,
        timed(table, base.replace(effects=given, until=until, discipline=None)) if given else None,
    )


def started(sheet: Sheet, power: Power, modifier: Modifier) -> Sheet:
    """A sheet with a power running, in place of its earlier use and of any power that it ends."""
    rival = power.ends and active(sheet, power.ends)
    return with_modifier(without_modifiers(sheet, [rival] if rival else []), modifier)


def _settled(effects: Iterable[Effect], tags: Set[str], settled: Set[str]) -> list[Effect]:
    """Those effects whose `settled` conditions hold, now free of them."""
    return [
        it.replace(when=[tag for tag in it.when if tag not in settled], to_target=False)
        for it in effects
        if all(tag in tags for tag in it.when if tag in settled)
    ]


def _is_aside(power: Power) -> bool:
    """Whether it is free and counts only where it is named, so that it need leave nothing behind."""
    effects = effects_of(power)
    return not power.rouses and all(
        it.kind is EffectKind.DICE and it.on == (Situation.ON_REQUEST,) for it in effects
    )
