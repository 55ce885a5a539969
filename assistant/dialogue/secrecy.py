"""Whether a line asks for a secret. One that is spoken cannot be taken back, so a doubt is enough."""

from collections.abc import Iterator
from itertools import pairwise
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
    own, asking = passage.sentence(at), _asking_words(passage, doubt)
    beside = (passage.sentence(n) for n in (own.start - 1, own.stop) if 0 <= n < len(passage))
    return any(not asking.isdisjoint(it) for it in (own, *(it for it in beside if len(it) <= SHORT_SENTENCE)))


def is_secret_anywhere(passage: Passage, doubt: float) -> bool:
    """Whether a short line asks for one at all."""
    return len(passage) <= SHORT_LINE and bool(_asking_words(passage, doubt))


def clause_features(passage: Passage) -> Iterator[tuple[range, Features]]:
    """Each stretch between two marks, with its words singly, in pairs and in threes."""
    for start, end in pairwise(at for at, mark in enumerate(passage.marks) if mark):
        if passage.words[start:end] == passage.wake_word:
            continue
        words = ["^", *passage.classes.fine[start:end], "$"]
        runs = (" ".join(words[at : at + n]) for n in (1, 2, 3) for at in range(len(words) - n + 1))
        yield range(start, end), [*runs, *(f"{it[:STEM]}-" for it in words if len(it) >= STEM)]


def _asking_words(passage: Passage, doubt: float) -> set[int]:
    """The listed wordings always count, and the scorer knows many more."""
    clauses = () if doubt == inf else clause_features(passage)
    scores = ((span, scorer("secrecy")(it)) for span, it in clauses if _says_more(passage, span))
    asking = (span for span, it in scores if it > (doubt if _is_aside(passage, span) else DOUBT))
    return passage.covered("secrecy").union(*asking)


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
