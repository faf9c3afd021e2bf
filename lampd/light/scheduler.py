"""Plays a program: which step runs when, and what it does to the picture.

Steps begin at the exact sum of the durations before them, however late they are asked for, so
time never drifts.
"""

import math
from collections import deque
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from lampd.light.footprint import compiled_bytes
from lampd.light.overdraw import MAX_BLENDS, Due, PreparedSteps
from lampd.light.picture import CommandEffect, Picture, effect_of
from lampd.light.program import Hook, Program, Step

# This is more steps than can begin between two frames that are on time.
_STEPS_ANNOUNCED = 20
_PASSES_ANNOUNCED = 3


class CompiledProgram:
    """A program that is ready to play. Compiling a large one is slow, so do it in a thread."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.size_bytes = compiled_bytes(program)
        self.on_complete = _hook_effect(program.on_complete)
        self.on_cancel = _hook_effect(program.on_cancel)

        loop, ids = program.loop, [step.id for step in program.steps]
        self.passes = loop.passes if loop else 1
        self.loop_start = ids.index(loop.start_step) if loop and loop.start_step else 0
        self.loop_ends: set[int] = {len(ids) - 1} if loop else set()
        if loop and loop.end_step:  # ids may repeat
            self.loop_ends = {index for index, name in enumerate(ids) if name == loop.end_step}

        last = min((end for end in self.loop_ends if end >= self.loop_start), default=-1)
        repeated = range(self.loop_start, last + 1)
        self.steps = PreparedSteps(program.steps, [range(len(ids)), [*repeated, *repeated]])
        self.pass_ms = sum(self.steps.lengths_ms[index] for index in repeated)
        # Skipping passes must land where a run begins, so that it cuts no motion in two.
        starts = [index for index in repeated if self.steps.marks[index] is None]
        self.leap_step = next(iter(starts or repeated), None)
        self.passes_drawn = max(2, MAX_BLENDS // max(1, len(starts) or len(repeated)))


def _hook_effect(hook: Hook | None) -> CommandEffect:
    return effect_of(hook.command) if hook and hook.command else lambda picture, now_ms: picture


@dataclass(frozen=True)
class Playback:
    """A place in a program."""

    compiled: CompiledProgram
    step_started_ms: float
    index: int = 0
    passes_done: int = 0
    paused_ms: float | None = None

    @property
    def step(self) -> Step:
        return self.compiled.program.steps[self.index]

    @property
    def step_ends_ms(self) -> float:
        return self.step_started_ms + self.step.length_ms if self.paused_ms is None else math.inf

    def elapsed_ms(self, now_ms: float) -> float:
        return (now_ms if self.paused_ms is None else self.paused_ms) - self.step_started_ms

    def run_step(self, picture: Picture, now_ms: float) -> Picture:
        return self.compiled.steps.effects[self.index](picture, now_ms)

    def resumed(self, now_ms: float) -> Self:
        return replace(self, step_started_ms=now_ms - self.elapsed_ms(now_ms), paused_ms=None)


class Event(NamedTuple):
    """Something that the lamp protocol announces as ``program_status``."""

    name: str
    playback: Playback | None
    at_ms: float


def advance(
    playback: Playback, picture: Picture, now_ms: float
) -> tuple[Playback | None, Picture, list[Event]]:
    """Go to the step that is due. The work does not grow with the time that has passed."""
    compiled = playback.compiled
    due: list[Due] = []
    announced = min(_STEPS_ANNOUNCED, _PASSES_ANNOUNCED * len(compiled.program.steps))
    latest: deque[tuple[float, int, int, bool]] = deque(maxlen=announced)
    index, passes_done, at_ms = playback.index, playback.passes_done, playback.step_ends_ms
    while at_ms <= now_ms:
        ends_pass = index in compiled.loop_ends
        passes_done += ends_pass
        loops = ends_pass and passes_done < compiled.passes
        index = compiled.loop_start if loops else index + 1
        if index == len(compiled.program.steps):
            break
        if index == compiled.leap_step and now_ms - at_ms > compiled.pass_ms:
            skipped = _hidden_passes(compiled, passes_done, now_ms - at_ms)
            at_ms, passes_done = at_ms + skipped * compiled.pass_ms, passes_done + skipped
        due.append((index, at_ms))
        latest.append((at_ms, index, passes_done, loops))
        at_ms += compiled.steps.lengths_ms[index]

    if due:
        picture = compiled.steps.drawn(due, picture, playback.step_ends_ms)
    events: list[Event] = []
    for started_ms, step, passes, loops in latest:
        playback = Playback(compiled, started_ms, step, passes)
        names = ("loop_iteration", "step_started") if loops else ("step_started",)
        events += (Event(name, playback, started_ms) for name in names)
    if index < len(compiled.program.steps):
        return playback, picture, events
    events.append(Event("program_complete", None, at_ms))
    return None, compiled.on_complete(picture, at_ms), events


def _hidden_passes(compiled: CompiledProgram, passes_done: int, behind_ms: float) -> int:
    """Counts the passes to skip. Each sets the same LEDs, so the last few hide the others."""
    whole = min(behind_ms // compiled.pass_ms, compiled.passes - passes_done - 1)
    return int(max(0, whole - compiled.passes_drawn))


def status(playback: Playback | None, now_ms: float) -> dict[str, Any]:
    """Returns the lamp protocol's status object for a playback."""
    if playback is None:
        return {"state": "idle"}
    program, step = playback.compiled.program, playback.step

    current: dict[str, Any] = {"index": playback.index, "id": step.id}
    if step.duration_ms is None:
        current |= {"elapsed_ms": 0, "remaining_ms": None}
    else:
        elapsed_ms = round(playback.elapsed_ms(now_ms))
        current |= {"elapsed_ms": elapsed_ms, "remaining_ms": max(0, step.duration_ms - elapsed_ms)}
    if "duration_ms" in step.model_fields_set:
        current["duration_ms"] = step.duration_ms

    loop = None
    if program.loop:
        total = "infinite" if program.loop.passes == math.inf else program.loop.count
        loop = {"iteration": playback.passes_done, "total": total}
    return {
        "state": "running" if playback.paused_ms is None else "paused",
        **({"program_name": program.name} if "name" in program.model_fields_set else {}),
        "current_step": current,
        "total_steps": len(program.steps),
        "loop": loop,
    }
