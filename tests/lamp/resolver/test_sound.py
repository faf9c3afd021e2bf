"""The volume, silence, saying it again, and the names of what rings."""

import pytest

from lampd.daemon.sound.replies import gist, spoken_words
from lampd.lamp.timing import calls
from tests.support.marked import MarkedTalk

PASTA, TEA = (
    "timer: [name pasta] timer [when 5 minutes]",
    "timer: [name tea] timer [when 5 minutes]",
)
ALARM = "alarm: wake me [when at 7:05 am]"
LATE_ALARM = "alarm: wake me [when at 9 am on weekends]"


@pytest.fixture
def say(composer):
    return lambda *lines: MarkedTalk(composer).say(*lines)


def is_silent(talk):
    return talk.lamp.preferences.is_silent_at(talk.wall.timestamp())


@pytest.mark.parametrize(
    ("lines", "volume"),
    [
        (["louder: louder"], 85),
        (["louder: [large much] louder", "louder: louder"], 100),
        (["quieter: [small a bit] quieter"], 62),
        (["quieter: quieter"] * 9, 10),
        (["quieter: volume down [by by 20%]"], 50),
        (["volume: volume [level 40%]"], 40),
        (["volume: [level full] volume"], 100),
        (["volume: set your voice to [level three out of ten]"], 30),
        (["volume: volume [level 5%]", "quieter: quieter"], 5),
        (["volume: volume [level 140%]"], 70),
        (["quieter: quieter", "again: more"], 40),
        (["louder: louder", "overshot: too much"], 77),
        (["louder: louder", "level: [level 30]"], 30),
        (["quieter: quieter", "undo: undo"], 70),
    ],
)
def test_the_volume_changes_alone_and_outlasts_a_restart(say, lines, volume):
    talk = say(*lines).restart()
    assert (talk.lamp.preferences.volume, talk.lamp.brightness, talk.lamp.on) == (volume, 50, True)


@pytest.mark.parametrize(
    ("back", "stays_silent"),
    [
        ("sound.on: sounds on", False),
        ("louder: louder", False),
        ("volume: volume [level 20%]", False),
        ("quieter: quieter", True),
    ],
)
@pytest.mark.parametrize("off", ["sound.off: no sounds", "volume: volume [level 0%]"])
def test_sounds_stay_off_until_they_are_asked_for(say, off, back, stays_silent):
    talk = say(off).restart(after_s=86_400)
    assert is_silent(talk)
    assert is_silent(talk.say(back)) == stays_silent


@pytest.mark.parametrize(
    ("when", "hours"),
    [("for an hour", 1), ("until 3 pm", 3), ("until morning", 19), ("for tonight", 19)],
)
def test_a_silence_ends_by_the_clock_even_over_a_restart(say, when, hours):
    talk = say(f"sound.off: no sounds [when {when}]").restart(after_s=hours * 3600 - 5)
    assert (is_silent(talk), is_silent(talk.wait(10))) == (True, False)


@pytest.mark.parametrize("when", ["at 9 pm", "in an hour", "every night", "for 9 days"])
def test_a_time_that_a_silence_cannot_have_is_not_dropped(say, when):
    talk = say(f"sound.off: no sounds [when {when}]")
    assert (is_silent(talk), talk.entry.is_unmet) == (False, True)


def test_a_ring_goes_on_when_it_is_made_quieter(say):
    assert say(PASTA).wait(301).say("quieter: quieter").lamp.timers.is_ringing


def test_it_says_the_last_reply_again_whatever_was_said_to_others(say):
    talk = say("ask.repeat: say that again")
    assert talk.reply == "I have said nothing yet."
    reply = talk.say(ALARM).reply
    assert talk.say("talk: nice day", "ask.repeat: sorry?", "ask.repeat: sorry?").reply == reply
    talk.session.erase()
    assert talk.say("ask.repeat: sorry?").reply == "I have said nothing yet."


def test_a_question_that_is_repeated_can_still_be_answered(say):
    talk = say("timer: set a timer")
    question = talk.reply
    assert (talk.say("ask.repeat: what did you say").reply, talk.entry.asks) == (question, True)
    assert talk.say("value: [when ten minutes]").timers[0]["duration_s"] == 600


@pytest.mark.parametrize(
    ("lines", "spoken", "shown"),
    [
        (["color: [color blue]"], None, None),
        (["dimmer: dimmer", "undo: undo"], None, None),
        (["off: off", "off: off"], None, None),
        (["highest: max", "brighter: brighter"], "Already at full brightness.", None),
        (["talk: we should paint the hall"], None, None),
        ([ALARM, "undo: undo"], "Undone.", None),
        (["off: off [when at 11 pm]"], "Off at eleven p.m. today.", None),
        (["volume: volume [level 40%]"], "Volume 40 percent.", None),
        (["foreign: éteins la lumière"], "I understand only English.", None),
        (["ask.light: what is this"], "This is Glow at 50 percent.", "Glow 50%"),
        (["color: [color red]", "ask.color: which colour"], "It is red.", "red"),
        (["ask.time: the time"], "It is noon.", "12:00"),
    ],
)
def test_what_is_spoken_and_what_the_panel_shows(say, lines, spoken, shown):
    entry = say(*lines).entry
    assert (spoken_words(entry), gist(entry)) == (spoken, shown)


@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        (["ask.alarm: any alarms"], "none"),
        (["ask.saved: what is saved"], "none"),
        ([ALARM, "ask.alarm: my alarm?"], "7:05"),
        (["save: save this as [name winter]", "ask.saved: what is saved"], "winter"),
        ([ALARM, LATE_ALARM, "ask.alarm: my alarms?"], "7:05 + 9:00"),
        ([ALARM, LATE_ALARM, "color: [color red]", "alarm.cancel: no alarm"], "7:05 or 9:00?"),
        (["save: save this"], "Give it a name?"),
        (["timer: set a timer"], "For how long?"),
        (
            [PASTA, TEA, "ask.light: what is this", "timer.cancel: cancel the timer"],
            "pasta or tea?",
        ),
    ],
)
def test_the_gist_of_answers_and_questions(say, lines, shown):
    assert gist(say(*lines).entry) == shown


def test_a_doubt_is_shown_as_a_question(say):
    assert gist(say().say("off: off", confidence=0.5).entry) == "switch off?"


@pytest.mark.parametrize(
    ("lines", "said", "caption"),
    [
        ([PASTA], "The pasta timer is done.", "pasta"),
        ([PASTA, TEA], "The pasta timer and the tea timer are done.", "pasta + tea"),
        (["timer: timer [when 4 minutes]"], "The 4 minute timer is done.", ""),
        (["remind: remind me [when in 4 minutes] to [name stir]"], "Reminder: stir.", "stir"),
        (["remind: remind me [when at 12:04] to [name stir]"], "Reminder: stir.", "stir"),
        (["alarm: wake me [when at 12:04 pm]"], "", ""),
        (["alarm: wake me [when at 12:04 pm]", TEA], "The tea timer is done.", "alarm + tea"),
    ],
)
def test_all_that_rings_is_named_even_over_restarts(say, lines, said, caption):
    ring = say(*lines).restart().wait(241).wait(60).restart().lamp.timers.ring
    assert (calls.announcement(ring.calls), calls.caption(ring.calls)) == (said, caption)


def test_a_ring_that_was_stopped_is_not_named_again(say):
    talk = say(PASTA, "timer: [name tea] timer [when 6 minutes]").wait(301).say("stop: stop")
    assert calls.caption(talk.wait(60).lamp.timers.ring.calls) == "tea"
