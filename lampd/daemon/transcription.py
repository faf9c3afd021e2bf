"""Runs speech to text off the event loop, one utterance at a time."""

import asyncio
import contextlib
from concurrent.futures import ThreadPoolExecutor

from lampd.errors import Busy, Unavailable
from lampd.speech.audio.samples import Samples
from lampd.speech.hearing import NOTHING_HEARD, Hearing
from lampd.speech.transcriber import Transcriber, utterance_in

_MAX_WAITING = 8
_LOAD_WAIT_S = 60
_DEADLINE_S = 120


class TranscriptionQueue:
    def __init__(self) -> None:
        self._transcriber: Transcriber | None = None
        self._failure = Unavailable("Whisper is still loading.", "Try again shortly.")
        self._settled = asyncio.Event()
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="speech")
        self._waiting = 0

    def use(self, transcriber: Transcriber) -> None:
        self._transcriber = transcriber
        self._settled.set()

    def fail_with(self, failure: Unavailable) -> None:
        self._transcriber = None
        self._failure = failure
        self._settled.set()

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

    async def until_idle(self) -> None:
        """Waits for the transcription under way, which goes on even if its caller was cancelled."""
        await asyncio.wait_for(asyncio.wrap_future(self._worker.submit(int)), _DEADLINE_S)

    async def transcribe(self, sound: Samples | bytes) -> Hearing:
        """Returns the words in an utterance or in an audio file."""
        if self._waiting >= _MAX_WAITING:
            raise Busy(f"{_MAX_WAITING} recordings are already waiting. Try again shortly.")
        self._waiting += 1
        try:
            async with asyncio.timeout(_DEADLINE_S):
                return await self._transcribe(sound)
        except TimeoutError as error:
            raise Unavailable(
                f"Whisper took over {_DEADLINE_S} s.", "Choose a smaller LAMPD_WHISPER_MODEL."
            ) from error
        finally:
            self._waiting -= 1

    async def _transcribe(self, sound: Samples | bytes) -> Hearing:
        run = asyncio.get_running_loop().run_in_executor
        utterance = (
            await run(self._worker, utterance_in, sound) if isinstance(sound, bytes) else sound
        )
        if not len(utterance):
            return NOTHING_HEARD
        with contextlib.suppress(TimeoutError):
            # In Python 3.11, `wait_for` could swallow the cancellation that muting sends.
            async with asyncio.timeout(_LOAD_WAIT_S):
                await self._settled.wait()
        if self._transcriber is None:
            raise Unavailable(self._failure.cause, self._failure.cure)
        return await run(self._worker, self._transcriber.transcribe, utterance)
