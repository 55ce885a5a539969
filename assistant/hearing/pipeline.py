"""The whole of hearing: blocks of audio in, a `Heard` for each turn out."""

import math
import threading
import time
from contextlib import suppress
from dataclasses import replace

import numpy as np

from assistant.audio.samples import RATE, HighPass, Samples
from assistant.hearing.activity import CLEAR, FAINT, FRAME, LEAST_CLARITY, trimmed
from assistant.hearing.attention import Attention, Mode
from assistant.hearing.engines.loading import Engines
from assistant.hearing.grammar.graph import answer_graph
from assistant.hearing.heard import Heard
from assistant.hearing.segmenter import LEAD_IN, Segmenter, Stretch
from assistant.hearing.speakers.embedding import Embedding, mean_of
from assistant.hearing.speakers.encoder import load_speaker_encoder
from assistant.hearing.speakers.scoring import is_someone_else
from assistant.hearing.turn import CLOSED, USUAL, Part, Turn, part_of
from assistant.hearing.vocabulary import Bias, Vocabulary
from assistant.language.grammar import Expectation
from assistant.language.tokens import words_of
from models.errors import RenfieldError

WOKEN = 4.0
"""Seconds for which the wake word, said alone, waits for its command. Raising it takes talk for one."""

PROMPT = 0.2
"""Seconds. Speech that began longer than this before a question was put is no answer to it."""

GOES_ON = 3.0
"""Seconds of speech after a command at which it is handed over, though its speaker has not finished."""

SPEECH = 2.0
"""Seconds after which a turn is a speech, which is mostly talk and gets a narrower search."""

MOST_WORDS = 40
"""Talk is handed over once there is this much. Raising it makes each pause in a speech cost more."""

CLEARANCE = 0.1
"""Seconds of quiet after a gap which show that no word was lost in it. Raising it doubts a prompt speaker."""

FAINT_PAUSE = 37
"""A faint voice sinks into the room early, and gets a pause of these frames."""

CAUTION = 7
"""The further frames of quiet that end a turn in a noisy room, where a soft word passes for a pause."""

STIR = 0.25
"""Seconds. A shorter sound does not hold a reply back."""

LONGEST_HOLD = 25.0
"""Seconds. With the talk button held for longer, nothing is understood."""


