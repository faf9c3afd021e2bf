"""Opens a microphone, and gives its sound as a stream."""

import asyncio
import contextlib
import io
import json
import os
import sys
from collections.abc import AsyncIterator, Callable, Iterable
from dataclasses import dataclass
from typing import SupportsIndex

from lampd.errors import Unavailable
from lampd.speech.audio.level import SoundLevel, level_of
from lampd.speech.audio.samples import Resampler, Samples

_OPEN_TIMEOUT_S = 20
_SILENT_DEVICE_S = 3
_MOST_AT_ONCE_S = 1
# Waking up costs more than the listening, so while nothing is urgent sound is left to gather.
_REST_S = 0.13
_METERED_S = 0.2
# Twice this much sound may wait while Whisper works, which is over 30 s of 48 kHz stereo.
_BUFFER_BYTES = 3 << 20

Tap = Callable[[bytes, int, int], None]
"""Takes whole frames of 16-bit samples, with their rate in hertz and their number of channels."""


class _CaptureStream(asyncio.StreamReader):
    """The capture's output: one line, and then samples, which a tap is given as they arrive."""

    def __init__(self) -> None:
        super().__init__(_BUFFER_BYTES)
        self.frame_bytes: int | None = None
        self.tap: Callable[[bytes], None] | None = None
        self._is_past_the_line = False
        self._untapped = b""

    def feed_data(self, data: Iterable[SupportsIndex]) -> None:
        super().feed_data(pcm := bytes(data))
        if not self._is_past_the_line:
            _, newline, pcm = pcm.partition(b"\n")
            self._is_past_the_line = bool(newline)
        pcm = self._untapped + pcm
        whole = len(pcm) - len(pcm) % self.frame_bytes if self.frame_bytes else 0
        self._untapped = pcm[whole:]
        if self.tap and whole:
            self.tap(pcm[:whole])


@dataclass
class Microphone:
    pcm: asyncio.StreamReader
    name: str
    rate_hz: int
    channels: int
    _latest: bytes = b""

    async def sound(self, can_wait: Callable[[], bool] = lambda: False) -> AsyncIterator[Samples]:
        """Yields all the sound that has arrived since the last time.

        Raises `Unavailable` when the device fails.
        """
        resampler, frame_bytes = Resampler(), 2 * self.channels
        while True:
            async with self._delivering():
                pcm = await self.pcm.read(_MOST_AT_ONCE_S * self.rate_hz * frame_bytes)
                # Read on to the end of a frame. At the stream's end there is none, and this raises.
                pcm += await self.pcm.readexactly(-len(pcm) % frame_bytes if pcm else 1)
            self._latest = (self._latest + pcm)[-self._bytes_in(_METERED_S) :]
            yield resampler.from_pcm(pcm, self.rate_hz, self.channels)
            if len(pcm) < 2 * _REST_S * self.rate_hz * frame_bytes and can_wait():
                await asyncio.sleep(_REST_S)

    async def block(self, length_s: float) -> bytes:
        """Returns the next samples as the device gave them. Raises `Unavailable` if it fails."""
        async with self._delivering():
            return await self.pcm.readexactly(self._bytes_in(length_s))

    def level(self) -> SoundLevel:
        """Measures the level of the latest samples that `sound` gave."""
        return level_of(self._latest or bytes(2 * self.channels), self.channels)

    def _bytes_in(self, length_s: float) -> int:
        return round(length_s * self.rate_hz) * 2 * self.channels

    @contextlib.asynccontextmanager
    async def _delivering(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(_SILENT_DEVICE_S):
                yield
        except (asyncio.IncompleteReadError, TimeoutError) as error:
            raise Unavailable(
                f"The microphone {self.name} stopped delivering sound.", "Check its plug."
            ) from error


@contextlib.asynccontextmanager
async def open_microphone(name: str | None, tap: Tap | None = None) -> AsyncIterator[Microphone]:
    """Opens the default microphone, or the first whose name contains `name`.

    `tap` is given all sound as it arrives, however late `Microphone.sound` is read.
    """
    async with _capturing(name) as stream:
        try:
            async with asyncio.timeout(_OPEN_TIMEOUT_S):
                header = json.loads(await stream.readline())
        except (ValueError, TimeoutError) as error:
            raise Unavailable(
                "PortAudio failed to start.",
                "Run `python -m lampd.speech.audio.capture` to see why.",
            ) from error
        if "cause" in header:
            raise Unavailable(**header)
        microphone = Microphone(stream, **header)
        stream.frame_bytes = 2 * microphone.channels
        if tap:
            stream.tap = lambda pcm: tap(pcm, microphone.rate_hz, microphone.channels)
        yield microphone


@contextlib.asynccontextmanager
async def _capturing(name: str | None) -> AsyncIterator[_CaptureStream]:
    stream, (ours, theirs) = _CaptureStream(), os.pipe()
    async with contextlib.AsyncExitStack() as held:
        with io.FileIO(theirs, "w") as output:
            transport, _ = await asyncio.get_running_loop().connect_read_pipe(
                lambda: asyncio.StreamReaderProtocol(stream), io.FileIO(ours)
            )
            held.callback(transport.close)
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "lampd.speech.audio.capture", name or ""),
                stdin=asyncio.subprocess.DEVNULL,
                stdout=output,
                stderr=asyncio.subprocess.DEVNULL,
                start_new_session=True,  # Ctrl-C is the daemon's to handle
            )
            held.push_async_callback(_end, process)
        yield stream


async def _end(process: asyncio.subprocess.Process) -> None:
    with contextlib.suppress(ProcessLookupError):
        process.kill()
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(1):
            await process.wait()
