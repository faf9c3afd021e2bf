import math

import pytest

from lampd.errors import BadInput
from lampd.lamp.state import FADE_MS, Lamp, WrongState
from lampd.light.frame import to_hex
from lampd.light.program import read_program
from lampd.light.scheduler import CompiledProgram, status
from tests.support.programs import colors, held, pattern, solid, step

RED, GREEN, BLUE, WHITE = "#ff0000", "#00ff00", "#0000ff", "#ffffff"


def program(ids="abc", **rest):
    palette = [RED, GREEN, BLUE, RED]
    return {"steps": [step(name, solid(palette[i]), 100) for i, name in enumerate(ids)], **rest}


def playing(data):
    return Lamp.new().playing(CompiledProgram(read_program(data)), 0)


def order(data, steps=9):
    """The index of the step running in each 100 ms; a dash once the program has ended."""
    places = (playing(data).advanced(100 * n).playback for n in range(steps))
    return "".join(str(place.index) if place else "-" for place in places)


@pytest.mark.parametrize(
    ("ids", "loop", "expected"),
    [
        ("abc", None, "012------"),
        ("abc", False, "012------"),
        ("abc", {}, "012012012"),
        ("abc", {"count": 1}, "012------"),
        ("abc", {"count": "2"}, "012012---"),
        ("ab", {"count": 2.5}, "010101---"),
        ("ab", {"count": "many"}, "01-------"),
        ("ab", {"count": -1}, "010101010"),
        ("abc", {"count": 0, "start_step": "b", "end_step": ""}, "012121212"),
        ("abc", {"count": 3, "end_step": "b"}, "0101012--"),
        ("abc", {"count": 2, "start_step": "c", "end_step": "a"}, "02-------"),
        ("abab", {"count": 2, "start_step": "a", "end_step": "b"}, "010123---"),
    ],
)
def test_loops(ids, loop, expected):
    assert order(program(ids, loop=loop)) == expected


@pytest.mark.parametrize("duration", [None, "soon", True, "Infinity", 2**53])
def test_a_step_with_no_numeric_duration_holds_for_ever(duration):
    data = {"steps": [step("a", solid(RED), duration), step("b", solid(BLUE))]}
    assert colors(data, 1e12)[0] == RED


def test_zero_waits_a_millisecond_and_a_month_waits_a_month():
    data = {
        "steps": [step("a", solid(RED), 0), step("b", solid(GREEN), 2**32), step("c", solid(BLUE))]
    }
    assert [colors(data, at)[0] for at in (0, 1, 2**32, 2**32 + 1)] == [RED, GREEN, GREEN, BLUE]


def test_a_year_of_looping_does_not_drift():
    year_ms = 300 * 105_120_000
    lamp = playing(program(loop={})).advanced(year_ms + 130)
    assert status(lamp.playback, year_ms + 130) == {
        "state": "running",
        "current_step": {
            "index": 1,
            "id": "b",
            "elapsed_ms": 30,
            "remaining_ms": 70,
            "duration_ms": 100,
        },
        "total_steps": 3,
        "loop": {"iteration": 105_120_000, "total": "infinite"},
    }
    assert len(lamp.events) < 30


def test_status_of_a_held_step_leaves_out_what_the_program_did():
    lamp = playing({"name": "N", "steps": [{"id": "a", "command": solid(RED)}]})
    assert status(lamp.playback, 500) == {
        "state": "running",
        "program_name": "N",
        "current_step": {"index": 0, "id": "a", "elapsed_ms": 0, "remaining_ms": None},
        "total_steps": 1,
        "loop": None,
    }


def test_events_come_in_the_protocols_order():
    lamp = playing(program("a", loop={"count": 2})).advanced(1000)
    assert [event.name for event in lamp.events] == [
        "program_started",
        "step_started",
        "loop_iteration",
        "step_started",
        "program_complete",
    ]


def test_the_end_runs_on_complete_or_leaves_the_last_animation_running():
    assert colors(program(on_complete={"command": solid(WHITE)}), 300)[0] == WHITE
    short = {"steps": [step("a", pattern("rainbow"), 10)], "on_complete": {}}
    assert colors(short, 999) == colors(held(pattern("rainbow")), 999)


def test_cancel_and_replacement_run_on_cancel_only_while_playing():
    lamp = playing(program(on_cancel={"command": solid(WHITE)}))
    stop = CompiledProgram(read_program(held({"type": "stop"})))
    assert to_hex(lamp.cancelled(50).frame(50))[0] == WHITE
    assert to_hex(lamp.playing(stop, 50).frame(50))[0] == WHITE
    assert to_hex(lamp.advanced(400).cancelled(400).frame(400))[0] == BLUE


def test_pause_holds_the_step_clock_and_resume_waits_out_the_rest():
    paused = playing({"steps": [step("a", pattern("rainbow"), 100), step("b", solid(RED))]}).paused(
        30
    )
    paused = paused.advanced(5000)
    assert status(paused.playback, 5000)["state"] == "paused"
    assert to_hex(paused.frame(5000)) == colors(held(pattern("rainbow")), 5000)

    resumed = paused.resumed(5000)
    assert status(resumed.playback, 5010)["current_step"]["remaining_ms"] == 60
    assert [resumed.advanced(at).playback.index for at in (5069, 5070)] == [0, 1]
    with pytest.raises(WrongState):
        resumed.resumed(5001)
    with pytest.raises(WrongState):
        paused.paused(5001)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "expected a JSON object"),
        ({"name": "x"}, "steps"),
        ({"steps": []}, "steps"),
        ({"steps": [{"id": "", "command": solid(RED)}]}, "steps.0.id"),
        ({"steps": [{"id": "a", "command": {}}]}, "type"),
        (program(loop={"end_step": "z"}), "'z'"),
        ({"steps": [step("a", pattern("wave", speed=math.nan))]}, "finite"),
        ({"steps": [step("a", solid(RED), 1)] * 1001}, "1000"),
        ({"steps": [step("a", {"type": "bulk", "leds": [{}] * 2001})] * 2}, "4000"),
    ],
)
def test_an_invalid_program_is_refused_with_its_cause(data, cause):
    with pytest.raises(BadInput, match=cause):
        read_program(data)


def test_brightness_scales_and_one_percent_is_still_lit():
    assert to_hex(playing(held(solid("#ff8040"))).at_brightness(50).frame(0))[0] == "#804020"
    assert to_hex(playing(held(solid("#000010"))).at_brightness(1).frame(0))[0] == "#000001"
    assert to_hex(playing(held(solid("#000000"))).at_brightness(1).frame(0))[0] == "#000000"


def test_a_fade_moves_at_once_never_turns_back_and_then_rests():
    lamp = playing(held(solid(WHITE)))
    fading = lamp.switched(on=False).fading_from(lamp.frame(0), 0)
    levels = [fading.frame(at)[0, 0] for at in range(0, FADE_MS + 20, 16)]
    assert levels == sorted(levels, reverse=True)
    assert (levels[0], levels[-1]) == (255, 0)
    assert levels[1] < 250
    assert fading.next_change_ms(100) == 100
    assert fading.next_change_ms(FADE_MS) == math.inf


@pytest.mark.parametrize(
    ("command", "expected_ms"),
    [
        (solid(RED), math.inf),
        (pattern("pulse"), math.inf),
        (pattern("wave"), 1010),
        (pattern("sparkle", speed=400), 1200),
    ],
)
def test_the_lamp_knows_when_it_next_changes(command, expected_ms):
    lamp = playing(held(command))
    assert lamp.next_change_ms(1010) == expected_ms
    assert lamp.switched(on=False).next_change_ms(1010) == math.inf
