"""What can be said, shown to people: help, suggestions, completion and the manual's phrase list."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from assistant.language.numbers import spell
from assistant.language.parsing.parser import Parser
from assistant.language.phrases.lexicon import NAMES, Lexicon
from assistant.language.phrases.phrasebook import Entry, Phrases
from assistant.language.phrases.slots import ListEntry, Number, Several, Text, kind_of
from assistant.language.phrases.templates import NOTHING, Chain, Choice, Pattern, Slot, words_in
from assistant.language.replies.prose import listed

LEGEND = "Words in capitals are yours to fill in. A star marks what must be typed or follow the wake word."
CALLS = 'Calls need no wake word, even inside talk: "Okay, Debs, go ahead and make a hunger check for me."'


class Gap(NamedTuple):
    """Where an example has no words to give."""

    label: str
    is_free_text: bool = False  # otherwise the table has no entry for a list


def examples(phrases: Phrases, lexicon: Lexicon) -> list[str]:
    """A sentence for each of a command's open phrases, or else one with a star, in this table's names."""
    patterns, star = (phrases.open, "") if phrases.open else (phrases.addressed[:1], "*")
    drafts = (_plainest(pattern, lexicon, None, set()) for pattern in patterns)
    labelled = ((it.label.upper() if isinstance(it, Gap) else it for it in words) for words in drafts)
    return list(dict.fromkeys(_sentence(words) + star for words in labelled))


def full_help(parser: Parser) -> str:
    """Every command with its examples, to be read."""
    lines = [CALLS, LEGEND]
    for phrases in parser.book.commands:
        if phrases.help:
            lines += [phrases.help, *(f"    {text}" for text in examples(phrases, parser.lexicon))]
    if parser.house:
        lines += ["House phrases", *(f"    {phrase.said} = {phrase.means}" for phrase in parser.house)]
    return "\n".join(lines)


def short_help(parser: Parser) -> str:
    """Three things to try, to be spoken."""
    sentences = (example(it.open[0], parser.lexicon, None) for it in parser.book.commands if it.open)
    first = list(islice(filter(None, sentences), 2))
    return f"Try {listed([*first, 'undo that'], 'or')}. The page lists the rest."


def example(pattern: Pattern, lexicon: Lexicon, name: str | None) -> str | None:
    """A pattern's plainest sentence, about `name` if given. None if it needs what the table lacks."""
    words = list(_plainest(pattern, lexicon, name, set()))
    if any(isinstance(it, Gap) and not it.is_free_text for it in words):
        return None
    return _sentence("..." if isinstance(it, Gap) else it for it in words)


def _sentence(words: Iterable[str]) -> str:
    return re.sub(r"\ba (?=[aeiou])", "an ", " ".join(words))


def _plainest(pattern: Pattern, lexicon: Lexicon, name: str | None, used: set[Entry]) -> Iterator[str | Gap]:
    """Its words. `used` gathers the lists' entries, so that none comes twice."""
    match pattern:
        case str():
            yield pattern
        case Chain(items):
            for item in items:
                yield from _plainest(item, lexicon, name, used)
        case Choice(items) if NOTHING not in items:
            yield from _plainest(items[0], lexicon, name, used)
        case Slot():
            match kind_of(pattern):
                case Several(each):
                    yield from _plainest(each, lexicon, name, used)
                case Number(audible=numbers):
                    yield spell(2 if 2 in numbers else numbers[0])
                case ListEntry(list="character", field="character") if name:
                    used.add(name)
                    yield name
                case ListEntry(list=list_name):
                    yield _unused(list_name, lexicon, used) or Gap(list_name.replace("_", "-"))
                case Text(field=field):
                    yield Gap(field.rpartition("_")[2], is_free_text=True)


def _unused(list_name: str, lexicon: Lexicon, used: set[Entry]) -> str | None:
    names = {owner: owner for owner, *_ in lexicon.roster}
    entries = names if list_name == NAMES else {" ".join(k): v for k, v in lexicon.entries(list_name).items()}
    for words, value in entries.items():
        if value not in used:
            used.add(value)
            return str(value) if value in names else words
    return None


def completions(parser: Parser, start: str) -> list[str]:
    """The names, and then the words of whole sentences and lists, that begin with `start`."""
    lexicon = parser.lexicon
    patterns = (pattern for it in parser.book.commands for pattern in it.open + it.addressed)
    words = {word for pattern in patterns for word in words_in(pattern)}
    words |= {word for name in lexicon.list_names for entry in lexicon.entries(name) for word in entry}
    ranked = sorted(words, key=lambda word: (word not in lexicon.name_words, word))
    return [word for word in ranked if word.startswith(start.casefold())]
