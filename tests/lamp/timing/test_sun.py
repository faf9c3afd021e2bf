"""Times by the sun, from the words to the light."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import astral
import astral.sun
import pytest

from lampd.daemon.player import Player
from lampd.lamp.timing.sun import SunTime
from lampd.place import Place, located, place_at, place_of_zone
from tests.support.sun_talk import SunTalk

DAILY = "on: on [when at sunset every day]"
SVALBARD_IN_JUNE = {"zone": "Arctic/Longyearbyen", "at": "2027-06-20 12:00"}


@pytest.fixture
def talk(composer):
    return lambda *lines, **where: SunTalk(composer, *lines, **{"on": False} | where)


@pytest.mark.parametrize(
    "zone",
    [
        *("Europe/London", "America/Los_Angeles", "Australia/Sydney", "Asia/Singapore"),
        *("Pacific/Auckland", "Pacific/Kiritimati", "Pacific/Apia", "Pacific/Pago_Pago"),
    ],
)
def test_the_times_are_within_a_minute_or_two_of_astrals_own(zone):
    zone = ZoneInfo(zone)
    wall = located(datetime(2027, 1, 1, tzinfo=zone), place_of_zone(zone))
    observer = astral.Observer(place_at(wall).latitude, place_at(wall).longitude)
    for day in (date(2027, 1, 1) + timedelta(days) for days in range(10, 365, 40)):
        for event in ("dawn", "sunrise", "sunset", "dusk"):
            theirs = getattr(astral.sun, event)(observer, day, tzinfo=zone).timestamp()
            assert SunTime(event).nearest_s(day, wall) == pytest.approx(theirs, abs=90)
            assert SunTime(event).day_of(theirs, wall) == day


@pytest.mark.parametrize(
    ("when", "at"),
    [
        *((when, "17:40") for when in ("at sunset", "at sundown", "when the sun goes down")),
        *((when, "17:40") for when in ("by sunset", "once the sun has set", "at sunset tonight")),
        *((when, "18:14") for when in ("at dusk", "when it gets dark", "at nightfall")),
        *((when, "18:14") for when in ("as soon as it's dark outside", "after dark")),
        *((when, "06:44") for when in ("at sunrise", "at sun-up", "at sunrise tomorrow morning")),
        *((when, "06:11") for when in ("at dawn", "at first light", "at the crack of dawn")),
        ("when it starts to get light", "06:11"),
        ("half an hour before sunset", "17:10"),
        ("an hour and a half after sunset", "19:10"),
        ("a quarter of an hour before it gets dark", "17:59"),
        ("45 minutes ahead of sunrise", "05:59"),
        ("twenty before sunset", "17:20"),
        ("just after sunset", "17:50"),
        ("a few minutes before sunset", "17:30"),
        ("at sunset minus 15 minutes", "17:25"),
        ("at sunset plus an hour", "18:40"),
        ("sunset minus thirty", "17:10"),
        ("when sun go down", "17:40"),
        ("when the sun's about to set", "17:40"),
        ("March fifteenth at sunset", "18:05"),
        ("at sunset on Friday", "17:47"),
        ("at sunset on the 15th of March", "18:05"),
        ("8 hours after sunset", "01:40"),
    ],
)
def test_a_change_waits_for_the_sun(talk, when, at):
    said = talk(f"color: [color red] [when {when}]")
    assert (said.times, said.lamp.on) == ([at], False)


@pytest.mark.parametrize(
    "when",
    [
        "at 7 or sunset",
        "two days before sunset",
        "an hour either side of sunrise",
        "at sunset and sunrise",
        "every day except at dusk",
    ],
)
def test_a_time_that_cannot_be_used_changes_nothing(talk, when):
    said = talk(f"on: on [when {when}]")
    assert (said.alarms, said.timers, said.lamp.on) == ([], [], False)


def test_each_day_has_its_own_time_across_daylight_saving_and_a_restart(talk):
    said = talk("on: on [when from dusk to dawn every day]", at="2027-03-26 12:00")
    assert said.until("2027-03-27 12:00").switches == ["on Fri 18:57", "off Sat 05:14"]
    said.restart(60).until("2027-03-29 12:00")
    assert said.switches == ["on Sat 18:59", "off Sun 06:12", "on Sun 20:00", "off Mon 06:10"]
    assert said.alarms[0]["sun"] == {"event": "dusk", "offset_s": 0}


def test_only_the_named_days_and_not_the_skipped_one(talk):
    said = talk(
        "on: on [when half an hour before sunset on weekdays for an hour]",
        "alarm.skip: skip the [which sunset] one [when on Friday]",
        at="2027-03-04 12:00",
    )
    said.restart(5).until("2027-03-08 23:00")
    assert said.switches == ["on Thu 17:16", "off Thu 18:16", "on Mon 17:23", "off Mon 18:23"]


def test_a_clock_that_leaps_neither_repeats_a_sunset_nor_loses_the_next(talk):
    said = talk(DAILY).until("2027-03-01 18:00").say("off: off").leap(hours=-1)
    assert said.until("2027-03-02 12:00").switches == []
    assert (said.leap(days=30).times, said.lamp.on) == (["19:33"], False)
    assert said.leap(days=-30).until("2027-03-02 20:00").switches == ["on Tue 17:42"]


def test_a_new_place_gives_new_times_and_keeps_a_skip(talk):
    said = talk(DAILY, "alarm.skip: skip it [when today]")
    glasgow = Player(lambda: 0, lambda: said.wall, place=Place(55.86, -4.25))
    glasgow.resume(said.player.moment())
    (alarm,) = glasgow.moment().alarms.entries
    assert f"{datetime.fromtimestamp(alarm.due_s, said.wall.tzinfo):%a %H:%M}" == "Tue 17:53"


def test_with_the_place_gone_it_keeps_its_last_time(talk):
    said = talk(DAILY)
    said.wall = said.wall.astimezone(ZoneInfo("UTC"))
    assert said.restart(5).until("2027-03-01 23:00").switches == ["on Mon 17:40"]


@pytest.mark.parametrize(
    ("lines", "times"),
    [
        (["alarm.later: the [which sunset] one [when ten minutes] later"], ["17:50"]),
        (["alarm.change: move the [which sundown] one to [when dusk]"], ["18:14"]),
        (["value: no, [when an hour before sunset]"], ["16:40"]),
        (["another: and [when at dawn]"], ["17:40", "06:11"]),
        (["schedule.cancel: cancel the [which sunset] one"], []),
        (["schedule.cancel: cancel the [which dusk] one"], []),
        (["schedule.cancel: don't come [which on] [when at sunset]"], []),
        (["schedule.cancel: cancel the [which sunrise] one"], ["17:40"]),
        (["alarm.cancel: cancel [which all] alarms"], ["17:40"]),
        (["schedule.cancel: cancel the [which sunset] one", "undo: undo"], ["17:40"]),
    ],
)
def test_it_is_found_by_its_event_and_stays_by_the_sun(talk, lines, times):
    said = talk(DAILY, *lines)
    assert said.times == times
    assert all("sun" in alarm for alarm in said.alarms)


def test_a_start_that_moves_keeps_its_end(talk):
    move = "alarm.change: move the [which on] one to [when an hour before sunset]"
    assert talk("on: on [when from dusk to dawn every day]", move).times == ["16:40", "06:11"]
    assert talk("on: on [when at 7 pm for two hours every day]", move).times == ["16:40", "18:40"]


def test_the_scene_and_an_alarms_sunrise_are_no_times(talk):
    said = talk("show: [look sunset]", "alarm: wake me [when at 7] with a [sunrise sunrise]")
    assert (said.name, said.alarms) == ("Sunset", [{"at": "07:00", "days": []}])
    said.say("show: [look sunset] [when at 8 pm]", DAILY)
    said.say("schedule.cancel: cancel the [which sunset] one")
    assert said.reply.startswith("Which one")
    assert said.say("value: the [which 8 pm] one").times == ["07:00", "17:40"]


def test_an_alarm_and_a_reminder_ring_by_the_sun(talk):
    said = talk("alarm: wake me [when at sunrise on weekdays]").until("2027-03-02 06:44")
    assert said.switches == ["on Tue 06:24"]
    assert (said.lamp.timers.is_ringing, said.times) == (True, ["06:42"])
    said = talk("remind: remind me [when at dusk] to [name shut the hens in]")
    assert not said.until("2027-03-01 18:13").lamp.timers.is_ringing
    assert said.until("2027-03-01 18:14").lamp.timers.is_ringing


@pytest.mark.parametrize("when", ["until sunrise", "between now and sunrise", "from now to sunup"])
def test_until_sunrise_begins_now(talk, when):
    said = talk(f"color: [color red] [when {when}]")
    assert said.until("2027-03-02 06:43").lamp.on
    assert not said.until("2027-03-02 06:45").lamp.on


@pytest.mark.parametrize(
    "line",
    [
        "on: on [when from sunset until nine every day]",
        "on: on [when at sunset] | off: and off [when at 9 pm every day]",
    ],
)
def test_a_stretch_is_left_out_when_the_sun_sets_after_its_end(talk, line):
    said = talk(line, at="2027-05-23 12:00").until("2027-05-28 12:00")
    assert said.switches == ["on Sun 20:57", "off Sun 21:00", "on Mon 20:58", "off Mon 21:00"]


def test_a_single_stretch_that_would_end_first_is_refused(talk):
    said = talk("on: on [when from sunset until nine]", at="2027-06-20 12:00")
    assert said.reply == "That would end at 21:00 today, before it began at 21:21 today."
    assert not said.alarms


def test_a_sunset_after_midnight_belongs_to_its_own_day(talk):
    said = talk(
        "on: on [when at sunset on Sundays]", zone="Atlantic/Reykjavik", at="2027-06-20 12:00"
    )
    assert said.until("2027-06-22 12:00").switches == ["on Mon 00:03"]


def test_a_polar_day_refuses_one_sunset_and_waits_with_a_daily_one(talk):
    said = talk("on: on [when at sunset]", **SVALBARD_IN_JUNE)
    assert said.reply.startswith("The sun does not set here today; the next sunset is at 00:12 on")
    assert not said.alarms
    assert "the sun does not set here now" in said.say(DAILY).reply
    assert said.restart(5).until("2027-08-26 12:00").switches == ["on Wed 00:12"]


def test_a_polar_night_is_told_apart_from_a_polar_day(talk):
    said = talk(
        "ask.sun: when is [which sunset]", zone="Arctic/Longyearbyen", at="2027-01-05 12:00"
    )
    assert said.reply.startswith("The sun does not rise here today; the next sunset is at")
    assert said.say("ask.sun: when's [which dawn]").reply.startswith("It does not get light here")


def test_even_the_pole_has_a_next_sunrise_on_every_weekday():
    wall = located(datetime(2027, 6, 1, tzinfo=ZoneInfo("UTC")), Place(90, 0))
    days = (date(2027, 6, 1) + timedelta(ahead) for ahead in range(365))
    assert len({day.weekday() for day in days if SunTime("sunrise").happens(day, wall)}) == 7


@pytest.mark.parametrize(
    "line",
    [
        DAILY,
        "color: [color red] [when until dawn]",
        "alarm: wake me [when at sunrise]",
        "ask.sun: when is [which sunset]",
        "daylight: follow the daylight",
        "limit: at most [level 20%] [when after dark]",
    ],
)
def test_with_no_place_it_says_how_to_set_one(talk, line):
    said = talk(line, zone="UTC")
    assert "LAMPD_LOCATION" in said.reply
    assert (said.alarms, said.lamp.on, said.lamp.preferences.limits) == ([], False, ())


@pytest.mark.parametrize(
    ("lines", "reply"),
    [
        (["ask.sun: when is [which dawn] [when on Monday]"], "Dawn is at 05:58 on Monday."),
        (
            ["ask.sun: when is [which dusk] [when on Blorp]"],
            'I could not tell when that is; try "in ten minutes" or "at 7:30 pm".',
        ),
        (["ask.sun: when is [which sunset]"], "Sunset is at 17:40 today, in 5 hours 40 minutes."),
        (
            ["ask.sun: when does the sun [which go down] [when tomorrow]"],
            "Sunset is at 17:42 tomorrow.",
        ),
        (
            ["ask.sun: what time does it [which get light]"],
            "Dawn was at 06:13 today, and the next is at 06:11 tomorrow.",
        ),
        (
            ["ask.sun: the sun's times [when on Friday]"],
            "Sunrise is at 06:38 on Friday. Sunset is at 17:47 on Friday.",
        ),
        (
            [
                "ask.sun: when is [which sunset]",
                "value: and [when tomorrow]",
                "value: and [which sunrise]",
            ],
            "Sunrise is at 06:44 tomorrow.",
        ),
    ],
)
def test_a_question_is_answered_and_changes_nothing(talk, lines, reply):
    said = talk("alarm: wake me [when at 7]", *lines)
    assert (said.reply, said.times, said.lamp.on) == (reply, ["07:00"], False)
