"""Has an utterance transcribed and read, without acting on it."""

import logging
import time

import numpy as np

from lampd.daemon.listening.backlog import LATE_AFTER_S
from lampd.daemon.listening.drafts import ListeningScope, TranscriptDraft
from lampd.daemon.listening.turn import SpokenTurn
from lampd.daemon.pipeline import Pipeline
from lampd.errors import Busy, LampError
from lampd.speech.audio.samples import MAX_UTTERANCE_S, RATE_HZ
from lampd.speech.hearing import Hearing
from lampd.speech.wake_phrase import after_wake_word

log = logging.getLogger(__name__)


class TranscriptDrafter:
    def __init__(self, pipeline: Pipeline, wake_phrase: str | None) -> None:
        self._pipeline = pipeline
        self._wake_phrase = wake_phrase or ""

    async def draft(self, turn: SpokenTurn) -> None:
        if turn.is_drafted:
            return
        try:
            turn.draft = await self._draft(turn)
        except Exception as error:  # one odd sentence must not leave the lamp deaf
            is_foreseen = isinstance(error, LampError)
            log.warning("An utterance was dropped. %s", error, exc_info=not is_foreseen)
            turn.has_failed = True
        else:
            turn.hesitates |= turn.draft.has_whole_tail and turn.draft.is_unfinished

    async def _draft(self, turn: SpokenTurn) -> TranscriptDraft:
        number, started_s = self._pipeline.session.take_number(), time.monotonic()
        hearing = await self._hearing(turn)
        took_s = time.monotonic() - started_s
        if took_s > LATE_AFTER_S:
            raise Busy(f"Recognising it took {took_s:.0f} s, which is too late to obey it.")
        request, acts_if_overheard = await self._pipeline.consider(hearing, instead_of=turn.entry)
        return TranscriptDraft(
            text=request.entry.text,
            number=number,
            read=request.read,
            meaning=request.meaning,
            acts_if_overheard=acts_if_overheard,
            spoken=turn.utterance.spoken,
            has_whole_tail=turn.utterance.has_whole_tail,
            took_s=took_s,
        )

    async def _hearing(self, turn: SpokenTurn) -> Hearing:
        """The wake word is left in, since without it "Jarvis off" is heard as "soft"."""
        sound, heard = turn.utterance.sound(), self._pipeline.transcription.transcribe
        if turn.wake_word is not None:
            whole = np.concatenate([turn.wake_word, sound])[-MAX_UTTERANCE_S * RATE_HZ :]
            hearing = await heard(whole)
            lead = sum(
                -chance if after_wake_word(text, self._wake_phrase) is None else chance
                for text, chance in hearing.transcripts
            )
            if lead > 0:
                turn.scope = ListeningScope.ALL
                return hearing.reworded(self._without_wake_word)
        return await heard(sound)

    def _without_wake_word(self, text: str) -> str:
        request = after_wake_word(text, self._wake_phrase)
        return text if request is None else request
