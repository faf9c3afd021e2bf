"""A stand-in for PyAudio with a USB microphone that takes only 48 kHz stereo and can be unplugged.

The microphone is plugged in while the file named by FAKE_MICROPHONE exists, and plays that file.
It returns under another number, as real ones do.
"""

import os
import time
from pathlib import Path

paInt16 = 8  # noqa: N816

_SOUND = Path(os.environ["FAKE_MICROPHONE"])


class PyAudio:
    def __init__(self):
        self._devices = [("HDMI", 0)]
        if _SOUND.exists():
            self._devices += [("Line in", 2)] * (_SOUND.stat().st_size // 4 % 3) + [("USB Mic", 2)]

    def get_device_count(self):
        return len(self._devices)

    def get_device_info_by_index(self, index):
        name, inputs = self._devices[index]
        return {"index": index, "name": name, "maxInputChannels": inputs, "defaultSampleRate": 48e3}

    def get_default_input_device_info(self):
        raise OSError("No Default Input Device Available")

    def open(self, *, format, rate, channels, input, input_device_index, frames_per_buffer):
        if self._devices[input_device_index][0] != "USB Mic":
            raise OSError(-9985, "Device unavailable")
        if rate != 48_000:
            raise OSError(-9997, "Invalid sample rate")
        if channels != 2:
            raise OSError(-9998, "Invalid number of channels")
        return _Stream()


class _Stream:
    def __init__(self):
        self._file = _SOUND.open("rb")

    def read(self, frames, exception_on_overflow=True):
        time.sleep(frames / 48_000)
        if not _SOUND.exists():
            raise OSError(-9999, "Unanticipated host error")
        return self._file.read(frames * 4).ljust(frames * 4, b"\0")
