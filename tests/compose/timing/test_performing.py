import random
from pathlib import Path

from lampd.compose.timing import After, At, For, Schedule, Until
from lampd.language.words import request_words
from lampd.light.timers import MAX_TIMERS, Cue
from tests.compose.timing.bench import Bench, reader


def test_a_sleep_fade_sinks_then_switches_off_and_keeps_the_brightness() -> None:
    bench = Bench()
    bench.lamp = bench.lamp.at_brightness(60)
    bench.say("fade out over twenty minutes")
    bench.wait(600)
    assert 25 < bench.lamp.brightness < 35
    bench.wait(600)
    assert (bench.lamp.on, bench.lamp.brightness, bench.state()) == (False, 60, "nothing")


def test_a_cancelled_sleep_fade_gives_the_brightness_back() -> None:
    bench = Bench("sleep timer 10 minutes")
    bench.wait(300)
    bench.say("cancel the sleep timer")
    bench.wait(900)
    assert (bench.lamp.on, bench.lamp.brightness) == (True, 100)


def test_a_second_schedule_corrects_the_first() -> None:
    bench = Bench()
    bench.do(Schedule(After(60_000), Cue(on=False), "off"))
    assert bench.do(Schedule(After(120_000), Cue(on=False), "off")).reply == "Off in 2 minutes."
    bench.wait(119)
    assert bench.lamp.on
    bench.wait(1)
    assert (bench.lamp.on, bench.state()) == (False, "nothing")


def test_the_way_back_leads_to_what_was_there_first() -> None:
    bench = Bench()
    bench.do(Schedule(For(60_000), Cue(brightness=80), "10%"))
    bench.do(Schedule(Until(At(15)), Cue(brightness=10), "20%"))
    assert bench.state() == "20% 3600"
    bench.wait(3600)
    assert bench.lamp.brightness == 80


def test_off_at_eleven_every_day_is_at_bedtime() -> None:
    at = At(11, is_twelve_hour=True, days=(*range(7),), repeats=True)
    assert Bench().do(Schedule(at, Cue(on=False), "off")).reply == "Off at 23:00 every day."


def test_several_requests_are_done_all_or_none() -> None:
    bench = Bench(*["timer for 5 minutes"] * (MAX_TIMERS - 1))
    lamp = bench.lamp
    result = bench.say("a 1 minute timer and a 2 minute timer")
    assert result
    assert (result.changed, result.lamp) == (False, lamp)
    assert "at most 16" in result.reply


def test_only_a_change_to_a_timer_adjusts() -> None:
    bench = Bench("timer for 5 minutes")
    actions = map(bench.read, ["add a minute", "pause the timer", "5 minute timer", "how long"])
    assert [action and action.adjusts for action in actions] == [True, True, False, False]


def test_no_jumble_of_words_raises() -> None:
    files = sorted((Path(__file__).parent / "sentences").glob("*.txt"))
    lines = [line for path in files for line in path.read_text().splitlines()]
    sentences = [line.split(" => ")[0].split() for line in lines if " => " in line]
    odd = ["0", "-3", "2.5", "99:99", "1:2:3", "9" * 30, "few", ",", "and", "٣", "1/0", "0.001"]
    choose = random.Random(1)
    bench = Bench()
    for turn in range(4000):
        if turn % 20 == 0:
            bench = Bench(
                *choose.sample(["tea timer 3 minutes", "alarm at 7 daily", "pomodoro"], 2)
            )
        words = [*choose.choice(sentences)]
        for _ in range(choose.randint(1, 3)):
            at = choose.randrange(len(words) + 1)
            words[at : at + choose.randint(0, 2)] = [
                choose.choice(choose.choice([odd, *choose.sample(sentences, 2)]))
            ]
        text = " ".join(words)
        reader().split_when(request_words(text))
        result = bench.say(text)
        assert result is None or result.reply.endswith("."), text
        bench.wait(choose.choice([0, 1, 100]))
        bench.lamp.timers.listed(bench.now_ms)
