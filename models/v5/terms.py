"""The choices that a command can name, beside traits."""

from enum import StrEnum, auto

from models.v5.sheet import Frenzy


class Stat(StrEnum):
    """A number on a sheet that is no Attribute, Skill or Discipline. Most are named for their key."""

    HUNGER = auto()
    HUMANITY = auto()
    STAINS = auto()
    BLOOD_POTENCY = auto()
    ARMOR = auto()
    MAX_HEALTH = auto()
    MAX_WILLPOWER = auto()
    HEALTH_SUPERFICIAL = auto()
    HEALTH_AGGRAVATED = auto()
    WILLPOWER_SUPERFICIAL = auto()
    WILLPOWER_AGGRAVATED = auto()


class TrackerPool(StrEnum):
    WILLPOWER = auto()
    HUMANITY = auto()


class Aim(StrEnum):
    """What a Willpower reroll is for, if not for the failed dice."""

    CRITICAL = auto()
    AVOID_MESSY = auto()


class Vessel(StrEnum):
    SMALL_ANIMAL = auto()
    LARGE_ANIMAL = auto()
    BLOOD_BAG = auto()
    SIP = auto()
    HUMAN = auto()
    HARMFUL_DRINK = auto()
    KILL = auto()


class Provocation(StrEnum):
    SIGHT_OF_BLOOD = auto()  # or its smell
    TASTE_OF_BLOOD = auto()
    INSULT = auto()  # or harassment, or shame
    FRIEND_KILLED = auto()
    TOUCHSTONE_HURT = auto()
    TOUCHSTONE_KILLED = auto()
    FLAMES = auto()  # a bonfire, or being burned
    BURNING_BUILDING = auto()
    VEILED_SUN = auto()
    OPEN_SUN = auto()


PROVOKES = {
    Provocation.SIGHT_OF_BLOOD: (Frenzy.HUNGER, 2),
    Provocation.TASTE_OF_BLOOD: (Frenzy.HUNGER, 3),
    Provocation.INSULT: (Frenzy.FURY, 2),
    Provocation.FRIEND_KILLED: (Frenzy.FURY, 2),
    Provocation.TOUCHSTONE_HURT: (Frenzy.FURY, 3),
    Provocation.TOUCHSTONE_KILLED: (Frenzy.FURY, 4),
    Provocation.FLAMES: (Frenzy.TERROR, 2),
    Provocation.BURNING_BUILDING: (Frenzy.TERROR, 3),
    Provocation.VEILED_SUN: (Frenzy.TERROR, 3),
    Provocation.OPEN_SUN: (Frenzy.TERROR, 4),
}
"""The frenzy that each provocation threatens, and the difficulty of resisting it."""
