"""A microphone as a stream of utterances."""

import asyncio
import contextlib
import json
import sys
from collections.abc import AsyncIterator
from dataclasses import dataclass

from lampd.audio.capture import READ_S
from lampd.audio.endpointing import Endpointer
from lampd.audio.samples import Resampler, Samples
from lampd.audio.vad import VoiceDetector
from lampd.errors import Unavailable

_OPEN_TIMEOUT_S = 20
_SILENT_DEVICE_S = 3


@dataclass(frozen=True)
class Microphone:
    pcm: asyncio.StreamReader
    name: str
    rate_hz: int
    channels: int

    async def utterances(self) -> AsyncIterator[Samples]:
        """Goes on until the device fails, which raises `Unavailable`."""
        resampler = Resampler()
        endpointer = Endpointer((await asyncio.to_thread(VoiceDetector)).probability)

        def listen(pcm: bytes) -> list[Samples]:
            return endpointer.feed(resampler.from_pcm(pcm, self.rate_hz, self.channels))

        read_bytes = round(self.rate_hz * READ_S) * self.channels * 2
        while True:
            try:
                async with asyncio.timeout(_SILENT_DEVICE_S):
                    pcm = await self.pcm.readexactly(read_bytes)
            except (asyncio.IncompleteReadError, TimeoutError) as error:
                raise Unavailable(
                    f"The microphone {self.name} stopped delivering sound.", "Check its plug."
                ) from error
            for utterance in await asyncio.to_thread(listen, pcm):
                yield utterance


@contextlib.asynccontextmanager
async def open_microphone(name: str | None) -> AsyncIterator[Microphone]:
    """Open the default microphone, or the first whose name contains `name`."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "lampd.audio.capture", name or ""),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
        start_new_session=True,  # Ctrl-C is the daemon's to handle
    )
    try:
        assert process.stdout is not None
        try:
            async with asyncio.timeout(_OPEN_TIMEOUT_S):
                header = json.loads(await process.stdout.readline())
        except (ValueError, TimeoutError) as error:
            raise Unavailable(
                "PortAudio failed to start.", "Run `python -m lampd.audio.capture` to see why."
            ) from error
        if "cause" in header:
            raise Unavailable(**header)
        yield Microphone(process.stdout, **header)
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(process.communicate(), 1)
