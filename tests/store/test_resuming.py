"""A lamp that was stored and started again, with clocks that are moved by hand."""

import random
from datetime import datetime
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from lampd.daemon.assembly import build_scenes
from lampd.light.commands import read_command
from lampd.light.picture import effect_of
from lampd.light.scheduler import status

MINUTE = 60
LONDON = ZoneInfo("Europe/London")
REQUESTS = [
    *("campfire", "rainbow", "slow blue pulse", "show a heart", "write HELLO THERE", "a clock"),
    *("flash red and blue", "warm white", "a bit slower", "less red", "add sparkles", "reverse it"),
    *("make it bounce", "put it on a starry background", "pause", "resume", "off", "on", "undo"),
    *("thirty percent", "fade to 80% over ten minutes", "fade out over twenty minutes"),
    *("pasta timer for nine minutes", "pause the timer", "count down from 90", "start a pomodoro"),
    *("red for ten minutes", "off in an hour", "ocean at 9 pm", "wake me at 7 on weekdays"),
]
COMMANDS = [
    {"type": "led", "id": 3, "color": "#00ff00"},
    {"type": "pattern", "name": "sparkle"},
    {"type": "render", "elements": [{"type": "rect", "x": 2, "y": 2, "w": 3, "h": 3}]},
    {"type": "stop"},
]


def _assert_same(restarted, running):
    assert (restarted.timers, restarted.alarms) == (running.timers, running.alarms)
    ours, theirs = restarted.lamp, running.lamp
    assert (ours.on, ours.brightness) == (theirs.on, theirs.brightness)
    assert ours.program.to_dict() == theirs.program.to_dict()
    assert status(ours.playback, restarted.lamp_ms) == status(theirs.playback, running.lamp_ms)
    np.testing.assert_allclose(restarted.shown(), running.shown(), atol=1e-3)


def test_every_scene_goes_on_as_if_it_had_never_stopped(talk):
    for scene in build_scenes():
        restarted, running = (talk(program=scene.program.to_dict()).wait(7) for _ in range(2))
        _assert_same(restarted.restart(after_s=40), running.wait(40))


@pytest.mark.parametrize("seed", range(40))
def test_a_restart_changes_nothing_whatever_came_before_or_comes_after(talk, seed):
    chance = random.Random(seed)
    pair = restarted, running = talk(), talk()
    for step in chance.choices([*REQUESTS, *COMMANDS], k=6):
        for lamp in pair:
            if isinstance(step, str):
                lamp.say(step)
            else:
                command = read_command(step)
                lamp.player.change(lambda it, at, c=command: it.commanded(c, effect_of(c), at))
            lamp.wait(3)
    _assert_same(restarted.restart(after_s=20), running.wait(20))
    _assert_same(restarted.say("slower").wait(9), running.say("slower").wait(9))
    _assert_same(restarted.wait(3600), running.wait(3600))


def test_off_in_ten_minutes_happens_at_minute_ten_and_once(talk):
    lamp = talk("Off in 10 minutes.").wait(2 * MINUTE).restart(after_s=MINUTE)
    assert lamp.wait(7 * MINUTE - 1).lamp.on
    assert not lamp.wait(2).lamp.on
    assert lamp.say("on").restart(after_s=5).wait(5).lamp.on


@pytest.mark.parametrize(("late_s", "happens"), [(1, True), (590, True), (610, False)])
def test_what_fell_due_while_down_happens_unless_over_ten_minutes_late(
    talk, caplog, late_s, happens
):
    switching = talk("off in 10 minutes").restart(after_s=10 * MINUTE + late_s)
    ringing = talk("tea timer for 3 minutes").restart(after_s=3 * MINUTE + late_s)
    waking = talk("set an alarm for 1 pm").restart(after_s=60 * MINUTE + late_s)

    assert switching.lamp.on is not happens
    assert ringing.wait(4 * MINUTE).lamp.timers.is_ringing is happens
    assert waking.lamp.timers.is_ringing is happens
    assert switching.timers == ringing.timers == waking.alarms == []
    assert caplog.text.count("Missed") == (0 if happens else 3)


def test_a_light_that_was_to_last_a_while_has_ended_however_late(talk):
    assert talk("blue", "red for ten minutes").restart(after_s=86_400).color == "#0000ff"
    faded = talk("fade out over twenty minutes").restart(after_s=86_400).lamp
    assert (faded.on, faded.brightness) == (False, 50)


def test_a_paused_timer_waits_however_long_the_lamp_was_down(talk):
    lamp = talk("timer for five minutes").wait(MINUTE).say("pause the timer").restart(86_400)
    assert [(timer["remaining_s"], timer["paused"]) for timer in lamp.timers] == [(240, True)]


def test_a_pomodoro_is_in_the_part_that_the_time_has_come_to(talk):
    restarted, running = talk("start a pomodoro"), talk("start a pomodoro")
    assert restarted.restart(after_s=42 * MINUTE).timers == running.wait(42 * MINUTE).timers != []


def test_a_stale_clock_that_then_leaps_costs_no_timer_and_brings_no_burst_of_alarms(talk):
    lamp = talk("set an alarm for 7 am every day", "timer for five minutes")
    lamp.restart(clock_moved_s=-3600).wait(100).leap(weeks=3).wait(198)
    assert not lamp.lamp.timers.is_ringing
    assert lamp.wait(2).lamp.timers.ring.timer.duration_ms == 300_000

    (alarm,) = lamp.player.moment().alarms.entries
    assert 0 < alarm.due_s - lamp.wall.timestamp() < 86_400


@pytest.mark.parametrize("eve", [datetime(2027, 3, 27, 12), datetime(2027, 10, 30, 12)])
@pytest.mark.parametrize(("said", "hours"), [("7 am", {7}), ("1:30 am", {1, 2})])
def test_a_daily_alarm_rings_once_a_day_across_daylight_saving_and_many_restarts(
    talk, eve, said, hours
):
    lamp, rang = talk(f"set an alarm for {said} every day", wall=eve.replace(tzinfo=LONDON)), []
    for _ in range(2 * 24 * 7):
        if lamp.restart(after_s=510).lamp.timers.is_ringing:
            rang.append(lamp.wall)
    assert len({at.date() for at in rang}) == len(rang) == 2
    assert {at.hour for at in rang} <= hours
