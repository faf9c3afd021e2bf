"""What was lately asked and shown, which the next request may refer to."""

import math
from dataclasses import dataclass, replace
from typing import Self

from lampd.lamp import actions as do
from lampd.lamp.moment import Moment
from lampd.lamp.reading import STAYS, OpenQuestion, Reading
from lampd.lamp.saved_scenes import SavedLook
from lampd.lamp.timing.actions import TellTime, TimingAction
from lampd.light.program import Program
from lampd.understand.meaning import MeaningFrame

_QUESTION_OPEN_MS = 90_000
_STRICT_QUESTION_OPEN_MS = 30_000
_FRESH_MS = 120_000
_SITTING_MS = 30 * 60_000
_RUN_GAP_MS = 5 * 60_000
_LATEST_KEPT = 7


@dataclass(frozen=True)
class Dialogue:
    last: tuple[MeaningFrame, ...] = ()
    last_ms: float = -math.inf
    is_after_timing: bool = False
    looks: tuple[Program, ...] = ()
    versions: tuple[Program, ...] = ()
    run: tuple[Program, ...] = ()
    run_ms: float = -math.inf
    start: SavedLook | None = None
    question: OpenQuestion | None = None
    asked_ms: float = -math.inf

    def open_question(self, now_ms: float) -> OpenQuestion | None:
        is_strict = self.question and self.question.is_strict
        open_ms = _STRICT_QUESTION_OPEN_MS if is_strict else _QUESTION_OPEN_MS
        return self.question if now_ms - self.asked_ms < open_ms else None

    def is_fresh(self, now_ms: float) -> bool:
        return now_ms - self.last_ms < _FRESH_MS

    def after_remark(self, reading: Reading, now_ms: float) -> Self:
        """Other talk, "hang on" and a question of the owner's leave the lamp's question open."""
        if reading.is_other_talk or reading.is_answer or reading.remark == STAYS:
            return self if reading.question else self._interrupted()
        return replace(self, question=reading.question, asked_ms=now_ms)

    def _interrupted(self) -> Self:
        return replace(self, question=None) if self.question and self.question.is_strict else self

    def after_doing(
        self, reading: Reading, before: Moment, after: Moment, *, is_change: bool
    ) -> Self:
        """An answer to a question is no change, so "cancel that" cannot mean it."""
        if all(isinstance(action, TellTime) for action in reading.actions):
            return self._interrupted()
        is_same_sitting = after.now_ms - self.last_ms < _SITTING_MS or not is_change
        looks, versions = (self.looks, self.versions) if is_same_sitting else ((), ())
        old, new = before.lamp.program, after.lamp.program
        if not looks or looks[-1] is not old:  # it was there before, or came with no words
            looks, versions = (*looks, old), (old,)
        start, run = (self.start, self.run) if is_same_sitting else (None, ())
        lit = (
            SavedLook("", m.lamp.program, m.lamp.brightness) for m in (before, after) if m.lamp.on
        )
        is_asked = any(isinstance(action, do.Play) for action in reading.actions)
        is_revised = any(isinstance(action, do.Revise) for action in reading.actions)
        if is_asked:
            run = (*run, new) if after.now_ms - self.run_ms < _RUN_GAP_MS else (new,)
        elif is_revised:
            run = tuple(new if look is old else look for look in run)
        if new is not old:
            is_edit = (not is_asked and new.name == old.name) or any(new is v for v in versions)
            looks = (*looks[: -1 if is_edit and looks[1:] else None], new)
            versions = (*versions, new) if is_edit else (new,)
        return type(self)(
            last=reading.frames,
            last_ms=after.now_ms if is_change else self.last_ms,
            is_after_timing=isinstance(reading.actions[-1], TimingAction | do.Later | do.Briefly),
            question=None if is_change else self._interrupted().question,
            asked_ms=self.asked_ms,
            looks=looks[:2] + looks[2:][-_LATEST_KEPT:],
            versions=versions[:1] + versions[1:][-_LATEST_KEPT:],
            run=run[:_LATEST_KEPT],
            run_ms=after.now_ms if is_asked or is_revised else self.run_ms,
            start=start or next(lit, None),
        )
