"""The whole of hearing, with no threads: blocks of audio in, `Heard` out."""

import re
import time
from typing import Literal, TypeAlias

import numpy as np

from assistant.hearing.engines import Engines
from assistant.hearing.recognizer import Recognizer
from assistant.hearing.sound import RATE, Samples
from assistant.hearing.utterances import Cutter, Utterance
from assistant.language.grammar import Expectation
from assistant.session.requests import Heard

Mode: TypeAlias = Literal["open", "wake", "button"]

ATTENTION = 4.0
"""Seconds for which the wake word, said alone, waits for its command. Raising it takes talk for one."""

LONGEST_HOLD = 25.0
"""Seconds. With the talk button held for longer, nothing is heard. The checker cannot take over 29."""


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
        self._expectation = expectation
        self._recognizer = Recognizer(engines, expectation, tuple(re.findall(r"[\w']+", wake_word.lower())))
        self._start_stream()

    def _start_stream(self) -> None:
        self._cutter = Cutter()
        self._seconds = 0.0
        self._held: list[Samples] = []
        self._held_since: float | None = None
        self._last_gap = self._woken = -np.inf

    def expect(self, expectation: Expectation) -> None:
        """Hear by this from now on."""
        self._expectation = expectation
        self._recognizer.expect(expectation)

    def feed(self, block: Samples) -> list[Heard]:
        """Take 16 kHz mono audio of any length, and return what ended within it."""
        self._seconds += len(block) / RATE
        if self._held_since is not None and self._seconds - self._held_since <= LONGEST_HOLD:
            self._held.append(block)
        utterances = self._cutter.feed(block)  # always, so that it keeps its time and knows the room
        if self._held_since is not None or self.mode == "button":
            return []
        return [self._hear(utterance) for utterance in utterances]

    def hold(self, held: bool) -> list[Heard]:
        """The talk button went down or up. All that was said in between is one utterance."""
        since, blocks = self._held_since, self._held
        if held == (since is not None):
            return []
        self._held_since, self._held = self._seconds if held else None, []
        self._cutter.discard()
        if since is None or not 0 < self._seconds - since <= LONGEST_HOLD:
            return []
        utterance = Utterance(np.concatenate(blocks), self._seconds, is_clipped=self._last_gap > since)
        return [self._hear(utterance, held=True)]

    def discard(self) -> None:
        """Some audio is being left out. Forget the utterance in progress, and distrust the rest of it."""
        self._cutter.discard()
        self._last_gap = self._seconds

    def finish(self) -> list[Heard]:
        """The stream has ended. The next block starts another, at second zero."""
        heard = self.hold(False)
        if self.mode != "button":
            heard += [self._hear(utterance) for utterance in self._cutter.finish()]
        self._start_stream()
        return heard

    def _hear(self, utterance: Utterance, *, held: bool = False) -> Heard:
        ended = time.monotonic()
        began = utterance.at - len(utterance.samples) / RATE
        sentence = self._recognizer.recognize(
            utterance,
            addressed=held or began - self._woken < ATTENTION,
            overhearing=self.mode == "open" and not self._expectation.muted,
        )
        is_wake_word_alone = sentence.certainty == "sure" and not sentence.words
        self._woken = utterance.at if is_wake_word_alone else -np.inf
        return Heard(
            " ".join(sentence.words),
            sentence.certainty if sentence.words else "talk",
            addressed=sentence.addressed,
            question=self._expectation.question,
            source=self.source,
            at=utterance.at,
            ended=ended,
        )
