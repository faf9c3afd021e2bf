"""Every sentence in sentences/ has the effect that is written beside it.

A line is `SENTENCE => EFFECT`. `@ A | B` names the requests made before those that follow it, in
which `...` is a request about something else and a number is that many seconds going by. An effect
is `none` (no timer or alarm is touched), `refused` (nothing changes), `says TEXT`, or the timers
and alarms afterwards: a timer as its name and the seconds left, an alarm as its time and its
weekday, or the digits of the days on which it repeats. It is 14:00 on a Wednesday.
"""

import itertools
from collections.abc import Iterator
from pathlib import Path

import pytest

from tests.support.timer_talk import SENTENCES


def cases(path: Path) -> Iterator[tuple[str, str, str]]:
    before = ""
    for line in path.read_text().splitlines():
        if line.startswith("@"):
            before = line[1:]
        elif line:
            sentence, effect = line.split(" => ")
            yield before, sentence, effect


def effect_of(talk, before, sentence, expected):
    for step in filter(None, map(str.strip, before.split("|"))):
        if step == "...":
            talk.say("blue")
        elif step.isdigit():
            talk.wait(int(step))
        else:
            assert talk.say(step).is_about_time or talk.entry.asks, step
    state = talk.state()
    talk.say(sentence)
    if expected == "none":
        return talk.reply if talk.is_about_time else expected
    if talk.state() != state:
        return talk.state()
    if expected.startswith("says "):
        return expected if expected[5:] in talk.reply else talk.reply
    is_left = talk.is_untouched and not talk.entry.has_changed and not talk.needs_model
    return "refused" if is_left else talk.state()


@pytest.mark.parametrize(
    ("before", "sentence", "expected"),
    [
        pytest.param(*case, id=case[1])
        for path in sorted(SENTENCES.glob("*.txt"))
        for case in cases(path)
    ],
)
def test_sentence(timer_talk, before: str, sentence: str, expected: str) -> None:
    assert effect_of(timer_talk(), before, sentence, expected) == expected


@pytest.mark.parametrize("verb", ["", "set a", "start a", "please create a new"])
@pytest.mark.parametrize("name", ["pizza", "called pizza", "named pizza", "for the pizza"])
@pytest.mark.parametrize("length", ["1 hour 5 minutes", "for an hour and five minutes", "65 min"])
@pytest.mark.parametrize("joint", [" ", ", "])
def test_any_word_order(timer_talk, verb: str, name: str, length: str, joint: str) -> None:
    for order in itertools.permutations(["timer", name, length]):
        sentence = f"{verb} {joint.join(order)}"
        assert effect_of(timer_talk(), "", sentence, "") == "pizza 3900", sentence
