"""Stopwatches, by annotated lines. A number among the lines is a wait in seconds."""

import math

import numpy as np
import pytest

from lampd.light.frame import AMBIENT, GRID
from tests.support.marked import MarkedTalk

START = "stopwatch: start a stopwatch"
PLANK = "stopwatch: time my [name plank]"
RUN = "stopwatch: a stopwatch for my [name run]"
TEA = "timer: [name tea] timer [when for 5 minutes]"
ASK = "ask.timer: what's on the [which stopwatch]?"
PAUSE = "timer.pause: pause the [which stopwatch]"
STOP = "timer.cancel: stop the [which stopwatch]"
RED = "color: [color red]"
RESTART = "restart"


@pytest.fixture
def marked(composer):
    def marked(*lines):
        talk = MarkedTalk(composer)
        for line in lines:
            if line == RESTART:
                talk.restart(20)
            else:
                talk.say(line) if isinstance(line, str) else talk.wait(line)
        return talk

    return marked


def state(talk):
    watches = talk.lamp.timers.listed_stopwatches(talk.lamp_ms)
    told = [f"{w['name'] or ''} {w['elapsed_s']}{' paused' * w['paused']}" for w in watches]
    told += [f"{t['name']} timer{' paused' * t['paused']}" for t in talk.timers]
    return ", ".join(map(str.strip, told))


@pytest.mark.parametrize(
    ("lines", "reply"),
    [
        ([START], "Stopwatch started."),
        ([START, START], "Second stopwatch started."),
        ([PLANK, 75.9, ASK], "1 minute 15 seconds on the plank stopwatch."),
        ([START, 75, STOP], "Stopwatch stopped at 1 minute 15 seconds."),
        ([START, 600, "stop: stop"], "Stopwatch stopped at 10 minutes."),
        ([START, 9, PAUSE, 60, ASK], "9 seconds on the stopwatch (paused)."),
        ([PLANK, 9, PLANK], "Plank stopwatch restarted; it was at 9 seconds."),
        ([PLANK, RUN, STOP], "Which one: the plank stopwatch or the run stopwatch?"),
        ([START, 10**6, ASK], "7 days on the stopwatch."),
        (
            [START, 9, STOP, 60, "ask.timer: what was my time?"],
            "The stopwatch was stopped at 9 seconds.",
        ),
        ([START, 9, "ask.timer: what timers are running?"], "9 seconds on the stopwatch."),
        ([TEA, STOP], "No stopwatch is running."),
        ([START] * 9, "The lamp keeps at most 8 stopwatches; stop one first."),
        (
            [TEA, START, 60, RED, "ask.timer: how long has it been?"],
            "4 minutes left on the tea timer; 1 minute on the stopwatch.",
        ),
        (
            [START, "timer.add: add [when a minute] to the [which stopwatch]"],
            "A stopwatch counts up from zero when you ask, so it takes no time.",
        ),
    ],
)
def test_the_reply(marked, lines, reply):
    assert marked(*lines).reply == reply


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([START, 9, "pause: pause", 60, "resume: carry on", 1], "10"),
        ([START, 9, PAUSE, 60, START, 1], "10"),
        ([START, 9, RED, "timer.restart: zero the [which stopwatch]", 1], "1"),
        ([START, 9, RED, "stop: stop"], ""),
        ([START, 9, "show: [look campfire]", "stop: stop"], "9"),
        ([START, 9, RED, "timer.cancel: stop the timer"], ""),
        ([START, "cancel: cancel that"], ""),
        ([START, 9, STOP, 1, "undo: undo"], "10"),
        ([START, "rename: call it [name plank]"], "plank 0"),
        ([START, RED, "rename: call the [which stopwatch] [name plank]"], "plank 0"),
        ([PLANK, "another: and one for [name Tom]"], "plank 0, tom 0"),
        ([PLANK, RUN, STOP, "value: the [which plank] one"], "run 0"),
        ([PLANK, RUN, STOP, "show: [look plank]"], "run 0"),
        ([PLANK, RUN, STOP, "value: [which both]"], ""),
        ([PLANK, RUN, "timer.cancel: stop the [which plank stopwatch]"], "run 0"),
        ([PLANK, RUN, TEA, "timer.cancel: stop the [which run]"], "plank 0, tea timer"),
        ([PLANK, RUN, "timer.cancel: stop [which all] stopwatches"], ""),
        ([PLANK, RUN, "timer.cancel: stop [which all] stopwatches but the [except run]"], "run 0"),
        ([START, 5, START, "timer.cancel: stop the [which first] [which stopwatch]"], "0"),
        ([TEA, START, "timer.pause: pause the timer"], "0, tea timer paused"),
        ([TEA, START, "timer.pause: pause it"], "0 paused, tea timer"),
        ([START, TEA, "pause: pause"], "0, tea timer paused"),
        ([TEA, START, "timer.cancel: stop the timer but not the stopwatch"], "0"),
        ([TEA, START, "timer.cancel: cancel [which all] timers"], "0"),
        ([TEA, START, "timer.pause: pause [which everything]"], "0 paused, tea timer paused"),
        ([TEA, START, 301, "stop: stop"], "301"),
        (["timer.resume: start the [which stopwatch]", 1], "1"),
        ([PLANK, 9, RESTART], "plank 29"),
        ([PLANK, 9, PAUSE, RESTART], "plank 9 paused"),
    ],
)
def test_what_runs_afterwards(marked, lines, expected):
    assert state(marked(*lines)) == expected


def test_a_hand_goes_round_the_ring_and_the_lamp_rests_between_its_steps(marked):
    plain, talk, places = marked(RED).shown(), marked(RED, START, 1), []
    for _ in range(32):
        assert np.array_equal(talk.shown()[GRID], plain[GRID])
        places.append(int(talk.shown()[AMBIENT][:, 1].argmax()))
        talk.wait((talk.lamp.next_change_ms(talk.lamp_ms) - talk.lamp_ms) / 1000)
    assert places == [*range(4, 32), *range(4)]
    assert talk.say(PAUSE).wait(5).lamp.next_change_ms(talk.lamp_ms) == math.inf
    assert not talk.say("off: off").wait(1).shown().any()


@pytest.mark.parametrize(("seconds", "digits"), [(75, "1:15"), (3720, "1:02")])
def test_its_time_shows_on_the_panel(marked, seconds, digits):
    assert marked(START, seconds, STOP).lamp.notice.text == digits
