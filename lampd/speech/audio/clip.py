"""Defines a piece of sound for the speaker, and converts it for a device or a file."""

import io
import wave
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

_AUDIBLE = 0.004
_MARGIN_S = 0.05


class Clip(NamedTuple):
    samples: NDArray[np.float32]
    """They are mono, and range from -1 to 1."""
    rate_hz: int

    @classmethod
    def from_pcm(cls, pcm: bytes, rate_hz: int, channels: int = 1) -> Self:
        whole = np.frombuffer(pcm, "<i2", len(pcm) // (2 * channels) * channels)
        return cls((whole.reshape(-1, channels).mean(axis=1) / 32768).astype(np.float32), rate_hz)

    @property
    def length_s(self) -> float:
        return len(self.samples) / self.rate_hz

    def trimmed(self) -> "Clip":
        """Returns it with only a moment of the silence before and after it."""
        loud, margin = np.flatnonzero(abs(self.samples) > _AUDIBLE), round(_MARGIN_S * self.rate_hz)
        start, end = (max(0, loud[0] - margin), loud[-1] + margin) if len(loud) else (0, 0)
        return Clip(self.samples[start:end], self.rate_hz)

    def pcm(self, rate_hz: int, channels: int = 1, gain: float = 1) -> bytes:
        """Returns interleaved 16-bit samples."""
        samples = self.samples
        if rate_hz != self.rate_hz and len(samples):
            # Padding to whole seconds keeps the ratio exact, and the transform quick.
            seconds = int(self.length_s) + 1
            spectrum = np.fft.rfft(samples, seconds * self.rate_hz) * (rate_hz / self.rate_hz)
            resampled = np.fft.irfft(spectrum, seconds * rate_hz).astype(np.float32)
            samples = resampled[: round(self.length_s * rate_hz)]
        whole = ((samples * gain).clip(-1, 1) * 32767).round().astype("<i2")
        return bytes(whole.repeat(channels).data)


def as_wav(clips: Sequence[Clip], pause_s: float) -> bytes:
    """Joins clips into a WAV file, with a pause after each."""
    file, rate_hz = io.BytesIO(), clips[0].rate_hz
    with wave.open(file, "wb") as wav:
        wav.setparams((1, 2, rate_hz, 0, "NONE", ""))
        for clip in clips:
            wav.writeframes(clip.pcm(rate_hz) + bytes(2 * round(pause_s * rate_hz)))
    return file.getvalue()
