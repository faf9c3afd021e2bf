"""Looks after the speaker and the voice. Neither has a process while the lamp is silent."""

import asyncio
import contextlib
import os
import time

from lampd.daemon.assembly import build_voice
from lampd.daemon.health import Health
from lampd.daemon.pipeline import Pipeline
from lampd.daemon.sound.announcer import Announcer
from lampd.daemon.sound.output import NO_VOICE, SoundOutput
from lampd.daemon.supervisors.retry import RETRY_S, wait_for_other_files
from lampd.errors import Unavailable
from lampd.settings import Settings
from lampd.speech.audio.speaker import Speaker
from lampd.speech.voice.wyoming import WyomingVoice

# A sound server can come and go with no change among the cards, but trying costs a process.
_TRY_AGAIN_S = 30
_CARDS = "/dev/snd"


class SoundSupervisor:
    def __init__(self, settings: Settings, pipeline: Pipeline, health: Health) -> None:
        speaker, voice = Speaker(settings.sound) if settings.sound else None, build_voice(settings)
        self.output = SoundOutput(speaker, voice, pipeline.listening_status.own_sound, health)
        self.announcer = Announcer(pipeline, self.output)
        self._idle_s = settings.voice_idle_s
        if speaker:
            health.report("speaker", "loading", "It is being looked for.")
        else:
            health.report("speaker", "off", "LAMPD_SOUND is off, so the panel shows the answers.")
        if voice:
            health.report("voice", "off", "It is set up once there is a speaker, or a need.")
        else:
            health.report("voice", "off", NO_VOICE.cause, NO_VOICE.cure)

    async def run(self) -> None:
        output = self.output
        self.announcer.start()
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(self._set_up_voice())
                if output.speaker:
                    group.create_task(self._watch(output.speaker))
                while True:
                    await asyncio.sleep(min(RETRY_S, self._idle_s))
                    await self._let_go(self._idle_s)
        finally:
            self.announcer.stop()
            await asyncio.sleep(0)  # the sounds that were cancelled give up their workers
            await self._let_go(0)

    async def _let_go(self, idle_s: float) -> None:
        if self.output.speaker:
            await self.output.speaker.worker.end_if_idle(idle_s)
        if self.output.voice:
            await self.output.voice.unload_if_idle(idle_s)

    async def _watch(self, speaker: Speaker) -> None:
        """Tries the speaker at the start, when a card comes or goes, and while it is missing."""
        cards, tried_s = None, 0.0
        while True:
            before, cards = cards, _sound_cards()
            is_due = not self.output.has_speaker and time.monotonic() - tried_s >= _TRY_AGAIN_S
            if cards != before or is_due:
                await speaker.worker.end_if_idle(0)
                await self.output.open_speaker()
                await speaker.worker.end_if_idle(0)
                tried_s = time.monotonic()
            await asyncio.sleep(RETRY_S)

    async def _set_up_voice(self) -> None:
        """A lamp with no speaker downloads no voice, unless `POST /speak` asks for one."""
        while voice := self.output.voice:
            if not (self.output.has_speaker or voice.is_set_up()):
                await asyncio.sleep(RETRY_S)
                continue
            with contextlib.suppress(Unavailable):
                await self.output.set_up_voice()
                return
            if isinstance(voice, WyomingVoice):
                await asyncio.sleep(RETRY_S)
            else:
                await wait_for_other_files(voice.is_set_up)


def _sound_cards() -> list[str]:
    with contextlib.suppress(OSError):
        return sorted(os.listdir(_CARDS))  # noqa: PTH208
    return []
