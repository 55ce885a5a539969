"""Voice activity: whether a near voice stands above the room.

It goes by level. A trained detector answers "is this speech?", and at a table the background is speech too.
"""

import math
from collections import deque
from itertools import islice

import numpy as np

from assistant.audio.samples import RATE, Samples, decibels

FRAME = RATE // 50
"""Twenty milliseconds. Lengths below are in frames, and levels in decibels."""

SMOOTHING = 5
ROOM_MEMORY, ROOM_PERCENTILE = 400, 45
"""The room's level is this low among the latest frames in which nobody near was speaking."""

RECENT = 150
"""The voice's peak is taken over this long. A sound that never dips for this long is the room."""

SETTLING = 75
"""A stream may open on speech, so for this long its quietest moment is taken for the room."""

QUIETEST_ROOM = -80.0
"""Digital silence counts as this level, so that a faint hiss after it is no voice."""

RISE, RISE_OVER_ECHO = 6.5, 11.0
"""How far above the room, or above what is left of a reply, a voice must begin."""

HOLD = 4.2
"""How far above the room a voice keeps going. Raising it cuts sentences in two."""

RESUME, RESUME_RISE = 12, 7.5
"""After this much quiet, a word's voice must rise this far to go on. A sentence may fade: it gets double."""

BRIEF = 40
"""Frames of voice that hold no more than a word or two."""

LEAST_CLARITY = 10.0
"""A voice that never rises this far above the room is other people's talk."""

FAINT, CLEAR = 20.0, 26.0
"""A voice that peaks under the first figure above the room loses soft words in it. Over the second, none."""

FALL, TRAILING = 20.0, 28.0
"""A sound this far under the voice's peak is someone else, or down to the second a soft last word."""

MURMUR, MURMUR_PAUSE = 14.0, 46
"""Sound that stays this far under the peak for this long is other people, who may never pause."""


class VoiceActivity:
    """Follows one stream, a frame at a time."""

    def __init__(self) -> None:
        self.level = self.room = QUIETEST_ROOM
        self.is_active = False
        """A voice has begun. It stays so, through any pause, until `end` is called."""
        self.quiet = self.silent = 0
        """The frames since the voice stopped, and since even its softest sound did."""
        self._powers: deque[float] = deque(maxlen=SMOOTHING)
        self._recent: deque[float] = deque(maxlen=RECENT)
        self._voice: deque[float] = deque(maxlen=RECENT)
        self._idle: deque[float] = deque(maxlen=ROOM_MEMORY)
        self._usual = QUIETEST_ROOM
        self._count = 0

    @property
    def clarity(self) -> float:
        """How far the voice's peak stands above the room."""
        return max(self._voice, default=self.room) - self.room

    def step(self, frame: Samples, echo: float | None) -> None:
        """Take one frame. During a reply, `echo` is the level of what is left of it."""
        self._count += 1
        self._powers.append(float(frame.var()))
        self.level = max(QUIETEST_ROOM, 10 * math.log10(sum(self._powers) / len(self._powers) + 1e-12))
        if echo is None:
            self._follow_room()
        residue = -math.inf if echo is None else echo
        self.room = max(self._usual, residue)
        # A recording may open on its first word, before the room is known.
        self.is_active |= self._count == 1 or self.level > max(self._usual + RISE, residue + RISE_OVER_ECHO)
        if self.is_active:
            self._follow_voice()

    def end(self) -> None:
        """Forget the voice, but not the room."""
        self.is_active, self.quiet, self.silent = False, 0, 0
        self._voice.clear()

    def _follow_room(self) -> None:
        self._recent.append(self.level)
        if self._count <= SETTLING:
            self._usual = min(self._recent)
            return
        if self.level < self._usual + RISE:
            self._idle.append(self.level)
        if self._count % SMOOTHING == 0:
            idle = sorted(self._idle)[len(self._idle) * ROOM_PERCENTILE // 100] if self._idle else self._usual
            self._usual = max(idle, min(self._recent))

    def _follow_voice(self) -> None:
        self._voice.append(self.level)
        has_stopped = self.quiet >= RESUME * (1 if len(self._voice) - self.quiet < BRIEF else 2)
        peak, floor = max(self._voice), self.room + (RESUME_RISE if has_stopped else HOLD)
        self.quiet = self.quiet + 1 if self.level < max(floor, peak - FALL) else 0
        self.silent = self.silent + 1 if self.level < max(floor, peak - TRAILING) else 0
        murmur = max(peak - MURMUR, min(self.room + RESUME_RISE + 1, peak - MURMUR / 2))
        if max(islice(reversed(self._voice), MURMUR_PAUSE)) < murmur:
            self.quiet = max(self.quiet, MURMUR_PAUSE)


def trimmed(samples: Samples, margin: int) -> Samples:
    """A recording without the quiet at its ends, but for `margin` frames."""
    frames = np.pad(samples, (0, -len(samples) % FRAME)).reshape(-1, FRAME)
    levels = np.array([decibels(frame) for frame in frames])
    least = min(levels.max() - MURMUR, max(levels.max() - TRAILING, np.percentile(levels, 10) + HOLD))
    voiced = np.flatnonzero(levels >= least)
    return samples[max(0, voiced[0] - margin) * FRAME : (voiced[-1] + 1 + margin) * FRAME]
