"""The speaker's child process. It answers each sound with None once it is played, or with a fault."""

from collections.abc import Callable
from contextlib import closing

from assistant.audio.child import Parent
from assistant.audio.portaudio import look_again, open_stream
from models.errors import RenfieldError

STOP = "stop"
SAMPLE_BYTES = 2
CHUNK_SECONDS = 0.05  # between looks for a stop
BUFFER_SECONDS = 0.1  # less stutters on a busy machine; more delays a stop


def main() -> None:
    parent = Parent()
    name = parent.inbox.get()
    while True:
        if (message := parent.inbox.get()) != STOP:  # a stop may come just too late
            parent.send(_try_to_play(name, *message, is_stopped=lambda: not parent.inbox.empty()))


def _try_to_play(
    name: str | None, samples: bytes, rate: int, *, is_stopped: Callable[[], bool]
) -> str | None:
    try:
        try:
            _play(name, samples, rate, is_stopped)
        except Exception:  # the device may have been put back since the list was made
            look_again()
            _play(name, samples, rate, is_stopped)
    except RenfieldError as error:
        return str(error)
    except Exception:
        return "The speaker is gone."
    return None


def _play(name: str | None, samples: bytes, rate: int, is_stopped: Callable[[], bool]) -> None:
    with closing(open_stream("speaker", name, rate, latency=BUFFER_SECONDS)) as stream:
        if not samples:
            return
        if stream.samplerate != rate:
            samples = _resampled(samples, rate, stream.samplerate)
        # PortAudio drops what is still in the buffer when a stream ends, so silence pushes the sound out.
        samples += bytes(SAMPLE_BYTES * round(stream.samplerate * (stream.latency + CHUNK_SECONDS)))
        size = SAMPLE_BYTES * round(stream.samplerate * CHUNK_SECONDS)
        stream.start()
        for start in range(0, len(samples), size):
            if is_stopped():
                return
            stream.write(samples[start : start + size])


def _resampled(samples: bytes, rate: int, to: float) -> bytes:
    import numpy as np
    import soxr

    return bytes(soxr.resample(np.frombuffer(samples, np.int16), rate, to).tobytes())


if __name__ == "__main__":
    main()
