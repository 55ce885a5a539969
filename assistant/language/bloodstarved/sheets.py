"""A sheet read aloud."""

from collections.abc import Iterator

from assistant.language.bloodstarved.rolls import hunger
from assistant.language.numbers import spell
from assistant.language.prose import counted, listed, sentence
from models.bloodstarved.events import StatusIs
from models.bloodstarved.scene import Running
from models.bloodstarved.sheet import Sheet
from models.bloodstarved.terms import Effect, Stat


def status(event: StatusIs, full: bool) -> str:
    sheet = event.sheet
    if sheet.dead:
        return f"{sheet.name} is dead."
    return f"{sheet.name}: {', '.join(_state(event, full))}."


def _state(event: StatusIs, full: bool) -> Iterator[str]:
    sheet = event.sheet
    if sheet.hp is not None:
        is_hurt = sheet.max_hp is not None and sheet.hp < sheet.max_hp
        yield f"{spell(sheet.hp)} of {spell(sheet.max_hp or 0)} HP" if is_hurt else f"{spell(sheet.hp)} HP"
    if sheet.knocked_out:
        yield "knocked out"
    yield f"level {spell(sheet.level)}" if sheet.npc else hunger(sheet.hunger_die)
    if sheet.blood_wounds or full:
        yield f"{spell(sheet.blood_wounds)} of {counted(sheet.wound_capacity, 'Blood Wound')}"
    if sheet.armor:
        yield f"armor {spell(sheet.armor)}"
    if sheet.fang_points or full:
        yield counted(sheet.fang_points, "Fang Point")
    for effect in sheet.effects:
        particulars = [_running(it, event.clock) for it in event.running if it.effect is effect]
        yield from particulars or [effect.label]


def _running(it: Running, clock: int) -> str:
    left = f" for {counted(it.until - clock, 'Moment')}" if it.until and it.until > clock else ""
    return f"{it.effect.label}{aimed(it.target, it.effect)}{left}"


def aimed(target: str | None, power: str) -> str:
    """What follows a power's name: " on the guard", " for smell" or " into a bat"."""
    if target is None:
        return ""
    if power == Effect.KEEN_SENSE:
        return f" for {target}"
    if power == Effect.SHAPE_SHIFT:
        return f" into {a(target)}"
    return f" on the {target}" if target.islower() else f" on {target}"


def a(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def stats(sheet: Sheet) -> str:
    known = [f"{stat.label} {spell(score)}" for stat in Stat if (score := sheet.value(stat))]
    return sentence(", ".join(known) or "no stats yet")


def whole_sheet(sheet: Sheet) -> str:
    kind = sheet.vampire_class or ("opponent" if sheet.npc else "vampire")
    items = f" Carries {listed(sheet.items)}." if sheet.items else ""
    return f"{sheet.name}, level {spell(sheet.level)} {kind}. {stats(sheet)}{items}"
