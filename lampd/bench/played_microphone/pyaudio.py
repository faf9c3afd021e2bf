"""Takes PyAudio's place in the bench's daemon, which must listen without the owner's microphone.

It plays the file of 16-bit samples named by BENCH_SOUND, round and round, in real time. It notes
beside that file when it began, on the monotonic clock.
"""

import os
import time
from pathlib import Path

paInt16 = 8  # noqa: N816
_RATE_HZ = 16_000
_SAMPLE_BYTES = 2
_DEVICE = {"index": 0, "name": "a recording", "maxInputChannels": 1, "defaultSampleRate": _RATE_HZ}


class Stream:
    def __init__(self) -> None:
        file = Path(os.environ["BENCH_SOUND"])
        self._sound = file.read_bytes()
        self._started_s = time.monotonic()
        file.with_suffix(".began").write_text(str(self._started_s))
        self._played = 0

    def read(self, frames: int, **_: object) -> bytes:
        start, size = self._played * _SAMPLE_BYTES % len(self._sound), frames * _SAMPLE_BYTES
        self._played += frames
        time.sleep(max(0, self._started_s + self._played / _RATE_HZ - time.monotonic()))
        return (self._sound[start : start + size] + self._sound[:size])[:size]


class PyAudio:
    def get_device_count(self) -> int:
        return 1

    def get_device_info_by_index(self, index: int) -> dict[str, object]:
        return _DEVICE

    def get_default_input_device_info(self) -> dict[str, object]:
        return _DEVICE

    def open(self, **_: object) -> Stream:
        return Stream()
