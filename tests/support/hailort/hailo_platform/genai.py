"""Speech2Text, with the signature of the board's HailoRT version.

Like the real one it writes at most 32 tokens a window, timestamps included, and skips the rest
without a sign. It has no test for silence either.
"""

import contextlib
import ctypes
import enum
import json
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from hailo_platform import __version__, _board
from hailo_platform._whisper import Half, remembered
from hailo_platform.pyhailort._pyhailort import HailoRTStatusException
from hailo_platform.pyhailort.pyhailort import status_error

if __version__ < "5.1":
    raise ImportError("cannot import name 'Speech2Text'")

Speech2TextTask = enum.Enum("Speech2TextTask", "TRANSCRIBE TRANSLATE")

_WINDOW = 160_000
_MOST_TOKENS = 32
_END = 50257
_FIRST_TIMESTAMP = 50364


class Speech2Text(contextlib.AbstractContextManager):
    def __init__(self, vdevice, model_path):
        if not isinstance(model_path, str):
            raise TypeError("incompatible function arguments")
        if not vdevice._can_run or _board.read("chip") != "HAILO10H":
            raise HailoRTStatusException("6")
        try:
            folder = json.loads(Path(model_path).read_bytes())["weights"]
        except (OSError, ValueError):
            raise HailoRTStatusException("26") from None
        self._device, self._folder = vdevice, folder
        self._encoder, self._decoder = Half(folder, "encoder"), Half(folder, "decoder")
        self._tokenizer = Tokenizer.from_file(f"{folder}/tokenizer.json")

    if __version__ >= "5.2":

        def generate_all_text(
            self,
            audio_data,
            task=Speech2TextTask.TRANSCRIBE,
            language=None,
            repetition_penalty=1.0,
            timeout_ms=10000,
        ):
            return self._generate(audio_data, task, language)

    else:

        def generate_all_text(
            self, audio_data, task=Speech2TextTask.TRANSCRIBE, language="en", timeout_ms=10000
        ):
            return self._generate(audio_data, task, language)

    def release(self):
        self._device = None

    def __exit__(self, *_):
        self.release()

    def _generate(self, audio, task, language):
        if audio.ndim != 1 or audio.dtype != np.float32 or not audio.flags.writeable:
            raise ValueError("Expected a writable 1-D array of float32")
        _board.note("speech2text")
        if _board.take_fault() or not (self._device and self._device._can_run):
            raise status_error(8, "HAILO_INTERNAL_FAILURE")
        if (words := _board.read("words")) is not None:
            return words
        # Strides are not looked at.
        samples = np.frombuffer(ctypes.string_at(audio.ctypes.data, audio.nbytes), np.float32)
        marks = ("startoftranscript", language or "en", task.name.lower())
        prefix = [self._tokenizer.token_to_id(f"<|{mark}|>") for mark in marks]
        starts = range(0, len(samples), _WINDOW)
        return "".join(self._window(samples[start : start + _WINDOW], prefix) for start in starts)

    def _window(self, samples, prefix):
        ids = remembered(lambda: self._write(samples, prefix), self._folder, samples, prefix)
        return self._tokenizer.decode([token for token in ids.tolist() if token < _END])

    def _write(self, samples, prefix):
        from faster_whisper.feature_extractor import FeatureExtractor  # slow to import

        mel = FeatureExtractor()(np.pad(samples, (0, _WINDOW - len(samples))), padding=0)
        audio, written = self._encoder.encode(mel.T.astype(np.float32)), []
        while _END not in written and len(written) < _MOST_TOKENS:
            text = self._decoder.weight("embed_tokens.weight")[prefix + written]
            logits = self._decoder.decode(text + self._decoder.positions[: len(text)], audio, -1)
            written.append(_choose(logits, written))
        return written


def _choose(logits, written):
    """Whisper's rules: a timestamp opens each segment, another closes it, and time goes forward."""
    logits[_END + 1 : _FIRST_TIMESTAMP] = -np.inf
    stamps = [token for token in written if token >= _FIRST_TIMESTAMP]
    logits[_FIRST_TIMESTAMP : max(stamps, default=0)] = -np.inf
    if not written:
        logits[:_FIRST_TIMESTAMP] = -np.inf
    elif len(stamps) % 2 == 0:
        logits[:_END] = -np.inf
    elif written[-1] >= _FIRST_TIMESTAMP:
        logits[_FIRST_TIMESTAMP:] = -np.inf
    if np.logaddexp.reduce(logits[_FIRST_TIMESTAMP:]) > logits[:_FIRST_TIMESTAMP].max():
        logits[:_FIRST_TIMESTAMP] = -np.inf
    return int(logits.argmax())
