"""Joins the voice to the speaker, plays one sound at a time, and reports the health of both."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable

from lampd.daemon.health import Health
from lampd.daemon.listening.own_sound import OwnSound
from lampd.errors import BadInput, Unavailable
from lampd.speech.audio.chimes import Chime
from lampd.speech.audio.clip import Clip, as_wav
from lampd.speech.audio.speaker import Speaker
from lampd.speech.voice import Voice
from lampd.speech.voice.words import for_the_voice, pieces_of

MAX_SPOKEN_CHARS = 1000
NO_VOICE = Unavailable("The voice is switched off.", "Unset LAMPD_VOICE to use Piper.")

_PAUSE_S = 0.12


class SoundOutput:
    def __init__(
        self, speaker: Speaker | None, voice: Voice | None, own_sound: OwnSound, health: Health
    ) -> None:
        self.speaker, self.voice = speaker, voice
        self._own_sound = own_sound
        self._health = health
        self._voice_detail: str | None = None
        self._playing = asyncio.Lock()
        self._setting_up = asyncio.Lock()

    @property
    def has_speaker(self) -> bool:
        return self._is_ready("speaker")

    @property
    def can_speak(self) -> bool:
        """Whether both the speaker and the voice worked when they were last tried."""
        return self.has_speaker and self._is_ready("voice")

    async def open_speaker(self) -> bool:
        """Tries the speaker, and returns whether it is there."""
        if self.speaker:
            try:
                self._health.report("speaker", "ready", f"{await self.speaker.open()}.")
            except Unavailable as failure:
                self._lose_speaker(failure)
        return self.has_speaker

    async def set_up_voice(self) -> Voice:
        """Fetches or finds the voice, unless that is done. Raises `Unavailable`."""
        if self.voice is None:
            raise Unavailable(NO_VOICE.cause, NO_VOICE.cure)
        async with self._setting_up:
            if self._voice_detail is None:
                try:
                    self._voice_detail = f"{await self.voice.set_up()}."
                except Unavailable as failure:
                    self._health.report_missing("voice", failure)
                    raise
                self._health.report("voice", "ready", self._voice_detail)
        return self.voice

    async def load_voice(self) -> None:
        """Loads the voice ahead of its words. A failure is reported when it has to speak."""
        if self.voice and self.can_speak:
            with contextlib.suppress(Unavailable):
                await self.voice.load()

    async def chime(self, chime: Chime, gain: float) -> None:
        async with self._playing:
            if gain and await self.open_speaker():
                clip = await asyncio.to_thread(chime.clip)
                with self._own_sound.playing(chime):
                    await self._play(clip, gain)

    async def say(self, words: str, gain: float, turn: Callable[[], Awaitable[None]]) -> bool:
        """Speaks once `turn` has returned, and returns whether all of it could be spoken.

        Each piece is made while the one before it plays.
        """
        voice, pieces = self.voice, pieces_of(words[:MAX_SPOKEN_CHARS])
        if not (gain and pieces and voice and voice.is_set_up()):
            return False
        if not (self.has_speaker or await self.open_speaker()):
            return False
        async with asyncio.TaskGroup() as group:
            group.create_task(self.open_speaker())
            if (clip := await self._clip(voice, pieces[0])) is None:
                return False
        await turn()
        async with self._playing:
            with self._own_sound.playing(words):
                for piece in pieces[1:]:
                    async with asyncio.TaskGroup() as group:
                        making = group.create_task(self._clip(voice, piece))
                        is_played = await self._play(clip, gain)
                    if not is_played or (clip := making.result()) is None:
                        return False
                return await self._play(clip, gain)

    async def wav(self, text: str) -> bytes:
        """Returns the text as a WAV file. It needs no speaker, and ignores the volume."""
        if not (pieces := pieces_of(for_the_voice(text))):
            raise BadInput("The text has nothing to say.")
        voice = await self.set_up_voice()
        clips = [await self._synthesize(voice, piece) for piece in pieces]
        return await asyncio.to_thread(as_wav, clips, _PAUSE_S)

    async def _clip(self, voice: Voice, text: str) -> Clip | None:
        with contextlib.suppress(Unavailable):
            return await self._synthesize(voice, text)
        return None

    async def _synthesize(self, voice: Voice, text: str) -> Clip:
        try:
            clip = await voice.synthesize(text)
        except Unavailable as failure:
            self._health.report_missing("voice", failure)
            raise
        self._health.report("voice", "ready", self._voice_detail or "It has spoken.")
        return clip.trimmed()

    async def _play(self, clip: Clip, gain: float) -> bool:
        if self.speaker and self.has_speaker:
            try:
                await self.speaker.play(clip, gain)
            except Unavailable as failure:
                self._lose_speaker(failure)
        return self.has_speaker

    def _lose_speaker(self, failure: Unavailable) -> None:
        cause = f"{failure.cause} The panel shows the answers."
        self._health.report("speaker", "missing", cause, failure.cure)

    def _is_ready(self, name: str) -> bool:
        part = self._health.parts.get(name)
        return part is not None and part.state == "ready"
