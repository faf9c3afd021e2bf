"""Runs a lamp for the bench, with a microphone that plays recordings in real time."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Mapping
from typing import Any, NamedTuple

import numpy as np

from lampd.bench.clips import Clip, spoken_clips
from lampd.bench.room_noise import MARGIN_S, as_pcm, in_room, with_margins
from lampd.daemon.assembly import build_classifier, build_composer, load_models_if_there
from lampd.daemon.history import History, RequestRecord
from lampd.daemon.pipeline import Pipeline
from lampd.errors import Unavailable
from lampd.inference.ollama import Ollama
from lampd.light.frame import to_bytes
from lampd.settings import Settings
from lampd.speech.audio.capture import READ_S
from lampd.speech.audio.chunks import ChunkAnalyser
from lampd.speech.audio.microphone import Microphone
from lampd.speech.audio.samples import RATE_HZ, Samples
from lampd.speech.transcriber import Transcriber

_READ_SAMPLES = round(READ_S * RATE_HZ)
# The last word has ended when nothing after it reaches this share of the loudest sample.
_FAINT = 0.02
_TAIL_S = 3
_DEADLINE_S = 120
_FIRST_FRAME_S = 0.3
_SOON_MS = 1000
_WAITING_CLIPS = 5
# The lamp starts still, so that any change is an answer. It has room to be brighter, warmer and so
# on.
_BEFORE = ("make it #908070", "60%")


class SpeechSetup(NamedTuple):
    transcriber: Transcriber
    listen: Callable[[Pipeline, ChunkAnalyser, Microphone], Coroutine[Any, Any, None]]


class Delay(NamedTuple):
    total_ms: float
    stages_ms: Mapping[str, float]
    """The time of each stage. Stages overlap, since Whisper runs during the pause."""


class _AnswerWatcher:
    """An output that notes when a frame first shows the answer to the whole request."""

    def __init__(self, pipeline: Pipeline, last_word_s: float) -> None:
        self.changed: asyncio.Future[float] = asyncio.get_running_loop().create_future()
        self._last_word_s = last_word_s
        self._last = b""
        self.answered: asyncio.Future[RequestRecord] = asyncio.get_running_loop().create_future()
        pipeline.player.outputs.append(self)
        pipeline.history.listeners.append(self._on_request)

    def _on_request(self, entry: RequestRecord) -> None:
        """An answer before the last word was to half the sentence, and does not count."""
        if time.perf_counter() > self._last_word_s and not self.answered.done():
            self.answered.set_result(entry)

    def show(self, rgb: bytes) -> None:
        if self.answered.done() and rgb != self._last and not self.changed.done():
            self.changed.set_result(time.perf_counter())
        self._last = rgb


class ListeningLamp:
    """A lamp that listens to recordings. It asks no language model, and keeps no journal."""

    def __init__(self, settings: Settings, ollama: Ollama) -> None:
        self.composer = build_composer()
        load_models_if_there(settings, self.composer)
        self._classifier = build_classifier(settings, ollama, asks_model=False)

    async def changes_the_light(self, text: str) -> bool:
        """Tells whether the request changes the light at once, with no language model."""
        pipeline = await self.new_pipeline()
        before, now_ms = pipeline.player.now()
        entry = await pipeline.ask(text)
        frames = (lamp.frame(now_ms + _SOON_MS) for lamp in (before, pipeline.player.now()[0]))
        return entry.source != "none" and len({to_bytes(frame).tobytes() for frame in frames}) > 1

    async def delay(self, contender: SpeechSetup, clip: Clip, condition: str) -> Delay | None:
        """Times a clip from its last word to the light.

        Returns None if the light does not change.
        """
        samples = clip.samples()
        loud = np.flatnonzero(np.abs(samples) > _FAINT * np.abs(samples).max())
        sound = in_room(samples, clip.file.name) if condition == "room" else with_margins(samples)
        sound = np.concatenate(
            [sound, np.resize(sound[: round(MARGIN_S * RATE_HZ)], _TAIL_S * RATE_HZ)]
        )
        async with self._playing(contender, ChunkAnalyser(None), sound) as (
            pipeline,
            started_s,
            listening,
        ):
            last_word_s = started_s + MARGIN_S + loud[-1] / RATE_HZ
            watcher = _AnswerWatcher(pipeline, last_word_s)
            changed = watcher.changed
            ends: list[asyncio.Future[Any]] = [watcher.answered, listening]
            await asyncio.wait(ends, timeout=_DEADLINE_S, return_when=asyncio.FIRST_COMPLETED)
            await asyncio.wait([changed], timeout=_FIRST_FRAME_S)
        if not changed.done():
            return None
        total_ms = float(changed.result() - last_word_s) * 1000
        return Delay(total_ms, watcher.answered.result().timings_ms)

    async def waiting_cpu_percent(self, contender: SpeechSetup, wake_word: str) -> float:
        """Measures the share of one core that is used while waiting for the wake word.

        Meanwhile people talk in a noisy room, and nobody says it.
        """
        talk = [clip.samples() for clip in spoken_clips() if clip.kind == "other talk"]
        sound = in_room(np.concatenate(talk[:_WAITING_CLIPS]), "waiting")
        async with self._playing(contender, ChunkAnalyser(wake_word), sound) as (
            _,
            started_s,
            listening,
        ):
            used_s = time.process_time()
            await asyncio.wait([listening], timeout=_DEADLINE_S)
            return 100 * (time.process_time() - used_s) / (time.perf_counter() - started_s)

    async def new_pipeline(self) -> Pipeline:
        pipeline = Pipeline(self.composer, self._classifier, None, History())
        for request in _BEFORE:
            await pipeline.ask(request)
        return pipeline

    @contextlib.asynccontextmanager
    async def _playing(
        self, contender: SpeechSetup, analyser: ChunkAnalyser, sound: Samples
    ) -> AsyncIterator[tuple[Pipeline, float, asyncio.Task[None]]]:
        pipeline, pcm = await self.new_pipeline(), asyncio.StreamReader()
        pipeline.transcription.use(contender.transcriber)

        async def listen() -> None:
            with contextlib.suppress(Unavailable):  # the recording has ended
                await contender.listen(pipeline, analyser, Microphone(pcm, "", RATE_HZ, 1))

        started_s = time.perf_counter()
        async with asyncio.TaskGroup() as group:
            jobs = (listen(), pipeline.player.run(), _feed_in_real_time(sound, pcm, started_s))
            tasks = [group.create_task(job) for job in jobs]
            yield pipeline, started_s, tasks[0]
            for task in tasks:
                task.cancel()
        await pipeline.transcription.until_idle()  # or it would slow the next trial
        pipeline.stop()


async def _feed_in_real_time(sound: Samples, into: asyncio.StreamReader, started_s: float) -> None:
    """Feeds the sound in pieces, each at the time when a microphone would deliver it."""
    pcm = as_pcm(sound)
    for end in range(_READ_SAMPLES, len(pcm) + 1, _READ_SAMPLES):
        await asyncio.sleep(started_s + end / RATE_HZ - time.perf_counter())
        into.feed_data(pcm[end - _READ_SAMPLES : end].tobytes())
    into.feed_eof()
