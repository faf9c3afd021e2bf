"""Looks that take turns keep their times exactly, and end as was asked."""

import numpy as np
import pytest

from tests.support.marked import MarkedTalk

RED, GREEN, BLUE, DARK = "#ff0000", "#00ff00", "#0000ff", "#000000"
FOUR_TIMES = "show: [look red, green, blue, five seconds each, four times]"
FIRE = "show: [look campfire]"
THREE = [(RED, 5), (GREEN, 5), (BLUE, 5)]
TWO = [(RED, 10), (BLUE, 5)]
ENDLESS = None


@pytest.fixture
def say(composer):
    def said(*lines, **state):
        marked = (line if ": " in line else f"show: [look {line}]" for line in lines)
        return MarkedTalk(composer, **state).say(*marked)

    return said


@pytest.mark.parametrize(
    ("line", "one_pass", "passes"),
    [
        (FOUR_TIMES, THREE, 4),
        ("red green blue five seconds each four times", THREE, 4),
        ("cycle through red, green and blue twice", THREE, 2),
        ("red, green and blue for 5 seconds each", THREE, ENDLESS),
        ("red for ten seconds then blue for five, repeat", TWO, ENDLESS),
        ("red for ten seconds then blue for five", TWO, 1),
        ("red ten seconds, blue five seconds, 3 times", TWO, 3),
        ("ten seconds of red and five of blue, twice over", TWO, 2),
        ("ten seconds red five seconds blue do that twice", TWO, 2),
        ("every two seconds switch between red and blue", [(RED, 2), (BLUE, 2)], ENDLESS),
        ("red for 10 seconds blue for 5 seconds and again", TWO, ENDLESS),
        ("alternate red and blue every two seconds", [(RED, 2), (BLUE, 2)], ENDLESS),
        ("switch between red and blue every second for 10 seconds", [(RED, 1), (BLUE, 1)], 5),
        ("red then blue, a minute and a half each", [(RED, 90), (BLUE, 90)], 1),
        ("red and blue, 250 ms each, x3", [(RED, 0.25), (BLUE, 0.25)], 3),
        ("red for a second then off for two, repeat", [(RED, 1), (DARK, 2)], ENDLESS),
        ("red three times", [(RED, 0.5), (DARK, 0.5)], 3),
        # These are the same requests as a parser may cut them up.
        (
            "color: [color red] [when for ten seconds] | color: then [color blue] [when for five]",
            TWO,
            1,
        ),
        (
            "color: [color red] [when for ten seconds] then [color blue] [when for five] "
            "| again: repeat",
            TWO,
            ENDLESS,
        ),
        ("show: [look red for ten seconds then blue] [when for five]", TWO, 1),
        ("show: [look red, green, blue], [when five seconds each], four times", THREE, 4),
        (
            "signal: [color red], [color green], [color blue], [when five seconds] each, "
            "[count four] times",
            THREE,
            4,
        ),
        (
            "color: [color red], | color: [color green], | color: [color blue], "
            "| timer: [when five seconds] each",
            THREE,
            ENDLESS,
        ),
        (
            "color: alternate [color red] and [color blue] [when every two seconds for 8 seconds]",
            [(RED, 2), (BLUE, 2)],
            2,
        ),
    ],
)
def test_each_part_begins_on_time_and_the_earlier_light_returns(say, line, one_pass, passes):
    said = say(FIRE, "off: off", line)
    assert not said.needs_model
    for color, seconds in one_pass * (passes or 5):
        assert (said.wait(0.001).color, said.wait(seconds - 0.002).color) == (color, color)
        said.wait(0.001)
    said.wait(0.001)
    assert (said.name == "Campfire", said.lamp.on, said.timers) == (bool(passes), not passes, [])


def test_the_earlier_light_has_played_on_even_across_a_restart(say):
    said = say(FIRE, FOUR_TIMES).wait(12).restart(10)
    assert said.color == GREEN
    assert np.allclose(said.wait(40).shown(), say(FIRE).wait(62).shown())


def test_the_end_moves_with_a_pause_and_with_the_speed(say):
    said = say(FIRE, FOUR_TIMES).wait(22).say("pause: pause").wait(100).say("resume: resume")
    assert (said.wait(37.9).color, said.wait(0.2).name) == (BLUE, "Campfire")
    said = say(FIRE, FOUR_TIMES).wait(20).say("faster: [by twice] as fast")
    assert (said.wait(19.9).color, said.wait(0.2).name) == (BLUE, "Campfire")


def test_a_newer_look_is_not_taken_back_at_the_end(say):
    assert say(FIRE, FOUR_TIMES, "ocean").wait(100).name == "Ocean"


def test_one_for_later_returns_to_the_light_of_that_time(say):
    said = say("show: [look red and blue, 10 seconds each, twice] [when at 12:30 pm]", FIRE)
    assert said.restart().wait(1800).color == RED
    assert (said.wait(39.9).color, said.wait(0.2).name) == (BLUE, "Campfire")


