"""The bundled recordings in place of a microphone, for the demo."""

from collections.abc import Callable

import numpy as np

from assistant import hearing
from assistant.appliance.announcer import Announcer
from assistant.audio.speaker import Sound
from assistant.session.thread import SessionThread
from models.device import DeviceSettings


class RecordedEars:
    """Plays each recording aloud if it can, hears it, and waits for the reply."""

    def __init__(self, device: DeviceSettings) -> None:
        self._device = device

    def run(self, session: SessionThread, announcer: Announcer, when_ready: Callable[[], None]) -> None:
        voice, notify = announcer.voice, announcer.terminal.notify
        engines, notices = hearing.load_engines(self._device.engine, self._device.vosk_model)
        needs_button = engines.checker is None
        for notice in notices:
            notify(notice)
        if needs_button:
            notify("So the demo hears only with the talk button, and holds it for each command.")
        mode: hearing.Mode = "button" if needs_button else "open"
        ear = hearing.Ear(engines, session.state.expectation, mode=mode, source="recording")
        when_ready()
        for recording in hearing.recordings():
            blocks = list(hearing.read_blocks(recording.path))
            voice.wait()
            notify(f'\nSomeone says: "{recording.text}"')
            voice.say(_sound(blocks))
            ear.expect(session.state.expectation)
            ear.hold(needs_button and recording.is_command)
            utterances = [each for block in blocks for each in ear.feed(block)] + ear.finish()
            voice.wait()
            records = [announcer.submit(each).result() for each in utterances]
            if all(record.result.status == "ignored" for record in records):
                notify("(Missed.)" if recording.is_command else "(Table talk: nothing happens.)")
        voice.wait()
        notify("\nThat was the demo. `renfield` starts a table of your own.")

    def hold(self, held: bool) -> None:
        """Nobody is speaking live."""

    def close(self) -> None:
        """Nothing is open."""


def _sound(blocks: list[hearing.Samples]) -> Sound:
    samples = np.clip(np.concatenate(blocks), -1, 1) * np.iinfo(np.int16).max
    return Sound(samples.astype(np.int16).tobytes(), hearing.RATE)
