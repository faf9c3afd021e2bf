"""Listens to one microphone, and hands the pipeline what is said to the lamp.

Whisper starts at the first pause. If its words make a whole request the lamp acts at once, and if
the speaker then goes on after all, the longer request takes the place of the shorter.

Pauses and windows are counted in sound and not by the clock, so a slow machine falls behind for a
moment but decides the same.
"""

import asyncio
import logging
import math
from collections import deque
from collections.abc import AsyncIterator

import numpy as np

from lampd.attention import State
from lampd.audio.ears import Chunk, Ears
from lampd.audio.endpointing import CHUNK_S, chunks_in
from lampd.audio.samples import MAX_UTTERANCE_S, Samples
from lampd.history import Entry
from lampd.light.signs import NOT_UNDERSTOOD_MS
from lampd.listening.drafting import Drafter
from lampd.listening.drafts import Draft, Regard
from lampd.listening.turn import Turn
from lampd.pipeline import Pipeline

log = logging.getLogger(__name__)

_FIRST_PAUSE_S = 0.06
_WHOLE_PAUSE_S = 0.16
_PAUSE_S = 0.7
_UNFINISHED_PAUSE_S = 2.5
# Longer speech is seldom a command, and takes too long to decode at every pause.
_LONGEST_DRAFTED_S = 8
_AWAKE_S = 6
# One wake word fires for many chunks in a row.
_WAKE_HOLD_S = 1
_WAKE_WORD_S = 1.4
_SAME_BREATH_S = 0.3


