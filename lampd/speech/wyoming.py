"""Speech to text by a Wyoming server, such as the one that Home Assistant uses."""

import asyncio
import contextlib
from collections.abc import Callable, Iterator

from wyoming.asr import Transcribe, Transcript
from wyoming.audio import AudioChunk, AudioStart, AudioStop
from wyoming.event import Event

from lampd.speech.audio.samples import RATE_HZ, Samples
from lampd.speech.conditioning import conditioned
from lampd.speech.hearing import Hearing
from lampd.speech.transcriber import without_loop
from lampd.speech.wyoming_server import WyomingServer

_SAMPLE_BYTES = 2
_CHUNK_SAMPLES = 4096
_CURE = "Check that a speech-to-text server is running there, and LAMPD_WYOMING_URL."


class WyomingClient:
    def __init__(self, url: str, *, timeout_s: float) -> None:
        self.url = url
        self._server = WyomingServer(url, timeout_s=timeout_s, cure=_CURE)
        self._cancel: Callable[[], object] = lambda: None

    def transcribe(self, utterance: Samples) -> Hearing:
        try:
            return Hearing.of(asyncio.run(self._transcribe(utterance)))
        except asyncio.CancelledError:
            raise self._server.failure("was given up on, as lampd is stopping") from None

    async def describe(self) -> str:
        """Names the server's program. Raises `Unavailable` if it offers no speech to text."""
        info = await self._server.info()
        if not info.asr:
            raise self._server.failure("offers no speech to text")
        return f"{info.asr[0].name} at {self.url}"

    def close(self) -> None:
        """Ends a transcription under way, from any thread."""
        with contextlib.suppress(RuntimeError):  # its loop has closed, so there is none
            self._cancel()

    async def _transcribe(self, utterance: Samples) -> str:
        loop = asyncio.get_running_loop()
        asking = loop.create_task(self._server.exchange(_events(utterance), _transcript))
        self._cancel = lambda: loop.call_soon_threadsafe(asking.cancel)
        text = (await asking).text
        if not isinstance(text, str):
            raise self._server.failure("sent a transcript with no text")
        return without_loop(text)


def _transcript(reply: Event) -> Transcript | None:
    return Transcript.from_event(reply) if Transcript.is_type(reply.type) else None


def _events(utterance: Samples) -> Iterator[Event]:
    pcm = (conditioned(utterance).clip(-1, 1) * 32767).round().astype("<i2")
    yield Transcribe(language="en").event()
    yield AudioStart(rate=RATE_HZ, width=_SAMPLE_BYTES, channels=1).event()
    for start in range(0, len(pcm), _CHUNK_SAMPLES):
        audio = pcm[start : start + _CHUNK_SAMPLES].tobytes()
        yield AudioChunk(rate=RATE_HZ, width=_SAMPLE_BYTES, channels=1, audio=audio).event()
    yield AudioStop().event()
