"""Audio to Whisper's own representation of it, over a window not much longer than the speech."""

from pathlib import Path

import ctranslate2
import numpy as np

from assistant.hearing.sound import RATE, Samples
from assistant.hearing.whisper.decoder import Array

FFT, HOP, BANDS = 400, 160, 80

SHORTEST_WINDOW = 4.0
"""Seconds. Whisper was trained on 30, and time grows in step with the window."""

PADDING = 1.0
"""Seconds of silence after the speech, without which Whisper does not see that it has ended."""

FLOOR = 8.0
LEVEL = 0.3


class Encoder:
    """The int8 encoder, on one thread."""

    def __init__(self, folder: Path) -> None:
        self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=1)
        self._filters = _mel_filters()
        self._taper = np.hanning(FFT + 1)[:-1].astype(np.float32)

    def encode(self, samples: Samples) -> Array:
        """One row for each 20 ms of the window."""
        features = ctranslate2.StorageView.from_array(self._log_mel(samples)[None])
        return np.array(self._model.encode(features))[0]  # type: ignore[no-any-return]

    def _log_mel(self, samples: Samples) -> Array:
        seconds = max(SHORTEST_WINDOW, len(samples) / RATE + PADDING)
        count = 2 * round(seconds * RATE / HOP / 2)
        padded = np.zeros(count * HOP + FFT, np.float32)
        padded[FFT // 2 : FFT // 2 + len(samples)] = samples * (LEVEL / max(np.abs(samples).max(), 1e-6))
        frames = np.lib.stride_tricks.sliding_window_view(padded, FFT)[::HOP][:count]
        power = np.abs(np.fft.rfft(frames * self._taper)) ** 2
        mel = np.log10(np.maximum(self._filters @ power.T, 1e-10))
        return np.ascontiguousarray((np.maximum(mel, mel.max() - FLOOR) + 4) / 4, np.float32)


def _mel_filters() -> Array:
    """Triangles of equal area on Slaney's scale, which is linear up to 1 kHz (15 mel)."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / step, BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) * step))
    bins = np.fft.rfftfreq(FFT, 1 / RATE)
    triangles = np.array([np.interp(bins, edges[band : band + 3], [0, 1, 0]) for band in range(BANDS)])
    return np.asarray(triangles * (2 / (edges[2:] - edges[:-2]))[:, None], np.float32)
