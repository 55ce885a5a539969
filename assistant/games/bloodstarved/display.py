"""A Bloodstarved sheet on the LEDs and the page."""

from collections.abc import Iterator

from assistant.games.bloodstarved.replies.edges import edge_in_words
from models.bloodstarved.sheet import HUNGER_DICE, Sheet
from models.display import LEDS_PER_SEAT, Box, Card, Gauge, Tracker

MOST_BOXES = 20  # a longer track is shown as text alone


def tracker(sheet: Sheet) -> Tracker:
    """One LED at the d12 and five at the d4, flashing once control is lost. The dead are dark."""
    if sheet.dead:
        return Tracker(level=0)
    level = min(len(HUNGER_DICE) - HUNGER_DICE.index(sheet.hunger_die), LEDS_PER_SEAT)
    return Tracker(level=level, flashing=sheet.control_lost)


def card(sheet: Sheet) -> Card:
    """A sheet as the page's card shows it."""
    kind = sheet.vampire_class or ("opponent" if sheet.npc else "vampire")
    return Card(
        subtitle=f"Level {sheet.level} {kind}", gauges=tuple(_gauges(sheet)), tags=tuple(_tags(sheet))
    )


def _gauges(sheet: Sheet) -> Iterator[Gauge]:
    if not sheet.npc:
        text = "control lost" if sheet.control_lost else f"d{sheet.hunger_die}"
        lit = _boxes(tracker(sheet).level, LEDS_PER_SEAT, "filled")
        yield Gauge(label="Hunger Die", text=text, boxes=lit, is_hunger=True)
    if sheet.hp is not None and sheet.max_hp is not None:
        yield _track("HP", sheet.hp, sheet.max_hp, "filled")
    yield _track("Blood Wounds", sheet.blood_wounds, sheet.wound_capacity, "cross")
    if not sheet.npc:
        yield Gauge(label="Fang Points", text=str(sheet.fang_points))
    if sheet.armor:
        yield Gauge(label="Armor", text=str(sheet.armor))


def _track(label: str, marked: int, length: int, mark: Box) -> Gauge:
    boxes = _boxes(marked, length, mark) if length <= MOST_BOXES else ()
    return Gauge(label=label, text=f"{marked} of {length}", boxes=boxes)


def _boxes(marked: int, length: int, mark: Box) -> tuple[Box, ...]:
    return tuple(mark if at < marked else "empty" for at in range(length))


def _tags(sheet: Sheet) -> Iterator[str]:
    if sheet.dead:
        yield "dead"
        return
    if sheet.knocked_out:
        yield "knocked out"
    if sheet.control_lost:
        yield "control lost"
    yield from (effect.label for effect in sheet.effects)
    yield from map(edge_in_words, sheet.edges)
    if sheet.not_quite_dead_used:
        yield "Not Quite Dead used"
