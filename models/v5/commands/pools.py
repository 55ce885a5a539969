"""Commands that roll a pool, amend one, or weigh one up."""

from typing import Annotated, ClassVar

from pydantic import AfterValidator, Field

from models.commands import Amend, Personal
from models.rolls import Faces
from models.v5.terms import Aim, TrackerPool
from models.v5.traits import Trait, in_order

MOST_TRAITS = 3  # in one pool

Traits = Annotated[
    tuple[Trait, ...] | None, Field(max_length=MOST_TRAITS), AfterValidator(lambda it: it and in_order(it))
]


class Rolled(Personal):
    """The base of each command whose dice are counted for successes."""

    face_fields: ClassVar[tuple[str, ...]] = ("faces", "hunger_faces", "successes")

    surge: bool = False
    bonus: int | None = None
    penalty: int | None = None
    # Physical dice: their faces, or what they came to.
    faces: Faces | None = None
    hunger_faces: Faces | None = None
    successes: int | None = None
    critical: bool = False
    messy: bool = False
    bestial: bool = False

    @property
    def modifier(self) -> int:
        return (self.bonus or 0) - (self.penalty or 0)

    @property
    def all_faces(self) -> Faces:
        return (self.faces or ()) + (self.hunger_faces or ())

    @property
    def physical(self) -> bool:
        return bool(self.all_faces) or self.successes is not None


class Pooled(Rolled):
    """The base of each command whose pool can be named, by traits or by number."""

    traits: Traits = None
    dice: int | None = None
    specialty: bool = False
    hampered: bool = False  # a broken limb or blindness matters to this roll


class RollPool(Pooled):
    intent = "roll"
    tracker: TrackerPool | None = None
    difficulty: int | None = None


class AskOdds(Pooled):
    intent = "odds"
    query = True
    tracker: TrackerPool | None = None
    difficulty: int | None = None


class SetDifficulty(Amend):
    intent = "difficulty"
    character: str | None = None
    difficulty: int


class Reroll(Amend):
    intent = "reroll"
    face_fields = ("faces",)
    character: str | None = None
    aim: Aim | None = None
    count: int | None = None
    faces: Faces | None = None
