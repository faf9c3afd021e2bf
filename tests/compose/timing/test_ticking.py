from datetime import datetime

import pytest

from lampd.compose.timing import At, Schedule, dismiss, tick
from lampd.light.timers import Cue
from tests.compose.timing.bench import LONDON, Bench

HOUR_S = 3600
DAY_S = 24 * HOUR_S


def rings(bench: Bench, seconds: int) -> list[str]:
    """The times at which the lamp rings, as the clocks run on minute by minute."""
    times = []
    for _ in range(seconds // 60):
        bench.wait(60)
        if dismissed := dismiss(bench.moment):
            bench.lamp, bench.alarms = dismissed
            times.append(f"{bench.wall:%a %H:%M}")
    return times


def test_an_idle_tick_gives_the_same_objects() -> None:
    bench = Bench("wake me at 7 every day", "alarm at 9")
    lamp, alarms = tick(bench.moment)
    assert lamp is bench.lamp
    assert alarms is bench.alarms
    assert dismiss(bench.moment) is None


def test_a_sunrise_leads_up_to_the_alarm() -> None:
    bench = Bench("alarm at 3 pm")
    bench.lamp = bench.lamp.at_brightness(5).switched(on=False)
    bench.wait(39 * 60)
    assert not bench.lamp.on
    bench.wait(60)
    assert (bench.lamp.on, bench.lamp.brightness) == (True, 100)
    assert bench.lamp.program.to_dict()["steps"][0]["command"]["params"] == {"speed": 1_200_000}
    assert rings(bench, DAY_S + HOUR_S) == ["Wed 15:00"]
    assert bench.alarms.listed() == []


def test_a_sunrise_is_shortened_and_not_forced() -> None:
    bench = Bench("alarm at 2:05 pm")
    bench.wait(0)
    assert bench.lamp.program.to_dict()["steps"][0]["command"]["params"] == {"speed": 300_000}
    bench.lamp = bench.lamp.switched(on=False)
    assert rings(bench, 600) == ["Wed 14:05"]
    assert not bench.lamp.on


def test_weekdays() -> None:
    bench = Bench("wake me at 7:30 on weekdays")
    assert bench.alarms.listed() == [{"at": "07:30", "days": ["mon", "tue", "wed", "thu", "fri"]}]
    assert rings(bench, 5 * DAY_S) == ["Thu 07:30", "Fri 07:30", "Mon 07:30"]


@pytest.mark.parametrize("request_", ["skip tomorrow's alarm", "don't wake me on Thursday"])
def test_one_day_can_be_skipped(request_: str) -> None:
    assert rings(Bench("wake me at 7 every day", request_), 2 * DAY_S) == ["Fri 07:00"]


@pytest.mark.parametrize(
    ("month", "day", "clock", "expected"),
    [
        (3, 27, "7:00", ["Sat 07:00", "Sun 07:00", "Mon 07:00"]),
        (3, 27, "1:30", ["Sat 01:30", "Sun 02:00", "Mon 01:30"]),
        (10, 23, "7:00", ["Sat 07:00", "Sun 07:00", "Mon 07:00"]),
        (10, 23, "1:30", ["Sat 01:30", "Sun 01:30", "Mon 01:30"]),
    ],
)
def test_daylight_saving(month: int, day: int, clock: str, expected: list[str]) -> None:
    wall = datetime(2026, month, day, 12, tzinfo=LONDON)
    assert rings(Bench(f"daily alarm at {clock} am", wall=wall), 3 * DAY_S) == expected


def test_a_leap_forward_brings_no_burst(caplog: pytest.LogCaptureFixture) -> None:
    bench = Bench("5 minute timer", "wake me at 7 every day")
    bench.leap(21 * DAY_S)
    assert not bench.lamp.timers.is_ringing
    assert caplog.text.count("Missed") == 1
    assert rings(bench, DAY_S) == ["Wed 14:05", "Thu 07:00"]


@pytest.mark.parametrize(("late_s", "is_rung"), [(599, True), (601, False)])
def test_a_late_alarm_rings_for_ten_minutes(late_s: int, is_rung: bool) -> None:
    bench = Bench("alarm at 3 pm")
    bench.leap(HOUR_S + late_s)
    assert (bench.lamp.timers.is_ringing, bench.alarms.listed()) == (is_rung, [])


def test_a_clock_set_back_never_rings_twice() -> None:
    bench = Bench("daily alarm at 3 pm")
    assert rings(bench, 2 * HOUR_S) == ["Wed 15:00"]
    bench.leap(-2 * HOUR_S)
    assert rings(bench, DAY_S + 2 * HOUR_S) == ["Thu 15:00"]


def test_a_clock_set_far_back_does_not_silence_an_alarm() -> None:
    bench = Bench("daily alarm at 3 pm")
    bench.leap(-21 * DAY_S)
    assert rings(bench, 2 * HOUR_S) == ["Wed 15:00"]


def test_a_change_at_a_time_of_day_neither_rises_nor_rings() -> None:
    bench = Bench()
    bench.lamp = bench.lamp.switched(on=False)
    assert bench.do(Schedule(At(15), Cue(on=True), "on")).reply == "On at 15:00 today."
    bench.wait(HOUR_S - 1)
    assert not bench.lamp.on
    assert rings(bench, 60) == []
    assert (bench.lamp.on, bench.lamp.program.name) == (True, "Glow")


def test_tomorrow_in_the_small_hours_is_the_coming_morning() -> None:
    bench = Bench("wake me at 7 tomorrow", wall=datetime(2026, 6, 10, 0, 30, tzinfo=LONDON))
    assert bench.state() == "07:00 wed"
