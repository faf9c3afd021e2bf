import random

import pytest

from lampd.lamp.timing.actions import Schedule
from lampd.lamp.timing.timers import MAX_TIMERS, Cue
from lampd.lamp.timing.times import After, At, For, Until
from tests.support.timer_talk import SENTENCES


def test_a_sleep_fade_sinks_then_switches_off_and_keeps_the_brightness(timer_talk) -> None:
    talk = timer_talk()
    talk.change(lambda lamp: lamp.at_brightness(60))
    talk.say("fade out over twenty minutes")
    talk.wait(600)
    assert 25 < talk.lamp.brightness < 35
    talk.wait(600)
    assert (talk.lamp.on, talk.lamp.brightness, talk.state()) == (False, 60, "nothing")


def test_a_cancelled_sleep_fade_gives_the_brightness_back(timer_talk) -> None:
    talk = timer_talk("sleep timer 10 minutes")
    talk.wait(300)
    talk.say("cancel the sleep timer")
    talk.wait(900)
    assert (talk.lamp.on, talk.lamp.brightness) == (True, 100)


def test_a_second_schedule_corrects_the_first(timer_talk) -> None:
    talk = timer_talk()
    talk.session.act(Schedule(After(60_000), Cue(on=False), "off"))
    assert (
        talk.session.act(Schedule(After(120_000), Cue(on=False), "off")).reply
        == "Off in 2 minutes, and no longer off in 1 minute."
    )
    talk.wait(119)
    assert talk.lamp.on
    talk.wait(1)
    assert (talk.lamp.on, talk.state()) == (False, "nothing")


def test_the_way_back_leads_to_what_was_there_first(timer_talk) -> None:
    talk = timer_talk()
    talk.session.act(Schedule(For(60_000), Cue(brightness=80), "10%"))
    talk.session.act(Schedule(Until(At(15)), Cue(brightness=10), "20%"))
    assert talk.state() == "20% 3600"
    talk.wait(3600)
    assert talk.lamp.brightness == 80


def test_off_at_eleven_every_day_is_at_bedtime(timer_talk) -> None:
    at = At(11, is_twelve_hour=True, days=(*range(7),), repeats=True)
    assert (
        timer_talk().session.act(Schedule(at, Cue(on=False), "off")).reply
        == "Off at 23:00 every day."
    )


def test_several_requests_are_done_all_or_none(timer_talk) -> None:
    talk = timer_talk(*["timer for 5 minutes"] * (MAX_TIMERS - 1))
    lamp = talk.lamp
    talk.say("a 1 minute timer and a 2 minute timer")
    assert (talk.source, talk.lamp) == ("none", lamp)
    assert "at most 16" in talk.reply


def test_only_a_change_to_a_timer_adjusts(timer_talk) -> None:
    requests = ["add a minute", "pause the timer", "5 minute timer", "how long"]
    adjusts = [timer_talk("timer for 5 minutes", request).read.adjusts for request in requests]
    assert adjusts == [True, True, False, False]


@pytest.mark.parametrize("turns", [200, pytest.param(4000, marks=pytest.mark.slow)])
def test_no_jumble_of_words_raises(timer_talk, turns) -> None:
    files = sorted(SENTENCES.glob("*.txt"))
    lines = [line for path in files for line in path.read_text().splitlines()]
    sentences = [line.split(" => ")[0].split() for line in lines if " => " in line]
    odd = ["0", "-3", "2.5", "99:99", "1:2:3", "9" * 30, "few", ",", "and", "٣", "1/0", "0.001"]
    choose = random.Random(1)
    talk = timer_talk()
    for turn in range(turns):
        if turn % 20 == 0:
            talk = timer_talk(
                *choose.sample(["tea timer 3 minutes", "alarm at 7 daily", "pomodoro"], 2)
            )
        words = [*choose.choice(sentences)]
        for _ in range(choose.randint(1, 3)):
            at = choose.randrange(len(words) + 1)
            words[at : at + choose.randint(0, 2)] = [
                choose.choice(choose.choice([odd, *choose.sample(sentences, 2)]))
            ]
        text = " ".join(words)
        assert talk.say(text).reply.endswith((".", "?")), text
        talk.wait(choose.choice([0, 1, 100]))
        talk.lamp.timers.listed(talk.lamp_ms)
