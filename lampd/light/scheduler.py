"""Plays a program: which step runs when, and what it does to the picture.

Steps begin at the exact sum of the durations before them, however late they are asked for, so
time never drifts.
"""

import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from lampd.light.picture import Effect, Picture, effect_of
from lampd.light.program import Hook, Program, Step


class Score:
    """A program made ready to play."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.effects = [effect_of(step.command) for step in program.steps]
        self.on_complete = _hook_effect(program.on_complete)
        self.on_cancel = _hook_effect(program.on_cancel)

        loop, ids = program.loop, [step.id for step in program.steps]
        self.passes = loop.passes if loop else 1
        self.loop_start = ids.index(loop.start_step) if loop and loop.start_step else 0
        self.loop_ends: set[int] = {len(ids) - 1} if loop else set()
        if loop and loop.end_step:  # ids may repeat
            self.loop_ends = {index for index, name in enumerate(ids) if name == loop.end_step}


def _hook_effect(hook: Hook | None) -> Effect:
    return effect_of(hook.command) if hook and hook.command else lambda picture, now_ms: picture


@dataclass(frozen=True)
class Playback:
    """A place in a program."""

    score: Score
    step_started_ms: float
    index: int = 0
    passes_done: int = 0
    paused_ms: float | None = None

    @property
    def step(self) -> Step:
        return self.score.program.steps[self.index]

    @property
    def step_ends_ms(self) -> float:
        return self.step_started_ms + self.step.length_ms if self.paused_ms is None else math.inf

    def elapsed_ms(self, now_ms: float) -> float:
        return (now_ms if self.paused_ms is None else self.paused_ms) - self.step_started_ms

    def run_step(self, picture: Picture, now_ms: float) -> Picture:
        return self.score.effects[self.index](picture, now_ms)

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
    """Run every step that is due, in a time bounded by the program's length."""
    score = playback.score
    events: list[Event] = []
    jumps_ms: list[float] = []
    while (at_ms := playback.step_ends_ms) <= now_ms:
        ends_pass = playback.index in score.loop_ends
        passes_done = playback.passes_done + ends_pass
        if ends_pass and passes_done < score.passes:
            playback = Playback(score, at_ms, score.loop_start, passes_done)
            jumps_ms.append(at_ms)
            if len(jumps_ms) == 3:
                playback, picture = _skip_passes(playback, picture, jumps_ms[1], now_ms)
            events.append(Event("loop_iteration", playback, playback.step_started_ms))
        elif playback.index + 1 < len(score.effects):
            playback = Playback(score, at_ms, playback.index + 1, passes_done)
        else:
            events.append(Event("program_complete", None, at_ms))
            return None, score.on_complete(picture, at_ms), events
        picture = playback.run_step(picture, playback.step_started_ms)
        events.append(Event("step_started", playback, playback.step_started_ms))
    return playback, picture, events


def _skip_passes(
    playback: Playback, picture: Picture, last_pass_ms: float, now_ms: float
) -> tuple[Playback, Picture]:
    """Leap to the last whole pass before `now_ms`.

    A step sets an LED or leaves it, the same way in every pass. So after two whole passes each
    further one begins on the same picture, and playing them would change nothing.
    """
    pass_ms = playback.step_started_ms - last_pass_ms
    passes_due = (now_ms - playback.step_started_ms) // pass_ms
    skipped = int(max(0, min(passes_due, playback.score.passes - playback.passes_done) - 1))
    if picture.started_ms >= last_pass_ms:  # a motion from before the loop runs on unbroken
        picture = replace(picture, started_ms=picture.started_ms + skipped * pass_ms)
    playback = replace(
        playback,
        step_started_ms=playback.step_started_ms + skipped * pass_ms,
        passes_done=playback.passes_done + skipped,
    )
    return playback, picture


def status(playback: Playback | None, now_ms: float) -> dict[str, Any]:
    """The lamp protocol's status object."""
    if playback is None:
        return {"state": "idle"}
    program, step = playback.score.program, playback.step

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
