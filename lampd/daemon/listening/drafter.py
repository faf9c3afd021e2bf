"""Transcribes an utterance, and tries other cuts of it if the first makes no whole request."""

import logging
import re
import time

import numpy as np

from lampd.daemon.listening.drafts import DanglingWords, ListeningScope, TranscriptDraft
from lampd.daemon.listening.turn import SpokenTurn
from lampd.daemon.pipeline import Pipeline
from lampd.errors import LampError
from lampd.files import MODELS
from lampd.speech.audio.samples import MAX_UTTERANCE_S, RATE_HZ
from lampd.speech.wake_phrase import after_wake_word
from lampd.understand.request_text import MAX_REQUEST_CHARS

log = logging.getLogger(__name__)

_PAUSE_MARKS = re.compile(r"[.,…]+(?= )")


class TranscriptDrafter:
    def __init__(self, pipeline: Pipeline, wake_phrase: str | None) -> None:
        self._pipeline = pipeline
        self._wake_phrase = wake_phrase or ""
        self._dangling_words = DanglingWords(MODELS / "wording" / "dangling-words.toml")

    async def draft(self, turn: SpokenTurn) -> None:
        if turn.is_drafted:
            return
        try:
            turn.draft = await self._best_draft(turn)
        except Exception as error:  # one odd sentence must not leave the lamp deaf
            is_foreseen = isinstance(error, LampError)
            log.warning("An utterance was dropped. %s", error, exc_info=not is_foreseen)
            turn.has_failed = True
        else:
            turn.hesitates |= turn.draft.has_whole_tail and turn.draft.is_unfinished

    async def _best_draft(self, turn: SpokenTurn) -> TranscriptDraft:
        number, started_s = self._pipeline.session.take_number(), time.perf_counter()
        sound, heard = turn.utterance.sound(), self._pipeline.transcription.transcribe
        drafts: list[TranscriptDraft] = []

        async def is_whole(text: str) -> bool:
            drafts.append(await self._draft_of(text, turn, number, started_s))
            return drafts[-1].is_whole

        found = False
        if turn.wake_word is not None:
            # With the wake word cut off, "Jarvis off" is heard as "soft". With it left in, the wake
            # word itself may be garbled. So both ways are tried.
            whole = np.concatenate([turn.wake_word, sound])[-MAX_UTTERANCE_S * RATE_HZ :]
            request = after_wake_word(await heard(whole), self._wake_phrase)
            if request is not None:
                turn.scope = ListeningScope.ALL
                found = await is_whole(request) or not request or not drafts[0].has_whole_tail
        if not found:
            await is_whole(await heard(sound))
        best = drafts[-1] if drafts[-1].is_whole else drafts[0]
        # Whisper writes a full stop for each pause, as in "Make it. Dark. Green."
        if turn.hesitates and (unbroken := _PAUSE_MARKS.sub("", best.text)) != best.text:
            await is_whole(unbroken)
            best = max(best, drafts[-1], key=lambda draft: draft.meaning.confidence)
        fluent = turn.utterance.without_hesitations() if turn.hesitates else None
        if fluent is not None and await is_whole(await heard(fluent)):
            # In "make it… dark… red" and "show me a… dancing… robot", the short word between the
            # pauses is not a filler, and must stay.
            was_filler = self._dangling_words.differ_only_by_fillers(best.text, drafts[-1].text)
            if was_filler or not (best.is_request or drafts[-1].names_a_look):
                return drafts[-1]
        return best

    async def _draft_of(
        self, text: str, turn: SpokenTurn, number: int, started_s: float
    ) -> TranscriptDraft:
        took_s = time.perf_counter() - started_s
        request, acts_if_overheard = await self._pipeline.consider(text, instead_of=turn.entry)
        return TranscriptDraft(
            text=text[:MAX_REQUEST_CHARS],
            number=number,
            read=request.read,
            meaning=request.meaning,
            acts_if_overheard=acts_if_overheard,
            dangles=self._dangling_words.is_dangling(text),
            spoken=turn.utterance.spoken,
            has_whole_tail=turn.utterance.has_whole_tail,
            took_s=took_s,
        )
