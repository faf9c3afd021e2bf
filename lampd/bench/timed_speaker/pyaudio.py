"""Takes PyAudio's place in the bench's daemon, which must speak without the owner's speaker.

It takes sound in real time, and writes to the file named by BENCH_SPEAKER when each clip began and
ended, on the monotonic clock.
"""

import os
import time
from pathlib import Path

paInt16 = 8  # noqa: N816
_RATE_HZ = 48_000
_DEVICE = {"index": 0, "name": "a stopwatch", "maxOutputChannels": 1, "defaultSampleRate": _RATE_HZ}


class Stream:
    def start_stream(self) -> None:
        self._note("began")

    def write(self, pcm: bytes) -> None:
        time.sleep(len(pcm) / 2 / _RATE_HZ)

    def stop_stream(self) -> None:
        self._note("ended")

    def _note(self, event: str) -> None:
        with Path(os.environ["BENCH_SPEAKER"]).open("a") as file:
            file.write(f"{event} {time.monotonic()}\n")


class PyAudio:
    def get_device_count(self) -> int:
        return 1

    def get_device_info_by_index(self, index: int) -> dict[str, object]:
        return _DEVICE

    def get_default_output_device_info(self) -> dict[str, object]:
        return _DEVICE

    def open(self, **_: object) -> Stream:
        return Stream()
