"""Speech to text by a Wyoming server, such as the one that Home Assistant uses."""

import asyncio
import contextlib
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar
from urllib.parse import urlsplit

from wyoming.asr import Transcribe, Transcript
from wyoming.audio import AudioChunk, AudioStart, AudioStop
from wyoming.error import Error
from wyoming.event import Event, async_read_event, async_write_event
from wyoming.info import Describe, Info

from lampd.errors import Unavailable
from lampd.speech.audio.samples import RATE_HZ, Samples
from lampd.speech.conditioning import conditioned
from lampd.speech.hearing import Hearing
from lampd.speech.transcriber import without_loop

_Answer = TypeVar("_Answer", Transcript, Info)

_DESCRIBE_TIMEOUT_S = 5
_SAMPLE_BYTES = 2
_CHUNK_SAMPLES = 4096
_CURE = "Check that a speech-to-text server is running there, and LAMPD_WYOMING_URL."


class WyomingClient:
    """Connects for each utterance, because servers close after each transcript."""

    def __init__(self, url: str, *, timeout_s: float) -> None:
        self.url = url
        self._timeout_s = timeout_s
        self._cancel: Callable[[], object] = lambda: None

    def transcribe(self, utterance: Samples) -> Hearing:
        try:
            return Hearing.of(asyncio.run(self._transcribe(utterance)))
        except asyncio.CancelledError:
            raise self._failure("was given up on, as lampd is stopping") from None

    async def describe(self) -> str:
        """Names the server's program. Raises `Unavailable` if it offers no speech to text."""
        timeout_s = min(self._timeout_s, _DESCRIBE_TIMEOUT_S)
        info = await self._exchange([Describe().event()], Info, timeout_s)
        if not info.asr:
            raise self._failure("offers no speech to text")
        return f"{info.asr[0].name} at {self.url}"

    def close(self) -> None:
        """Ends a transcription under way, from any thread."""
        with contextlib.suppress(RuntimeError):  # its loop has closed, so there is none
            self._cancel()

    async def _transcribe(self, utterance: Samples) -> str:
        loop = asyncio.get_running_loop()
        asking = loop.create_task(self._exchange(_events(utterance), Transcript, self._timeout_s))
        self._cancel = lambda: loop.call_soon_threadsafe(asking.cancel)
        text = (await asking).text
        if not isinstance(text, str):
            raise self._failure("sent a transcript with no text")
        return without_loop(text)

    async def _exchange(
        self, events: Iterable[Event], wanted: type[_Answer], timeout_s: float
    ) -> _Answer:
        try:
            async with asyncio.timeout(timeout_s):
                return await self._converse(events, wanted)
        except TimeoutError as error:
            raise self._failure(f"gave no answer in {timeout_s:g} s") from error
        except (OSError, UnicodeError) as error:  # the latter for a name that cannot be one
            raise self._failure(f"cannot be reached ({error})") from error
        except (EOFError, LookupError, TypeError, AttributeError, ValueError) as error:
            # The library does not check what it reads.
            raise self._failure("sent a broken reply") from error

    async def _converse(self, events: Iterable[Event], wanted: type[_Answer]) -> _Answer:
        address = urlsplit(self.url)
        # Not the library's client: on leaving, that waits for ever for a server that reads nothing.
        reader, writer = await asyncio.open_connection(address.hostname, address.port)
        try:
            for event in events:
                await async_write_event(event, writer)
            while reply := await async_read_event(reader):
                if wanted.is_type(reply.type):
                    return wanted.from_event(reply)
                if Error.is_type(reply.type):
                    raise self._failure(f"failed ({Error.from_event(reply).text[:200]})")
            raise self._failure("hung up, or does not speak Wyoming")
        finally:
            writer.transport.abort()

    def _failure(self, what: str) -> Unavailable:
        return Unavailable(f"The Wyoming server at {self.url} {what}.", _CURE)


def _events(utterance: Samples) -> Iterator[Event]:
    pcm = (conditioned(utterance).clip(-1, 1) * 32767).round().astype("<i2")
    yield Transcribe(language="en").event()
    yield AudioStart(rate=RATE_HZ, width=_SAMPLE_BYTES, channels=1).event()
    for start in range(0, len(pcm), _CHUNK_SAMPLES):
        audio = pcm[start : start + _CHUNK_SAMPLES].tobytes()
        yield AudioChunk(rate=RATE_HZ, width=_SAMPLE_BYTES, channels=1, audio=audio).event()
    yield AudioStop().event()
