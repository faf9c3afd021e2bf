"""Judges whether a program does what was asked, by the frames that it draws."""

import colorsys
import itertools
import math
from collections import Counter
from collections.abc import Iterator

import numpy as np

from lampd.bench.generator.cases import GeneratorCase
from lampd.light.frame import Frame
from lampd.light.preview import preview
from lampd.light.program import Program

CHECKS = ("colors", "motion", "duration", "followup")

# Each name reaches up to this hue, in degrees.
_HUES = {
    15: "red",
    45: "orange",
    70: "yellow",
    170: "green",
    255: "blue",
    305: "purple",
    350: "pink",
}
_DARK, _PALE = 24, 0.2
_LEAST_LEDS = 4
_SAMPLES_PER_STEP, _MAX_STEPS, _ENDLESS_MS = 12, 12, 9000
_PACE_TIMES_MS = range(0, 12_000, 40)
_SAME_WITHIN = 0.15


def judge(case: GeneratorCase, program: Program | None, running: Program | None) -> dict[str, bool]:
    """Returns the outcome of each check that the case asks for. With no program, all fail."""
    outcomes = {}
    if case.colors:
        outcomes["colors"] = program is not None and _colors(program) >= set(case.colors)
    if case.moves:
        outcomes["motion"] = program is not None and _pace(program) > 0
    if case.seconds:
        outcomes["duration"] = program is not None and _lasts(program, case.seconds * 1000)
    if running:
        outcomes["followup"] = program is not None and all(_as_followup(case, program, running))
    return outcomes


def _lasts(program: Program, length_ms: float) -> bool:
    """Tells whether the program lasts that long.

    Its last step may be counted or not, since that step may be the light that stays.
    """
    ends_ms = _step_ends_ms(program)[-2:]
    return any(end < math.inf and _is_same(end, length_ms) for end in ends_ms)


def _as_followup(case: GeneratorCase, program: Program, running: Program) -> Iterator[bool]:
    """Checks what a follow-up must keep and what it must change.

    Without the second, handing the program back unchanged would pass.
    """
    if "colors" in case.keeps:
        yield _colors(program) == _colors(running)
    if "effect" in case.keeps:
        yield _effects(program) == _effects(running)
    if "pace" in case.keeps:
        yield _is_same(_pace(program), _pace(running))
    if case.pace:
        now, before = _pace(program), _pace(running)
        yield now > 0 and not _is_same(now, before) and (now > before) == (case.pace == "faster")
    yield _colors(program) >= set(case.colors)


def _is_same(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=_SAME_WITHIN)


def _effects(program: Program) -> set[str]:
    return {getattr(step.command, "name", step.command.type) for step in program.steps}


def _step_ends_ms(program: Program) -> list[float]:
    return list(itertools.accumulate(step.length_ms for step in program.steps))


def _colors(program: Program) -> set[str]:
    """Names the colours that several LEDs show at some time in the program."""
    times_ms: list[float] = []
    for start, end in itertools.pairwise([0, *_step_ends_ms(program)[:_MAX_STEPS]]):
        if start < math.inf:
            end = end if end < math.inf else start + _ENDLESS_MS
            times_ms += np.linspace(start, end, _SAMPLES_PER_STEP + 2)[1:-1].tolist()
    if (end := _step_ends_ms(program)[-1]) < math.inf:  # what it leaves showing
        times_ms.append(end + 1)
    return {name for frame in preview(program, times_ms) for name in _colors_in(frame)}


def _colors_in(frame: Frame) -> set[str]:
    names: Counter[str] = Counter()
    for led in frame[frame.max(axis=1) > _DARK].tolist():
        hue, saturation, _ = colorsys.rgb_to_hsv(*led)
        by_hue = next((name for top, name in _HUES.items() if hue * 360 < top), "red")
        names["white" if saturation < _PALE else by_hue] += 1
    return {name for name, leds in names.items() if leds >= _LEAST_LEDS}


def _pace(program: Program) -> float:
    """Measures how much the LEDs change from frame to frame, relative to their range."""
    frames = np.array(list(preview(program, _PACE_TIMES_MS)))
    travel, reach = np.abs(np.diff(frames, axis=0)).sum(), np.ptp(frames, axis=0).sum()
    return float(travel / reach) if reach else 0.0
