"""Has Whisper hear an utterance, in more than one way where the first makes no whole request."""

import logging
import time

import numpy as np

from lampd.audio.samples import MAX_UTTERANCE_S, RATE_HZ, Samples
from lampd.errors import LampError
from lampd.listening.drafts import Danglers, Draft, Regard
from lampd.listening.turn import Turn
from lampd.listening.wake_words import after_wake_word
from lampd.paths import MODELS
from lampd.pipeline import Pipeline

log = logging.getLogger(__name__)

# Whisper misses a word that begins with its window.
_LEAD_IN = np.zeros(round(0.15 * RATE_HZ), dtype=np.float32)


class Drafter:
    def __init__(self, pipeline: Pipeline, wake_phrase: str | None) -> None:
        self._pipeline = pipeline
        self._wake_phrase = wake_phrase or ""
        self._danglers = Danglers(MODELS / "dangling-words.toml")

    async def draft(self, turn: Turn) -> None:
        if turn.is_drafted:
            return
        started_s, sound = time.perf_counter(), turn.utterance.sound()
        drafts: list[Draft] = []

        async def is_whole(text: str) -> bool:
            drafts.append(await self._draft_of(text, turn, started_s))
            return drafts[-1].is_whole

        found = False
        if turn.wake_word is not None:
            # Cut from the name, "Jarvis off" is heard as "soft". Whole, the name may be garbled.
            whole = np.concatenate([turn.wake_word, sound])[-MAX_UTTERANCE_S * RATE_HZ :]
            request = after_wake_word(await self._heard(whole), self._wake_phrase)
            if request is not None:
                turn.regard = Regard.ALL
                found = await is_whole(request) or not request or not drafts[0].has_whole_tail
            sound = np.concatenate([_LEAD_IN, sound])[: MAX_UTTERANCE_S * RATE_HZ]
        found = found or await is_whole(await self._heard(sound))
        if (
            not found
            and turn.hesitates
            and (fluent := turn.utterance.without_hesitations()) is not None
        ):
            await is_whole(await self._heard(fluent))
        turn.draft = drafts[-1] if drafts[-1].is_whole else drafts[0]
        turn.hesitates |= turn.draft.has_whole_tail and turn.draft.is_unfinished

    async def _heard(self, sound: Samples) -> str:
        try:
            return await self._pipeline.hearing.transcribe(sound)
        except LampError as error:
            log.warning("An utterance was dropped. %s", error)
            return ""

    async def _draft_of(self, text: str, turn: Turn, started_s: float) -> Draft:
        took_s = time.perf_counter() - started_s
        read, other_talk, is_followup = await self._pipeline.consider(text, instead_of=turn.entry)
        return Draft(
            text=text,
            read=read,
            other_talk=other_talk,
            is_followup=is_followup,
            dangles=self._danglers.end(text),
            spoken=turn.utterance.spoken,
            has_whole_tail=turn.utterance.has_whole_tail,
            took_s=took_s,
        )
