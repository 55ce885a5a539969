"""What was said, given what a recognizer wrote: "rain" for Rayne, "take sustain" for "takes a stain".

The transcript becomes a row of sounds. A beam search covers it with words, each either as it was written or
one of the table's that sounds like that part. The table's words gain from the bias, and pay for odd sounds.
"""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from assistant.hearing.engines.base import Transcript
from assistant.hearing.grammar.pronounce import sounds_of
from assistant.hearing.vocabulary import WEIGHT, WORD, Bias, History, in_english
from assistant.language.numbers import NUMBER_WORDS, spell
from assistant.language.tokens import words_of

RESPELLING, SPLIT = 0.8, 0.8
"""What it costs to take one word for another, and to end one in the middle of what was written."""

COMMON, SMALL_WORD = 3e-3, 1.3
"""A likelier word than the first figure, such as "to" or "for", costs the second more to respell."""

PER_SOUND, PER_SURE_SOUND = 1.6, 1.5
"""The cost of each sound that differs, and what is added to that where the recognizer was sure of itself."""

UNLIKE = 1.8
"""How much dearer each sound becomes as the share of a word's sounds that differ grows."""

MAKES_SENSE = 3e-6
"""The least odds in English of what was written. The recognizer knows English better than word pairs do."""

KNOWN, PER_KNOWN_SOUND = 5e-6, 0.5
"""A commoner word than this is one that the recognizer would have written, so its sounds cost more again."""

CERTAIN, FAR_FETCHED = -0.5, 5.0
"""The score at which a recognizer is sure, and the cost at which it is bold to overrule it."""

FLIMSY, FORCED = 3.0, 4.0
"""In talk, a reading that scores less than the first figure may not fit the sound worse by the second."""

CUT_SHORT = 0.75
"""It is bold, too, to keep less than this share of the letters that the recognizer wrote."""

LONGEST, BEAM, WIDTH, LEAST_GAIN = 12, 8.0, 4, -3.5
"""The sounds in a word; how far behind and how many readings are followed; and the worst respelling."""

ARTICLES = frozenset({"the", "a", "an", "some", "in", "this", "my", "your", "his", "their", "our"})
"""After one of these, "rain" is weather."""

HEDGE = re.compile(r"n't$|^(not|never|if|unless|took)$", re.IGNORECASE)
"""A word that keeps a call from being played is never respelled."""

_WORD_AND_MARK = re.compile(rf"({WORD.pattern})([^\w\s-]*)")


class Rival(NamedTuple):
    """A transcript in the table's spelling."""

    score: float  # with the bias
    text: str
    fit: float = 0.0  # to the sound alone: the score without the bias
    is_bold: bool = False  # it goes far beyond what the recognizer wrote


class _Reading(NamedTuple):
    score: float
    words: tuple[str, ...]
    fit: float
    history: History


class _Written(NamedTuple):
    word: str  # with its capitals
    mark: str
    english: float


def respelled(transcripts: Sequence[Transcript], bias: Bias) -> list[Rival]:
    """The likeliest readings of them all, best first. Those with the same words add their odds."""
    plainest = max(transcripts, key=lambda it: it.score, default=Transcript(""))
    search = _Speller(bias, PER_SOUND + PER_SURE_SOUND * math.exp(plainest.score / 2))
    found: dict[tuple[str, ...], Rival] = {}
    for rival in sorted((it for each in transcripts for it in search.readings(each)), reverse=True):
        best = found.setdefault(words := words_of(rival.text), rival)
        if best is not rival:
            score = float(np.logaddexp(best.score, rival.score))
            found[words] = best._replace(score=score, fit=max(best.fit, rival.fit))
    plainest = plainest._replace(text=" ".join(it.word for it in search.written(plainest.text)))
    rivals = [it._replace(is_bold=_is_bold(it, plainest, bias)) for it in found.values()]
    if not (bias.is_command or (bias.answers and len(plainest.text.split()) <= 2)):
        rivals = [it for it in rivals if it.score > FLIMSY or it.fit > plainest.score - FORCED] or rivals
    return sorted(rivals, reverse=True) or [Rival(0.0, "")]


def _is_bold(rival: Rival, plainest: Transcript, bias: Bias) -> bool:
    """Whether it leaves off the last words, or has a common one that a sure recognizer did not hear."""
    words, heard = words_of(rival.text), words_of(plainest.text)
    is_shorter = len(words) < len(heard) and len("".join(words)) < CUT_SHORT * len("".join(heard))
    if is_shorter and rival.fit < plainest.score - RESPELLING:
        return True
    if plainest.score < CERTAIN or rival.fit > -FAR_FETCHED:
        return False
    sounds = "".join(sound for word in heard for sound in sounds_of(word))
    common = (it for it in words if in_english(it) > KNOWN and it not in bias.vocabulary.names)
    return any("".join(sounds_of(it)) not in sounds for it in common)


