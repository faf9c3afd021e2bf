"""Loads each model once in a process, however many lamps it builds or forks."""

import functools
from pathlib import Path

import onnxruntime

from lampd.inference import text_model
from lampd.speech.whisper import cpu
from lampd.understand.distilled import slot


def share_loaded_models():
    """These models hold no state between calls. A file that has changed is loaded again."""
    cpu.THREADS = 1  # the tests run side by side, where more threads only cost more
    slot.read_model = _once_for_each_file(slot.read_model)
    text_model.open_session = _once_for_each_file(text_model.open_session)
    onnxruntime.InferenceSession = _once_for_each_file(onnxruntime.InferenceSession)


def _once_for_each_file(load):
    loaded = {}

    @functools.wraps(load, updated=())
    def shared(file, *options, **named):
        if not isinstance(file, str | Path) or not Path(file).is_file():
            return load(file, *options, **named)
        found = Path(file).stat()
        version = found.st_ino, found.st_size, found.st_ctime_ns
        if loaded.get(file, (None,))[0] != version:
            loaded[file] = version, load(file, *options, **named)
        return loaded[file][1]

    return shared
