from datetime import datetime

import pytest

from lampd.lamp.actions import Dismiss
from lampd.lamp.timing.actions import Schedule
from lampd.lamp.timing.ticking import dismiss, tick
from lampd.lamp.timing.timers import Cue
from lampd.lamp.timing.times import At
from tests.support.timer_talk import LONDON

HOUR_S = 3600
DAY_S = 24 * HOUR_S


def rings(talk, seconds: int) -> list[str]:
    """The times at which the lamp rings, as the clocks run on minute by minute."""
    times = []
    for _ in range(seconds // 60):
        talk.wait(60)
        if talk.lamp.timers.is_ringing:
            talk.session.act(Dismiss())
            times.append(f"{talk.wall:%a %H:%M}")
    return times


def test_an_idle_tick_gives_the_same_objects(timer_talk) -> None:
    talk = timer_talk("wake me at 7 every day", "alarm at 9")
    moment = talk.player.moment()
    lamp, alarms = tick(moment)
    assert lamp is moment.lamp
    assert alarms is moment.alarms
    assert dismiss(talk.player.moment()) is None


def test_a_sunrise_leads_up_to_the_alarm(timer_talk) -> None:
    talk = timer_talk("alarm at 3 pm")
    talk.change(lambda lamp: lamp.at_brightness(5).switched(on=False))
    talk.wait(39 * 60)
    assert not talk.lamp.on
    talk.wait(60)
    assert (talk.lamp.on, talk.lamp.brightness) == (True, 100)
    assert talk.lamp.program.to_dict()["steps"][0]["command"]["params"] == {"speed": 1_200_000}
    assert rings(talk, DAY_S + HOUR_S) == ["Wed 15:00"]
    assert talk.alarms == []


def test_a_sunrise_is_shortened_and_not_forced(timer_talk) -> None:
    talk = timer_talk("alarm at 2:05 pm")
    talk.wait(0)
    assert talk.lamp.program.to_dict()["steps"][0]["command"]["params"] == {"speed": 300_000}
    talk.change(lambda lamp: lamp.switched(on=False))
    assert rings(talk, 600) == ["Wed 14:05"]
    assert not talk.lamp.on


def test_weekdays(timer_talk) -> None:
    talk = timer_talk("wake me at 7:30 on weekdays")
    assert talk.alarms == [{"at": "07:30", "days": ["mon", "tue", "wed", "thu", "fri"]}]
    assert rings(talk, 5 * DAY_S) == ["Thu 07:30", "Fri 07:30", "Mon 07:30"]


@pytest.mark.parametrize("request_", ["skip tomorrow's alarm", "don't wake me on Thursday"])
def test_one_day_can_be_skipped(timer_talk, request_: str) -> None:
    assert rings(timer_talk("wake me at 7 every day", request_), 2 * DAY_S) == ["Fri 07:00"]


@pytest.mark.parametrize(
    ("month", "day", "clock", "expected"),
    [
        (3, 27, "7:00", ["Sat 07:00", "Sun 07:00", "Mon 07:00"]),
        (3, 27, "1:30", ["Sat 01:30", "Sun 02:00", "Mon 01:30"]),
        (10, 23, "7:00", ["Sat 07:00", "Sun 07:00", "Mon 07:00"]),
        (10, 23, "1:30", ["Sat 01:30", "Sun 01:30", "Mon 01:30"]),
    ],
)
def test_daylight_saving(timer_talk, month: int, day: int, clock: str, expected: list[str]) -> None:
    wall = datetime(2026, month, day, 12, tzinfo=LONDON)
    assert rings(timer_talk(f"daily alarm at {clock} am", wall=wall), 3 * DAY_S) == expected


def test_a_leap_forward_brings_no_burst(timer_talk, caplog: pytest.LogCaptureFixture) -> None:
    talk = timer_talk("5 minute timer", "wake me at 7 every day")
    talk.leap(seconds=21 * DAY_S)
    assert not talk.lamp.timers.is_ringing
    assert caplog.text.count("Missed") == 1
    assert rings(talk, DAY_S) == ["Wed 14:05", "Thu 07:00"]


@pytest.mark.parametrize(("late_s", "is_rung"), [(599, True), (601, False)])
def test_a_late_alarm_rings_for_ten_minutes(timer_talk, late_s: int, is_rung: bool) -> None:
    talk = timer_talk("alarm at 3 pm")
    talk.leap(seconds=HOUR_S + late_s)
    assert (talk.lamp.timers.is_ringing, talk.alarms) == (is_rung, [])


def test_a_clock_set_back_never_rings_twice(timer_talk) -> None:
    talk = timer_talk("daily alarm at 3 pm")
    assert rings(talk, 2 * HOUR_S) == ["Wed 15:00"]
    talk.leap(seconds=-2 * HOUR_S)
    assert rings(talk, DAY_S + 2 * HOUR_S) == ["Thu 15:00"]


def test_a_clock_set_far_back_does_not_silence_an_alarm(timer_talk) -> None:
    talk = timer_talk("daily alarm at 3 pm")
    talk.leap(seconds=-21 * DAY_S)
    assert rings(talk, 2 * HOUR_S) == ["Wed 15:00"]


def test_a_change_at_a_time_of_day_neither_rises_nor_rings(timer_talk) -> None:
    talk = timer_talk()
    talk.change(lambda lamp: lamp.switched(on=False))
    assert talk.session.act(Schedule(At(15), Cue(on=True), "on")).reply == "On at 15:00 today."
    talk.wait(HOUR_S - 1)
    assert not talk.lamp.on
    assert rings(talk, 60) == []
    assert (talk.lamp.on, talk.lamp.program.name) == (True, "Glow")


def test_tomorrow_in_the_small_hours_is_the_coming_morning(timer_talk) -> None:
    talk = timer_talk("wake me at 7 tomorrow", wall=datetime(2026, 6, 10, 0, 30, tzinfo=LONDON))
    assert talk.state() == "07:00 wed"
