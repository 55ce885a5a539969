"""The marks between stretches of speech. A recognizer hears each alone, so only the pauses can give them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from assistant.hearing.vocabulary import Vocabulary, ends_sentences, written_words

LINKS = frozenset({"plus", "minus", "with", "for", "to", "of", "at", "against", "difficulty"})
"""A pause beside one of these is a hesitation, if the grammar lets the words on its two sides meet."""

HEDGES = frozenset({"if", "unless", "when", "whenever", "until", "don't"})
"""A clause that opens with one of these governs what follows its pause."""

OPENERS = frozenset({"so", "okay", "and", "now", "please", "well", "alright"})

NAME_GAIN = 8.0
"""More than a name gains from the bias."""

LONGER = 0.15
"""Seconds by which one pause must outlast another to be the end of the sentence."""


class Phrase(NamedTuple):
    """A stretch's words and times, and what it gained from the table's words."""

    text: str
    start: float
    end: float
    gain: float


def joined(phrases: Sequence[Phrase], vocabulary: Vocabulary) -> str:
    """One text, in which a name that stood between two pauses goes with one of its neighbours."""
    written = []
    for at, phrase in enumerate(phrases[:-1]):
        last, first = written_words(phrase.text)[-1:], written_words(phrases[at + 1].text)[:1]
        bare = phrase.text.rstrip(".,?!")
        if (
            _leans(phrases, at + 1, vocabulary) < 0
            or _leans(phrases, at, vocabulary) > 0
            or is_hedge(phrase.text)
        ):
            written.append(f"{bare},")
        elif last and first and _is_hesitation(last[0], first[0], vocabulary):
            written.append(bare)
        else:
            written.append(phrase.text if phrase.text[-1] in ".,?!" else f"{bare}.")
    return " ".join([*written, *(it.text for it in phrases[-1:])])


def _leans(phrases: Sequence[Phrase], at: int, vocabulary: Vocabulary) -> int:
    """For a name alone, -1 if it belongs to the words before it and 1 if to those after. Otherwise 0."""
    words = set(written_words(phrases[at].text))
    if not (
        words & vocabulary.names
        and len(words - vocabulary.names) <= 1
        and words - vocabulary.names <= OPENERS
    ):
        return 0
    if at in (0, len(phrases) - 1):
        return -1 if at else 1
    before, name, after = phrases[at - 1 : at + 2]
    longer_after = (after.start - name.end) - (name.start - before.end)
    leans_back = (
        longer_after > 0
        if abs(longer_after) > LONGER
        else _game(before, vocabulary) > _game(after, vocabulary)
    )
    return -1 if leans_back else 1


def _game(phrase: Phrase, vocabulary: Vocabulary) -> float:
    """How like a call a phrase is. One that has a name already needs no other."""
    return phrase.gain - NAME_GAIN * len(vocabulary.names.intersection(written_words(phrase.text)))


def is_hedge(text: str) -> bool:
    """Whether the last sentence is only the start of one, such as "if the guard sees you"."""
    sentence = re.split(r"[.?!] ", text)[-1].rstrip(".,")
    return (
        bool(HEDGES.intersection(written_words(sentence)[:2])) and "," not in sentence and sentence[-1] != "?"
    )


def _is_hesitation(last: str, first: str, vocabulary: Vocabulary) -> bool:
    if last in vocabulary.names:
        return False
    may_meet = vocabulary.may_follow(last, first)
    is_dangling = not (ends_sentences(last) or first in vocabulary.names)
    return first == "plus" or is_dangling or (may_meet and bool(LINKS & {last, first}))
