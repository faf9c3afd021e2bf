"""Requests about time that have exceptions or several times, or take more than one turn.

It is 14:00 on a Wednesday.
"""

import pytest

DAILY = "wake me at 6:45 every day"
WEEKDAYS = "wake me at 6:45 on weekdays"
TWO_TIMERS = "timer for 10 minutes → timer for 5 minutes → Cancel the timer."
HOUR_S = 3600


@pytest.mark.parametrize(
    ("requests", "state"),
    [
        ("Wake me at 6:10 every day except the weekend.", "06:10 12345"),
        ("Wake me at 7 every other day.", "nothing"),
        ("wake me at 9 this weekend", "09:00 sat, 09:00 sun"),
        ("Wake me at 7 a.m., sorry, p.m.", "19:00 wed"),
        ("Set an alarm for 8. 15 p.m.", "20:15 wed"),
        ("Wake me at 7h30.", "07:30 thu"),
        ("Alarm at 8 for dinner", "20:00 wed"),
        ("wake me at 7 → Who turned off my alarm?", "07:00 thu"),
        (f"{WEEKDAYS} → change my alarm to 8 tomorrow only", "06:45 12345, 08:00 thu"),
        (f"{DAILY} → change my alarm to 9 on Saturdays", "06:45 123457, 09:00 6"),
        (f"{DAILY} → only on weekdays", "06:45 12345"),
        (f"{WEEKDAYS} → not on Fridays", "06:45 1234"),
        (f"{WEEKDAYS} → Saturdays too", "06:45 123456"),
        (f"{WEEKDAYS} → make that 7:15", "07:15 12345"),
        ("on at 7 am every day → wake me at 7 → cancel all alarms", "07:00 1234567 rise 0"),
        ("on at 7 am every day → cancel all alarms", "07:00 1234567 rise 0"),
        ("off at 11 pm → don't turn off at eleven", "nothing"),
        ("off at 11 pm → off in 10 minutes → wake me at 7 → clear the schedule", "07:00 thu"),
        ("off at 11 pm → make that 11:30", "23:30 wed rise 0"),
        ("off in twenty minutes → no, thirty", "off 1800"),
        ("Wake me on Saturday. → 9 a.m.", "09:00 sat"),
        ("Turn off later. → In twenty minutes.", "off 1200"),
        ("Turn off later. → twenty minutes", "off 1200"),
        ("set a timer → 20", "1200"),
        ("Turn off later. → 20", "off 1200"),
        ("tea timer for an hour → no, three", "tea 10800"),
        ("tea timer 4 minutes → how long on the pizza? add two minutes", "tea 240"),
        ("campfire at four every day", "16:00 1234567 rise 0"),
        ("Go red at sunset every day. → at 6 pm", "18:00 1234567 rise 0"),
        (f"{TWO_TIMERS} → The 10 minute one.", "300"),
        (f"{TWO_TIMERS} → both", "nothing"),
        ("timer for 10 minutes → add two minutes → no, three", "780"),
        ("timer for 5 minutes → and one for the carrots for twelve", "300, carrots 720"),
        ("timer for five minutes, call it coffee", "coffee 300"),
        ("tea timer 4 minutes → stop the timer but keep the light", "nothing"),
        ("on at 7 am and off at 8:30", "07:00 thu rise 0, 08:30 thu rise 0"),
        ("on at 7 and off at 9 on weekdays", "07:00 12345 rise 0, 21:00 12345 rise 0"),
    ],
)
def test_what_is_set_afterwards(timer_talk, requests, state):
    talk = timer_talk().say(*requests.split(" → "))
    assert (talk.state(), talk.name, talk.lamp.on, talk.lamp.brightness) == (
        state,
        "Glow",
        True,
        100,
    )


def rings(talk, days):
    rung = []
    for _ in range(days * 24 * 4):
        if talk.wait(900).lamp.timers.is_ringing:
            rung.append(f"{talk.wall:%a %H:%M}")
            talk.say("stop")
    return rung


@pytest.mark.parametrize(
    ("requests", "expected"),
    [
        ("change my alarm to 8 tomorrow only", ["Thu 08:00", "Fri 06:45", "Sat 06:45"]),
        ("wake me half an hour later tomorrow", ["Thu 07:15", "Fri 06:45", "Sat 06:45"]),
        ("skip tomorrow's alarm → move my alarm to 7:15", ["Fri 07:15", "Sat 07:15"]),
        ("no alarm for the next two days", ["Sat 06:45"]),
        ("change my alarm to 8 tomorrow only → undo", ["Thu 06:45", "Fri 06:45", "Sat 06:45"]),
    ],
)
def test_one_day_of_a_daily_alarm(timer_talk, requests, expected):
    assert rings(timer_talk(DAILY).say(*requests.split(" → ")), 3) == expected


