"""A Bloodstarved command's dice on the page: all of a group's, both sides of a test, and the HP lost."""

from collections.abc import Iterator

from models.bloodstarved import events
from models.bloodstarved.table import BloodstarvedTable
from models.bloodstarved.terms import Result
from models.display import RollPanel, ShownRoll
from models.outcomes import Event, Outcome
from models.rolls import Roll


def roll_panel(outcome: Outcome[BloodstarvedTable]) -> RollPanel:
    """Every roll of an outcome, as the page draws it."""
    rolls = [it for event in outcome.events for it in _rolls_in(event)] or map(_shown, outcome.rolls)
    notes = (note for event in outcome.events if (note := _note(event, outcome)))
    return RollPanel(rolls=tuple(rolls), notes=tuple(notes))


def _rolls_in(event: Event) -> Iterator[ShownRoll]:
    """An event is a test or a Hunger check, or holds some: a power has both."""
    if isinstance(event, events.Tested):
        gap = f", die {event.gap:+}" if event.gap else ""
        yield _shown(event.roll, f"{event.stat.label} {event.score}{gap}")
    elif isinstance(event, events.HungerChecked):
        yield _shown(event.roll, "Hunger Die")
    else:
        yield from (roll for _, part in event if isinstance(part, Event) for roll in _rolls_in(part))


def _shown(roll: Roll, detail: str = "") -> ShownRoll:
    return ShownRoll(
        who=roll.who,
        sides=roll.sides,
        dice=roll.dice,
        verdict=(roll.outcome or "").capitalize(),
        detail=detail,
        failed=roll.outcome in (Result.FAILURE, Result.FUMBLE),
    )


def _note(event: Event, outcome: Outcome[BloodstarvedTable]) -> str | None:
    match event:
        case events.Opposed(winner=winner):
            return f"{winner} wins" if winner else "A tie"
        case events.Attacked() if event.damage:
            is_marked = any(isinstance(it, events.Damaged) for it in outcome.events)
            return None if is_marked else f"{event.damage} damage, before armor"
        case events.Damaged():
            return f"{event.who} takes {event.taken or 'no'} damage"
        case events.Wounded():
            return f"{event.who} takes {event.taken} Blood Wound{'s' * (event.taken != 1)}"
    return None
