"""Keeps the return of the earlier light at the very end of a sequence that plays only so often."""

import math
from dataclasses import replace

from lampd.lamp.state import Lamp
from lampd.lamp.timing.timers import Kind
from lampd.light.scheduler import Playback


def with_its_ending(before: Lamp, after: Lamp, now_ms: float) -> Lamp:
    """Moves that return after the sequence was paused, resumed or given another speed."""
    if not (before.playback and after.playback) or before.playback is after.playback:
        return after
    old_ms, new_ms = (_left_ms(playback, now_ms) for playback in (before.playback, after.playback))
    timers, paused_ms = after.timers, None if after.playback.paused_ms is None else now_ms
    for timer in timers.running if math.isfinite(new_ms) else ():
        if timer.kind is Kind.RETURN and abs(timer.remaining_ms(now_ms) - old_ms) < 1:
            moved = replace(timer, due_ms=now_ms + new_ms, paused_ms=paused_ms)
            return after.with_timers(replace(timers.updated(moved), latest=timers.latest))
    return after


def _left_ms(playback: Playback, now_ms: float) -> float:
    compiled = playback.compiled
    steps = compiled.program.steps[playback.index :]
    passes_to_come = max(0, compiled.passes - playback.passes_done - 1)
    this_pass_ms = sum(step.length_ms for step in steps) - playback.elapsed_ms(now_ms)
    return this_pass_ms + (passes_to_come * compiled.pass_ms if passes_to_come else 0)
