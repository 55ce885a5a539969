"""A command in words, for a question or an undo. Its phrases are run backwards, so it reads as typed."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import inf
from typing import Any, NamedTuple

from assistant.game import Game
from assistant.language.numbers import spell
from assistant.language.parsing.parser import phrasebook
from assistant.language.phrases.lexicon import GROUPS, NAMES
from assistant.language.phrases.phrasebook import Phrasebook
from assistant.language.phrases.slots import ADDING, Constant, ListEntry, Number, Several, kind_of
from assistant.language.phrases.templates import NOTHING, Chain, Choice, Pattern, Slot
from assistant.language.replies.prose import listed
from models.commands import Command

SOMEONE = "someone"
Facts = tuple[tuple[str, Any], ...]  # each field's value, or each item of one


class Wording(NamedTuple):
    text: str
    left: Facts  # what it has yet to say


def summary(game: Game | None, commands: Sequence[Command]) -> str:
    """Such as "Fury frenzy for Debs, difficulty two". The same command for several is said once."""
    book, texts = phrasebook(game), []
    for _, alike in groupby(commands, lambda it: it.model_dump(exclude={NAMES}) | {"intent": it.intent}):
        first, *others = alike
        names = [name for it in (first, *others) for name in _actors(it)]
        who = listed(dict.fromkeys(names))
        text = _said(book, first, who)
        is_subject = len(set(names)) > 1 and re.match(r" [a-z]+s\b", text.removeprefix(who))  # "takes"
        texts.append(text.replace(who, f"{who}: each", 1) if is_subject else text)
    text = ", and ".join(texts)
    return text[:1].upper() + text[1:]


def _actors(command: Command) -> Iterator[str]:
    yield from command.actors
    yield from ["everyone"] * bool(getattr(command, "everyone", False))


def _said(book: Phrasebook, command: Command, who: str) -> str:
    said = command.model_dump(
        mode="json", exclude_defaults=True, exclude={NAMES, "others", "everyone", "secret"}
    )
    said |= said.pop("answers", {})  # an amendment's, to the questions that its roll raised
    items = (
        (field, it) for field, value in said.items() for it in (value if isinstance(value, list) else [value])
    )
    facts = (*([(NAMES, who)] if who else []), *items)
    phrases, wording = book.by_intent.get(command.intent), Wording(command.intent.replace("_", " "), facts)
    if phrases is None:
        return wording.text
    wording = _fullest(book, (*phrases.open, *phrases.addressed, *phrases.cues), facts) or wording
    while wording.left:
        field, value = wording.left[0]
        plain = Wording(
            f"{field.replace('_', ' ')} {'' if value is True else _words(value)}", wording.left[1:]
        )
        parts = (it for part in phrases.templates("parts") for it in _wordings(book, part, wording.left))
        part = next((it for it in parts if it.left[:1] != wording.left[:1]), plain)
        joined = f"{wording.text} for {who}" if field == NAMES else f"{wording.text}, {part.text}"
        wording = Wording(joined, plain.left if field == NAMES else part.left)
    words = wording.text.replace(f" for {SOMEONE}", "").replace(" ,", ",").split()
    return " ".join(it.title() if (it.rstrip(","),) in book.words("proper_nouns") else it for it in words)


def _fullest(book: Phrasebook, templates: Sequence[Pattern], facts: Facts) -> Wording | None:
    """The first of the wordings that leave the least unsaid."""
    best, least = None, inf
    for wording in (it for template in templates for it in _sentences(book, template, facts)):
        if (unsaid := len(wording.left) + (SOMEONE in wording.text) / 2) < least:
            best, least = wording, unsaid
        if not least:
            break
    return best


def _sentences(book: Phrasebook, pattern: Pattern, facts: Facts) -> list[Wording]:
    """A whole template's wordings, with a comma before each option that ends it."""
    items = list(pattern.items) if isinstance(pattern, Chain) else [pattern]
    found = [Wording("", facts)]
    for at, item in enumerate(items):
        is_option = at > 2 and all(isinstance(it, Choice) and NOTHING in it.items for it in items[at:])
        found = _followed(book, found, item, ", " if is_option else " ")
    return found


def _followed(book: Phrasebook, heads: list[Wording], pattern: Pattern, joint: str = " ") -> list[Wording]:
    by_left: dict[Facts, Wording] = {}
    for head in heads:
        for it in _wordings(book, pattern, head.left):
            comma = joint if not it.text.startswith(("for ", "with a ", "on ", "and ")) else " "
            by_left.setdefault(it.left, Wording(comma.join(filter(None, (head.text, it.text))), it.left))
    return list(by_left.values())


def _wordings(book: Phrasebook, pattern: Pattern, facts: Facts) -> list[Wording]:
    """The plainest wording for each set of facts that a pattern can say."""
    match pattern:
        case str():
            return [Wording(pattern, facts)]
        case Choice(items):
            found = (
                it
                for item in sorted(items, key=lambda it: it != NOTHING)
                for it in _wordings(book, item, facts)
            )
            return list({it.left: it for it in reversed(list(found))}.values())[::-1]
        case Chain(items):
            heads = [Wording("", facts)]
            for item in items:
                heads = _followed(book, heads, item)
            return heads
    return _filled(book, pattern, facts)


def _filled(book: Phrasebook, slot: Slot, facts: Facts) -> list[Wording]:
    kind = kind_of(slot)
    if isinstance(kind, Several):
        found = _filled(book, kind.each, facts)
        return _followed(book, found, Choice((slot, NOTHING))) if found and found[0].left != facts else []
    at = next((n for n, (field, _) in enumerate(facts) if field == kind.field.removeprefix(ADDING)), None)
    if at is None:
        return [Wording(SOMEONE, facts)] if slot == Slot(NAMES, NAMES) else []
    value, left = facts[at][1], facts[:at] + facts[at + 1 :]
    text: str | None = _words(value)
    match kind:
        case Constant():
            text = "" if kind.value == value else None
        case Number():
            text = spell(value * kind.sign) if type(value) is int and value * kind.sign >= 0 else None
        case ListEntry(list=name) if entries := book.entries(name):
            text = next((" ".join(words) for words, it in entries.items() if it == value), None)
        case ListEntry(list=name):
            text = None if name.endswith(GROUPS) else _words(value)
    is_term = isinstance(kind, ListEntry) and (kind.list,) in book.words("proper_lists")
    return [] if text is None else [Wording(text.title() if is_term and text.islower() else text, left)]


def _words(value: object) -> str:
    return spell(value) if type(value) is int else str(value).replace("_", " ")