@pytest.mark.parametrize(
    "line",
    [
        "red, green, blue, five seconds each, then off",
        "show: [look red, green, blue, five seconds each] | off: and then off",
        "red for 1 second then blue for 2, repeat for 15 seconds, then off",
    ],
)
def test_off_waits_for_the_end(say, line):
    said = say(line)
    assert (said.wait(14.9).color, said.wait(0.2).lamp.on) == (BLUE, False)


def test_a_look_after_the_last_pass_stays(say):
    said = say("red and blue, a second each, twice, then green")
    assert [said.wait(s).color for s in (2.5, 1, 1, 1000)] == [RED, BLUE, GREEN, GREEN]


def test_scenes_take_turns(say):
    said = say("campfire then ocean, a minute each")
    assert [said.wait(s).lamp.picture.pattern for s in (59.9, 0.2)] == ["fire", "surf"]


def test_colours_that_fade_reach_each_on_time(say):
    said = say("fade between red and blue every two seconds")
    assert [said.wait(s).color for s in (2, 2)] == [BLUE, RED]
    assert said.wait(1).color not in (RED, BLUE)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("red and blue, 100 ms each", "too fast"),
        ("red and blue 500 times", "from 1 to 100"),
        ("dim red and blue zero times", "from 1 to 100"),
        ("campfire three times", "cannot be counted"),
        ("color: [color red] [when every ten minutes]", "nothing to take turns with"),
        (f"{FOUR_TIMES} [when for an hour]", "two times"),
        ("breathe in 400 out 6", "from 1 to 60 seconds"),
    ],
)
def test_timing_that_cannot_be_kept_is_refused(say, line, reason):
    said = say(line)
    assert (reason in said.reply, said.is_untouched, said.timers) == (True, True, [])


@pytest.mark.parametrize(
    "text",
    [
        "red twice then blue three times",
        "campfire then flash blue twice",
        "campfire then alternate red and blue every second",
        "red for five seconds then gold and pink every second",
        "rain with a red flash every ten seconds",
        "breathe in 4, hold, out 6",
    ],
)
def test_timing_that_is_not_understood_goes_to_the_model(say, text):
    assert say(text).needs_model


def test_a_count_in_an_aside_is_not_the_sequences(say):
    said = say("color: [color red], I've told you three times")
    assert (said.wait(100).color, said.timers) == (RED, [])


@pytest.mark.parametrize(
    ("line", "seconds", "whole_s"),
    [
        ("breathe four seconds in, six out", (4, 0, 6, 0), None),
        ("in for four, hold for seven, out for eight", (4, 7, 8, 0), None),
        ("4-7-8 breathing, twice", (4, 7, 8, 0), 38),
        ("box breathing for ten breaths", (4, 4, 4, 4), 160),
        ("box breathing for 30 seconds", (4, 4, 4, 4), 30),
        ("box breathing, five seconds a side", (5, 5, 5, 5), None),
        ("inhale 3, exhale two and a half, hold 1", (3, 0, 2.5, 1), None),
        ("breathe in for 4 seconds and out for 6 seconds for five minutes", (4, 0, 6, 0), 300),
        ("breathing at five breaths a minute", (4.8, 0, 7.2, 0), None),
        ("one breath every ten seconds", (4, 0, 6, 0), None),
        ("twenty breaths, five seconds each", (2, 0, 3, 0), 100),
        ("breathing, five seconds each way", (5, 0, 5, 0), None),
        ("three deep breaths", (4, 0, 6, 0), 30),
        ("show: [look breathe] [when four seconds] in, [when six] out", (4, 0, 6, 0), None),
        ("show: [look breathe in for four] | fade_out: and out [when for six]", (4, 0, 6, 0), None),
    ],
)
def test_breathing(say, line, seconds, whole_s):
    said = say("color: [color red]", line)
    rise, top, fall, _ = np.cumsum(seconds) * 1000
    times_ms = (0, rise / 2, rise, top, (top + fall) / 2, fall, sum(seconds) * 1000)
    levels = [said.frame(ms)[0] / 255 for ms in times_ms]
    assert np.allclose(
        levels, [(n, 0, 0) for n in (0.15, 0.575, 1, 1, 0.575, 0.15, 0.15)], atol=0.01
    )
    assert [timer["remaining_s"] for timer in said.timers] == ([whole_s] if whole_s else [])


def test_breathing_in_colours(say):
    assert say("breathe in 4 out 6 in blue").wait(4).color == BLUE
    said = say("breathe in blue for four seconds, hold red for seven, breathe out green for eight")
    assert [said.wait(s).color for s in (3.999, 1, 6.002)] == [BLUE, RED, GREEN]
    said = say("box breathing", "paint: make it [color green]")
    (red, low, blue), (_, high, _) = said.frame(0)[0], said.frame(5000)[0]
    assert max(red, blue) < low < high / 2
