"""Defines the one form that sound has inside lampd, and converts streams and files to it."""

import io
from typing import Any, BinaryIO

import av
import numpy as np
from numpy.typing import NDArray

from lampd.errors import BadInput, TooLarge

RATE_HZ = 16_000
MAX_UTTERANCE_S = 30
"""This is the length of Whisper's widest window."""

Samples = NDArray[np.float32]
"""Samples are mono, at 16 kHz, and range from -1 to 1."""

NO_SAMPLES: Samples = np.zeros(0, dtype=np.float32)

# FFmpeg also knows playlists, which would make it open other files.
_FORMATS = "wav,w64,flac,ogg,mp3,aac,aiff,au,caf,mov,matroska"
_OPEN_OPTIONS: dict[str, Any] = {"options": {"format_whitelist": _FORMATS}}
# PyAV 19 needs Python 3.12. Earlier ones fail on tags that are not UTF-8 unless told otherwise.
if int(av.__version__.partition(".")[0]) < 19:
    _OPEN_OPTIONS["metadata_errors"] = "ignore"

_MEMORY = 0.95
_MIRRORING = -0.3


class Resampler:
    """Turns one stream of any rate and channel count into `Samples`."""

    def __init__(self) -> None:
        self._to_floats = av.AudioResampler(format="flt")
        self._resampler = av.AudioResampler(format="flt", layout="mono", rate=RATE_HZ)
        self._agreement: Samples | float = 0.0

    def from_pcm(self, pcm: bytes, rate_hz: int, channels: int) -> Samples:
        """Converts interleaved 16-bit samples."""
        sound = np.frombuffer(pcm, np.int16).reshape(-1, channels).astype(np.float32)
        sound /= 32768
        mono = self._in_phase(sound).mean(axis=1) if channels > 1 else sound[:, 0]
        return mono if rate_hz == RATE_HZ else self._converted(mono, "mono", rate_hz)

    def from_frame(self, frame: av.AudioFrame | None) -> Samples:
        """Converts one frame. None ends the stream, and returns what the filter still holds."""
        if frame is None:
            return _joined(self._resampler.resample(None))
        sound = _joined(self._to_floats.resample(frame)).reshape(-1, frame.layout.nb_channels)
        sound = np.nan_to_num(sound).clip(-1, 1)
        return self._converted(self._in_phase(sound), frame.layout.name, frame.sample_rate)

    def _in_phase(self, sound: Samples) -> Samples:
        """Turns over each channel that mirrors the first, since mixing the two gives silence."""
        self._agreement = agreement = _MEMORY * self._agreement + sound[:, 0] @ sound
        return np.where(agreement < _MIRRORING * agreement[0], -sound, sound)

    def _converted(self, sound: Samples, layout: str, rate_hz: int) -> Samples:
        frame = av.AudioFrame.from_ndarray(sound.reshape(1, -1), format="flt", layout=layout)
        frame.sample_rate = rate_hz
        return _joined(self._resampler.resample(frame))


def _joined(frames: list[av.AudioFrame]) -> Samples:
    return np.concatenate([NO_SAMPLES, *(one.to_ndarray()[0] for one in frames)], dtype=np.float32)


def read_audio(data: bytes) -> Samples:
    """Decodes an audio file that holds one utterance."""
    return decode_audio(io.BytesIO(data), MAX_UTTERANCE_S)


def decode_audio(file: BinaryIO, longest_s: int) -> Samples:
    """Decodes an audio file, whose format is recognised from its content."""
    resampler, pieces, length_s = Resampler(), [], 0.0
    try:
        with av.open(file, "r", **_OPEN_OPTIONS) as container:
            for frame in container.decode(audio=0):
                length_s += frame.samples / frame.sample_rate
                if length_s > longest_s + 0.1:  # encoders pad a little
                    break
                pieces.append(resampler.from_frame(frame))
        pieces.append(resampler.from_frame(None))
    except (av.FFmpegError, IndexError, ValueError, OSError) as error:
        raise BadInput(
            "That is not an audio file, or it is damaged. Use WAV, FLAC, Ogg, MP3, M4A or WebM."
        ) from error
    if length_s > longest_s + 0.1:
        raise TooLarge(f"The audio is too long: the limit is {longest_s} seconds.")
    samples: Samples = np.nan_to_num(np.concatenate(pieces)).clip(-1, 1)
    return samples[: longest_s * RATE_HZ]