def test_alarms_that_are_only_skipped_are_not_called_cancelled(timer_talk):
    talk = timer_talk(DAILY, "wake me at 7 on weekdays", "no alarm tomorrow")
    assert talk.reply == (
        "The 06:45 alarm will not ring tomorrow; the 07:00 alarm will not ring tomorrow."
    )


def test_one_night_of_a_daily_switch_off_can_be_called_off(timer_talk):
    talk = timer_talk().say("off at 11 pm every day", "don't turn off tonight")
    assert [talk.wait(hours * HOUR_S).lamp.on for hours in (9, 24)] == [True, False]


def test_undo_removes_a_pomodoro_that_has_moved_on(timer_talk):
    assert timer_talk("start a pomodoro").wait(26 * 60).say("undo").state() == "nothing"


def test_a_change_by_the_sun_is_set_for_later(talk):
    said = talk("Go red at sunset every day.")
    assert (said.is_untouched, [alarm["at"] for alarm in said.alarms]) == (True, ["17:40"])


def test_a_change_at_a_time_can_have_an_end(talk):
    said = talk("on at 7 pm for an hour", on=False)
    assert [said.wait(s).lamp.on for s in (7 * HOUR_S - 1, 1, HOUR_S)] == [False, True, False]


def test_a_look_and_its_brightness_share_a_time(talk):
    said = talk("campfire at 20% at 8 pm")
    assert said.is_untouched
    assert (said.wait(8 * HOUR_S).name, said.lamp.brightness) == ("Campfire", 20)


def test_an_edit_is_of_the_look_that_is_put_off(talk):
    said = talk("rain", "campfire at 8 pm, but slower")
    assert said.is_untouched
    assert said.wait(8 * HOUR_S).command == talk("campfire", "slower").command


def test_what_follows_a_length_waits_for_its_end(talk):
    said = talk("dim for ten minutes, then off")
    assert (said.wait(599).lamp.on, said.lamp.brightness, said.wait(1).lamp.on) == (True, 35, False)
    said = talk("red for ten minutes, then blue for five, then off")
    assert [said.wait(s).color for s in (599, 1, 299)] == ["#ff0000", "#0000ff", "#0000ff"]
    assert not said.wait(1).lamp.on


def test_an_edit_can_be_put_off_while_its_look_shows(talk):
    said = talk("rain", "slower in ten minutes")
    assert (said.is_untouched, said.reply) == (True, "Slower in 10 minutes.")
    assert said.restart().wait(600).command == talk("rain", "slower").command
    assert talk("rain", "slower in ten minutes", "campfire").wait(700).name == "Campfire"
    assert not talk("rain", "slower in ten minutes", "off").wait(700).lamp.on


def test_an_edit_for_a_while_is_called_what_it_is(talk):
    assert talk("rain", "warmer for an hour").reply == "Warmer for 1 hour."


def test_a_sleep_fade_can_begin_at_a_time(talk):
    said = talk("fade out at 10 pm every night over half an hour").restart()
    assert said.wait(10 * HOUR_S).lamp.brightness == 50
    assert 20 < said.wait(900).lamp.brightness < 30
    assert (said.wait(900).lamp.on, said.lamp.brightness, len(said.alarms)) == (False, 50, 1)


def test_a_fade_of_brightness_can_begin_at_a_time(talk):
    said = talk("at 6 pm go from 1% to 81% over 20 minutes", on=False).restart()
    assert not said.wait(6 * HOUR_S - 1).lamp.on
    assert [said.wait(s).lamp.brightness for s in (1, 600, 600)] == [1, 41, 81]


def test_a_fade_waits_for_the_switch_on_before_it(talk):
    said = talk("come on at 7 pm and brighten over twenty minutes", on=False)
    assert not said.wait(7 * HOUR_S - 1).lamp.on
    assert [said.wait(s).lamp.brightness for s in (1, 1200)] == [1, 100]


def test_a_scene_is_reached_by_a_fade(talk):
    said = talk("blue", "campfire over ten minutes")
    assert said.color == "#0000ff"
    assert said.wait(601).hue == pytest.approx(talk("campfire").hue, abs=10)


def test_a_question_beside_a_request_is_answered(talk):
    said = talk("off at 11 pm", "when will you go off? and set a timer for 5 minutes")
    assert said.reply == "It goes off at 23:00 today; timer set for 5 minutes."
