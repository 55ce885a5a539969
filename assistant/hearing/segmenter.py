"""Cut running speech at its pauses, into stretches that a recognizer can take one at a time."""

import math
from collections import deque
from dataclasses import dataclass
from itertools import islice

import numpy as np

from assistant.audio.samples import RATE, Samples
from assistant.hearing.activity import (
    BRIEF,
    CLEAR,
    FALL,
    FRAME,
    LEAST_CLARITY,
    RISE,
    SETTLING,
    SMOOTHING,
    VoiceActivity,
)

LEAD_IN, LEAD_OUT, BRIEF_MARGIN = 12, 17, 5
"""Frames kept round the voice, for soft sounds. A lone word is heard better with fewer."""

EARLY = 5
"""A clear voice cannot sink into the room, so its words are taken after this little quiet."""

ENOUGH, SEQUEL = 90, 45
"""A breath ends a stretch of the first length, if the voice is still going the second length later. A word
or two, such as the name that ends a call, is heard far better with its sentence than alone."""

LONGEST, VALLEY = 300, 15
"""A stretch that reaches the first length is cut where it is quietest for the second. In a noisy room no
breath is quiet enough to tell at the time, but the end of a sentence stands out afterwards."""

SHORTEST = 8
"""Anything briefer is a click or a die."""


@dataclass(frozen=True, eq=False)
class Stretch:
    """Some speech. Its times are the seconds into the stream at which the voice began and ended."""

    samples: Samples
    start: float
    end: float
    gap: int = 0
    """The sample at its deepest inner pause, where the speaker may have changed, or 0."""
    clarity: float = math.inf
    """The decibels by which its peak stands above the room."""


class Segmenter:
    """Holds only the stretch in progress, so its memory is flat however long someone talks."""

    def __init__(self) -> None:
        self.activity = VoiceActivity()
        self.draft: Stretch | None = None
        """The stretch so far, once it has come to a pause. It is withdrawn if the voice goes on too soon."""
        self._frames: deque[Samples] = deque(maxlen=2 * LONGEST)
        self._levels: deque[float] = deque(maxlen=2 * LONGEST)
        self._count = self._floor = 0  # the frames so far, and the first that no stretch has had
        self._start: int | None = None
        self._is_first = True  # of its turn
        self._breath: tuple[Stretch, int] | None = None  # a withdrawn draft, and where the voice went on

    @property
    def now(self) -> float:
        return self._count * FRAME / RATE

    def step(self, frame: Samples, echo: float | None) -> Stretch | None:
        """Take one frame. If that settles where a stretch of a longer speech ends, return the stretch."""
        activity, pause = self.activity, self.activity.quiet
        activity.step(frame, echo)
        self._frames.append(frame)
        self._levels.append(activity.level)
        self._count += 1
        if not activity.is_active:
            return None
        if self._start is None:
            self._start = self._count - 1
        length = self._count - 1 - pause - self._start
        if activity.quiet:
            if not self.draft and self._has_stopped(length):
                self.draft = self._stretch(self._count - activity.quiet, self._count)
            return None
        if self.draft and length >= ENOUGH:
            self._breath = self.draft, self._count - SMOOTHING // 2
        self.draft = None
        if self._breath and (self._count - self._breath[1] >= SEQUEL or length >= LONGEST):
            return self._cut(*self._breath)
        if length >= LONGEST:
            valley = self._valley(self._start + SEQUEL, self._count - SEQUEL, VALLEY)[0]
            return self._cut(self._stretch(valley, valley), valley)
        return None

    def end(self) -> Stretch | None:
        """The speaker has finished. Return the last stretch, if there is any speech in it."""
        stretch = self.draft or self._stretch(self._count - self.activity.quiet, self._count)
        self._floor = self._count - self.activity.quiet
        self.draft, self._start, self._breath, self._is_first = None, None, None, True
        self.activity.end()
        return stretch

    def discard(self) -> None:
        """Audio is being left out, so what came before must not be joined to what comes after."""
        self.end()
        self._floor = self._count

    def _has_stopped(self, length: int) -> bool:
        activity = self.activity
        is_plain = activity.clarity > CLEAR or length < BRIEF
        is_worth_hearing = self._is_first or length >= ENOUGH  # it may be all, or else it need not be redone
        return activity.quiet >= LEAD_OUT or (is_plain and is_worth_hearing and activity.silent >= EARLY)

    def _cut(self, stretch: Stretch | None, limit: int) -> Stretch | None:
        self._start, self._floor, self._breath, self._is_first = limit, limit - SMOOTHING, None, False
        return stretch

    def _levels_of(self, start: int, end: int) -> Samples:
        oldest = self._count - len(self._levels)
        return np.array(self._levels, np.float32)[max(0, start - oldest) : end - oldest]

    def _valley(self, start: int, end: int, width: int) -> tuple[int, float]:
        """The middle of the quietest run of so many frames, and its level."""
        levels = np.convolve(self._levels_of(start, end), np.ones(width) / width, "valid")
        return end - len(levels) + int(levels.argmin()) - (width + SMOOTHING) // 2 + 1, float(levels.min())

    def _stretch(self, end: int, limit: int) -> Stretch | None:
        oldest = self._count - len(self._frames)
        if self._start is None or end - (start := max(self._start, oldest)) < SHORTEST:
            return None
        levels = self._levels_of(start, end)
        room = self.activity.room + RISE if self._count > 2 * SETTLING else -np.inf  # at first it is a guess
        start += int(np.argmax(levels > max(levels.max() - FALL, room)))
        if end - start < SHORTEST or levels.max() < self.activity.room + LEAST_CLARITY:
            return None
        before, after = (BRIEF_MARGIN + 2, BRIEF_MARGIN) if end - start < BRIEF else (LEAD_IN, LEAD_OUT)
        first, last = max(start - before, oldest, min(self._floor, start)), min(end + after, limit)
        samples = np.concatenate(list(islice(self._frames, first - oldest, last - oldest)))
        missing = max(0, before - start)  # a recording may open on its first word
        samples, first = np.pad(samples, (missing * FRAME, 0)), first - missing
        gap = 0
        if end - start > 3 * SHORTEST + EARLY:
            middle, level = self._valley(start + 2 * SHORTEST, end - SHORTEST, EARLY)
            gap = (middle - first) * FRAME * bool(level < max(room, levels.max() - FALL))
        clarity = float(levels.max()) - self.activity.room
        return Stretch(samples, start * FRAME / RATE, end * FRAME / RATE, gap, clarity)
