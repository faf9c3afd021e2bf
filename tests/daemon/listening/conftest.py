import asyncio
import functools

import numpy as np
import pytest

from lampd.daemon.listening.listener import Listener
from lampd.speech.audio.chunks import ChunkAnalyser
from lampd.speech.audio.samples import RATE_HZ, read_audio
from tests.support.voice import encode


@pytest.fixture(scope="session")
def spoken(voice):
    @functools.cache
    def say(text):
        samples = read_audio(encode(voice.say(text)))
        loud = np.flatnonzero(np.abs(samples) > 0.005)
        return samples[loud[0] : loud[-1]]

    return say


class Room:
    """A lamp with real ears and the real Whisper. Sound comes as fast as it is taken."""

    def __init__(self, pipeline, spoken, wake_word):
        self.pipeline, self._spoken, self._analyser = pipeline, spoken, ChunkAnalyser(wake_word)
        self.now_s, self.answers, self.states = 0, [], []
        pipeline.history.listeners.append(lambda entry: self.answers.append((self.now_s, entry)))
        pipeline.listening_status.listeners.append(
            lambda: self.states.append(pipeline.listening_status.state)
        )

    def sound(self, *parts):
        """Texts are spoken, numbers are seconds of silence, and samples are themselves."""

        def samples(part):
            if isinstance(part, str):
                return self._spoken(part)
            return part if np.ndim(part) else np.zeros(round(part * RATE_HZ))

        return np.concatenate([*map(samples, parts)], dtype=np.float32)

    async def hears(self, *parts, at_once=512):
        sound = self.sound(1, *parts, 3)

        async def stream():
            for start in range(0, len(sound), at_once):
                await asyncio.gather(*listener.answering)
                self.now_s = (start + at_once) / RATE_HZ - 1
                yield sound[start : start + at_once]

        listener = Listener(self.pipeline, self._analyser, window_s=8)
        await listener.run(stream())
        return self

    @property
    def lamp(self):
        return self.pipeline.player.now()[0]

    async def journal(self):
        return await self.pipeline.history.read(list)


@pytest.fixture
def room(make_pipeline, search, transcriber, spoken):
    def make(wake_word="hey_jarvis"):
        pipeline = make_pipeline(search, LAMPD_GENERATOR="never", CLASSIFIER_TIMEOUT_MS=1)
        pipeline.transcription.use(transcriber)
        return Room(pipeline, spoken, wake_word)

    return make
