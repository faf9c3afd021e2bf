"""Standing limits on the brightness."""

import random

import pytest

from lampd.lamp.limit_listing import limits_listed
from lampd.lamp.limits import MAX_LIMITS
from tests.support.sun_talk import SunTalk

NIGHTS = "limit: never above [level 20%] [when after ten at night]"


@pytest.fixture
def talk(composer):
    return lambda *lines, **where: SunTalk(composer, *lines, brightness=80, **where)


@pytest.fixture
def night(talk):
    return talk(NIGHTS, at="2027-03-01 23:00").wait(60)


def level(talk):
    return talk.wait(1).wait(30).lamp.brightness


@pytest.mark.parametrize(
    ("when", "told"),
    [
        ("after ten at night", "from 22:00 to 07:00 every day"),
        ("after 10", "from 22:00 to 07:00 every day"),
        ("from 10:30 pm onwards", "from 22:30 to 07:00 every day"),
        ("at night", "from 22:00 to 07:00 every day"),
        ("overnight", "from 22:00 to 07:00 every day"),
        ("between 9 pm and 6 am", "from 21:00 to 06:00 every day"),
        ("from 10 to 6", "from 22:00 to 06:00 every day"),
        ("after 10 pm and before 6 am", "from 22:00 to 06:00 every day"),
        ("from 1 to 3 in the afternoon", "from 13:00 to 15:00 every day"),
        ("before 7 am on weekdays", "from 00:00 to 07:00 on weekdays"),
        ("after midnight on Fridays", "from 00:00 to 07:00 on Saturdays"),
        ("in the evenings", "from 18:00 to 07:00 every day"),
        ("at weekends", "at weekends"),
        ("after sunset", "from sunset to sunrise every day"),
        ("when it's dark", "from dusk to dawn every day"),
        ("from an hour after sunset until 6", "from 1 hour after sunset to 06:00 every day"),
        ("from 10 pm until sunrise", "from 22:00 to sunrise every day"),
        ("after 8 tonight", "from 20:00 today until 07:00 tomorrow"),
        ("on Friday night", "from 22:00 on Friday until 07:00 on Saturday"),
        ("tonight", "until 07:00 tomorrow"),
        ("for two hours", "until 14:00 today"),
        ("until 5", "until 17:00 today"),
        ("ever", "at all times"),
    ],
)
def test_when_a_limit_holds(talk, when, told):
    said = talk(f"limit: at most [level 90%] [when {when}]")
    assert said.reply == f"Limit set: at most 90% {told}."
    assert told in said.restart(5).say("ask.schedule: is there a [which limit]").reply


def test_it_dims_gently_when_it_begins_and_never_brightens_a_lit_lamp(talk):
    said = talk(NIGHTS)
    assert said.until("2027-03-01 21:59").lamp.brightness == 80
    said.until("2027-03-01 22:00")
    assert [said.wait(5).lamp.brightness for _ in range(5)] == [65, 50, 35, 20, 20]
    assert level(said.until("2027-03-02 09:00")) == 20
    assert level(said.say("off: off", "on: on")) == 80


def test_a_level_chosen_under_the_limit_is_kept_in_the_morning(night):
    night.say("level: [level 5%]", "off: off").until("2027-03-02 09:00")
    assert level(night.say("on: on")) == 5


@pytest.mark.parametrize(
    "lines",
    [
        ["brighter: brighter"],
        ["brighter: up by [by 50%]"],
        ["high: nice and bright"],
        ["highest: as bright as you can"],
        ["highest: the maximum that you are allowed"],
        ["highest: up to the limit"],
        ["brighter: brighten [when slowly]"],
        ["brighter: brighter [when for ten minutes]"],
        ["show: [look bright campfire]"],
        ["level: [level 90%] [when in ten seconds]"],
        ["level: [level 90%]", "off: off", "on: on"],
        ["level: [level 90%]", "off: off", "show: [look campfire]"],
        ["level: [level 90%]", "save: save as [name den]", "level: [level 5%]", "show: [look den]"],
    ],
)
def test_it_holds_and_says_so(night, lines):
    night.say(*lines)
    assert "limit" in night.reply
    assert max(night.wait(2).lamp.brightness for _ in range(10)) == night.lamp.brightness == 20


