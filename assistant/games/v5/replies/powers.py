"""Replies about powers."""

from collections.abc import Collection

from assistant.games.v5.replies.effects import pools_of
from assistant.games.v5.replies.modifiers import described
from assistant.games.v5.replies.wording import dice, pool_name, say, title
from assistant.language.numbers import spell
from assistant.language.replies.prose import counted, listed, sentence
from models.v5 import events
from models.v5.commands.powers import PowerFact
from models.v5.effects import EffectKind
from models.v5.powers import Power
from models.v5.traits import NO_ROLL, Discipline, pool_choices

FACTS = {  # the fields that answer each question
    PowerFact.COST: ("rouses",),
    PowerFact.ROLL: ("roll", "resisted_by", "difficulty"),
    PowerFact.DURATION: ("duration",),
    PowerFact.LEVEL: ("discipline", "own_discipline", "level", "amalgam", "requires"),
}
WHEN_ROLLED = {None: "", "resisted": " if it is resisted", "vampire": " on a vampire"}


@say.register
def _power_used(event: events.PowerUsed, full: bool) -> str:
    if event.is_passive:
        return f"{event.who}'s {event.power} is always on."
    target = f" on {event.target}" if event.target else ""
    lasting = event.modifier and described(event.modifier, briefly=not full)
    return f"{event.who} uses {event.power}{target}{f': {lasting}' if lasting else ''}."


@say.register
def _out_of_reach(event: events.PowerOutOfReach, full: bool) -> str:
    return f"It usually needs {f'{title(event.needs)} {spell(event.dots)}' if event.dots else event.needs}."


@say.register
def _applied(event: events.EffectApplied, full: bool) -> str:
    does = {EffectKind.NO_ROLL: "no defence", EffectKind.IMMUNE: "the stake does not paralyse"}
    return sentence(f"{event.name}: {event.effect.note or does[event.effect.kind]}")


@say.register
def _own_discipline(event: events.OwnDisciplineTold, full: bool) -> str:
    return f"{event.who}, {title(event.discipline)} {spell(event.dots)}."


@say.register
def _powers_listed(event: events.PowersListed, full: bool) -> str:
    return f"{event.who} has {listed(event.powers) or 'no powers on the sheet'}."


@say.register
def _power_told(event: events.PowerTold, full: bool) -> str:
    power, entry = event.power, _entry(event.power)
    if event.about:
        fields = FACTS[event.about]
        if told := ", ".join(entry[it] for it in fields if it in entry):
            return f"{power.name}: {told}.{unchecked([it for it in power.unchecked if it in fields])}"
        return f"I don't know {power.name}'s {event.about}."
    effect = [sentence(entry.pop("effect"))] if power.effect else []
    names = {"rouses": "cost", "roll": "roll", "duration": "duration", "effect": "effect"}
    unknown = listed(
        name for field, name in names.items() if getattr(power, field) is None and not power.rite
    )
    heading = f"{power.name}: {', '.join(entry.values())}." if entry else f"{power.name}."
    return " ".join([heading, *effect, *([sentence(f"{unknown} unknown")] if unknown else [])]) + unchecked(
        power.unchecked
    )


@say.register
def _power_recorded(event: events.PowerRecorded, full: bool) -> str:
    entry = _entry(event.power) | {"effect": "effect noted"}
    name = event.power.name
    if noted := ", ".join(entry[field] for field in event.fields):
        return f"{event.who}'s {name}: {noted}." if event.who else f"{name}: {noted}."
    return f"{event.who or 'The table'} has {name}."


@say.register
def _power_forgotten(event: events.PowerForgotten, full: bool) -> str:
    return f"{event.who} no longer has {event.power}."


def unchecked(fields: Collection[str]) -> str:
    """A last sentence for an answer that rests on these unconfirmed values, if there are any."""
    return " Not all of that is checked." if fields else ""


def pools_in_words(text: str | None) -> str:
    """A power's roll, with "or" between the pools that it may use."""
    return " or ".join(map(pool_name, pool_choices(text)))


def _added(adds: int | Discipline) -> str:
    return title(adds) if isinstance(adds, Discipline) else dice(adds)


def _entry(power: Power) -> dict[str, str]:
    """Each known field of a power, in words."""
    own = f" plus {title(power.own_discipline)}" if power.own_discipline else ""
    roll = f"{pools_in_words(power.roll)}{own}{WHEN_ROLLED[power.roll_when]}"
    entry = {
        "discipline": power.discipline and title(power.discipline),
        "own_discipline": power.own_discipline and title(power.own_discipline),
        "rite": power.rite and f"a {power.rite}",
        "level": power.level and f"level {spell(power.level)}",
        "amalgam": power.amalgam and f"with {title(power.amalgam)} {spell(power.amalgam_dots or 1)}",
        "requires": power.requires and f"after {power.requires}",
        "rouses": "no cost" if power.rouses == 0 else power.rouses and counted(power.rouses, "Rouse"),
        "roll": "no roll" if power.roll == NO_ROLL else power.roll and roll,
        "resisted_by": power.resisted_by and f"against {pools_in_words(power.resisted_by)}",
        "difficulty": power.difficulty
        and f"difficulty {spell(power.difficulty)}{' plus Blood Potency' * bool(power.potency_hardens)}",
        "adds": power.adds is not None and f"adds {_added(power.adds)}",
        "adds_to": power.adds_to and f"to {pools_of(power.adds_to)}",
        "duration": power.duration,
        "effect": power.effect,
    }
    return {field: str(text) for field, text in entry.items() if text}
