"""Holds a stopwatch as an immutable value on the monotonic clock."""

import math
from dataclasses import dataclass

from lampd.lamp.timing.times import MAX_DURATION_MS, MINUTE_MS
from lampd.light.frame import AMBIENT_LEDS
from lampd.light.timer_signs import TIMER_COLORS, Tint

MAX_STOPWATCHES = 8
# Its hand goes round the ring once a minute.
_STEP_MS = MINUTE_MS / AMBIENT_LEDS


@dataclass(frozen=True)
class Stopwatch:
    started_ms: float
    """When it would have started, had it never been paused."""
    name: str | None = None
    paused_ms: float | None = None
    serial: int = 0
    """Timers and stopwatches take their serials from one sequence."""
    color: int = 0

    @property
    def is_paused(self) -> bool:
        return self.paused_ms is not None

    @property
    def tint(self) -> Tint:
        return TIMER_COLORS[self.color % len(TIMER_COLORS)]

    def elapsed_ms(self, now_ms: float) -> float:
        at_ms = now_ms if self.paused_ms is None else self.paused_ms
        return min(MAX_DURATION_MS, max(0, at_ms - self.started_ms))

    def steps(self, now_ms: float) -> int:
        # Rounded first, so that the time which `next_step_ms` names is always past the step.
        return math.floor(round(self.elapsed_ms(now_ms) / _STEP_MS, 4))

    def next_step_ms(self, now_ms: float) -> float:
        if self.is_paused or self.elapsed_ms(now_ms) == MAX_DURATION_MS:
            return math.inf
        return self.started_ms + (self.steps(now_ms) + 1) * _STEP_MS
