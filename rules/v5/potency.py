"""What Blood Potency gives, and what it takes."""

from typing import NamedTuple

from models.v5.features import Condition
from models.v5.settings import V5Settings
from models.v5.sheet import MAX_POTENCY, Sheet


class Potency(NamedTuple):
    surge: int
    mend: int
    power_bonus: int
    two_dice_level: int  # a power up to this level Rouses on two dice
    bane: int
    animal_share: float  # of what an animal or a blood bag would slake
    less_per_human: int
    floor: int  # the least Hunger that feeding reaches without a kill


CURRENT = (
    Potency(1, 1, 0, 0, 0, 1, 0, 1),
    Potency(2, 1, 0, 1, 2, 1, 0, 1),
    Potency(2, 2, 1, 1, 2, 0.5, 0, 1),
    Potency(3, 2, 1, 2, 3, 0, 0, 1),
    Potency(3, 3, 2, 2, 3, 0, 1, 1),
    Potency(4, 3, 2, 3, 4, 0, 1, 2),
    Potency(4, 3, 3, 3, 4, 0, 2, 2),
    Potency(5, 3, 3, 4, 5, 0, 2, 2),
    Potency(5, 4, 4, 4, 5, 0, 2, 3),
    Potency(6, 4, 4, 5, 6, 0, 2, 3),
    Potency(6, 5, 5, 5, 6, 0, 3, 3),
)


def potency_level(vampire: Sheet, shift: int = 0) -> int:
    """Blood Potency, with what active powers add."""
    return max(0, min(vampire.blood_potency + vampire.raised(Condition.BLOOD_POTENCY) + shift, MAX_POTENCY))


def potency_of(vampire: Sheet, settings: V5Settings, shift: int = 0) -> Potency:
    """The row of the Blood Potency table for a vampire, `shift` levels from their own."""
    return potency_at(potency_level(vampire, shift), settings)


def potency_at(level: int, settings: V5Settings) -> Potency:
    """One row of the Blood Potency table, in the printing that the table plays by."""
    if settings.blood_potency_table == "current":
        return CURRENT[level]
    return CURRENT[level]._replace(
        surge=settings.first_printing_surge[level], bane=settings.first_printing_bane[level]
    )
