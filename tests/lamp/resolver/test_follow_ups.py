"""Words whose meaning rests on the request before them, or on the order of their parts."""

import pytest

from tests.support.marked import MarkedTalk

LEVEL, TIMER = "level: [level 40%]", "timer: [when 5 minutes]"


@pytest.fixture
def say(composer):
    return lambda *lines, **state: MarkedTalk(composer, **state).say(*lines)


@pytest.mark.parametrize(
    ("lines", "percent"),
    [
        ([LEVEL, "timer.add: [when ten] more"], 50),
        ([LEVEL, "timer.cut: [when five] less"], 35),
        ([TIMER, LEVEL, "timer.add: [when ten] more"], 50),
        (["dimmer: down [by 10%]", "timer.add: [when ten] more"], 30),
        ([LEVEL, TIMER, "timer.add: [when ten] more"], 40),
        ([TIMER, LEVEL, "timer.add: [when ten minutes] more"], 40),
        ([TIMER, LEVEL, "timer.add: [when ten] more on the timer"], 40),
    ],
)
def test_a_bare_number_more_is_of_what_was_just_set(say, lines, percent):
    assert say(*lines).lamp.brightness == percent


@pytest.mark.parametrize("operation", ["on", "off"])
def test_until_a_time_and_then_out_keeps_the_light_until_then(say, operation):
    lamp = say(f"{operation}: let it shine [when until 11 pm] and then go out")
    lamp.say("color: [color red]", "value: no, [when until midnight]")
    assert (lamp.lamp.on, [alarm["at"] for alarm in lamp.alarms]) == (True, ["00:00"])


def test_until_a_time_and_then_on_is_dark_meanwhile(say):
    assert not say("off: off [when until 11 pm] and then back on").lamp.on


def test_cancelling_a_refused_request_does_not_undo_an_earlier_one(say):
    assert say(LEVEL, "level: [level 400%]", "cancel: scrap that").lamp.brightness == 40
    assert say(LEVEL, "talk: oh dear", "cancel: scrap that").lamp.brightness == 50


def test_a_campfire_that_is_added_burns_and_can_be_slowed_alone(say):
    lamp = say("show: [look stars]", "add: add [look a campfire]")
    sky = lamp.lamp.program.steps
    assert lamp.say("slower: slow the [part fire]").entry.has_changed
    assert lamp.lamp.program.steps == sky


def test_more_of_them_thickens_a_scene(say):
    assert say("show: [look fireflies]", "more: more of [look them]").reply == "Denser."


def test_a_text_takes_the_colours_of_a_scene(say):
    lamp = say("write: [text hi]", "paint: in [color rainbow colours]")
    assert (lamp.entry.has_changed, lamp.name) == (True, "HI")
