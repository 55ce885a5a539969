"""A speaker that may be absent, or be pulled out and put back."""

import threading
import time
from dataclasses import dataclass
from typing import Self

from assistant.audio.child import Child, ChildLost
from assistant.audio.playback import SAMPLE_BYTES, STOP
from models.errors import RenfieldError

PATIENCE = 10.0  # seconds beyond a sound's own length that playing it may take
LOOK_EVERY = 0.02


@dataclass(frozen=True)
class Sound:
    samples: bytes  # mono, 16-bit
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.samples) / SAMPLE_BYTES / self.rate


class Speaker:
    """`name` is part of the device's name, or None for the default. It is held only while it plays."""

    def __init__(self, name: str | None = None) -> None:
        self._name = name
        self._child: Child | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def check(self) -> None:
        """Raise `RenfieldError` unless there is a speaker that opens. It makes no sound."""
        self.play(Sound(b"", 48_000))

    def play(self, sound: Sound, *, stop: threading.Event | None = None) -> None:
        """Return when it has been played, or soon after `stop` is set. A fault raises `RenfieldError`."""
        try:
            fault = self._play(sound, stop)
        except ChildLost:
            self.close()
            fault = "The speaker does not answer."
        if fault:
            raise RenfieldError(fault)

    def interrupt(self) -> None:
        """From any thread: make a `play` that is under way fail at once."""
        if child := self._child:
            child.kill()

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.close()

    def _play(self, sound: Sound, stop: threading.Event | None) -> str | None:
        if self._child is None:
            self._child = Child("assistant.audio.playback")
            self._child.send(self._name)
        self._child.send((sound.samples, sound.rate))
        deadline = time.monotonic() + sound.seconds + PATIENCE
        while not self._child.has_news(within=LOOK_EVERY) and time.monotonic() < deadline:
            if stop and stop.is_set():
                self._child.send(STOP)
                deadline = min(deadline, time.monotonic() + PATIENCE)
                break
        fault: str | None = self._child.receive(within=max(0, deadline - time.monotonic()))
        return fault
