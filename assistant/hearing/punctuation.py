"""The marks between stretches of speech. A recognizer hears each alone, so it cannot give them."""

import re
from collections.abc import Sequence
from itertools import pairwise

from assistant.hearing.vocabulary import Vocabulary, ends_sentences, written_words

LINKS = frozenset({"plus", "minus", "with", "for", "to", "of", "at", "against", "difficulty"})
"""A pause beside one of these is a hesitation, if the grammar lets the words on its two sides meet."""

CONJUNCTIONS = frozenset({"and", "but", "so"})

HEDGES = frozenset({"if", "unless", "when", "whenever", "until", "don't"})
"""A clause that opens with one of these governs what follows its pause."""


def joined(texts: Sequence[str], vocabulary: Vocabulary, *, names_trail: bool = False) -> str:
    """One text. With `names_trail`, a name just after a pause belongs to the words before it."""
    written = []
    for text, following in pairwise(texts):
        words, bare = written_words(text), text.rstrip(".,?!")
        last, first = "".join(words[-1:]), "".join(written_words(following)[:1])
        is_lone_name = len(words) == 1 and last in vocabulary.names
        if _is_hesitation(last, first, vocabulary):
            written.append(bare)
        elif is_hedge(text) or is_lone_name or (names_trail and first in vocabulary.names):
            written.append(f"{bare},")
        else:
            written.append(text if text[-1] in ".,?!" else f"{bare}.")
    return " ".join([*written, *texts[-1:]])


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
    is_dangling = not (ends_sentences(last) or first in vocabulary.names or first in CONJUNCTIONS)
    return first == "plus" or is_dangling or (may_meet and bool(LINKS & {last, first}))