class _Speller:
    def __init__(self, bias: Bias, per_sound: float) -> None:
        self._bias, self._vocabulary = bias, bias.vocabulary
        self._english = np.maximum(self._vocabulary.in_english, self._vocabulary.of_homophone)[
            self._vocabulary.sounds.owners
        ]
        self._per_sound = (per_sound + PER_KNOWN_SOUND * (self._english > KNOWN)).astype(np.float32)
        self._alike: dict[object, list[tuple[int, str, float, float]]] = {}

    def readings(self, transcript: Transcript) -> list[Rival]:
        written = list(self.written(transcript.text))
        each = [sounds_of("" if HEDGE.search(it.word) else it.word.lower()) for it in written]
        sounds, edges = [sound for it in each for sound in it], [0, *accumulate(map(len, each))]
        logs = [math.log(it.english) / len(own) for it, own in zip(written, each, strict=True) for _ in own]
        starts, marks = dict(zip(edges, written, strict=False)), dict(zip(edges[1:], written, strict=True))
        beams: list[list[_Reading]] = [[] for _ in range(len(sounds) + 1)]
        beams[0].append(_Reading(transcript.score, (), transcript.score, History()))
        best = -math.inf
        for at, beam in enumerate(beams[:-1]):
            best = max(beam).score if at in starts else best
            span = range(at, min(at + LONGEST, len(sounds)))
            window = tuple((sounds[n], logs[n], n + 1 in marks) for n in span)
            own = starts[at].word.lower() if at in starts else None
            for rank, old in enumerate(_best(beam, best)):
                ways = self._sounding_like(old.history, window) if rank < 2 else []
                ways = [it for it in ways if it[1] != own]
                if own is not None:
                    ways.append((edges[edges.index(at) + 1] - at, own, starts[at].english, 0.0))
                for length, word, english, cost in ways:
                    is_name = word in self._vocabulary.names
                    if is_name and cost and old.words and old.words[-1].lower() in ARTICLES:
                        continue
                    gain, history = self._bias.follow(old.history, word, english)
                    if _is_repeat(word, old.words):  # the recognizer is apt to stutter
                        gain = min(gain, cost + is_name * bool(cost))
                    text = word.capitalize() if is_name else word if cost else starts[at].word
                    text += marks[at + length].mark if at + length in marks else ""
                    new = _Reading(old.score + gain - cost, (*old.words, text), old.fit - cost, history)
                    beams[at + length].append(new)
        return [Rival(it.score, " ".join(it.words), it.fit) for it in _best(beams[-1], max(beams[-1]).score)]

    def written(self, text: str) -> Iterator[_Written]:
        """Faces may be written as one long number."""
        last = ""
        for token, mark in _WORD_AND_MARK.findall(text):
            words = [token]
            if token.isdecimal():
                is_faces = len(token) > 9 or (
                    self._bias.answers and int(token) > 20 and "0" not in token.replace("10", "")
                )
                numbers = re.findall(r"10|\d", token) if is_faces else [token]
                words = " ".join(spell(int(it)) for it in numbers).split()
            for number, word in enumerate(words, 1):
                yield _Written(word, mark * (number == len(words)), in_english(word.lower(), last))
                last = word.lower()

    def _sounding_like(
        self, history: History, window: tuple[tuple[str, float, bool], ...]
    ) -> list[tuple[int, str, float, float]]:
        """The best words for the start of some sounds: each one's length, odds in English and cost."""
        if (history, window) not in self._alike:
            index, (sounds, logs, is_edge) = self._vocabulary.sounds, zip(*window, strict=True)
            distances = index.distances(sounds)
            costs = distances * self._per_sound * (1 + UNLIKE * distances / index.lengths)
            costs += np.where(is_edge, RESPELLING, RESPELLING + SPLIT).astype(np.float32)[:, None]
            # A word gains no more than it would have, had the recognizer written it.
            written = np.cumsum(logs, dtype=np.float32).clip(math.log(MAKES_SENSE))
            costs += SMALL_WORD * (written > math.log(COMMON))[:, None]
            english = np.maximum(written[:, None], np.log(self._english))
            gains = WEIGHT * (np.log(self._bias.odds(history)[0][index.owners]) - english) - costs
            lengths, rows = np.divmod(np.flatnonzero(gains > LEAST_GAIN), gains.shape[1])
            found = sorted(zip(lengths, rows, strict=True), key=lambda it: -gains[it])[: 2 * WIDTH]
            self._alike[history, window] = [
                (int(n) + 1, index.words[row], math.exp(english[n, row]), float(costs[n, row]))
                for n, row in found
            ]
        return self._alike[history, window]


def _is_repeat(word: str, before: Sequence[str]) -> bool:
    return word not in NUMBER_WORDS and any(it.lower().rstrip(".,?!") == word for it in before)


def _best(beam: list[_Reading], best: float) -> list[_Reading]:
    distinct = {it.words: it for it in sorted(beam) if it.score > best - BEAM}
    return sorted(distinct.values(), reverse=True)[:WIDTH]
