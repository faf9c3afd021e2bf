"""Reminders beside alarms, timers that ring together, and changes to what already stands."""

import pytest

from lampd.daemon.sound import loudness
from lampd.lamp.phrases.phrase import phrase_key
from tests.support.marked import MarkedTalk, PartlyMarkedTalk

ALARM = "alarm: wake me [when at 7 every day]"
TABLETS = "remind: remind me to [name take my tablets] [when at 8 am every day]"
NIGHTS = "limit: never above [level 20%] [when after ten at night]"
NO_SOUNDS = "sound.off: no sounds"


@pytest.fixture
def say(composer):
    return lambda *lines: MarkedTalk(composer).say(*lines)


def next_hours(talk):
    """The day of the month and the hour at which each alarm is next due."""
    alarms = talk.player.moment().alarms.entries
    return sorted((alarm.day_of(alarm.due_s, talk.wall).day, alarm.hour) for alarm in alarms)


@pytest.mark.parametrize(
    ("line", "due"),
    [
        ("alarm.skip: no alarm [when tomorrow]", [(2, 8), (3, 7)]),
        ("alarm.skip: no alarms [when tomorrow]", [(2, 8), (3, 7)]),
        ("alarm.cancel: cancel [which tomorrow's] alarm", [(2, 8), (3, 7)]),
        ("alarm.cancel: cancel my alarm", [(2, 8)]),
        ("alarm.later: push my alarm back [when two hours]", [(2, 8), (2, 9)]),
        ("alarm.skip: skip [when tomorrow's] reminder", [(2, 7), (3, 8)]),
        ("alarm.skip: don't remind me [when tomorrow]", [(2, 7), (3, 8)]),
        ("alarm.skip: skip the [which 8 o'clock] alarm [when tomorrow]", [(2, 7), (3, 8)]),
    ],
)
def test_an_alarm_and_a_reminder_are_told_apart(say, line, due):
    assert next_hours(say(ALARM, TABLETS, "ask.time: what time is it", line)) == due


def test_skipping_a_reminder_never_skips_the_alarm(say):
    assert next_hours(say(ALARM, "alarm.skip: skip [when tomorrow's] reminder")) == [(2, 7)]


def test_a_reminder_is_called_one(say):
    ask = "ask.timer: what reminders do I have"
    talk = say(TABLETS)
    assert talk.reply == "Reminder set for 08:00 every day (take my tablets)."
    talk.say("timer.cancel: cancel the [which tablets] reminder")
    assert talk.reply == "Cancelled the reminder for 08:00 every day (take my tablets)."
    assert talk.say(ask).reply == "No reminder is set."


@pytest.fixture
def both_ring(say):
    timers = (f"timer: [name {name}] timer [when 1 minute]" for name in ("pasta", "egg"))
    return say(*timers).wait(63)


def test_both_timers_that_ring_are_named_when_asked(both_ring):
    assert both_ring.say("ask.timer: what's ringing").reply == (
        "The pasta timer and the egg timer are done."
    )


@pytest.mark.parametrize("name", ["pasta", "egg"])
def test_either_timer_that_rings_can_be_stopped_by_name(both_ring, name):
    assert not both_ring.say(f"timer.cancel: stop the [which {name}] timer").lamp.timers.is_ringing


@pytest.mark.parametrize("name", ["pasta", "egg"])
def test_either_timer_that_rings_can_be_given_more_time(both_ring, name):
    timers = both_ring.say(f"timer.add: give the [which {name}] [when two minutes]").lamp.timers
    assert [(one.name, one.duration_ms) for one in timers.running] == [(name, 120_000)]
    assert not timers.is_ringing


