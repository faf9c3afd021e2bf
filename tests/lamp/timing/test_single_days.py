"""Single days of an alarm are skipped, moved and put back. It is noon on Monday 1 March."""

import pytest

from tests.support.marked import MarkedTalk

DAILY = "alarm: wake me [when at 7 every day]"
SKIP = "alarm.skip: no alarm [when tomorrow]"
SKIP_THURSDAY = "alarm.skip: skip [when Thursday's] alarm"
MOVE = "alarm.change: change my alarm to [when 8 tomorrow only]"
AFTER_ALL = "alarm.unskip: do wake me [when tomorrow] after all"
UNSKIP = "alarm.unskip: unskip it"
RED = "color: [color red]"
RESTART = "restart"


@pytest.fixture
def marked(composer):
    def marked(*lines):
        talk = MarkedTalk(composer)
        for line in lines:
            talk.restart(5) if line == RESTART else talk.say(line)
        return talk

    return marked


def rings(talk):
    """When it rings from Tuesday to Thursday."""
    rung = []
    for _ in range(3 * 24 * 2):
        if talk.wait(1800).lamp.timers.is_ringing:
            rung.append(f"{talk.wall:%a %H:%M}".removesuffix(":00"))
            talk.say("stop: stop")
    return ", ".join(rung)


def listed(talk):
    return talk.player.moment().alarms.listed_with_exceptions(talk.wall)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([SKIP, AFTER_ALL], "Tue 07, Wed 07, Thu 07"),
        ([SKIP, RESTART, UNSKIP], "Tue 07, Wed 07, Thu 07"),
        ([SKIP, AFTER_ALL, "undo: undo"], "Wed 07, Thu 07"),
        ([SKIP_THURSDAY, SKIP, UNSKIP], "Tue 07, Wed 07"),
        ([SKIP_THURSDAY, SKIP, RED, UNSKIP], "Tue 07, Wed 07, Thu 07"),
        ([SKIP_THURSDAY, SKIP, AFTER_ALL, "value: and [when Thursday]"], "Tue 07, Wed 07, Thu 07"),
        ([SKIP_THURSDAY, SKIP, AFTER_ALL, "value: no, [when Thursday]"], "Wed 07, Thu 07"),
        (["alarm.skip: no alarm [when for three days]", AFTER_ALL], "Tue 07"),
        ([MOVE, RESTART], "Tue 08, Wed 07, Thu 07"),
        ([MOVE, RESTART, AFTER_ALL], "Tue 07, Wed 07, Thu 07"),
        ([MOVE, UNSKIP], "Tue 07, Wed 07, Thu 07"),
        ([MOVE, UNSKIP, "undo: undo"], "Tue 08, Wed 07, Thu 07"),
        ([MOVE, "alarm.unskip: put the [which 8 o'clock] alarm back"], "Tue 07, Wed 07, Thu 07"),
        ([MOVE, RED, SKIP], "Wed 07, Thu 07"),
        ([MOVE, RED, SKIP, AFTER_ALL], "Tue 07, Wed 07, Thu 07"),
        ([MOVE, RESTART, MOVE.replace("8", "9")], "Tue 09, Wed 07, Thu 07"),
        ([MOVE, RED, MOVE.replace("8", "9"), RED, AFTER_ALL], "Tue 07, Wed 07, Thu 07"),
        (
            [MOVE, RED, "alarm.later: wake me [when half an hour] later [when tomorrow]"],
            "Tue 08:30, Wed 07, Thu 07",
        ),
        (
            [MOVE, "alarm.change: move my [which 7 o'clock] alarm to [when 6]", RESTART, AFTER_ALL],
            "Tue 06, Wed 06, Thu 06",
        ),
        ([MOVE, "alarm.cancel: delete the [which 7 o'clock] alarm"], "Tue 08"),
        (
            ["alarm: wake me [when at 9 tomorrow]", "alarm.cancel: cancel the [which daily] alarm"],
            "Tue 09",
        ),
        ([MOVE, "alarm.cancel: cancel [which all] alarms"], ""),
    ],
)
def test_when_it_rings(marked, lines, expected):
    assert rings(marked(DAILY, *lines)) == expected


