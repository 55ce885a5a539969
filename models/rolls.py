"""Dice as thrown, and as announced."""

from typing import Self

from models.frozen import Frozen

Faces = tuple[int, ...]


class Throw(Frozen):
    """One handful of dice."""

    who: str | None
    purpose: str
    sides: int
    faces: Faces
    said: Faces | None = None  # physical dice as spoken; `faces` differs from this after a reroll

    def with_faces(self, new: dict[int, int]) -> Self:
        """This throw with the dice at some positions showing other faces."""
        return self.replace(faces=tuple(new.get(at, face) for at, face in enumerate(self.faces)))


class Roll(Frozen):
    """What a roll showed and meant: the `roll` of a JSON record."""

    who: str | None = None
    sides: int
    dice: Faces
    hunger_dice: Faces = ()
    successes: int | None = None
    difficulty: int | None = None
    outcome: str | None = None
    winner: str | None = None
    margin: int | None = None
    damage: int | None = None