class Listener:
    def __init__(self, pipeline: Pipeline, ears: Ears, *, window_s: float) -> None:
        """`window_s` is how long after an answer no wake word is needed."""
        self._pipeline = pipeline
        self._ears = ears
        self._drafter = Drafter(pipeline, ears.wake_phrase)
        self._window_s = window_s
        self._turn = Turn()
        self._recent: deque[Samples] = deque(maxlen=chunks_in(_WAKE_WORD_S))
        self._now_s = 0.0
        self._woke_s = self._awake_until_s = -math.inf
        self._window_until_s = self._puzzled_until_s = -math.inf
        self._awaited: tuple[Entry, Regard] | None = None
        self.answering: set[asyncio.Task[None]] = set()

    async def run(self, sound: AsyncIterator[Samples]) -> None:
        """`sound` gives all that has arrived since it was last asked."""
        attention, history = self._pipeline.attention, self._pipeline.history
        attention.wake_word = self._ears.wake_phrase
        history.listeners.append(self._on_request)
        try:
            async for samples in sound:
                for chunk in await asyncio.to_thread(self._ears.hear, samples):
                    await self._take(chunk)
                attention.show(self._state())
                await self._act_early()
            await asyncio.gather(*self.answering)
        finally:
            history.listeners.remove(self._on_request)
            attention.show("off")

    def is_resting(self) -> bool:
        """Whether only the wake word matters now."""
        return self._turn.regard is Regard.NOTHING and self._regard() is Regard.NOTHING

    async def _take(self, chunk: Chunk) -> None:
        self._now_s += CHUNK_S
        if chunk.perhaps_wakes:
            self._wake(is_sure=chunk.wakes)
        self._recent.append(chunk.samples)
        turn = self._turn
        had_begun = turn.utterance.spoken
        turn.utterance.add(chunk.samples, chunk.speech)
        if turn.utterance.spoken and not had_begun:
            turn.regard = self._regard()
            turn.wake_word = turn.wake_word if self._now_s < self._woke_s + _SAME_BREATH_S else None
        if turn.is_wake_words_tail and turn.utterance.has_whole_tail:
            self._turn = Turn()
            return
        if turn.utterance.pause_s < _PAUSE_S:
            return
        if turn.is_heeded and not turn.utterance.is_too_long:
            await self._drafter.draft(turn)
            if turn.hesitates and turn.utterance.pause_s < _UNFINISHED_PAUSE_S:
                return
        await self._finish(turn)

    def _wake(self, *, is_sure: bool) -> None:
        """Whatever was being said, a new utterance begins here."""
        is_in_a_request = self._turn.regard is Regard.ALL and not self._turn.entry
        if self._now_s >= self._woke_s + _WAKE_HOLD_S and (is_sure or not is_in_a_request):
            self._woke_s, self._turn = self._now_s, Turn(wake_word=np.ravel(self._recent))
        if is_sure:
            self._awake_until_s = self._now_s + _AWAKE_S
            if self._turn.utterance.spoken:
                self._turn.regard = Regard.ALL

    def _regard(self) -> Regard:
        if self._ears.wake_phrase is None or self._now_s < self._awake_until_s:
            return Regard.ALL
        if self._now_s < max(self._window_until_s, self._woke_s + _WAKE_HOLD_S):
            return Regard.SURE
        return Regard.STOP if self._is_ringing else Regard.NOTHING

    @property
    def _is_ringing(self) -> bool:
        return self._pipeline.player.now()[0].timers.is_ringing

    async def _act_early(self) -> None:
        turn = self._turn
        utterance = turn.utterance
        if not turn.is_heeded or utterance.length_s > _LONGEST_DRAFTED_S:
            return
        if (draft := turn.current) and draft.is_whole:
            if utterance.pause_s >= _WHOLE_PAUSE_S:
                self._answer(turn, draft)
        elif utterance.pause_s >= _FIRST_PAUSE_S:
            await self._drafter.draft(turn)

    async def _finish(self, turn: Turn) -> None:
        self._turn = Turn()
        if not turn.is_heeded:
            return
        if turn.utterance.is_too_long:
            log.info("Ignored over %d s of unbroken speech.", MAX_UTTERANCE_S)
        elif turn.current and turn.current.text:
            self._answer(turn, turn.current)
        elif turn.wake_word is not None and turn.regard is Regard.ALL:  # the name was all
            self._awake_until_s = self._woke_s + _AWAKE_S

    def _answer(self, turn: Turn, draft: Draft) -> None:
        if turn.answered is draft:
            return
        if turn.entry:
            is_meant = draft.goes_on_for_the_lamp
        else:
            is_meant = draft.counts(turn.regard, is_ringing=self._is_ringing)
        if not is_meant:
            return
        timings_ms = {"pause": turn.utterance.pause_s * 1000, "speech": draft.took_s * 1000}
        entry = self._pipeline.entry_for(draft.text, timings_ms)
        task = asyncio.create_task(self._request(entry, instead_of=turn.entry))
        self.answering.add(task)
        task.add_done_callback(self.answering.discard)
        turn.answered, turn.entry = draft, entry
        self._awaited, self._awake_until_s = (entry, turn.regard), self._now_s
        self._window_until_s = self._now_s + self._window_s
        self._pipeline.attention.show(self._state())

    async def _request(self, entry: Entry, *, instead_of: Entry | None) -> None:
        try:
            await self._pipeline.answer(entry, wait=False, instead_of=instead_of)
        except Exception:
            log.exception("An utterance was dropped.")

    def _on_request(self, entry: Entry) -> None:
        """The model may answer long after the words, and the window runs from then."""
        if self._awaited and entry is self._awaited[0] and not self._pipeline.pending:
            was_called = self._awaited[1] is Regard.ALL and self._ears.wake_phrase
            self._awaited, self._window_until_s = None, self._now_s + self._window_s
            if was_called and entry.is_unmet:
                self._puzzled_until_s = self._now_s + NOT_UNDERSTOOD_MS / 1000

    def _state(self) -> State:
        if self._ears.wake_phrase is None:
            return "open"
        turn = self._turn
        is_addressed = turn.regard is Regard.ALL and turn.utterance.spoken and not turn.entry
        if is_addressed or self._now_s < self._awake_until_s:
            return "listening"
        if self._now_s < self._puzzled_until_s:
            return "not_understood"
        return "open" if self._now_s < self._window_until_s else "waiting"
