"""The ways in which a line can refer to people. The dialogue layer finds and resolves them."""

from dataclasses import dataclass
from typing import Literal, TypeAlias


@dataclass(frozen=True)
class Named:
    """A name or a nickname. A player who has two characters gives their name to both."""

    owners: tuple[str, ...]


@dataclass(frozen=True)
class Speaker:
    """ "I", "me" or "my"."""


@dataclass(frozen=True)
class Addressee:
    """ "You" or "your"."""


@dataclass(frozen=True)
class Pronoun:
    """ "He", "her" or "them"."""

    kind: Literal["he", "she", "it", "they"]


@dataclass(frozen=True)
class Listed:
    """Several by name: "Debs and Jordan", or "the thugs"."""

    also: Speaker | Addressee | None = None  # as in "you and Debs"
    place: int = 0  # of that one among the names


@dataclass(frozen=True)
class Group:
    """Several players: "both of you", "the rest of you" or "everyone"."""

    kind: Literal["both", "rest", "everyone"]


@dataclass(frozen=True)
class Described:
    """Someone in the story who has no sheet, such as "the biker"."""

    noun: str


EVERYONE = Group("everyone")
Reference: TypeAlias = Named | Speaker | Addressee | Pronoun | Listed | Group | Described
Role: TypeAlias = Literal["called", "subject", "object", "owner"]


@dataclass(frozen=True)
class Mention:
    """A reference in a line, from its first word up to `end`, and whom it comes to."""

    start: int
    end: int
    reference: Reference
    role: Role = "object"
    names: tuple[str, ...] = ()  # none, if that cannot be told
    fits: tuple[str, ...] = ()  # everyone whom a pronoun could mean, likeliest first

    @property
    def leads(self) -> bool:
        """Whether they are spoken to, or are who acts."""
        return self.role in ("called", "subject")

    def is_a(self, *kinds: type) -> bool:
        return isinstance(self.reference, kinds)
