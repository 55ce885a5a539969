"""One utterance to one sentence: put it to the listeners, and weigh what they say."""

from dataclasses import dataclass

from assistant.hearing import verdict
from assistant.hearing.engines import Engines
from assistant.hearing.graph import WordGraph, build_graph
from assistant.hearing.repertoire import Repertoire, build_repertoire
from assistant.hearing.sound import Samples
from assistant.hearing.utterances import Utterance
from assistant.hearing.verdict import Candidate, Certainty
from assistant.hearing.whisper.checker import Checker
from assistant.language.grammar import Expectation, Grammar
from assistant.language.templates import Chain, Words


@dataclass(frozen=True)
class Sentence:
    """What an utterance came to. The wake word is not among its words."""

    words: Words
    certainty: Certainty
    addressed: bool


class Recognizer:
    """Holds the graphs for the present expectation."""

    def __init__(self, engines: Engines, expectation: Expectation, wake_word: Words) -> None:
        self._engines = engines
        self._wake_word = wake_word
        self._expectation = expectation
        self._commands = build_repertoire(wake_word, expectation.open, expectation.addressed)
        self._answers: Repertoire | None = None
        self.expect(expectation)

    def expect(self, expectation: Expectation) -> None:
        """Build again whatever has changed."""
        old, self._expectation = self._expectation, expectation
        if expectation.open is not old.open or expectation.addressed is not old.addressed:
            self._commands = build_repertoire(self._wake_word, expectation.open, expectation.addressed)
        if expectation.answers is None:
            self._answers = None
        elif expectation.answers is not old.answers or self._answers is None:
            self._answers = build_repertoire(self._wake_word, expectation.answers)
        if self._engines.checker:
            for repertoire in filter(None, (self._commands, self._answers)):
                self._engines.checker.learn(repertoire.addressed.words, expectation.names)

    def recognize(self, utterance: Utterance, *, addressed: bool, overhearing: bool) -> Sentence:
        """With neither flag, only the wake word or an answer gets through."""
        commands = self._commands
        graphs = [commands.addressed if addressed else commands.overheard if overhearing else commands.woken]
        if self._answers:
            graphs.append(self._answers.overheard)
        if checker := self._engines.checker:
            words, certainty = self._with_checker(checker, utterance.samples, graphs, addressed)
        else:
            words, certainty = self._without_checker(utterance.samples, graphs)
        if utterance.is_clipped and certainty == "sure" and not self._is_answer(words):
            certainty = "doubtful"  # what was lost may have been "don't"
        spoken = self._after_wake_word(words)
        return Sentence(spoken, certainty, addressed or spoken != words)

    def _with_checker(
        self, checker: Checker, samples: Samples, graphs: list[WordGraph], addressed: bool
    ) -> tuple[Words, Certainty]:
        impression = checker.attend(samples)
        by_sound = {
            words: fit for graph in graphs for words, fit in checker.shortlist(impression, graph).items()
        }
        shortlist = verdict.shortlisted(by_sound, impression.sounds, addressed=addressed)
        meanings = {
            words: meaning for words in shortlist if (meaning := self._meaning(words, addressed)) is not None
        }
        if not meanings:
            return (), "talk"
        few = build_graph([Grammar(tuple(map(Chain, meanings)), {})])
        readings = checker.read(impression, few)
        choice = self._engines.listener.listen(samples[impression.speech], few, self._expectation.names)
        candidates = [
            Candidate(
                words,
                meaning,
                sound=by_sound[words],
                reading=readings.get(words),
                is_listeners_choice=words == choice,
                is_invited=addressed or self._is_answer(words) or self._after_wake_word(words) != words,
            )
            for words, meaning in meanings.items()
        ]
        return verdict.judge(candidates, impression.sounds)

    def _without_checker(self, samples: Samples, graphs: list[WordGraph]) -> tuple[Words, Certainty]:
        for graph in graphs:
            if words := self._engines.listener.listen(samples, graph, self._expectation.names):
                return words, "sure"
        return (), "talk"

    def _meaning(self, words: Words, addressed: bool) -> str | None:
        spoken = self._after_wake_word(words)
        return self._expectation.meaning(" ".join(spoken), addressed or spoken != words) if spoken else ""

    def _is_answer(self, words: Words) -> bool:
        return self._answers is not None and self._answers.overheard.accepts(words)

    def _after_wake_word(self, words: Words) -> Words:
        return words[len(self._wake_word) :] if words[: len(self._wake_word)] == self._wake_word else words
