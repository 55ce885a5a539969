"""The whole of hearing, with no threads: blocks of audio in, `Heard` out."""

import re
import time
from dataclasses import replace
from typing import Literal, TypeAlias

import numpy as np

from assistant.hearing.engines import Engines
from assistant.hearing.graph import WordGraph
from assistant.hearing.repertoire import build_repertoire
from assistant.hearing.sound import RATE, Samples
from assistant.hearing.utterances import Cutter, Utterance
from assistant.hearing.verdict import Certainty, judge
from assistant.language.grammar import Expectation
from assistant.language.templates import Words
from assistant.session.requests import Heard

Mode: TypeAlias = Literal["open", "wake", "button"]


class Ear:
    """Hears one stream. Without the checker nothing is safe to overhear, so open mode becomes wake mode."""

    def __init__(
        self,
        engines: Engines,
        expectation: Expectation,
        *,
        mode: Mode = "open",
        wake_word: str = "renfield",
        source: str = "microphone",
    ) -> None:
        self.mode: Mode = "wake" if mode == "open" and engines.checker is None else mode
        self.source = source
        self._engines = engines
        self._wake_word = tuple(re.findall(r"[\w']+", wake_word.lower()))
        self._cutter = Cutter()
        self._held: list[Samples] | None = None
        self._seconds = 0.0
        self._expectation = expectation
        self._commands = build_repertoire(self._wake_word, expectation.open, expectation.addressed)
        self.expect(expectation)

    def expect(self, expectation: Expectation) -> None:
        """Hear by this from now on."""
        old, self._expectation = self._expectation, expectation
        if expectation.open is not old.open or expectation.addressed is not old.addressed:
            self._commands = build_repertoire(self._wake_word, expectation.open, expectation.addressed)
        self._answers = expectation.answers and build_repertoire(self._wake_word, expectation.answers)
        if self._engines.checker:
            words = self._commands.woken.words | (self._answers.woken.words if self._answers else frozenset())
            self._engines.checker.learn(words, expectation.names)

    def feed(self, block: Samples) -> list[Heard]:
        """Take 16 kHz mono audio of any length, and return what ended within it."""
        self._seconds += len(block) / RATE
        if self._held is not None:
            self._held.append(block)
            return []
        return [] if self.mode == "button" else [self._hear(each) for each in self._cutter.feed(block)]

    def hold(self, held: bool) -> list[Heard]:
        """The talk button went down or up. All that was said in between is one utterance."""
        blocks, self._held = self._held, [] if held else None
        self._cutter.discard()
        return (
            [self._hear(Utterance(np.concatenate(blocks), self._seconds), addressed=True)] if blocks else []
        )

    def discard(self) -> None:
        """Forget the utterance in progress."""
        self._cutter.discard()

    def finish(self) -> list[Heard]:
        """The stream has ended. The next block starts another, at second zero."""
        heard = [self._hear(each) for each in self._cutter.finish()] + self.hold(False)
        self._cutter, self._seconds = Cutter(), 0.0
        return heard

    def _hear(self, utterance: Utterance, *, addressed: bool = False) -> Heard:
        heard = Heard(
            "", "talk", addressed, self._expectation.question, self.source, utterance.at, time.monotonic()
        )
        graphs = [self._commands.woken]
        if addressed or (self.mode == "open" and not self._expectation.muted):
            graphs.append(self._commands.addressed if addressed else self._commands.overheard)
        if self._answers:
            graphs.append(self._answers.overheard)
        graph, words, certainty = self._recognize(utterance.samples, graphs, addressed)
        if graph is self._commands.woken:
            words, addressed = words[len(self._wake_word) :], True
        return replace(
            heard, text=" ".join(words), certainty=certainty if words else "talk", addressed=addressed
        )

    def _recognize(
        self, samples: Samples, graphs: list[WordGraph], addressed: bool
    ) -> tuple[WordGraph | None, Words, Certainty]:
        listener, checker, names = self._engines.listener, self._engines.checker, self._expectation.names
        if checker is None:
            for graph in graphs:
                if words := listener.listen(samples, graph, names):
                    return graph, words, "sure"
        elif readings := checker.read(samples, graphs):
            best = readings[0]
            lead = best.score - readings[1].score if readings[1:] else 10
            agreed = listener.listen(samples, best.graph, names) == best.words
            return (
                best.graph,
                best.words,
                judge(regret=sum(best.regrets), lead=lead, agreed=agreed, addressed=addressed),
            )
        return None, (), "talk"
