"""Listens to one microphone, and hands the pipeline what is said to the lamp.

Whisper starts at the first pause. If its words make a whole request the lamp acts at once, and if
the speaker then goes on after all, the longer request takes the place of the shorter.

Pauses and windows are counted in sound and not by the clock, so a slow machine falls behind for a
moment but decides the same.
"""

import logging
import math
from collections import deque

from lampd.attention import State
from lampd.audio.ears import Ears
from lampd.audio.endpointing import chunks_in
from lampd.audio.samples import Samples
from lampd.history import Entry
from lampd.light.signs import NOT_UNDERSTOOD_MS
from lampd.listening.drafting import Drafter
from lampd.listening.drafts import Regard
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
