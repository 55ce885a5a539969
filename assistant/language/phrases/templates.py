"""hassil templates as trees of whole words. One tree serves matching, hearing and help."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

from models.errors import RenfieldError

T = TypeVar("T")
Words: TypeAlias = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Slot:
    """`{list:field}`: any entry of a list, whose value fills a field of the command."""

    list: str
    field: str


@dataclass(frozen=True, slots=True)
class Chain:
    """Its items, one after another. The empty chain matches nothing, and so makes a choice optional."""

    items: "tuple[Pattern, ...]"


@dataclass(frozen=True, slots=True)
class Choice:
    """Any one of its items."""

    items: "tuple[Pattern, ...]"


Pattern: TypeAlias = str | Slot | Chain | Choice
NOTHING = Chain(())


@dataclass(frozen=True)
class Owned(Generic[T]):
    """The patterns of several owners as one choice, and the owner of each."""

    choice: Choice
    owners: list[T]

    @classmethod
    def of(cls, owners: Iterable[T], patterns: Callable[[T], Iterable[Pattern]]) -> "Owned[T]":
        pairs = [(pattern, owner) for owner in owners for pattern in patterns(owner)]
        return cls(Choice(tuple(it for it, _ in pairs)), [it for _, it in pairs])


def expansions(pattern: Pattern) -> list[Words]:
    """Every wording of a pattern that has no slots."""
    match pattern:
        case str():
            return [(pattern,)]
        case Choice(items):
            return [words for item in items for words in expansions(item)]
        case Chain(items):
            found: list[Words] = [()]
            for item in items:
                found = [head + tail for head in found for tail in expansions(item)]
            return found
        case Slot():
            raise RenfieldError(f"a list's entry cannot hold {{{pattern.list}}}")


def slots_in(pattern: Pattern) -> Iterator[Slot]:
    if isinstance(pattern, Slot):
        yield pattern
    elif not isinstance(pattern, str):
        for item in pattern.items:
            yield from slots_in(item)


def words_in(pattern: Pattern) -> Iterator[str]:
    """The words that a pattern spells out itself."""
    if isinstance(pattern, str):
        yield pattern
    elif not isinstance(pattern, Slot):
        for item in pattern.items:
            yield from words_in(item)
