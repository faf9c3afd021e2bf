"""Frames that are drawn ahead must be the very ones that would have been drawn one by one."""

import itertools

import pytest

from lampd.daemon.look_ahead import LookAhead
from lampd.daemon.player import FRAME_MS
from lampd.lamp.state import Lamp
from lampd.light.frame import to_bytes
from lampd.light.program import read_program
from lampd.light.scheduler import CompiledProgram
from lampd.outputs.flashing import FlashLimiter
from tests.support.programs import held, pattern, step

FIRE = held(pattern("fire"))
STROBE = held(pattern("breathing", color="#ffffff", speed=130))
STEPS = {"steps": [step("a", pattern("fire"), 710), step("b", pattern("rain"), 430)], "loop": {}}


def playing(program):
    return Lamp.new().playing(CompiledProgram(read_program(program)), 0)


def film(lamp, *, change=lambda lamp, number: lamp, dropped=(), clock_ms=lambda: 0):
    """Plays 200 frames as the render loop does. Gives each one's lamp, time and what was taken."""
    frames, due_ms, taken = LookAhead(FRAME_MS, 3), 0.0, []
    for number in range(200):
        due_ms += 3.3 * FRAME_MS * (number in dropped)
        lamp = change(lamp.advanced(due_ms), number)
        taken.append((lamp, due_ms, frames.take(lamp, due_ms, due_ms)))
        due_ms += FRAME_MS
        if frames.wants_more:
            frames.fill(due_ms, clock_ms)
    return taken


def dimming_now_and_then(lamp, number):
    return lamp.at_brightness(100 - number // 10) if number % 37 == 0 else lamp


@pytest.fixture
def times_drawn(monkeypatch):
    times_ms, frame = [], Lamp.frame
    monkeypatch.setattr(Lamp, "frame", lambda lamp, at: times_ms.append(at) or frame(lamp, at))
    return times_ms


@pytest.mark.parametrize("program", [FIRE, STROBE, STEPS])
@pytest.mark.parametrize("how", [{}, {"change": dimming_now_and_then}, {"dropped": (40, 77, 140)}])
def test_the_frames_and_the_flash_limit_are_as_if_drawn_one_by_one(program, how):
    flashes, taken = FlashLimiter(3), film(playing(program), **how)
    for lamp, at_ms, drawn in taken:
        frame = lamp.frame(at_ms)
        assert (drawn.frame == frame).all()
        assert drawn.on_screens == to_bytes(flashes.limited(frame, at_ms)).tobytes()
        assert drawn.is_held == flashes.is_holding
    assert program is not STROBE or any(drawn.is_held for *_, drawn in taken)


@pytest.mark.parametrize("lamp", [playing(FIRE), playing(FIRE).ramping(1, 600_000, 0)])
def test_a_steady_lamp_is_drawn_ahead_and_each_frame_once(lamp, times_drawn):
    last_ms = film(lamp)[-1][1]
    assert last_ms < max(times_drawn) < last_ms + 300
    assert len(times_drawn) == len(set(times_drawn))


def test_nothing_is_drawn_past_the_end_of_a_step(times_drawn):
    film(playing(STEPS))
    assert len(times_drawn) == len(set(times_drawn))


def test_a_lamp_that_keeps_changing_is_not_drawn_ahead(times_drawn):
    film(playing(FIRE), change=lambda lamp, n: lamp.at_brightness(50) if n % 3 == 0 else lamp)
    assert len(times_drawn) == 200


def test_slow_frames_are_drawn_in_short_runs(times_drawn):
    last_ms = film(playing(FIRE), clock_ms=itertools.count(step=5).__next__)[-1][1]
    assert max(times_drawn) == last_ms + FRAME_MS
