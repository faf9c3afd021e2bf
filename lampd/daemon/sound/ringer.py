"""Chimes while a timer or an alarm rings, and says and shows what it is for."""

import asyncio
import functools
import math

from lampd.daemon.pipeline import Pipeline
from lampd.daemon.sound import loudness
from lampd.daemon.sound.output import SoundOutput
from lampd.daemon.sound.panel import Caption
from lampd.daemon.sound.replies import legible
from lampd.daemon.sound.task_slot import TaskSlot
from lampd.lamp.timing import calls
from lampd.lamp.timing.timers import Call
from lampd.speech.audio import chimes
from lampd.speech.voice.words import for_the_voice

BETWEEN_CHIMES_S = 2.0
# The lamp cannot hear "stop" over its own voice, so it speaks seldom.
_SAYS_AGAIN_MS = 30_000
# A television must not hold an alarm back for long.
_LONGEST_WAIT_S = 3
RING_ALONE_S = 1
_CAPTION_CHARS = 120


class Ringer:
    def __init__(self, pipeline: Pipeline, output: SoundOutput) -> None:
        self._pipeline, self._player = pipeline, pipeline.player
        self._output = output
        self._caption = Caption(pipeline.player)
        self._calls: tuple[Call, ...] = ()
        self._ringing = TaskSlot()

    def update(self) -> None:
        """Starts, restarts or ends the sound, to match what rings now."""
        ring = self._player.now()[0].timers.ring
        if (wanted := ring.calls if ring else ()) is not self._calls:
            self._calls = wanted
            self.cancel()
            if wanted:
                self._ringing.start(self._ring(wanted))

    def cancel(self) -> None:
        self._ringing.cancel()
        self._caption.clear()

    async def _ring(self, named: tuple[Call, ...]) -> None:
        if said := calls.announcement(named):
            self._pipeline.session.performer.said = said
        async with asyncio.TaskGroup() as group:
            if text := legible(calls.caption(named), _CAPTION_CHARS):
                group.create_task(self._keep_showing(text))
            if said and loudness.gain(self._player.moment(), is_alarm=True):
                group.create_task(self._output.load_voice())
            await self._keep_chiming(for_the_voice(said))

    async def _keep_chiming(self, words: str) -> None:
        turn = functools.partial(
            self._pipeline.listening_status.until_request_ends, _LONGEST_WAIT_S
        )
        said_ms = -math.inf
        while ring := (moment := self._player.moment()).lamp.timers.ring:
            is_alarm = loudness.is_alarm(ring)
            chime = chimes.ALARM if is_alarm else chimes.TIMER
            await self._output.chime(chime, loudness.chime_gain(moment, ring))
            if self._output.has_speaker and moment.now_ms - said_ms >= _SAYS_AGAIN_MS:
                gain = loudness.gain(self._player.moment(), is_alarm=is_alarm)
                said_ms = moment.now_ms if gain else said_ms
                await self._output.say(words, gain, turn)
            await asyncio.sleep(BETWEEN_CHIMES_S)
            await turn()

    async def _keep_showing(self, text: str) -> None:
        """The words take turns with the ring's own signal, and give way to an answer."""
        while True:
            await asyncio.sleep(RING_ALONE_S)
            lamp, now_ms = self._player.now()
            if notice := lamp.notice_at(now_ms):
                await asyncio.sleep((notice.ends_ms - now_ms) / 1000 + RING_ALONE_S)
            else:
                self._caption.show(text)
