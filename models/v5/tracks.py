"""The Health and Willpower tracks: rows of boxes that damage marks."""

from dataclasses import dataclass
from enum import auto
from typing import Self

from models.v5.traits import Word


class TrackName(Word):
    HEALTH = auto()
    WILLPOWER = auto()


class Severity(Word):
    SUPERFICIAL = auto()
    AGGRAVATED = auto()


@dataclass(frozen=True)
class Track:
    """A track whose size is known."""

    size: int
    superficial: int = 0
    aggravated: int = 0

    @property
    def unmarked(self) -> int:
        return self.size - self.superficial - self.aggravated

    @property
    def full(self) -> bool:
        return self.unmarked <= 0

    @property
    def all_aggravated(self) -> bool:
        return self.aggravated >= self.size

    def marked(self, *, superficial: int = 0, aggravated: int = 0) -> Self:
        """This track after damage. Each point that finds it full turns one Superficial box Aggravated."""
        fresh_superficial = min(superficial, self.unmarked)
        fresh_aggravated = min(aggravated, self.unmarked - fresh_superficial)
        overflow = superficial + aggravated - fresh_aggravated - fresh_superficial
        slashes = self.superficial + fresh_superficial
        turned = min(overflow, slashes)
        return type(self)(self.size, slashes - turned, self.aggravated + fresh_aggravated + turned)
