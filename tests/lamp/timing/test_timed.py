"""Times in requests, from the words to the frames. The wording is tested in timing/."""

from datetime import datetime

import numpy as np
import pytest

from tests.support.talk import MONDAY_NOON


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("Give me a 5-minute timer.", 300),
        ("an hour and a half", 5400),
        ("1/2 an hour", 1800),
        ("1 hour 5 minutes timer called pizza", 3900),
    ],
)
def test_a_timer_lasts_as_long_as_was_said(talk, text, seconds):
    said = talk(text)
    assert [timer["duration_s"] for timer in said.timers] == [seconds]
    assert [said.wait(s).lamp.timers.is_ringing for s in (seconds - 1, 1)] == [False, True]


def test_timers_outlive_scenes_show_progress_and_stop_dismisses(talk):
    said = talk("pasta timer for nine minutes", "tea timer for 3 minutes", "campfire", "blue")
    early = said.frame()
    assert not np.array_equal(early, said.wait(170).frame())
    assert said.wait(10).lamp.timers.is_ringing
    said.say("stop")
    assert ([timer["name"] for timer in said.timers], said.name) == (["pasta"], "Blue")
    assert said.say("cancel all timers").color == "#0000ff"


def test_off_ends_the_signal_too(talk):
    assert not talk("timer for 5 seconds").wait(6).say("off").shown().any()


def test_go_dark_in_three_minutes(talk):
    said = talk("Go dark in three minutes.")
    assert said.is_untouched
    assert [said.wait(s).lamp.on for s in (179, 1)] == [True, False]


@pytest.mark.parametrize(
    ("text", "hours"), [("Come on at 7:30 a.m.", 19.5), ("turn it on at 7", 7)]
)
def test_come_on_at_a_time(talk, text, hours):
    said = talk(text, on=False)
    assert (said.is_untouched, len(said.alarms)) == (True, 1)
    assert [said.wait(s).lamp.on for s in (hours * 3600 - 2, 2)] == [False, True]
    assert (said.alarms, said.lamp.timers.is_ringing) == ([], False)


@pytest.mark.parametrize(
    "text",
    [
        "off in umpteen minutes",
        "come on at 25:70",
        "turn red later",
        "campfire in a few minutes",
        "red and dimmer for minus five minutes",
    ],
)
def test_a_time_that_cannot_be_read_refuses_the_whole_request(talk, text):
    said = talk(text)
    assert (said.source, said.is_untouched, said.timers, said.alarms) == ("none", True, [], [])
    assert not said.needs_model


def test_a_free_wish_with_a_time_does_not_show_early(talk):
    said = talk("logs crackling in the grate in ten minutes")
    assert (said.is_untouched, said.needs_model) == (True, False)
    assert said.wait(600).name != "Glow"


def test_a_time_belongs_to_its_own_clause(talk):
    said = talk("campfire, and off in an hour")
    assert (said.name, said.lamp.on, said.wait(3600).lamp.on) == ("Campfire", True, False)
    said = talk("in ten minutes, turn on and make it red", on=False)
    assert (said.lamp.on, said.wait(600).color) == (False, "#ff0000")


@pytest.mark.parametrize("on", [True, False])
def test_red_for_ten_minutes_and_then_as_before(talk, on):
    said = talk("rain", "on" if on else "off", "red at 100% for ten minutes")
    assert (said.wait(599).color, said.lamp.brightness) == ("#ff0000", 100)
    assert (said.wait(1).name, said.lamp.brightness, said.lamp.on) == ("Rain", 50, on)


def test_a_light_chosen_meanwhile_is_not_overruled(talk):
    assert talk("red for ten minutes", "campfire").wait(700).name == "Campfire"
    assert not talk("red for ten minutes", "off").wait(700).lamp.on


def test_a_fade_from_one_colour_to_another(talk):
    said = talk("fade from red to blue over ten minutes")
    assert said.color == "#ff0000"
    assert 270 < said.wait(300).hue < 330
    assert (said.wait(300).color, said.lamp.next_change_ms(said.now_ms)) == ("#0000ff", np.inf)


def test_a_slow_fade_never_falls_and_never_jumps(talk):
    said = talk("white", "2% to 40% over ten minutes")
    levels = [said.shown().max(), *(said.wait(0.5).shown().max() for _ in range(1200))]
    assert (levels[0], levels[-1]) == pytest.approx((0.02 * 255, 0.4 * 255))
    assert 0 < np.diff(levels).min() <= np.diff(levels).max() < 0.1
    assert said.lamp.brightness == 40


def test_a_sleep_fade_ends_dark_and_on_brings_the_brightness_back(talk):
    said = talk("warm white, fade out over twenty minutes")
    assert 20 < said.wait(600).lamp.brightness < 30
    assert not said.wait(600).lamp.on
    assert said.say("on").lamp.brightness == 50