def test_a_timer_that_has_ended_is_still_told_of(say):
    talk = say("timer: [name egg] timer [when 1 minute]").wait(61).say("stop: stop").wait(130)
    assert talk.say("ask.timer: what just rang").reply == (
        "No timer is running. The egg timer ended 2 minutes ago."
    )


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("quieter: quieter", "The volume is 55%."),
        (NO_SOUNDS, "Sounds are off, for alarms too. The volume is 70%."),
        (
            "sound.off: no sounds [when for an hour]",
            "Sounds are off until 13:00 today, except for alarms. The volume is 70%.",
        ),
    ],
)
def test_it_tells_how_loud_it_is(say, line, answer):
    talk = say(line, "volume: how loud are you")
    assert (talk.reply, talk.entry.is_unmet) == (answer, False)


def test_a_silence_can_leave_the_alarms_out(say):
    def sounds(talk):
        moment = talk.player.moment()
        return bool(loudness.gain(moment)), bool(loudness.gain(moment, is_alarm=True))

    talk = say("sound.off: no sounds except [except my alarm]").restart(86_400)
    assert sounds(talk) == (False, True)
    assert "Sounds are off" not in talk.say(ALARM).reply
    assert sounds(talk.say(NO_SOUNDS)) == (False, False)
    assert "it will only light up" in talk.say(ALARM).reply


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("value: make that [when 40]", "40% from 22:00 to 07:00"),
        ("limit: change the limit to [level 35%]", "35% from 22:00 to 07:00"),
        ("limit: start the limit [when at eleven] instead", "20% from 23:00 to 07:00"),
        ("limit: keep the limit [when until six]", "20% from 22:00 to 06:00"),
        ("limit: raise the limit", "20% from 22:00 to 07:00"),
    ],
)
def test_a_limit_is_changed_in_place(say, line, limit):
    talk = say(NIGHTS, line, "ask.schedule: what's the [which limit]")
    assert talk.reply == f"The brightness is at most {limit} every day."


def test_of_two_limits_the_lamp_asks_which_to_change(say):
    talk = say(NIGHTS, "limit: cap it at [level 60%]", "limit: change the limit to [level 35%]")
    assert talk.reply.startswith("Which limit")
    talk.say("value: the [which first] one")
    assert sorted(limit.percent for limit in talk.lamp.preferences.limits) == [35, 60]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("I'm home", "I am home"),
        ("we're done", "We are done."),
        ("dinner's ready", "dinner is ready"),
        ("let's eat", "let us eat"),
    ],
)
def test_a_phrase_matches_with_or_without_a_contraction(composer, one, other):
    assert phrase_key(one) == phrase_key(other)
    talk = PartlyMarkedTalk(composer).say(f"teach: when I say [name {one}], [text blue]")
    assert talk.say(f"okay, {other}").name == "Blue"


def test_a_correction_is_told_whole_and_all_can_be_forgotten(composer):
    talk = PartlyMarkedTalk(composer).say(
        "teach: when I say [name bath time], [text blue]",
        "talk: the usual",
        "color: [meant I meant] [color green] | level: at [level 40%]",
    )
    assert talk.reply.endswith('"the usual" means "green at 40%".')
    talk.say("talk: the glug glug", "show: [meant I meant] [look ocean]")
    talk.say("unlearn: forget [name everything] you've learnt")
    assert [phrase.name for phrase in talk.session.performer.phrases.values()] == ["bath time"]


@pytest.mark.parametrize(
    ("line", "question"),
    [
        ("quieter: that's deafening", "Shall I set the volume to 55%?"),
        (NO_SOUNDS, "Shall I switch the sounds off, for alarms too?"),
        ("hours.12: am and pm", "Shall I use the 12-hour clock?"),
        ("alarm.skip: not [when tomorrow]", "Shall I skip the 07:00 alarm tomorrow?"),
    ],
)
def test_a_doubt_about_a_preference_is_a_plain_question(say, line, question):
    assert say(ALARM).say(line, confidence=0.4).reply == question


def test_it_stops_following_the_daylight_only_if_it_does(say):
    stop = "remove: stop [look following the daylight]"
    assert say("daylight: follow the daylight", stop).name != "Natural daylight"
    talk = say("show: [look campfire]", stop)
    assert (talk.is_untouched, talk.needs_model) == (True, False)
