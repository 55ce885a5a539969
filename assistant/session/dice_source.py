"""Where new faces come from: the operating system, a seed, or a list given in advance."""

import random
from collections.abc import Callable, Iterable

from models.errors import RenfieldError

DiceSource = Callable[[int], int]


class WrongDice(RenfieldError):
    """The faces given with `--dice` do not fit the roll. The run cannot go on."""


def random_dice(seed: int | None = None) -> DiceSource:
    """Faces from the operating system, or repeatable ones from a `seed`."""
    generator = random.SystemRandom() if seed is None else random.Random(seed)
    return lambda sides: generator.randint(1, sides)


def given_dice(faces: Iterable[int]) -> DiceSource:
    """These faces, in order. It raises `WrongDice` when they run out or one does not fit its die."""
    remaining = iter(faces)

    def next_face(sides: int) -> int:
        face = next(remaining, None)
        if face is None:
            raise WrongDice(f"--dice has no face left for a d{sides}")
        if not 1 <= face <= sides:
            raise WrongDice(f"--dice gave {face}, which a d{sides} cannot show")
        return face

    return next_face