class Pipeline:
    """Hears one stream. With a recognizer that takes no dictation, open mode becomes wake mode."""

    def __init__(
        self,
        engines: Engines,
        expectation: Expectation,
        *,
        mode: Mode = "open",
        wake_word: str = "renfield",
        source: str = "microphone",
    ) -> None:
        self.mode: Mode = "wake" if mode == "open" and not engines.recognizer.takes_dictation else mode
        self.source = source
        self.is_frugal = False
        """Spare the processor: use the lighter recognizer, and hear nothing before its turn is over."""
        self._engines, self._expectation, self._wake_word = engines, expectation, words_of(wake_word)
        self._vocabulary = Vocabulary(expectation, self._wake_word)
        self._learnt, self._learning = expectation, threading.Lock()
        self._start_stream()

    def _start_stream(self) -> None:
        self._high_pass, self._segmenter = HighPass(), Segmenter()
        self._rest: Samples = np.zeros(0, np.float32)
        self._turn: Turn | None = None
        self._reply = math.inf, -math.inf  # when the latest one began, and was last heard
        self._drafted: tuple[Part, int] | None = None  # with the pause that would end the turn after it
        self._held: list[Samples] = []
        self._held_since: float | None = None
        self._last_gap = self._woken = -math.inf
        self._earlier_question: tuple[float, int | None] = -math.inf, None  # until when it was the latest

    @property
    def someone_is_talking(self) -> bool:
        """Whether a reply would talk over a near voice."""
        turn, activity = self._turn, self._segmenter.activity
        if self._held_since is not None:
            return True
        if turn is None or self._is_over_reply(turn.began) or activity.clarity < LEAST_CLARITY:
            return False
        return self._segmenter.now - turn.began - activity.quiet * FRAME / RATE > STIR

    def expect(self, expectation: Expectation, *, wait: bool = True) -> None:
        """Hear by this from now on. New words take a while: without `wait`, the old ones serve until then."""
        has_new_words = not expectation.has_words_of(self._expectation)
        if expectation.question != self._expectation.question:
            self._earlier_question = self._segmenter.now, self._expectation.question
        self._expectation = expectation
        if self._turn:
            self._turn.attend(self._turn.began, self._attention(self._turn.began))
        if has_new_words and wait:
            self._learn()
        elif has_new_words:
            threading.Thread(target=self._learn, name="vocabulary", daemon=True).start()

    def _learn(self) -> None:
        with self._learning:
            if not (latest := self._expectation).has_words_of(self._learnt):
                self._vocabulary, self._learnt = Vocabulary(latest, self._wake_word), latest

    def feed(self, block: Samples, *, echo: float | None = None, is_stale: bool = False) -> list[Heard]:
        """Take 16 kHz mono audio of any length, and return the turns that ended within it.

        During a reply, `echo` is the level of what is left of it. `is_stale` says that later audio waits.
        That may show that the voice went on, so then no turn is ended early.
        """
        block = self._high_pass(block)
        if self._held_since is not None and self._segmenter.now - self._held_since <= LONGEST_HOLD:
            self._held.append(block)
        samples = np.concatenate([self._rest, block])
        frames, self._rest = np.split(samples, [len(samples) // FRAME * FRAME])
        return [heard for frame in frames.reshape(-1, FRAME) for heard in self._step(frame, echo, is_stale)]

    def hold(self, held: bool) -> list[Heard]:
        """The talk button went down or up. All that was said in between is one turn."""
        since, blocks, now = self._held_since, self._held, self._segmenter.now
        if held == (since is not None):
            return []
        self._held_since, self._held = now if held else None, []
        self._forget_turn()
        if since is None or since == now:
            return []
        if now - since > LONGEST_HOLD:
            return [Heard("", "talk", addressed=True, source=self.source, at=now)]
        turn = Turn(since, replace(self._attention(since), invited=True), self._vocabulary)
        stretch = Stretch(trimmed(np.concatenate(blocks), LEAD_IN), since, now)
        turn.parts.append(self._transcribe(stretch, turn, is_held=True))
        return self._hand_over(turn)

    def discard(self) -> None:
        """Some audio is being left out. Forget the turn in progress, and distrust the rest of it."""
        self._forget_turn()
        self._last_gap = self._segmenter.now

    def finish(self) -> list[Heard]:
        """The stream has ended. The next block starts another, at second zero."""
        heard = self.hold(False) + self._end_turn()
        self._start_stream()
        return heard

    def _step(self, frame: Samples, echo: float | None, is_stale: bool) -> list[Heard]:
        segmenter, activity = self._segmenter, self._segmenter.activity
        stretch = segmenter.step(frame, echo)  # always, so that it keeps the time and knows the room
        if echo is not None:
            is_new = segmenter.now - self._reply[1] > CLEARANCE
            self._reply = segmenter.now if is_new else self._reply[0], segmenter.now
        if not activity.is_active:
            return []
        if self._held_since is not None or self.mode == "button":
            segmenter.discard()
            return []
        if self._turn is None:
            self._turn = Turn(segmenter.now, self._attention(segmenter.now), self._vocabulary)
        if stretch:
            return self._add(stretch, self._turn) + self._hand_over_early(self._turn)
        is_faint = activity.clarity <= FAINT
        usual, may_hurry = FAINT_PAUSE if is_faint else USUAL, not (is_faint or is_stale or self.is_frugal)
        pause = usual
        # Words that are heard in the pause are ready at its end, but the work may be wasted if more follow.
        hears_after = 0 if may_hurry else usual if self.is_frugal else USUAL - CLOSED
        if (draft := segmenter.draft) and activity.quiet >= hears_after:
            pause = self._draft(draft, self._turn)[1]
        surely_quiet = activity.silent - (0 if activity.clarity > CLEAR else CAUTION)
        has_ended = activity.quiet >= max(pause, usual) or (may_hurry and surely_quiet >= pause)
        return self._end_turn() if has_ended else []

    def _draft(self, stretch: Stretch, turn: Turn) -> tuple[Part, int]:
        if not (self._drafted and self._drafted[0].stretch is stretch):
            self._begin(turn, stretch)
            part, answers = self._transcribe(stretch, turn), answer_graph(turn.attention.expectation.answers)
            plain = [self._vocabulary.plain, answers] if answers else [self._vocabulary.plain]
            self._drafted = part, turn.pause_after(part, plain)
        return self._drafted

    def _begin(self, turn: Turn, stretch: Stretch) -> None:
        """A turn dates from its first words, and not from a stir in the room before them."""
        if not (turn.parts or turn.goes_on) and turn.began != stretch.start:
            turn.attend(stretch.start, self._attention(stretch.start))

    def _transcribe(self, stretch: Stretch, turn: Turn, *, is_held: bool = False) -> Part:
        attention = turn.attention
        answers = None if turn.parts else attention.expectation.answers
        bias = Bias(
            self._vocabulary,
            answers,
            is_command=attention.invited or not attention.overhears,
            is_in_speech=stretch.start - turn.began > SPEECH,
            is_held=is_held,
        )
        recognizer = self._engines.lighter if self.is_frugal else self._engines.recognizer
        return part_of(stretch, recognizer.transcribe(stretch.samples, bias), bias)

    def _add(self, stretch: Stretch, turn: Turn) -> list[Heard]:
        """A stretch joins the turn, unless it is someone else's or opens with the wake word."""
        halves = self._by_speaker(stretch)
        heard: list[Heard] = []
        self._begin(turn, stretch)
        for half in halves:
            drafted = self._drafted and self._drafted[0].stretch is half and self._drafted[0]
            part = replace(drafted or self._transcribe(half, turn), voice=self._embed(half.samples))
            voices = [it.voice for it in turn.parts if it.voice]
            is_other = half is not halves[0] or (
                part.voice and voices and is_someone_else(part.voice, voices)
            )
            if turn.parts and (is_other or turn.attention.after_wake_word(part.text) is not None):
                heard += self._hand_over(turn)
                turn.goes_on = False
                self._begin(turn, half)
            turn.parts.append(part)
        self._drafted = None
        return heard

    def _by_speaker(self, stretch: Stretch) -> list[Stretch]:
        """A short stretch is heard with what follows it, which may turn out to be someone else's."""
        first, second = np.split(stretch.samples, [stretch.gap])
        if not (stretch.gap and (one := self._embed(first)) and (other := self._embed(second))):
            return [stretch]
        middle = stretch.start + stretch.gap / RATE
        whole = replace(stretch, gap=0)
        halves = [replace(whole, samples=first, end=middle), replace(whole, samples=second, start=middle)]
        return halves if is_someone_else(other, [one]) else [stretch]

    def _embed(self, samples: Samples) -> Embedding | None:
        """Voices are measured only at a table that has taught some."""
        if self._expectation.knows_voices and not self._expectation.in_lesson:
            with suppress(RenfieldError):  # the session says what to run
                return load_speaker_encoder().embed(samples)
        return None

    def _hand_over_early(self, turn: Turn) -> list[Heard]:
        """A command need not wait for the end of a speech, and talk must not pile up."""
        end = turn.parts[-1].stretch.end
        if turn.acts_since is None and turn.holds_command():
            turn.acts_since = end
        if turn.acts_since is not None:
            if end - turn.acts_since < GOES_ON:
                return []
            turn.goes_on = True
            return self._hand_over(turn)
        if len(turn.parts) <= 2 or len(turn.text.split()) < MOST_WORDS:
            return []
        turn.parts, last = turn.parts[:-2], turn.parts[-2:]  # they may hold the first words of a call
        heard = self._hand_over(turn)
        turn.parts += last
        return heard

    def _end_turn(self) -> list[Heard]:
        turn, stretch = self._turn, self._segmenter.end()
        self._turn = None
        if turn is None:
            return []
        return (self._add(stretch, turn) if stretch else []) + self._hand_over(turn)

    def _forget_turn(self) -> None:
        self._segmenter.discard()
        self._turn = self._drafted = None

    def _is_over_reply(self, began: float) -> bool:
        return self._reply[0] - CLEARANCE <= began <= self._reply[1]

    def _attention(self, began: float) -> Attention:
        expectation = self._expectation
        if expectation.over_reply and self._is_over_reply(began):
            expectation = expectation.over_reply
        until, question = self._earlier_question
        if began < until - PROMPT:
            expectation = replace(expectation, question=question)
        return Attention(expectation, self.mode, self._wake_word, invited=began - self._woken < WOKEN)

    def _hand_over(self, turn: Turn) -> list[Heard]:
        """Empty the turn of its words."""
        if not (turn.parts and (turn.text or turn.attention.invited or self._expectation.in_lesson)):
            turn.clear()  # a breath or a chair
            return []
        ended, now = time.monotonic(), self._segmenter.now
        understood, certainty = turn.decide()
        meaning = understood.meaning
        voice = self._voice(turn, starts_lesson=bool(meaning and meaning.starts_lesson))
        is_clipped = turn.began - self._last_gap < CLEARANCE
        if is_clipped and certainty == "sure" and not (meaning and meaning.is_answer):
            certainty = "doubtful"  # what was lost may have been "don't"
        if self._is_over_reply(turn.began) and not (meaning or understood.addressed):
            understood = replace(understood, text="")  # it may be Renfield's own echo
        self._woken = now if understood.is_wake_word_alone else -math.inf
        heard = turn.attention.heard(understood, certainty)
        turn.clear()
        return [replace(heard, source=self.source, at=now, ended=ended, voice=voice)]

    def _voice(self, turn: Turn, *, starts_lesson: bool) -> Embedding | None:
        samples = np.concatenate([part.stretch.samples for part in turn.parts])
        voices = [part.voice for part in turn.parts if part.voice]
        if starts_lesson or self._expectation.in_lesson:
            with suppress(RenfieldError):
                voices = load_speaker_encoder().embed_all(samples)
        return mean_of(voices) if voices else self._embed(samples)