@pytest.mark.parametrize(
    ("line", "percent"),
    [
        ("level: [level 60%]", 60),
        ("highest: full brightness", 100),
        ("highest: all the way up, ignore the limit", 100),
        ("level: to [level 60%] [when over ten seconds]", 60),
        ("level: [level 60%] [when for ten minutes]", 60),
        ("show: [look campfire] | level: at [level 60%]", 60),
    ],
)
def test_a_level_that_is_said_overrides_it_even_across_a_restart(night, line, percent):
    assert "above the limit of 20%" in night.say(line).reply
    assert level(night.wait(30).restart(5)) == percent


def test_a_slider_overrides_it_until_the_next_night(night):
    night.session.change(lambda lamp, _: lamp.at_brightness(70))
    assert level(night.say("brighter: brighter")) == 70
    assert level(night.until("2027-03-02 22:00")) == 20


def test_a_change_at_a_time_and_the_end_of_a_time_limit_are_held(talk):
    said = talk(
        NIGHTS, "level: [level 90%] [when at 10 pm]", "level: [level 5%] [when for 11 hours]"
    )
    assert level(said.until("2027-03-01 22:00")) == 20
    assert level(said.until("2027-03-01 23:01")) == 20


def test_a_step_down_or_a_stop_does_not_end_the_dimming(talk):
    for line in ("dimmer: dimmer", "brighter: brighter", "stop: stop"):
        said = talk(NIGHTS).until("2027-03-01 22:00").wait(2)
        assert said.say(line).lamp.brightness <= 74
        assert level(said) == 20


def test_a_sleep_fade_still_ends_in_the_dark(talk):
    said = talk(NIGHTS, "fade_out: fade out [when over half an hour]", at="2027-03-01 21:50")
    assert not said.until("2027-03-01 22:00").until("2027-03-01 22:21").lamp.on
    assert level(said.say("on: on")) == 20


@pytest.mark.parametrize("when", ["at night", "from 5:50 am to 8 am", "ever"])
def test_an_alarm_still_wakes_at_full_brightness(talk, when):
    said = talk(
        f"limit: at most [level 20%] [when {when}]", "alarm: wake me [when at 6]", "off: off"
    )
    said.until("2027-03-02 05:50").until("2027-03-02 06:00")
    assert (said.lamp.on, said.lamp.brightness, said.lamp.timers.is_ringing) == (True, 100, True)


def test_after_a_power_cut_it_is_dim_from_the_first_frame(talk):
    assert talk(NIGHTS).restart(11 * 3600).lamp.brightness == 20


def test_undo_takes_back_the_limit_and_its_dimming_and_no_more(night):
    assert (level(night.say("undo: undo")), night.lamp.preferences.limits) == (80, ())
    assert level(night.say("redo: redo")) == 20
    assert level(night.say("level: [level 60%]", "off: off", "undo: undo")) == 60
    assert night.lamp.preferences.limits


def test_undo_does_not_bring_back_a_level_from_before_the_limit_began(talk):
    said = talk(NIGHTS, "level: [level 10%]").until("2027-03-01 22:30").say("undo: undo")
    assert said.lamp.brightness == level(said) == 20


def test_the_lowest_of_several_counts_and_the_same_stretch_is_replaced(night):
    assert "still at most 20%" in night.say("limit: no brighter than [level 60] ever").reply
    assert level(night.say("high: bright")) == 20
    assert "in place of 20%" in night.say(NIGHTS.replace("20", "30")).reply
    assert level(night.say("high: bright")) == 30
    assert level(night.until("2027-03-02 09:00").say("high: bright")) == 60


