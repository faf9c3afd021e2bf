"""Given the right parse, the lamp does what was meant about time.

Each paragraph of meant.txt is a conversation that begins at 14:00 on Wednesday 10 June. Its lines
are annotated requests, or the seconds that go by. After `=>` stand the timers and alarms, written
as in test_sentences.py, or `says` and a part of the reply. A question must change nothing.
"""

from pathlib import Path

import pytest

from lampd.daemon.assembly import build_composer
from tests.support.marked import MarkedTalk
from tests.support.timer_talk import WEDNESDAY_AFTERNOON, TimerTalk

CONVERSATIONS = Path(__file__).with_name("meant.txt").read_text().split("\n\n")


@pytest.fixture(scope="module")
def composer():
    return build_composer()


def talk_of(composer, *lines):
    return MarkedTalk(composer, wall=WEDNESDAY_AFTERNOON).say(*lines)


@pytest.mark.parametrize("conversation", CONVERSATIONS, ids=lambda text: text.split("\n")[0][2:])
def test_conversation(composer, conversation):
    talk = talk_of(composer)
    for line in conversation.splitlines()[1:]:
        said, _, expected = line.partition(" => ")
        before = TimerTalk.state(talk)
        if said.isdigit():
            TimerTalk.change(talk.wait(int(said)), lambda lamp: lamp)
        elif talk.say(said).entry.asks:
            assert TimerTalk.state(talk) == before, line
        if expected.startswith("says "):
            assert expected[5:] in talk.reply, line
        elif expected:
            assert TimerTalk.state(talk) == expected, f"{line}: {talk.reply}"


def days_rung(talk, days):
    """The days of the month on which an alarm at 7:00 rings."""
    rung = []
    talk.wait(17 * 3600)
    for _ in range(days):
        TimerTalk.change(talk, lambda lamp: lamp)
        rung += [talk.wall.day] * talk.lamp.timers.is_ringing
        talk.wait(24 * 3600)
    return rung


@pytest.mark.parametrize(
    ("lines", "silent"),
    [
        (["alarm.skip: not [when tomorrow], I'm off"], [11]),
        (["alarm.skip: Except [when this Sunday]"], [14]),
        (["alarm.skip: no alarm [when tomorrow or Saturday]"], [11, 13]),
        (["alarm.skip: skip [when the 20th]"], [20]),
        (["alarm.skip: no alarms [when until Monday]"], range(11, 15)),
        (["alarm.skip: skip [when the rest of the week]"], range(11, 15)),
        (["alarm.skip: no alarms [when next week]"], range(15, 22)),
        (["alarm.skip: skip it [when for ten days]"], range(11, 21)),
        (["alarm.skip: none [when from the twelfth to the twenty third]"], range(12, 24)),
        (["alarm.skip: skip [when tomorrow]", "value: no, [when Friday]"], [12]),
        (["alarm.skip: skip [when tomorrow]", "value: and [when Friday]"], [11, 12]),
        (["alarm.skip: skip [when this weekend]", "alarm: do wake me [when on Sunday]"], [13]),
        (["alarm.skip: skip [when next week]", "timer.resume: turn it back on"], []),
    ],
)
def test_only_the_days_that_were_skipped_are_silent(composer, lines, silent):
    talk = talk_of(composer, "alarm: wake me [when at 7 every day]", *lines)
    assert days_rung(talk, 15) == [day for day in range(11, 26) if day not in silent]


def test_a_reminder_that_repeats_outlasts_a_restart_and_ends_when_it_was_told(composer):
    talk = talk_of(composer, "remind: [when every twenty minutes until three] say [name stir]")
    rung = []
    for _ in range(8):
        if talk.restart().wait(600).wait(30).lamp.timers.is_ringing:
            rung.append(f"{talk.wall:%H:%M}")
            talk.say("stop: stop")
    assert rung == ["14:21", "14:42", "15:03"]


def test_an_end_is_still_tied_to_its_start_after_a_restart(composer):
    talk = talk_of(composer, "on: on [when at 7 pm for an hour]").restart()
    talk.say("alarm.change: move the [which 7 pm] one to [when 9 pm]")
    assert [alarm["at"] for alarm in talk.alarms] == ["21:00", "22:00"]
    assert [alarm["at"] for alarm in talk.say("undo: undo").alarms] == ["19:00", "20:00"]
