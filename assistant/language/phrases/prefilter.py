"""What a line must hold for a pattern to match, at any table, so that few patterns need be tried.

A sign is a word, or stands for a kind of word: `NUMBER`, or `sign_of` a list for any entry's first word.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

from assistant.language.phrases.slots import Constant, ListEntry, Number, Several, kind_of
from assistant.language.phrases.templates import Chain, Choice, Pattern

T = TypeVar("T")
Signs = frozenset[str]

NUMBER, ANYTHING, NO_WORD = "<number>", "<anything>", ""


def sign_of(list_name: str) -> str:
    return f"{{{list_name}}}"


def _once_each(function: Callable[[Pattern], T]) -> Callable[[Pattern], T]:
    """A cache by identity, since hashing a tree is slower than matching it."""
    results: dict[int, tuple[Pattern, T]] = {}  # keeping the pattern keeps its id from being reused

    def cached(pattern: Pattern) -> T:
        if id(pattern) not in results:
            results[id(pattern)] = pattern, function(pattern)
        return results[id(pattern)][1]

    return cached


@_once_each
def first_signs(pattern: Pattern) -> Signs:
    """What a match can start with."""
    match pattern:
        case str():
            return Signs({pattern})
        case Choice(items):
            return Signs().union(*map(first_signs, items))
        case Chain(items):
            first = Signs({NO_WORD})
            for item in items:
                first = first - {NO_WORD} | first_signs(item) if NO_WORD in first else first
            return first
    match kind_of(pattern):
        case Several(each):
            return first_signs(each)
        case ListEntry(list=name):
            return Signs({sign_of(name)})
        case kind:
            return Signs(
                {NO_WORD if isinstance(kind, Constant) else NUMBER if isinstance(kind, Number) else ANYTHING}
            )


@_once_each
def needed_signs(pattern: Pattern) -> list[Signs]:
    """Sets of which a line must have one sign each, with the rarest first."""
    if isinstance(pattern, Chain):
        return sorted((it for item in pattern.items for it in needed_signs(item)), key=_rarity, reverse=True)
    if isinstance(pattern, Choice):
        each = [needed_signs(item) for item in pattern.items]
        return [Signs().union(*(it[0] for it in each))] if all(each) else []
    first = first_signs(pattern)
    return [first] if first.isdisjoint((NO_WORD, ANYTHING)) else []


def options(choice: Choice, signs: Iterable[str]) -> list[int]:
    """The numbers of those items that can start with one of these signs, in order."""
    index = _items_by_sign(choice)
    return sorted({number for sign in signs for number in index.get(sign, ())})


@_once_each
def _items_by_sign(choice: Pattern) -> dict[str, list[int]]:
    assert isinstance(choice, Choice)
    index = defaultdict(list)
    for number, item in enumerate(choice.items):
        for sign in first_signs(item):
            index[sign].append(number)
    return index


def _rarity(signs: Signs) -> int:
    """Short words are common, and so are names and numbers."""
    return 0 if NUMBER in signs or sign_of("character") in signs else min(map(len, signs), default=0)