def test_the_reply_tells_what_was_put_back(marked):
    assert marked(DAILY, SKIP, AFTER_ALL).reply == "The 07:00 alarm will ring tomorrow."
    assert marked(DAILY, MOVE, AFTER_ALL).reply == (
        "The 07:00 alarm will ring tomorrow, and not at 08:00 tomorrow."
    )


def test_with_nothing_skipped_it_says_what_is_set(marked):
    talk = marked(DAILY, AFTER_ALL)
    assert talk.reply == "That is not skipped: it is set for 07:00 every day."
    assert marked(UNSKIP).reply == "No such alarm is skipped or moved."


def test_a_single_alarm_that_was_skipped_is_set_anew(marked):
    talk = marked("alarm: wake me [when at 7]", SKIP, AFTER_ALL)
    assert talk.entry.asks
    assert rings(talk.say("value: [when at 7:30]")) == "Tue 07:30"


def test_a_change_of_the_light_comes_back_with_its_end(marked):
    lines = ("on: on [when at 7 pm every day for an hour]", "alarm.skip: skip [when tomorrow]")
    talk = marked(*lines)
    assert [alarm["skipped"] for alarm in listed(talk)] == [["2027-03-02"]] * 2
    assert listed(talk.say(UNSKIP)) == listed(marked(lines[0]))


def test_skipped_and_moved_days_are_listed_until_they_are_past(marked):
    talk = marked(DAILY, SKIP_THURSDAY, MOVE, RESTART)
    usual, moved = listed(talk)
    assert (usual["skipped"], usual["moved"]) == (
        ["2027-03-04"],
        [{"date": "2027-03-02", "at": "08:00"}],
    )
    assert moved == {"at": "08:00", "days": [], "instead_of": "2027-03-02"}
    rings(talk)
    assert listed(talk) == talk.alarms


def test_a_skip_goes_with_its_day_of_the_week(marked):
    talk = marked(DAILY, SKIP_THURSDAY, "alarm.cancel: no alarm [when on Thursdays]")
    assert listed(talk) == talk.alarms


@pytest.mark.parametrize("beside", [[], [DAILY]])
@pytest.mark.parametrize(
    "line",
    [
        SKIP,
        "alarm.skip: no alarm [when on Tuesday]",
        "alarm.cancel: cancel [which tomorrow's] alarm",
    ],
)
def test_a_near_day_never_means_a_date_on_the_same_day_of_the_week(marked, beside, line):
    talk = marked("alarm: wake me [when at 5 am on the 23rd of March]", *beside, RED, line)
    assert {"at": "05:00", "days": []} in talk.alarms


def test_an_alarm_on_a_date_outlasts_a_restart_and_rings_only_then(marked):
    talk = marked("alarm: wake me [when at 7 am on the 4th of March]", RESTART)
    assert rings(talk) == "Thu 07"


def test_a_reminder_is_still_one_after_a_restart(marked):
    talk = marked("timer: timer [when for an hour]", "remind: remind me [when every 20 minutes]")
    talk.restart(60).say("timer.cancel: cancel the reminder")
    assert [timer["duration_s"] for timer in talk.timers] == [3600]


def test_a_moved_day_stays_once_its_usual_time_has_passed(marked):
    talk = marked(DAILY, MOVE).wait(19.5 * 3600).say(UNSKIP)
    assert talk.reply == "Its usual time has passed, so it stays at 08:00 today."


def test_one_day_of_a_change_of_the_light_is_moved_and_put_back(marked):
    lines = ("on: on [when at 7 pm every day]", "alarm.change: make it [when 8 tomorrow only]")
    talk = marked(*lines, RESTART)
    assert listed(talk)[0]["moved"] == [{"date": "2027-03-02", "at": "20:00"}]
    assert listed(talk.say(UNSKIP)) == listed(marked(lines[0]))