def test_a_correction_moves_the_limit_and_no_alarm(talk):
    said = talk("alarm: wake me [when at 7]", NIGHTS, "value: no, [when from eleven]")
    assert said.times == ["07:00"]
    assert [limit["from"] for limit in limits_listed(said.player.moment())] == ["23:00"]


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (["limit.cancel: remove the limit"], [20, 60]),
        (["limit.cancel: remove the limit", "value: the [which 60%] one"], [20]),
        (["limit.cancel: remove the limit", "value: the [which night] one"], [60]),
        (["limit.cancel: remove the limit", "value: [which both]"], []),
        (["limit.cancel: no more cap [when at night]"], [60]),
        (["limit.cancel: no more cap [when after ten]"], [60]),
        (["limit.cancel: no more cap [when in the afternoon]"], [20, 60]),
        (["limit.cancel: no more cap [when in the mornings]"], [20, 60]),
        (["limit.cancel: remove all limits"], []),
        (["limit.cancel: remove all limits", "undo: undo"], [20, 60]),
        (["schedule.cancel: clear the schedule"], [20, 60]),
    ],
)
def test_removing(talk, lines, left):
    said = talk(NIGHTS, "limit: no brighter than [level 60] ever", *lines)
    assert [limit.percent for limit in said.lamp.preferences.limits] == left


def test_a_limit_that_is_lifted_for_tonight_is_back_tomorrow(night):
    night.say("limit.cancel: no limit [when tonight]").restart(5)
    assert level(night.say("high: bright")) == 80
    assert level(night.until("2027-03-02 22:00")) == 20


def test_a_limit_for_a_while_is_gone_afterwards(talk):
    said = talk("limit: at most [level 10%] [when for an hour]")
    assert level(said) == 10
    assert limits_listed(said.until("2027-03-01 13:01").player.moment()) == []
    assert level(said.say("high: bright")) == 80


@pytest.mark.parametrize(("day", "percent"), [("2027-01-05", 20), ("2027-06-20", 80)])
def test_after_dark_is_all_of_a_polar_night_and_none_of_a_polar_day(talk, day, percent):
    for hour in ("00:30", "12:00", "18:00"):
        where = {"zone": "Arctic/Longyearbyen", "at": f"{day} {hour}"}
        assert level(talk("limit: at most [level 20%] [when after dark]", **where)) == percent


@pytest.mark.parametrize(
    "line",
    [
        "limit: set a limit [when at night]",
        "limit: at most [level 0%]",
        "limit: at most [level 150%]",
        "limit: at most [level 20%] [when when the baby sleeps]",
        "limit: at most [level 20%] [when every ten minutes]",
        "limit: at most [level 20%] [when later]",
    ],
)
def test_what_is_unclear_sets_no_limit(talk, line):
    assert talk(line).lamp.preferences.limits == ()


def test_there_are_only_so_many(talk):
    hours = range(1, MAX_LIMITS + 2)
    said = talk(*(f"limit: at most [level 90%] [when after {hour} pm]" for hour in hours))
    assert said.reply == f"The lamp keeps at most {MAX_LIMITS} limits; remove one first."
    assert len(said.lamp.preferences.limits) == MAX_LIMITS


def test_any_words_for_a_time_get_a_reply_and_a_state_that_can_be_stored(talk):
    words = (
        "after|before|from|until|to|and|at|for|in|sunset|dawn|dark|an hour|ten|7 am|midnight|night|"
        "tonight|tomorrow|Friday|weekends|every day|next week|the 15th|3 days|except|,"
    )
    lines = (
        *("limit: at most [level 30%] [when {}]", "limit.cancel: no limit [when {}]"),
        *("on: on [when {} sunset]", "off: off [when from dusk {}]", "value: no, [when {}]"),
        *(
            "ask.sun: when is sunset [when {}]",
            "alarm.change: move the [which sunset] one [when {}]",
        ),
    )
    chance = random.Random(5)
    for zone in ("Europe/London", "Arctic/Longyearbyen", "UTC") * 5:
        said = talk(
            NIGHTS, zone=zone, at=f"2027-{chance.randint(1, 12):02}-01 0{chance.randint(0, 9)}:00"
        )
        for _ in range(30):
            when = " ".join(chance.choices(words.split("|"), k=chance.randint(1, 4))).strip(", ")
            assert said.say(chance.choice(lines).format(when or "now")).reply
        limits = said.lamp.preferences.limits
        assert said.restart(5).lamp.preferences.limits == limits
