"""A V5 sheet on the LEDs and on the page."""

from assistant.games.v5.replies.sheets import conditions, in_effect
from assistant.games.v5.replies.wording import title
from models.display import Box, Card, Gauge, Tracker
from models.v5.sheet import MAX_HUNGER, Kind, Sheet
from models.v5.tracks import TrackName


def tracker(sheet: Sheet) -> Tracker:
    """What a sheet's LEDs show: its Hunger, flashing in a frenzy."""
    hungers = sheet.undead and not sheet.dead
    return Tracker(level=sheet.hunger if hungers else 0, flashing=sheet.frenzy is not None)


def card(sheet: Sheet) -> Card:
    """A sheet as the page's card shows it."""
    gauges = [_track(sheet, name) for name in TrackName]
    if sheet.undead:
        gauges.insert(0, _hunger(sheet))
    if sheet.undead or sheet.stains:
        gauges.append(_humanity(sheet))
    if sheet.xp_total or sheet.xp:
        gauges.append(
            Gauge(label="Experience", text=f"{sheet.xp} unspent of {max(sheet.xp, sheet.xp_total)}")
        )
    return Card(subtitle=_subtitle(sheet), gauges=tuple(gauges), tags=(*conditions(sheet), *in_effect(sheet)))


def _subtitle(sheet: Sheet) -> str:
    lineage = sheet.clan if sheet.kind is Kind.VAMPIRE and sheet.clan else sheet.kind.capitalize()
    potency = f"Blood Potency {sheet.blood_potency}" if sheet.undead else None
    generation = sheet.generation and f"{sheet.generation}th generation"
    predator = sheet.predator and title(sheet.predator)
    armor = sheet.armor and f"armor {sheet.armor}"
    return ", ".join(it for it in (lineage, predator, generation, potency, armor) if it)


def _hunger(sheet: Sheet) -> Gauge:
    boxes = _row(("filled", sheet.hunger), ("empty", MAX_HUNGER - sheet.hunger))
    return Gauge(label="Hunger", text=str(sheet.hunger), boxes=boxes, is_hunger=True)


def _track(sheet: Sheet, name: TrackName) -> Gauge:
    superficial, aggravated = sheet.marks(name)
    track = sheet.track(name)
    facts = [f"{track.unmarked} of {track.size}" if track else "size unknown"]
    facts += [
        f"{count} {what}"
        for what, count in (("Superficial", superficial), ("Aggravated", aggravated))
        if count
    ]
    boxes = _row(("cross", aggravated), ("slash", superficial), ("empty", track.unmarked if track else 0))
    return Gauge(label=name.title(), text=", ".join(facts), boxes=boxes)


def _humanity(sheet: Sheet) -> Gauge:
    stains = f", {sheet.stains} Stain{'s' * (sheet.stains > 1)}" if sheet.stains else ""
    boxes = _row(
        ("filled", sheet.humanity), ("empty", sheet.room_for_stains - sheet.stains), ("slash", sheet.stains)
    )
    return Gauge(label="Humanity", text=f"{sheet.humanity}{stains}", boxes=boxes)


def _row(*runs: tuple[Box, int]) -> tuple[Box, ...]:
    return tuple(box for box, count in runs for _ in range(count))
