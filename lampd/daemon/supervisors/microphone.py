"""Looks after the microphone: it may be absent, pulled out, or muted, which closes the device."""

import asyncio

from lampd.daemon.health import Health
from lampd.daemon.listening.listener import Listener
from lampd.daemon.music.follower import MusicFollower
from lampd.daemon.pipeline import Pipeline
from lampd.daemon.supervisors.retry import RETRY_S
from lampd.errors import Unavailable
from lampd.settings import Settings
from lampd.speech.audio.chunks import ChunkAnalyser
from lampd.speech.audio.microphone import open_microphone
from lampd.speech.audio.wake_word import check_wake_word


class MicrophoneSupervisor:
    def __init__(self, settings: Settings, pipeline: Pipeline, health: Health) -> None:
        self._settings = settings
        self._pipeline = pipeline
        self._health = health

    async def run(self) -> None:
        listening_status = self._pipeline.listening_status
        while True:
            if listening_status.is_muted:
                self._health.report("microphone", "off", "Muted.", "Run `lampd unmute`.")
                await listening_status.until_muted_is(False)
            async with asyncio.TaskGroup() as group:
                listening = group.create_task(self._keep_listening())
                await listening_status.until_muted_is(True)
                listening.cancel()

    async def _keep_listening(self) -> None:
        while True:
            try:
                await self._listen()
            except Unavailable as failure:
                self._health.report_missing("microphone", failure)
            await asyncio.sleep(RETRY_S)

    async def _listen(self) -> None:
        """Opens the microphone, and listens until it fails.

        If the wake word cannot be loaded, the lamp hears nothing, rather than listening to
        everything.
        """
        settings, follower = self._settings, MusicFollower(self._pipeline.player)
        own_sound = self._pipeline.listening_status.own_sound

        def tap(pcm: bytes, rate_hz: int, channels: int) -> None:
            own_sound.arrived(len(pcm) / (2 * channels * rate_hz))
            follower.hear(pcm, rate_hz, channels)

        own_sound.begin_stream()
        async with open_microphone(settings.microphone, tap) as microphone:
            if settings.wake_word:
                await check_wake_word(settings.wake_word)
            analyser = await asyncio.to_thread(ChunkAnalyser, settings.wake_word)
            listener = await asyncio.to_thread(
                Listener, self._pipeline, analyser, window_s=settings.follow_up_s
            )
            detail = f"Listening to {microphone.name} at {microphone.rate_hz} Hz"
            waits = f'for "{analyser.wake_phrase}"' if analyser.wake_phrase else "with no wake word"
            self._health.report("microphone", "ready", f"{detail}, {waits}.")
            self._pipeline.listening_status.meter = microphone.level
            try:
                await listener.run(microphone.sound(listener.is_resting))
            finally:
                self._pipeline.listening_status.meter = None
