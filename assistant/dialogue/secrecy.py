"""Whether a line asks for a secret. One that is spoken cannot be taken back, so a doubt is enough."""

from collections.abc import Iterator
from itertools import pairwise, starmap
from math import inf

from assistant.dialogue.clauses import Passage
from assistant.dialogue.door import Utterance
from assistant.dialogue.scoring import Features, scorer
from assistant.language.phrases.lexicon import NAMES

# The log odds from which a clause is taken to ask for one. A typed aside is seldom there for nothing.
DOUBT, TYPED_DOUBT = -1.0, -3.0
SHORT_LINE, SHORT_SENTENCE, SHORTEST_ASIDE = 25, 6, 3  # words
STEM = 5  # letters, so that "discreet" teaches "discreetly"


def least_doubt(utterance: Utterance, *, only_listed: bool) -> float:
    """The score that makes a line secret. None does, where only the listed wordings count."""
    return inf if only_listed else DOUBT if utterance.spoken or not utterance.addressed else TYPED_DOUBT


def is_secret_at(passage: Passage, at: int, doubt: float) -> bool:
    """Whether this word's sentence asks for one, or a short sentence beside it does."""
    own = passage.sentence(at)
    beside = (passage.sentence(n) for n in (own.start - 1, own.stop) if 0 <= n < len(passage))
    sentences = (own, *(it for it in beside if len(it) <= SHORT_SENTENCE))
    return any(_asks(passage, it, doubt) for it in sentences)


def is_secret_anywhere(passage: Passage, doubt: float) -> bool:
    """Whether a short line asks for one at all."""
    return len(passage) <= SHORT_LINE and _asks(passage, range(len(passage)), doubt)


def clauses_of(passage: Passage) -> Iterator[range]:
    """Each stretch between two marks, but for a wake word that stands alone."""
    spans = starmap(range, pairwise(at for at, mark in enumerate(passage.marks) if mark))
    return (it for it in spans if passage.words[it.start : it.stop] != passage.wake_word)


def clause_features(passage: Passage, clause: range) -> Features:
    """Its words singly, in pairs and in threes."""
    words = ["^", *passage.classes.fine[clause.start : clause.stop], "$"]
    runs = (" ".join(words[at : at + n]) for n in (1, 2, 3) for at in range(len(words) - n + 1))
    return [*runs, *(f"{it[:STEM]}-" for it in words if len(it) >= STEM)]


def _asks(passage: Passage, words: range, doubt: float) -> bool:
    """The listed wordings always count, and the scorer knows many more."""
    if passage.has(words, "secrecy"):
        return True
    clauses = (it for it in clauses_of(passage) if it.start < words.stop and it.stop > words.start)
    return doubt < inf and any(
        scorer("secrecy")(clause_features(passage, it)) > (doubt if _is_aside(passage, it) else DOUBT)
        and _says_more(passage, it)
        for it in clauses
    )


def _says_more(passage: Passage, span: range) -> bool:
    """Whether a clause has any word beyond a plain call's. "Plus Stealth roll" has none."""
    plain = passage.line.terms | passage.line.listed(NAMES)
    others = (at for at in span if at not in plain and not passage.is_number(at))
    return any(
        not passage.has(at, "small_words", "checks", "verbs", "requests", "interjections") for at in others
    )


def _is_aside(passage: Passage, span: range) -> bool:
    """Whether some words are set off by the typist's own marks, and can be no part of a command."""
    is_set_off = passage.written[span.start] and (passage.written[span.stop] or span.stop == len(passage))
    is_idle = passage.line.terms.isdisjoint(span) and not any(map(passage.is_number, span))
    return bool(is_set_off) and is_idle and len(span) >= SHORTEST_ASIDE
