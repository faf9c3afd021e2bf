"""A frame's cost is bounded however far behind the lamp is, and its picture is still right."""

import random
from collections import Counter

import numpy as np
import pytest

from lampd.lamp.revision import revised
from lampd.lamp.state import Lamp
from lampd.light import drawing, moving_drawing, patterns
from lampd.light.frame import BLACK, LED_COUNT, to_hex
from lampd.light.picture import Picture, effect_of
from lampd.light.preview import preview
from lampd.light.program import read_program
from lampd.light.scheduler import CompiledProgram
from tests.support.large_programs import COMMANDS, color, led, moving, pixel, program, text
from tests.support.programs import pattern, render, solid, step

DAYS_MS = 3 * 86_400_000 + 555
# One step for each LED, the steps that only blend, and those at either end.
MOST_PAINTS = LED_COUNT + 64 + 4


@pytest.fixture
def work(monkeypatch):
    """Counts every frame of a motion that is painted."""
    counts = Counter()

    def count(kind):
        paint = kind.paint

        def counted(*arguments):
            counts["paints"] += 1
            return paint(*arguments)

        monkeypatch.setattr(kind, "paint", counted)

    for kind in (
        patterns._Playing,
        patterns._Sparkle,
        moving_drawing._DrawingMotion,
        drawing._Marquee,
    ):
        count(kind)
    return counts


def playing(data):
    return (
        Lamp(Picture(BLACK), ready := read_program(data))
        .playing(CompiledProgram(ready), 0)
        .announced()
    )


@pytest.mark.parametrize("loop", [None, {}, {"count": 50, "start_step": "s3", "end_step": "s590"}])
@pytest.mark.parametrize("shape", COMMANDS)
def test_a_late_frame_takes_bounded_work(work, shape, loop):
    lamp = playing(program(COMMANDS[shape], 600, loop=loop))
    for at_ms in (598, DAYS_MS):
        work.clear()
        late = lamp.advanced(at_ms)
        late.frame(at_ms)
        assert work["paints"] <= MOST_PAINTS
        assert len(late.events) <= 41


def test_a_lamp_whose_steps_cost_more_than_they_last_keeps_up(work):
    lamp = playing(program(COMMANDS["heart over fireworks"], 600, loop={}))
    now_ms = 0
    for _ in range(8):
        work.clear()
        lamp = lamp.advanced(now_ms).announced()
        lamp.frame(now_ms)
        cost_ms = 2 * work["paints"]
        assert cost_ms < 16
        now_ms += 17 + cost_ms


def test_a_restart_after_days_and_a_late_preview_draw_only_what_shows(talk, work):
    data = program(COMMANDS["heart over fireworks"], 600, loop={})
    said = talk(program=data)
    work.clear()
    assert said.restart(after_s=DAYS_MS / 1000).lamp.playback.index == DAYS_MS % 600
    list(preview(read_program(data), [DAYS_MS, 599]))
    assert work["paints"] < 20


def test_undo_and_a_timed_return_leap_to_the_present(talk, work):
    for request, then in (("red", "undo"), ("red for ten minutes", "brighter")):
        said = talk(request, program=program(COMMANDS["fire"], loop={}))
        work.clear()
        assert said.wait(601).say(then).name == "Large"
        assert work["paints"] < 20


def step_by_step(data, at_ms):
    """The frame from drawing every step in turn, for a program that loops whole."""
    steps = read_program(data).steps
    effects = [effect_of(each.command) for each in steps]
    picture, started_ms, index = Picture(BLACK), 0, 0
    while started_ms <= at_ms:
        picture = effects[index](picture, started_ms)
        started_ms += steps[index].length_ms
        index = (index + 1) % len(steps)
    return picture.frame(at_ms)


def any_command(chance):
    number = chance.randrange(1000)
    choices = {
        1: [solid(color(number)), pattern("rain"), pattern("pulse", speed=40)],
        2: [render({"type": "fill"}), render(pixel(number)) | {"halo": "red"}],
        6: [{"type": "stop"}, {"type": "other"}, pattern("sparkle", color=color(number), speed=20)],
        12: [led(number), render(pixel(number)), render(text(number) | {"column_ms": 30})],
        13: [led(number), moving("shake", pixel(number)), moving("rise", pixel(number))],
    }
    return chance.choice(chance.choices([*choices.values()], [*choices])[0])


@pytest.mark.parametrize("seed", range(40))
def test_a_leap_shows_what_drawing_every_step_would(seed):
    chance = random.Random(seed)
    steps = [
        step(f"s{number}", any_command(chance), chance.choice([5, 40, 130, 900]))
        for number in range(chance.choice([1, 2, 5, 12, 60]))
    ]
    data = {"steps": steps, "loop": {}}
    for at_ms in (chance.randrange(2000), chance.randrange(40_000)):
        late = playing(data).advanced(at_ms).picture.frame(at_ms)
        assert np.allclose(late, step_by_step(data, at_ms), atol=0.01)


@pytest.mark.parametrize("shape", ["pixels", "shaking pixels", "marks on sparkle", "texts"])
def test_steps_that_draw_over_each_other_all_show_after_a_leap(shape):
    data = program(COMMANDS[shape], 300, loop={})
    late = playing(data).advanced(1000).picture.frame(1000)
    assert np.allclose(late, step_by_step(data, 1000), atol=0.01)


def test_soft_edges_are_all_drawn_on_time_and_what_is_under_them_survives_a_leap():
    data = program(lambda n: COMMANDS["trail"](n) if n else solid("blue"), 200)
    *_, on_time = preview(read_program(data), [*range(0, 199, 17), 199])
    assert np.allclose(on_time, step_by_step(data, 199), atol=1)
    assert to_hex(next(preview(read_program(data), [199])))[0] == "#0000ff"


def test_an_edit_redraws_every_step_that_shows_and_no_other(work):
    def dots(shade):
        return program(lambda n: render(pixel(n) | {"color": shade}), 140, 100)

    edited = revised(
        playing(dots("red")).advanced(13_950), CompiledProgram(read_program(dots("blue"))), 13_950
    )
    assert set(to_hex(edited.frame(13_950))[:140]) == {"#0000ff"}

    fire = program(COMMANDS["fire"], duration=100)
    lamp, compiled = playing(fire).advanced(90_000), CompiledProgram(read_program(fire))
    work.clear()
    assert revised(lamp, compiled, 90_000).playback.index == 900
    assert work["paints"] <= 1