def test_a_sunrise_leads_up_to_the_alarm(talk):
    said = talk("wake me at 7 on weekdays", "off").wait(18.6 * 3600)
    assert not said.lamp.on
    light = [said.wait(60).shown().sum() for _ in range(23)]
    assert (light == sorted(light), light[0], light[-1] > 172 * 500) == (True, 0, True)
    assert said.wait(61).lamp.timers.is_ringing


def test_a_clock_that_leaps_leaves_a_timer_and_re_aims_an_alarm(talk):
    said = talk("timer for 5 minutes", "alarm at 7 am every day").leap(weeks=3)
    assert (said.lamp.timers.is_ringing, said.timers[0]["remaining_s"]) == (False, 299)
    assert said.wait(299).lamp.timers.is_ringing
    said.say("stop").wait(19 * 3600 - 302)
    assert [said.lamp.timers.is_ringing, said.wait(2).lamp.timers.is_ringing] == [False, True]


@pytest.mark.parametrize(
    ("eve", "expected"),
    [((3, 27), ["02:00", "07:00", "01:30", "07:00"]), ((10, 30), ["01:30", "07:00"] * 2)],
)
def test_daily_alarms_across_daylight_saving(talk, eve, expected):
    """London skips and repeats the hour from 01:00."""
    wall = datetime(2027, *eve, 12, tzinfo=MONDAY_NOON.tzinfo)
    said = talk("alarm at 7 am every day", "alarm at 1:30 am every day", wall=wall)
    rung = []
    for _ in range(2 * 24 * 12):
        if said.wait(300).lamp.timers.is_ringing:
            rung.append(f"{said.wall:%H:%M}")
            said.say("stop")
    assert rung == expected


@pytest.mark.parametrize(
    "text",
    [
        "turn off in a bit",
        "turn on at sunset",
        "warm white in the evening",
        "flash red when the timer ends",
        "make the drops land on a tin roof in ten minutes",
    ],
)
def test_what_cannot_be_done_at_its_time_is_not_done_now(talk, text):
    said = talk("rain", text)
    assert (said.is_untouched, said.needs_model, said.timers) == (True, False, [])


@pytest.mark.parametrize("text", ["off in five", "stay on for five more minutes"])
def test_other_ways_to_be_off_in_five_minutes(talk, text):
    said = talk(text)
    assert [said.wait(s).lamp.on for s in (299, 1)] == [True, False]


@pytest.mark.parametrize(
    "text", ["eggs for 6 minutes", "the eggs need six minutes", "eggs 6 minutes"]
)
def test_food_with_a_length_is_a_timer(talk, text):
    said = talk(text)
    assert (said.is_untouched, said.timers[0]["name"]) == (True, "eggs")
    assert said.wait(360).lamp.timers.is_ringing


def test_which_timer_can_be_answered(talk):
    said = talk("pasta timer 9 minutes", "rice timer 3 minutes", "red", "cancel the timer")
    assert [timer["name"] for timer in said.say("the pasta one").timers] == ["rice"]


@pytest.mark.parametrize(
    "wish", ["a hushed forest where owls call", "make the drops land on a tin roof", "move it left"]
)
def test_commands_beside_a_free_wish_are_done_at_once(talk, wish):
    said = talk("rain", f"{wish}, and turn it off in 20 minutes")
    assert (said.needs_model, said.timers[0]["name"]) == (True, "off")
    said = talk("rain", f"set a tea timer for 3 minutes and {wish} and set it to 20%")
    assert (said.needs_model, said.timers[0]["name"], said.lamp.brightness) == (True, "tea", 20)
    said = talk("rain", f"{wish} and turn it off")
    assert (said.needs_model, said.lamp.on) == (False, False)


def test_what_comes_back_has_played_on(talk):
    said = talk("fade from red to blue over an hour").wait(3600).say("green for one minute")
    assert said.wait(61).color == "#0000ff"


def test_a_later_choice_overrules_only_its_own_part(talk):
    assert talk("10% for ten minutes", "80%").wait(700).lamp.brightness == 80
    said = talk("10% for ten minutes", "campfire").wait(700)
    assert (said.name, said.lamp.brightness) == ("Campfire", 50)
    for texts, brightness in ((["80%"], 80), (["off", "on"], 50)):
        said = talk("fade out over twenty minutes").wait(600).say(*texts).wait(700)
        assert (said.lamp.on, said.lamp.brightness) == (True, brightness)


@pytest.mark.parametrize("text", ["stop", "cancel the fade"])
def test_a_fade_of_brightness_keeps_the_light_and_can_be_stopped(talk, text):
    said = talk("red", "fade to 90% over 40 seconds").wait(10).say(text).wait(60)
    assert (said.color, said.lamp.brightness) == ("#ff0000", 60)


def test_the_sunrise_of_a_near_alarm_begins_at_once(talk):
    said = talk("wake me at 12:02 pm", on=False)
    assert 0 < said.wait(10).shown().sum() < said.wait(60).shown().sum()
