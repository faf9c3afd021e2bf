"""Gives each reply to the voice, or else to the panel, and marks the wake word with a cue."""

import functools

from lampd.daemon.history import RequestRecord
from lampd.daemon.pipeline import Pipeline
from lampd.daemon.sound import loudness
from lampd.daemon.sound.output import SoundOutput
from lampd.daemon.sound.panel import Caption
from lampd.daemon.sound.replies import gist, is_for_someone_else, spoken_words
from lampd.daemon.sound.ringer import Ringer
from lampd.daemon.sound.task_slot import TaskSlot
from lampd.speech.audio import chimes

_LONGEST_WAIT_TO_SPEAK_S = 8


class Announcer:
    def __init__(self, pipeline: Pipeline, output: SoundOutput) -> None:
        self._player = pipeline.player
        self._status = pipeline.listening_status
        self._output = output
        self._caption = Caption(pipeline.player)
        self._ringer = Ringer(pipeline, output)
        self.speaking = TaskSlot()
        self._loading = TaskSlot()
        self._pipeline = pipeline

    def start(self) -> None:
        self._pipeline.on_reply, self._status.on_wake = self._on_reply, self._on_wake
        self._pipeline.listeners.append(self._ringer.update)
        self._ringer.update()

    def stop(self) -> None:
        self._pipeline.on_reply, self._status.on_wake = lambda entry: None, lambda: None
        self._pipeline.listeners.remove(self._ringer.update)
        for part in (self.speaking, self._loading, self._ringer):
            part.cancel()

    def _on_wake(self) -> None:
        """The voice falls silent, and is loaded while the request is being spoken."""
        self.speaking.cancel()
        if self._output.has_speaker and (gain := loudness.gain(self._player.moment())):
            self.speaking.start(self._output.chime(chimes.WAKE_CUE, gain))
            if not self._loading.is_busy:
                self._loading.start(self._output.load_voice())

    def _on_reply(self, entry: RequestRecord) -> None:
        if is_for_someone_else(entry):
            return
        self._ringer.update()
        self._caption.clear()
        self.speaking.cancel()
        if words := spoken_words(entry):
            gain, text = loudness.gain(self._player.moment()), gist(entry)
            if text and not (gain and self._output.can_speak):
                self._caption.show(text)
                text = None
            self.speaking.start(self._say(entry, words, gain, text))

    async def _say(self, entry: RequestRecord, words: str, gain: float, text: str | None) -> None:
        """`text` goes on the panel if the words cannot be spoken after all."""
        turn = functools.partial(self._status.until_request_ends, _LONGEST_WAIT_TO_SPEAK_S)
        is_spoken = await self._output.say(words, gain, turn)
        if text and not is_spoken:
            self._caption.show(text)
        if entry.asks and (is_spoken or entry.via == "microphone"):
            self._status.on_question()
