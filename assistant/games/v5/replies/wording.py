"""The dispatcher, and the turns of phrase that replies share."""

from collections.abc import Iterable
from functools import singledispatch

from assistant.language.numbers import spell
from assistant.language.replies.prose import counted
from models.outcomes import Event
from models.v5.chronicle import ELDEST_GENERATION
from models.v5.reasons import About
from models.v5.results import Tally
from models.v5.terms import Stat
from models.v5.tracks import Track
from models.v5.traits import Category

TRAIT_NAMES: dict[str, str] = {
    Stat.MAX_HEALTH: "Health boxes",
    Stat.MAX_WILLPOWER: "Willpower boxes",
    Stat.HEALTH_SUPERFICIAL: "Superficial Health damage",
    Stat.HEALTH_AGGRAVATED: "Aggravated Health damage",
    Stat.WILLPOWER_SUPERFICIAL: "Superficial Willpower damage",
    Stat.WILLPOWER_AGGRAVATED: "Aggravated Willpower damage",
    **{category: f"{category.title()} pool" for category in Category},
}
TERMS: dict[str, str] = {
    **TRAIT_NAMES,
    About.ROUSES: "the number of Rouses",
    About.ROUSE_DICE: "the number of Rouse dice",
    About.REROLLED_DICE: "the number of dice rerolled",
    About.HARMFUL_DRINK: "a harmful drink",
    About.GROUP_SIZE: "a group",
    About.CALLED_SHOT: "the cost of a called shot",
    About.GENERAL_DIFFICULTY: "a general difficulty",
    About.EXCEPTIONAL_POOL: "an exceptional pool",
    About.POWER_LEVEL: "a power's level",
    About.POWER_COST: "a power's cost",
    About.COMPULSION: "Compulsion",
    About.POWER_DICE: "the dice that a power adds",
    About.WEAPON_DAMAGE: "a weapon's damage",
    About.MERIT: "the dots of a Merit or a Flaw",
    About.TENET: "Tenets",
    About.GOAL: "a goal",
    About.GROUNDS: "hunting grounds",
    About.BACKGROUND: "a Background",
    About.BOND: "a Bond's strength",
    About.MONTHS: "the number of months",
}
GENERATIONS = dict(
    enumerate(
        (
            *("fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"),
            *("eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth"),
        ),
        ELDEST_GENERATION,
    )
)


@singledispatch
def say(event: Event, full: bool) -> str:
    """An event as sentences. In `full` they also give the faces and the working."""
    raise NotImplementedError(type(event).__name__)


def words(key: str) -> str:
    """A key with spaces for its underscores."""
    return key.replace("_", " ")


def title(key: str) -> str:
    """A game term, such as "Animal Ken"."""
    return words(key).title()


def pool_name(traits: Iterable[str]) -> str:
    """Such as "Strength plus Brawl"."""
    return " plus ".join(map(title, traits))


def dice(count: int) -> str:
    """Such as "one die" or "six dice"."""
    return counted(count, "die", "dice")


def faces(shown: Iterable[int]) -> str:
    """Such as "seven, three, ten"."""
    return ", ".join(map(spell, shown))


def successes(tally: Tally, full: bool) -> str:
    """Such as "three successes"; in full, after the faces that gave them."""
    if tally.verdict is not None:
        return "passed" if tally.verdict else "failed"
    total = counted(tally.successes, "success", "successes")
    shown = (faces(tally.dice), f"Hunger dice {faces(tally.hunger_dice)}" if tally.hunger_dice else "")
    return "; ".join((*filter(None, shown), total)) if full else total


def boxes_left(track: Track) -> str:
    """Such as "three of five, one Aggravated"."""
    left = f"{spell(track.unmarked)} of {spell(track.size)}"
    return f"{left}, {spell(track.aggravated)} Aggravated" if track.aggravated else left
