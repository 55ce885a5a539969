"""How likely each word is to come next in some grammars: a class trigram model, counted from their trees."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from assistant.language.grammar import Grammar
from assistant.language.phrases.templates import NOTHING, Chain, Choice, Pattern, Slot, Words, words_in

Odds: TypeAlias = NDArray[np.float32]
"""A number for each of the model's words."""

_Paths: TypeAlias = dict[tuple[int, int], float]
"""The probability of having come so far, by the classes of the last two words."""

EDGE, UNKNOWN = 0, 1
"""The class that stands before and after a sentence, and that of any other word."""

LEFT_OUT = 1.5
"""How many times likelier an optional part is to be left out than said."""

MOST_PATHS = 8
"""Any further ones keep only their last word. Raising it makes the model slower to count."""

OWNER = 0.15
"""The odds of "rayne's", as a share of those of "rayne"."""

TRIGRAM = 0.6
"""The share of the odds that goes by two words. The rest goes by one."""


class Trigrams:
    """Each grammar has a weight, which its sentences share. Words that fill the same slots are one class.

    It reports on the `words` given, or else on the grammars' own and the `owners`, such as "rayne's".
    """

    def __init__(
        self, grammars: Sequence[tuple[Grammar, float]], owners: Sequence[str] = (), words: Sequence[str] = ()
    ) -> None:
        self._classes = _classes([grammar for grammar, _ in grammars])
        self._sizes = np.bincount([EDGE, UNKNOWN, *self._classes.values()])
        self._classes |= {it: self._classes[it.removesuffix("'s")] for it in owners}
        self.words = words or sorted(self._classes)
        self._of_words = np.array([self._classes.get(word, UNKNOWN) for word in self.words], int)
        self._parts = np.array([OWNER if word in owners else 1 for word in self.words], np.float32)
        self._counts: dict[tuple[int, ...], dict[int, float]] = defaultdict(lambda: defaultdict(float))
        for grammar, weight in grammars:
            lists = {name: self._shares(entries) for name, entries in grammar.lists.items()}
            self._count((EDGE,), self._walk(Choice(grammar.sentences), {(EDGE, EDGE): weight}, lists))
        for history, counts in list(self._counts.items()):
            for kind, count in counts.items():
                self._counts[history[1:]][kind] += count
                self._counts[()][kind] += count
        self._odds = lru_cache(maxsize=256)(self._odds_after)
        self.anywhere, self.first = self._odds(())[0], self._odds((EDGE,))[0]

    def after(self, before: tuple[str, str]) -> tuple[Odds, float]:
        """The odds of each word after two others, and of the sentence ending there. "" is its start."""
        history = tuple(self._classes.get(word, UNKNOWN if word else EDGE) for word in before)
        return self._odds(history if history in self._counts and UNKNOWN not in history else history[1:])

    def _odds_after(self, history: tuple[int, ...]) -> tuple[Odds, float]:
        counts, shares = self._counts.get(history, {EDGE: 1.0}), np.zeros(len(self._sizes))
        shares[list(counts)] = list(counts.values())
        shares /= (shares.sum() or 1) * self._sizes
        odds, ends = shares[self._of_words].astype(np.float32) * self._parts, float(shares[EDGE])
        if len(history) < 2:
            return odds, ends
        wider, wider_ends = self._odds(history[1:])
        return wider + TRIGRAM * (odds - wider), wider_ends + TRIGRAM * (ends - wider_ends)

    def _shares(self, entries: Sequence[Words]) -> dict[tuple[int, ...], float]:
        shares: dict[tuple[int, ...], float] = defaultdict(float)
        for entry in entries:
            shares[tuple(map(self._classes.__getitem__, entry))] += 1 / len(entries)
        return shares

    def _walk(
        self, pattern: Pattern, paths: _Paths, lists: Mapping[str, Mapping[tuple[int, ...], float]]
    ) -> _Paths:
        match pattern:
            case str():
                return self._count((self._classes[pattern],), paths)
            case Chain(items):
                for item in items:
                    paths = self._walk(item, paths, lists)
                return paths
            case Slot():
                ways = [self._count(entry, paths, share) for entry, share in lists[pattern.list].items()]
            case Choice(items):
                said = [it for it in items if it != NOTHING]
                share = 1 if len(said) == len(items) else 1 / (1 + LEFT_OUT)
                each = {history: odds * share / (len(said) or 1) for history, odds in paths.items()}
                ways = [self._walk(item, each, lists) for item in said]
                ways += [{history: odds * (1 - share) for history, odds in paths.items()}] * (share < 1)
        merged: _Paths = defaultdict(float)
        for way in ways:
            for history, odds in way.items():
                merged[history] += odds
        for history in sorted(merged, key=merged.__getitem__)[:-MOST_PATHS]:
            odds = merged.pop(history)
            merged[UNKNOWN, history[1]] += odds
        return merged

    def _count(self, kinds: tuple[int, ...], paths: _Paths, share: float = 1.0) -> _Paths:
        for kind in kinds:
            further: _Paths = defaultdict(float)
            for history, odds in paths.items():
                self._counts[history][kind] += odds * share
                further[history[1], kind] += odds * share
            paths, share = further, 1.0
        return paths


def _classes(grammars: Sequence[Grammar]) -> dict[str, int]:
    """A word that a sentence spells out has a class to itself."""
    uses: dict[str, set[str]] = defaultdict(set)
    for grammar in grammars:
        for word in words_in(Choice(grammar.sentences)):
            uses[word].add(f"={word}")
        for name, entries in grammar.lists.items():
            for entry in entries:
                for word in entry:
                    uses[word].add(f"={word}" if entry[1:] else name)
    numbers: dict[frozenset[str], int] = {}
    return {word: numbers.setdefault(frozenset(it), len(numbers) + 2) for word, it in uses.items()}
