"""The dispatcher, and the turns of phrase that replies share."""

from functools import singledispatch

from assistant.language.numbers import spell
from assistant.language.replies.prose import listed
from models.bloodstarved.edges import LastingEdge
from models.bloodstarved.events import HungerChecked, Tested
from models.bloodstarved.sheet import CONTROL_LOST
from models.bloodstarved.terms import Power, Purpose, Result, Stat, Tally
from models.outcomes import Event
from models.rolls import Faces

TERMS = {term.value: term.label for term in (*Stat, *Tally, *Power, Purpose.HUNGER)}
VERDICTS = {
    Result.CRITICAL: "critical success",
    Result.SUCCESS: "succeeds",
    Result.FAILURE: "fails",
    Result.FUMBLE: "fumbles",
}


@singledispatch
def say(event: Event, full: bool) -> str:
    """An event as sentences. In `full` they also give the faces and the working."""
    raise NotImplementedError(type(event).__name__)


def die(sides: int) -> str:
    """Such as "d eight"."""
    return f"d {spell(sides)}"


def hunger(hunger_die: int) -> str:
    """Such as "Hunger Die d eight", or "control lost"."""
    return "control lost" if hunger_die == CONTROL_LOST else f"Hunger Die {die(hunger_die)}"


def hp_left(hp: int) -> str:
    """Such as "six HP"."""
    return f"{spell(hp)} HP" if hp else "zero HP, knocked out"


def shown(faces: Faces, kept: int, full: bool) -> str:
    """Such as "four", or in full "four and twelve, keeping four"."""
    if not faces:
        return "as rolled"
    return f"{listed(map(spell, faces))}, keeping {spell(kept)}" if full and len(faces) > 1 else spell(kept)


def lasting(edges: tuple[LastingEdge, ...]) -> str:
    """What nobody had to say for a roll, such as " at disadvantage"."""
    kinds = {edge.advantage for edge in edges}
    return "" if len(kinds) != 1 else " at advantage" if True in kinds else " at disadvantage"


def d20(test: Tested, full: bool) -> str:
    """The die and the gap in levels, which a natural one or twenty ignores."""
    text = shown(test.faces, test.kept, full)
    note = lasting(test.edges) if len(test.faces) > 1 else ""
    if test.result in (Result.CRITICAL, Result.FUMBLE) or not test.faces:
        return text + note
    if test.gap:
        text += f" plus {spell(test.gap)}" if test.gap > 0 else f" {spell(test.gap)}"
    return f"{text} against {spell(test.score)}{note}" if full else text + note


def stat_test(test: Tested, full: bool) -> str:
    """Such as "Willpower, twelve, succeeds"."""
    return f"{test.stat.label}, {d20(test, full)}, {VERDICTS[test.result]}"


def paid(check: HungerChecked, full: bool) -> str:
    """The Hunger check that pays for something, as sentences."""
    face = shown(check.faces, check.kept, full) + (f" on a {die(check.sides)}" if full else "")
    if check.passed:
        return f"Hunger check {face}, holds."
    now = "control lost" if check.hunger_die == CONTROL_LOST else die(check.hunger_die)
    return f"Hunger check {face}, fails: {now}, Hunger Effect."
