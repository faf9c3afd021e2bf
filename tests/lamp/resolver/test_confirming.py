"""The lamp's question tells what a yes does, and "it stays" tells what is still to come."""

import pytest

from tests.support.marked import MarkedTalk

FIRE, YES, KEEP = "show: [look campfire]", "yes: yes", "keep: keep it on"
PASTA = "timer: [name pasta] timer [when for 5 minutes]"
NIGHTLY = "off: off [when at 11 pm every night]"


@pytest.fixture
def unsure(composer):
    return lambda *lines: MarkedTalk(composer).say(*lines[:-1]).say(lines[-1], confidence=0.3)


@pytest.mark.parametrize(
    ("lines", "deed"),
    [
        (["off: lights"], "switch off"),
        (["off: [part ring] off"], "change the light: ring off"),
        ([f"{FIRE} | level: at [level 20%]"], "go to 20% and show Campfire"),
        (["color: [color the colour of grass]"], "show Grass"),
        ([FIRE, "slower: easy"], "change the light: slower"),
        ([FIRE, "undo: not that"], "undo the last change"),
        (["surprise: anything"], "show a surprise"),
        (["mute: stop listening"], "mute the microphone"),
        ([PASTA], "set a pasta timer for 5 minutes"),
        ([PASTA, "timer.cancel: scrap it"], "cancel the pasta timer"),
        (["off: off [when in ten minutes]"], "switch off in 10 minutes"),
        (["on: on [when at 7 am on Friday]"], "switch on at 07:00 on Friday"),
        (
            [NIGHTLY, "alarm.skip: skip [when tonight]"],
            "do this: the 23:00 switch-off will not happen today",
        ),
        (
            ["alarm: wake me [when at 7 on weekdays]"],
            "set an alarm for 07:00 on weekdays, with a sunrise of 20 minutes",
        ),
        ([FIRE, "change: add a kettle"], 'ask the language model for "add a kettle"'),
    ],
)
def test_the_question_says_what_a_yes_does(unsure, lines, deed):
    said = unsure(*lines)
    assert (said.reply, said.is_untouched) == (f"Shall I {deed}?", True)
    assert said.say(YES).entry.has_changed or said.needs_model


def test_a_guessed_time_is_asked_about_in_full(composer):
    said = MarkedTalk(composer).say("value: [when at 3 o'clock]")
    asked = said.reply
    assert f"Shall I set an alarm for {said.say(YES).alarms[0]['at']} to" in asked


@pytest.mark.parametrize(
    "line", ["undo: not that", "on: lights", "timer: a timer [when for 900 hours]"]
)
def test_nothing_is_asked_where_a_yes_would_change_nothing(unsure, line):
    said = unsure(line)
    assert (said.entry.asks, said.entry.has_changed) == (False, False)


def test_after_a_yes_the_model_is_given_the_request(unsure):
    assert unsure(FIRE, "change: add a kettle").say(YES).read.wish.text == "add a kettle"


@pytest.mark.parametrize(
    ("line", "plan"),
    [
        ("off: off [when in 20 minutes]", "off in 20 minutes"),
        (NIGHTLY, "off at 23:00 every day"),
        ("fade_out: fade out [when over 10 minutes]", "sleep fade for another 10 minutes"),
    ],
)
def test_keeping_the_light_tells_what_is_still_set_and_cancels_nothing(composer, line, plan):
    said = MarkedTalk(composer).say(line, KEEP)
    assert said.reply.startswith(f"Still set: {plan}.")
    assert not said.wait(11 * 3600 + 1).lamp.on


def test_thanks_hear_nothing_of_a_distant_change(composer):
    said = MarkedTalk(composer).say(NIGHTLY, FIRE, "keep: thanks")
    assert said.reply == "The light stays as it is."
