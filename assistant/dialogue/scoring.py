"""Linear scorers, for the choices that hang on many small signs. `python -m training.dialogue` fits them."""

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

WEIGHTS = Path(__file__).with_name("weights")

Features = list[str]


@dataclass(frozen=True)
class Scorer:
    """A logistic regression over features that are either present or absent."""

    weights: Mapping[str, float]

    def __call__(self, features: Iterable[str]) -> float:
        """The log odds of a yes. A feature that was never seen counts for nothing."""
        # A plain sum would depend on the set's order, and so settle a tie differently from run to run.
        return math.fsum(filter(None, map(self.weights.get, set(features))))


@cache
def scorer(name: str) -> Scorer:
    """One of those in `weights/`."""
    return Scorer(json.loads((WEIGHTS / f"{name}.json").read_bytes()))


def bucket(count: int, *limits: int) -> int:
    """The first of these limits that a count does not pass, so that near counts are one feature."""
    return next((it for it in limits if count <= it), limits[-1] + 1)
