"""The base of every command, and the commands that all games share.

What was not said is None or False, so that two ways of saying one thing give equal commands.
Numbers have no bounds here: a number that is too large is understood, and then refused by the rules.
"""

from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from models.frozen import Frozen


class Command(Frozen):
    """Something asked of the assistant."""

    intent: ClassVar[str]
    query: ClassVar[bool] = False  # changes nothing, so it is neither saved nor undone
    private: ClassVar[bool] = False  # it is never spoken, and no reveal tells it. See `Table.for_players`
    name_fields: ClassVar[tuple[str, ...]] = ("character", "target")  # the fields that name characters
    face_fields: ClassVar[tuple[str, ...]] = ()  # the fields that hold physical dice
    unbounded: ClassVar[tuple[str, ...]] = ()  # the numbers that may pass the limit on amounts
    derived_from: ClassVar[tuple[str, ...]] = ()  # what a phrase may fill that a validator turns into fields

    secret: bool = False

    def as_data(self) -> dict[str, Any]:
        return {"intent": self.intent} | self.model_dump(mode="json")

    def without_dice_of(self, who: str) -> Self | None:
        """This command as it goes on when someone's dice are never told. None: it does not go on."""
        return None

    @property
    def leaves_dice_to_renfield(self) -> bool:
        """Whether it says "roll it", so that nobody is called for their own dice."""
        return bool(getattr(self, "roll_next", False))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(name for field in self.name_fields if (name := getattr(self, field, None)))

    @property
    def actors(self) -> tuple[str, ...]:
        """Those who are named as doing it, so not its target."""
        return tuple(filter(None, (getattr(self, "character", None), *(getattr(self, "others", None) or ()))))


def with_name_swapped(data: Any, old: str, new: str) -> Any:
    """A stored command, or some names, after a character was renamed."""
    if isinstance(data, dict):
        return {field: with_name_swapped(value, old, new) for field, value in data.items()}
    if isinstance(data, list | tuple):
        return [with_name_swapped(it, old, new) for it in data]
    return new if data == old else data


class Personal(Command):
    """A command for a character. With several names or everyone, its rule is played once for each."""

    everyone_by_default: ClassVar[bool] = False

    character: str | None = None
    others: tuple[str, ...] | None = None
    everyone: bool = False

    @model_validator(mode="before")
    @classmethod
    def _one_spelling(cls, data: dict[str, Any]) -> dict[str, Any]:
        names = {name for name in (data.get("character"), *(data.get("others") or ())) if name}
        first, *others = sorted(names) or [None]
        everyone = data.get("everyone") or (cls.everyone_by_default and first is None)
        return data | {"character": first, "others": others or None, "everyone": everyone}

    @property
    def names(self) -> tuple[str, ...]:
        return (*super().names, *(self.others or ()))

    @property
    def is_joint(self) -> bool:
        """Whether its rule takes all of its characters at once instead."""
        return False


class Amend(Command):
    """A command whose rule returns an `Amendment`."""

    answers: dict[str, Any] | None = None  # to questions that the amended command raised

    def changes_to(self, command: dict[str, Any]) -> dict[str, Any]:
        """The fields that this would set in a roll's stored command: none, unless it has them all."""
        aside = {"character", "secret", "answers", *self.face_fields}
        said = {key: it for key, it in self if key not in aside and it is not None and it is not False}
        return said if said.keys() <= command.keys() else {}


class AboutRoll(Command):
    """A query about a roll, which may be one that a player has yet to make."""

    query = True

    character: str | None = None
    awaited: Annotated[tuple[dict[str, Any], ...], Field(exclude=True)] = ()  # the open calls' commands


class AddCharacter(Command):
    intent = "add_character"
    name: str | None = None
    npc: bool = False

    @model_validator(mode="before")
    @classmethod
    def _no_hidden_seats(cls, data: dict[str, Any]) -> dict[str, Any]:
        """Seats are never secret, so someone added in secret is one of the Storyteller's."""
        return data | {"npc": True} if data.get("secret") else data


class RenameCharacter(Command):
    intent = "rename_character"
    character: str | None = None
    name: str | None = None


class RemoveCharacter(Command):
    intent = "remove_character"
    character: str | None = None
    confirmed: bool = False


class SeatCharacter(Command):
    intent = "seat_character"
    character: str | None = None
    seat: int | None = None


class BenchCharacter(Personal):
    intent = "bench_character"


class AddNickname(Command):
    intent = "add_nickname"
    character: str | None = None
    name: str | None = None
    is_player: bool = False


class ChooseRoller(Personal):
    """Whether one player rolls, whatever the rest of the table does."""

    intent = "choose_roller"
    own_dice: bool


class ChangeSetting(Command):
    intent = "change_setting"
    unbounded = ("value",)
    setting: str
    value: bool | int | str


class Reveal(Command):
    """Tells one character's secrets, the one that has this `reply`, the last, or else all of them."""

    intent = "reveal"
    character: str | None = None
    reply: str | None = None
    last: bool = False
    agreed: bool | None = None  # the Storyteller's answer, when a call would give the secret away


class Tell(Command):
    """Shows one player a note, or a secret: the one that has this `reply`, the last, or else their last."""

    intent = "tell"
    private = True
    character: str | None = None
    text: str | None = None
    reply: str | None = None
    last: bool = False
