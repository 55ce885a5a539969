"""The table's words, as a bias on a recognizer that knows only ordinary English.

A recognizer's score already holds the odds of each word in English. So a word gains by how much likelier
it is at this table (the density ratio): "rouse" gains much, and "the" nothing.
"""

import math
import re
from bisect import bisect_left
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from pocketsphinx import Config, LogMath, NGramModel, get_model_path

from assistant.hearing.grammar.graph import WordGraph, answer_graph, build_graph, sentence_graph
from assistant.hearing.grammar.pronounce import SoundIndex, homophones
from assistant.hearing.grammar.trigrams import Odds, Trigrams
from assistant.language.grammar import Expectation, Grammar
from assistant.language.numbers import NUMBER_WORDS, spell
from assistant.language.phrases.templates import Chain, Words

WEIGHT = 0.9
"""The share of the log ratio that a word gains."""

PLAIN, ADDRESSED, LOOSE, WAKE_WORD = 0.25, 0.03, 0.67, 0.05
"""The shares of the table's phrases that are of each kind."""

OPENS, GOES_ON, BREAKS_IN = 0.4, 0.92, 0.03
"""The odds that speech opens with one of those phrases, that one goes on, and that one begins inside talk."""

LEAST_IN_PHRASE = 0.2
"""English is apt to explain "make a", but at a table a check may well follow."""

NAME = 0.03
"""The odds of some name as the next word, wherever that is."""

AWAITED = 0.7
"""The odds that speech is an awaited answer."""

BARE = 60
"""Most answers are bare, so a number opens one this much oftener than the grammar says."""

RAREST = 3e-7
"""The least odds of a word in English. Lowering it lets a name swallow what sounds a little like it."""

COMMONEST_NUMBER = 3e-4
"""English opens many a sentence with "one", which must not make it the hardest face to hear."""

WORD = re.compile(r"\d+(?:st|nd|rd|th)\b|\d+|[^\W\d]+(?:'[^\W\d]*)?")


class History(NamedTuple):
    """What the words so far say of the next."""

    words: tuple[str, str] = ("", "")
    in_phrase: float = 1.0  # the probability that the last was part of one of the table's phrases


IN_TALK = History(("?", "?"), 0.0)


class Vocabulary:
    """Which words one table uses, and which may follow which. It takes a second or two to build."""

    def __init__(self, expectation: Expectation, wake_word: Words) -> None:
        self._expectation, self._wake_word = expectation, wake_word
        self.respellings = {**dict.fromkeys(wake_word, ()), **expectation.names}
        self.names = frozenset(" ".join(self.respellings).split()) - {"the", "of"} - NUMBER_WORDS.keys()
        self.plain = build_graph([expectation.open])
        self.phrases = Trigrams(
            [
                (expectation.open, PLAIN),
                (expectation.addressed, ADDRESSED),
                (expectation.pieces, LOOSE),
                (Grammar((Chain(wake_word),), {}), WAKE_WORD),
                (Grammar((*NUMBER_WORDS, *sorted(self.names)), {}), 1e-3),
            ],
            owners := [f"{it}'s" for it in self.names - {*wake_word} if not it.endswith("s")],
        )
        self.names |= {*owners}
        self.words = self.phrases.words
        self.numbers = {word: number for number, word in enumerate(self.words)}
        self.sounds = SoundIndex(self.words, self.respellings)
        self.in_english = np.array([in_english(word) for word in self.words], np.float32)
        self.of_homophone = np.zeros_like(self.in_english)
        """To a recognizer, Rayne is no rarer than "rain", nor "whats" than "what's"."""
        bare = [(it.replace("'", ""), it) for it in self.words if "'" in it]
        for word, alike in homophones(self.names, self.respellings) + bare:
            if (number := self.numbers.get(word)) is not None and word != alike:
                self.of_homophone[number] = max(self.of_homophone[number], in_english(alike))
        is_name = np.array([word in self.names and word not in owners for word in self.words])
        self.favour = np.where([it in NUMBER_WORDS for it in self.words], BARE, 1)
        self.out_of_the_blue = (
            BREAKS_IN * (self.phrases.first + self.phrases.anywhere) / 2
            + 1e-9
            + NAME * is_name / max(1, is_name.sum())
        ).astype(np.float32)
        self._awaited: dict[WordGraph, Trigrams] = {}

    @cached_property
    def sentences(self) -> WordGraph:
        """Every command, for a recognizer that takes a grammar."""
        return sentence_graph(self._wake_word, self._expectation.open, self._expectation.addressed)

    def may_follow(self, word: str, other: str) -> bool:
        """Whether `other` comes straight after `word` in some phrase."""
        return other in self.numbers and bool(self.phrases.after(("?", word))[0][self.numbers[other]])

    def awaiting(self, answers: Grammar, graph: WordGraph) -> Trigrams:
        """The model of some answers. The same few come again all evening."""
        if graph not in self._awaited:
            self._awaited = dict(list(self._awaited.items())[-3:])
            self._awaited[graph] = Trigrams([(answers, 1.0)], words=self.words)
        return self._awaited[graph]


