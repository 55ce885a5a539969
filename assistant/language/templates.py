"""hassil templates as trees of whole words. One tree serves matching, hearing and help."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import permutations
from typing import TypeAlias

from hassil import expression as hassil
from hassil.parse_expression import ParseExpressionError, parse_sentence
from hassil.parser import ParseError

from models.errors import RenfieldError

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


def parse_template(template: str, rules: Mapping[str, str] | None = None) -> Pattern:
    """Parse a hassil template, with each `<rule>` written out in place."""
    try:
        return _pattern(_expression(template), rules or {})
    except (ParseError, ParseExpressionError, AssertionError, RecursionError):
        raise RenfieldError(f"the template {template!r} cannot be read") from None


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


@cache
def _expression(template: str) -> hassil.Expression:
    return parse_sentence(template).expression


def _pattern(expression: hassil.Expression, rules: Mapping[str, str]) -> Pattern:
    match expression:
        case hassil.TextChunk():
            return _chain(list(expression.text.split()))
        case hassil.ListReference():
            return Slot(expression.list_name, expression.slot_name)
        case hassil.RuleReference(rule_name=name):
            if name not in rules:
                raise RenfieldError(f"there is no expansion rule <{name}>")
            return _pattern(_expression(rules[name]), rules)
        case hassil.Alternative():
            return Choice(tuple(_pattern(item, rules) for item in expression.items))
        case hassil.Permutation():
            parts = [_pattern(item, rules) for item in expression.items]
            return Choice(tuple(_chain(list(order)) for order in permutations(parts)))
        case hassil.Group():
            return _sequence(expression.items, rules)
    raise ParseError(expression)


def _sequence(items: list[hassil.Expression], rules: Mapping[str, str]) -> Pattern:
    """Chain the items, joining endings such as `rouse[s]` to their stem."""
    chained: list[Pattern] = []
    mid_word = False
    for item in items:
        pattern = _pattern(item, rules)
        if mid_word and _is_ending(item):
            stem = chained.pop()
            pattern = Choice(tuple(f"{stem}{''.join(ending)}" for ending in expansions(pattern)))
        chained += pattern.items if isinstance(pattern, Chain) else [pattern]
        mid_word = isinstance(item, hassil.TextChunk) and item.text[-1:].isalpha()
    return _chain(chained)


def _is_ending(expression: hassil.Expression) -> bool:
    if isinstance(expression, hassil.Group):
        return all(map(_is_ending, expression.items))
    return isinstance(expression, hassil.TextChunk) and " " not in expression.text


def _chain(items: list[Pattern]) -> Pattern:
    return items[0] if len(items) == 1 else Chain(tuple(items))
