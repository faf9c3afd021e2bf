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
from collections.abc import AsyncIterator, Coroutine
from typing import Any

import numpy as np

from lampd.daemon.history import RequestRecord
from lampd.daemon.listening.backlog import LATE_AFTER_S, Backlog
from lampd.daemon.listening.drafter import TranscriptDrafter
from lampd.daemon.listening.drafts import ListeningScope, TranscriptDraft
from lampd.daemon.listening.status import ListeningState
from lampd.daemon.listening.turn import SpokenTurn
from lampd.daemon.pipeline import Pipeline
from lampd.light.signs import NOT_UNDERSTOOD_MS
from lampd.speech.audio.chimes import ChimeFilter
from lampd.speech.audio.chunks import Chunk, ChunkAnalyser
from lampd.speech.audio.endpointing import CHUNK_S, chunks_in
from lampd.speech.audio.samples import MAX_UTTERANCE_S, NO_SAMPLES, RATE_HZ, Samples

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
_MAX_AWAITED = 8
# A television could otherwise keep the microphone open, by answering one question after another.
_QUESTIONS_IN_A_ROW = 3
_SPEECH_FROM = 0.5


class Listener:
    def __init__(self, pipeline: Pipeline, analyser: ChunkAnalyser, *, window_s: float) -> None:
        """For `window_s` seconds after an answer, a request needs no wake word."""
        self._pipeline = pipeline
        self._analyser = analyser
        self._drafter = TranscriptDrafter(pipeline, analyser.wake_phrase)
        self._window_s = window_s
        self._turn = SpokenTurn()
        self._recent: deque[Samples] = deque(maxlen=chunks_in(_WAKE_WORD_S))
        self._own_sound = pipeline.listening_status.own_sound
        self._chime_filter = ChimeFilter()
        self._now_s = self._dropped_s = 0.0
        self._questions_since_waking = 0
        self._named_itself_s = -math.inf
        self._woke_s = self._surely_woke_s = self._awake_until_s = -math.inf
        self._window_until_s = self._puzzled_until_s = -math.inf
        self._awaited: deque[tuple[RequestRecord, ListeningScope]] = deque(maxlen=_MAX_AWAITED)
        self.answering: set[asyncio.Task[None]] = set()

    async def run(self, sound: AsyncIterator[Samples]) -> None:
        """Listens until the stream ends. Each item of `sound` is all the sound since the last."""
        listening_status, history = self._pipeline.listening_status, self._pipeline.history
        listening_status.wake_word = self._analyser.wake_phrase
        history.listeners.append(self._on_request)
        listening_status.on_question = self._await_answer
        backlog = Backlog()
        try:
            async for samples in sound:
                if backlog.is_stale(len(samples) / RATE_HZ):
                    self._dropped_s += len(samples) / RATE_HZ
                    self._miss()
                    continue
                for chunk in await self._analysed(samples):
                    await self._take(chunk)
                listening_status.show(self._state())
                await self._act_early()
                listening_status.note_request(is_being_spoken=self._is_in_a_request)
            await asyncio.gather(*self.answering)
        finally:
            history.listeners.remove(self._on_request)
            listening_status.note_request(is_being_spoken=False)
            listening_status.show("off")

    def is_resting(self) -> bool:
        """Whether only the wake word matters now."""
        return (
            self._turn.scope is ListeningScope.NOTHING and self._scope() is ListeningScope.NOTHING
        )

    @property
    def _stream_s(self) -> float:
        return self._now_s + self._dropped_s

    @property
    def _is_in_a_request(self) -> bool:
        """Whether the words being spoken are known to be for the lamp, or may stop its ring."""
        turn = self._turn
        is_addressed = bool(self._analyser.wake_phrase) and turn.scope is not ListeningScope.SURE
        return turn.is_heeded and (turn.entry is not None or is_addressed)

    async def _analysed(self, samples: Samples) -> list[Chunk]:
        end_s = self._stream_s + len(samples) / RATE_HZ + CHUNK_S
        chime = self._own_sound.chime_between(self._stream_s, end_s)
        return await asyncio.to_thread(
            lambda: self._analyser.hear(self._chime_filter.without(chime, samples))
        )

    def _await_answer(self) -> None:
        self._questions_since_waking += 1
        if self._questions_since_waking <= _QUESTIONS_IN_A_ROW:
            self._awake_until_s = self._now_s + _AWAKE_S

    def _ignore_own_voice(self, chunk: Chunk, words: str) -> None:
        """Only the wake word counts over the lamp's voice, and the time for a reply stands still.

        Like a gap, the voice is ignored up to the next pause, which takes care of its echo.
        """
        self._awake_until_s += CHUNK_S
        self._window_until_s += CHUNK_S
        self._recent.append(np.zeros_like(chunk.samples))
        phrase = self._analyser.wake_phrase
        if phrase and phrase.split()[-1].casefold() in words.casefold():
            self._named_itself_s = self._now_s
        elif chunk.wakes:
            self._wake(is_sure=True)
        turn = self._turn
        is_ignored = turn.scope is ListeningScope.NOTHING and turn.wake_word is None
        if not is_ignored or turn.utterance.has_whole_tail:
            self._turn = SpokenTurn()
        self._turn.utterance.add(np.zeros_like(chunk.samples), chunk.speech)

    def _miss(self) -> None:
        """What follows a gap may be half a sentence, so it is ignored up to the next pause."""
        if self._puzzled_until_s <= self._now_s:
            log.warning("Sound that had waited over %d s for Whisper was dropped.", LATE_AFTER_S)
        self._show_puzzlement()
        self._turn = SpokenTurn()
        self._turn.utterance.add(NO_SAMPLES, speech_probability=1)
        self._woke_s = self._awake_until_s = self._window_until_s = -math.inf

    async def _take(self, chunk: Chunk) -> None:
        self._now_s += CHUNK_S
        if words := self._own_sound.words_at(self._stream_s, is_speech=chunk.speech > _SPEECH_FROM):
            self._ignore_own_voice(chunk, words)
            return
        if chunk.perhaps_wakes and self._now_s >= self._named_itself_s + _WAKE_HOLD_S:
            self._wake(is_sure=chunk.wakes)
        self._recent.append(chunk.samples)
        turn = self._turn
        had_begun = turn.utterance.spoken
        turn.utterance.add(chunk.samples, chunk.speech)
        if turn.utterance.spoken and not had_begun:
            turn.scope = self._scope()
            turn.wake_word = turn.wake_word if self._now_s < self._woke_s + _SAME_BREATH_S else None
        # Beside a television no long pause ever comes, and "stop" must still begin an utterance.
        is_ignored = turn.is_wake_words_tail or turn.scope is ListeningScope.NOTHING
        if is_ignored and turn.utterance.has_whole_tail:
            self._turn = SpokenTurn()
        elif turn.utterance.pause_s >= _PAUSE_S:
            if turn.is_heeded:
                await self._drafter.draft(turn)
            if not (turn.may_go_on and turn.utterance.pause_s < _UNFINISHED_PAUSE_S):
                self._finish(turn)

    def _wake(self, *, is_sure: bool) -> None:
        """Begins a new utterance at the wake word, whatever was being said before it."""
        is_in_a_request = self._turn.scope is ListeningScope.ALL and not self._turn.entry
        if self._now_s >= self._woke_s + _WAKE_HOLD_S and (is_sure or not is_in_a_request):
            self._woke_s, self._turn = self._now_s, SpokenTurn(wake_word=np.ravel(self._recent))
        if is_sure:
            if self._now_s >= self._surely_woke_s + _WAKE_HOLD_S:
                self._surely_woke_s, self._questions_since_waking = self._now_s, 0
                self._pipeline.listening_status.on_wake()
            self._awake_until_s, self._puzzled_until_s = self._now_s + _AWAKE_S, self._now_s
            if self._turn.utterance.spoken:
                self._turn.scope = ListeningScope.ALL

    def _scope(self) -> ListeningScope:
        if self._analyser.wake_phrase is None or self._now_s < self._awake_until_s:
            return ListeningScope.ALL
        if self._now_s < max(self._window_until_s, self._woke_s + _WAKE_HOLD_S):
            return ListeningScope.SURE
        return ListeningScope.STOP if self._is_ringing else ListeningScope.NOTHING

    @property
    def _is_ringing(self) -> bool:
        return self._pipeline.player.now()[0].timers.is_ringing

    async def _act_early(self) -> None:
        """Transcribes at a short pause, and answers at once if the words make a whole request."""
        turn = self._turn
        utterance = turn.utterance
        if not turn.is_heeded or utterance.length_s > _LONGEST_DRAFTED_S:
            return
        if (draft := turn.current) and draft.is_whole:
            if utterance.pause_s >= _WHOLE_PAUSE_S:
                self._answer(turn, draft)
        elif utterance.pause_s >= _FIRST_PAUSE_S:
            await self._drafter.draft(turn)

    def _finish(self, turn: SpokenTurn) -> None:
        self._turn = SpokenTurn()
        if turn.utterance.is_too_long and turn.scope is not ListeningScope.NOTHING:
            log.info("Ignored over %d s of unbroken speech.", MAX_UTTERANCE_S)
        elif turn.is_heeded and turn.current and turn.current.text:
            self._answer(turn, turn.current)
        elif turn.scope is not ListeningScope.ALL or turn.entry:
            return
        elif turn.wake_word is not None and not turn.has_failed:  # only the wake word was said
            self._awake_until_s = self._woke_s + _AWAKE_S
        elif turn.utterance.is_speech:
            self._show_puzzlement()

    def _answer(self, turn: SpokenTurn, draft: TranscriptDraft) -> None:
        if turn.answered is draft:
            return
        turn.answered, earlier = draft, turn.entry
        if turn.wake_word is not None and turn.scope is ListeningScope.ALL:
            self._questions_since_waking = 0  # Whisper may have heard a name that was missed
        if earlier and turn.scope is ListeningScope.ALL:
            is_meant = draft.goes_on_for_the_lamp
        else:
            is_ringing = self._is_ringing or turn.scope is ListeningScope.STOP
            is_meant = draft.counts(turn.scope, is_ringing=is_ringing)
        if not is_meant:
            if earlier and turn.scope is ListeningScope.SURE:  # "red… or white with dinner?"
                self._start(self._pipeline.take_back(earlier))
            return
        stages_s = {"pause": turn.utterance.pause_s, "speech": draft.took_s}
        turn.entry = entry = RequestRecord(
            number=draft.number,
            via="microphone",
            text=draft.text,
            meaning=draft.meaning,
            is_overheard=self._is_overheard(turn),
            timings_ms={stage: round(seconds * 1000, 3) for stage, seconds in stages_s.items()},
        )
        self._pipeline.listening_status.note_request(is_being_spoken=turn is self._turn)
        self._start(self._pipeline.answer(entry, wait=False, instead_of=earlier))
        self._awaited.append((entry, turn.scope))
        self._awake_until_s, self._window_until_s = self._now_s, self._now_s + self._window_s
        self._pipeline.listening_status.show(self._state())

    def _is_overheard(self, turn: SpokenTurn) -> bool:
        is_woken = self._analyser.wake_phrase and not self._questions_since_waking
        return not (is_woken and turn.scope is ListeningScope.ALL)

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        """Runs the work in a task, so that listening goes on meanwhile."""

        def conclude(task: asyncio.Task[None]) -> None:
            self.answering.discard(task)
            if not task.cancelled() and (fault := task.exception()):
                log.error("An utterance was dropped.", exc_info=fault)

        task = asyncio.create_task(work)
        self.answering.add(task)
        task.add_done_callback(conclude)

    def _on_request(self, entry: RequestRecord) -> None:
        """Restarts the follow-up window at the answer, which a model may give long afterwards."""
        scope = next((scope for own, scope in self._awaited if own is entry), None)
        if scope is not None and (entry.final or not self._pipeline.pending):
            self._window_until_s = self._now_s + self._window_s
            if scope is ListeningScope.ALL and entry.is_unmet:
                self._show_puzzlement()

    def _show_puzzlement(self) -> None:
        self._puzzled_until_s = self._now_s + NOT_UNDERSTOOD_MS / 1000

    def _state(self) -> ListeningState:
        if self._analyser.wake_phrase is None:  # signs would come and go with all that is said
            return "open"
        turn = self._turn
        if self._now_s < self._puzzled_until_s:
            return "not_understood"
        is_addressed = turn.scope is ListeningScope.ALL and turn.is_heeded and not turn.entry
        if is_addressed or self._now_s < self._awake_until_s:
            return "listening"
        return "open" if self._now_s < self._window_until_s else "waiting"