class Bias:
    """What to listen for in one stretch of speech.

    `answers` are what is awaited, if anything is. With `is_command`, nothing but a command is of any use.
    With `is_in_speech`, the speaker has been talking for a while, so that it is most likely talk.
    With `is_held`, it is all that came while the talk button was held, so much of it may be noise.
    """

    def __init__(
        self,
        vocabulary: Vocabulary,
        answers: Grammar | None,
        *,
        is_command: bool = False,
        is_in_speech: bool = False,
        is_held: bool = False,
    ) -> None:
        self.vocabulary, self.answers = vocabulary, answer_graph(answers)
        self.is_command, self.is_in_speech, self.is_held = is_command, is_in_speech, is_held
        self._awaited = vocabulary.awaiting(answers, self.answers) if answers and self.answers else None
        self.awaits_number = bool(self.answers and NUMBER_WORDS.keys() & self.answers.words_after(()))
        self._odds: dict[History, tuple[Odds, float]] = {}
        self._hopes: dict[tuple[Words, str], float] = {}

    def odds(self, history: History) -> tuple[Odds, float]:
        """Of each of the table's words coming next as a part of a phrase; and of talk coming instead."""
        if history not in self._odds:
            vocabulary, (words, in_phrase) = self.vocabulary, history
            odds, ends = vocabulary.phrases.after(words)
            odds = odds + np.float32(ends * OPENS) * vocabulary.phrases.first if words[1] else odds
            odds = np.asarray(odds * (GOES_ON if words[1] else OPENS), np.float32)
            if self._awaited and (awaited := self._awaited.after(words)[0]).any():
                if not words[1]:
                    favoured = awaited * vocabulary.favour
                    awaited = np.asarray(favoured / favoured.sum())
                odds = np.asarray(odds + AWAITED * (awaited - odds), np.float32)
            talk = 1 - in_phrase * min(GOES_ON, float(odds.sum()))
            mixed = in_phrase * odds + talk * vocabulary.out_of_the_blue
            self._odds[history] = np.asarray(mixed, np.float32), talk
        return self._odds[history]

    def follow(self, history: History, word: str, english: float) -> tuple[float, History]:
        """What a word gains, given its odds in English; and the history after it."""
        odds, talk = self.odds(history)
        number = self.vocabulary.numbers.get(word)
        if number is None:
            return WEIGHT * math.log(talk), IN_TALK
        ratio = float(odds[number] / max(english, self.vocabulary.of_homophone[number]))
        after = History((history.words[1], word), max(LEAST_IN_PHRASE, round(ratio / (ratio + talk), 1)))
        return WEIGHT * math.log(ratio + talk), after

    def wants(self, begun: str) -> bool:
        """Whether one of the table's words begins with these letters."""
        return bool(self._beginning(begun))

    def hope(self, before: Words, begun: str, *, is_whole: bool = False) -> float:
        """What a word gains as it is written; or, until it `is_whole`, the most that it may come to."""
        if (key := (before[-2:], begun + " " * is_whole)) not in self._hopes:
            history, last = History() if len(before) <= 2 else IN_TALK, ""
            for word in map(self._spelled, before[-2:]):
                history, last = self.follow(history, word, in_english(word, last))[1], word
            word = begun = self._spelled(begun)
            if not is_whole and (span := self._beginning(begun)):
                at = slice(span.start, span.stop)
                ratios = self.odds(history)[0][at] / self.vocabulary.in_english[at]
                word = self.vocabulary.words[span[ratios.argmax()]]
            gain = self.follow(history, word, in_english(word, last))[0]
            self._hopes[key] = max(0.0, gain) * (len(begun) / len(word or " ")) ** 0.5
        return self._hopes[key]

    def _spelled(self, written: str) -> str:
        """English knows "Deb's" better than "Debs"."""
        if written.isdecimal():
            return spell(int(written[:9]))
        bare, names = written.replace("'", ""), self.vocabulary.names
        return bare if written not in names and names & {bare, f"{bare}s"} else written

    def _beginning(self, begun: str) -> range:
        words, begun = self.vocabulary.words, self._spelled(begun)
        return range(bisect_left(words, begun), bisect_left(words, f"{begun}~"))


def ends_sentences(word: str) -> bool:
    """Whether English often stops after this word, as it does not after "took" or "the"."""
    return in_english("</s>", word) > 0.035


def written_words(text: str) -> Words:
    """A recognizer's text without its marks and capitals."""
    return tuple(WORD.findall(text.lower()))


@lru_cache(maxsize=1 << 12)
def in_english(word: str, before: str | None = None) -> float:
    """The odds of a word: anywhere, after another, or after "" at the start."""
    logs, model = _english()
    odds = max(RAREST, float(logs.exp(model.prob([word] if before is None else [word, before or "<s>"]))))
    return min(odds, COMMONEST_NUMBER) if word in NUMBER_WORDS and not before else odds


@cache
def _english() -> tuple[LogMath, NGramModel]:
    logs = LogMath()
    return logs, NGramModel(Config(loglevel="FATAL"), logs, get_model_path("en-us/en-us.lm.bin"))
