"""Speech2Text, with the signature of the board's HailoRT version."""

import contextlib
import ctypes
import enum
import json
from pathlib import Path

import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from tokenizers import Tokenizer

from hailo_platform import __version__, _board
from hailo_platform._whisper import Half
from hailo_platform.pyhailort._pyhailort import HailoRTStatusException
from hailo_platform.pyhailort.pyhailort import status_error

if __version__ < "5.1":
    raise ImportError("cannot import name 'Speech2Text'")

Speech2TextTask = enum.Enum("Speech2TextTask", "TRANSCRIBE TRANSLATE")

_WINDOW = 160_000
_END = 50257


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
        self._device = vdevice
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
        # Strides are not looked at.
        samples = np.frombuffer(ctypes.string_at(audio.ctypes.data, audio.nbytes), np.float32)
        marks = ("startoftranscript", language or "en", task.name.lower(), "notimestamps")
        prefix = [self._tokenizer.token_to_id(f"<|{mark}|>") for mark in marks]
        starts = range(0, len(samples), _WINDOW)
        return "".join(self._window(samples[start : start + _WINDOW], prefix) for start in starts)

    def _window(self, samples, prefix):
        mel = FeatureExtractor()(np.pad(samples, (0, _WINDOW - len(samples))), padding=0)
        audio, ids = self._encoder.encode(mel.T.astype(np.float32)), list(prefix)
        while ids[-1] != _END and len(ids) < 64:
            text = self._decoder.weights["embed_tokens.weight"][ids]
            logits = self._decoder.decode(text + self._decoder.positions[: len(ids)], audio)
            ids.append(int(logits[-1, : _END + 1].argmax()))
        return self._tokenizer.decode(ids)
