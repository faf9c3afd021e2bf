"""The readers of times, from marked words."""

import contextlib
import random

import pytest

from lampd.errors import BadInput
from lampd.understand.annotation import read_line
from lampd.understand.time_values import BareNumber, Clock, Days, Selector, Sunrise, Time
from lampd.understand.values import frame_of
from lampd.understand.values.times import times_in

WEEKDAYS = Days(weekdays=(0, 1, 2, 3, 4), repeats=True)


def frame(line):
    (clause,) = read_line(line)
    return frame_of(clause)


def time_in(line):
    time = frame(line).time
    unsaid = {"is_alone": False, "is_shared": False, "is_limit": False, "is_extra": False}
    return time and time.model_copy(update=unsaid)


def clock(hour, minute=0):
    return Clock(hour=hour, minute=minute)


def either(hour, minute=0):
    return Clock(hour=hour, minute=minute, is_twelve_hour=True)


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("an hour and a half", 5400),
        ("1/2 an hour", 1800),
        ("1½ hours", 5400),
        ("one and a half hours", 5400),
        ("hour and a half", 5400),
        ("1 hour 5", 3900),
        ("1 hour, 5 minutes and 3 seconds", 3903),
        ("a couple of minutes", 120),
        ("three quarters of an hour", 2700),
        ("a quarter hour", 900),
        ("90 secs", 90),
        ("1 h 30 m", 5400),
        ("2.5 min", 150),
        ("2,5 min", 150),
        ("half a dozen seconds", 6),
        ("1:30:00", 5400),
        ("1:30 hours", 5400),
        ("for the next hour", 3600),
        ("only ten minutes", 600),
    ],
)
def test_durations(text, seconds):
    assert time_in(f"timer: timer [when {text}]") == Time(length_s=seconds)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("In 20 minutes", Time(after_s=1200)),
        ("after an hour", Time(after_s=3600)),
        ("in about ten minutes or so", Time(after_s=600)),
        ("in ten minutes' time", Time(after_s=600)),
        ("five minutes from now", Time(after_s=300)),
        ("in 20", Time(after_s=1200)),
        ("across half an hour", Time(over_s=1800)),
        ("in 5 minutes for 1 minute", Time(after_s=300, length_s=60)),
        ("at 7:30 a.m.", Time(at=clock(7, 30))),
        ("10pm", Time(at=clock(22))),
        ("at 22.30", Time(at=clock(22, 30))),
        ("for 8. 15 p.m.", Time(at=clock(20, 15))),
        ("at 7h30", Time(at=either(7, 30))),
        ("at 0630 hours", Time(at=clock(6, 30))),
        ("at seven thirty", Time(at=either(7, 30))),
        ("at ten of seven", Time(at=either(6, 50))),
        ("after eight", Time(at=either(8))),
        ("by one", Time(at=either(1))),
        ("at half past ten tonight", Time(at=either(10, 30), days=Days(ahead=0, part="night"))),
        ("at 6 in the morning", Time(at=either(6), days=Days(part="am"))),
        ("tomorrow at noon", Time(at=clock(12), days=Days(ahead=1))),
        ("in two days at noon", Time(at=clock(12), days=Days(ahead=2))),
        ("every weekday at seven", Time(at=either(7), days=WEEKDAYS)),
        ("at 7 am Monday till Friday", Time(at=clock(7), days=WEEKDAYS)),
        ("every night at 11", Time(at=either(11), days=Days(repeats=True, part="night"))),
        ("every day but the weekend", Time(days=Days(excepted=(5, 6), repeats=True))),
        ("Friday's", Time(days=Days(weekdays=(4,)))),
        ("Fridays", Time(days=Days(weekdays=(4,), repeats=True))),
        ("tomorrow only", Time(days=Days(ahead=1, is_once=True))),
        ("till midnight", Time(until=clock(0))),
        ("from 7 pm to 9 pm", Time(at=clock(19), until=clock(21))),
        ("between 7 and 9", Time(at=either(7), until=either(9))),
        ("at 7 for an hour", Time(at=either(7), length_s=3600)),
        ("1:30", Time(bare=BareNumber(number=1.5, clock=either(1, 30)))),
        ("45", Time(bare=BareNumber(number=45))),
        ("quarter to", Time(past_hour=-15)),
        ("half an hour before sunset", Time(at=Clock.by_sun("sunset", -1800))),
        ("very slowly", Time(is_slow=True)),
        ("later", Time(is_vague=True)),
        ("in a bit", Time(is_vague=True)),
        ("in a few minutes", Time(is_vague=True)),
        ("in umpteen minutes", Time(is_vague=True)),
        ("after dinner", Time(is_vague=True)),
        ("for a bit", None),
        ("right now", None),
    ],
)
def test_times(text, expected):
    assert time_in(f"off: off [when {text}]") == expected


@pytest.mark.parametrize(
    "text",
    [
        "at 25:70",
        "at 14 am",
        "at 7:5",
        "in blorp minutes",
        "in 5 or 10 minutes",
        "in 5-10 minutes",
        "for minus five minutes",
        "for -5 minutes",
        "for ten parsecs",
        "at 7 every other day",
        "every ten minutes",
        "at 7 on the 32nd",
        "at 7 in October",
        "at 7 on Halloween",
        "at 8 the day after",
        "at 7 every day except tomorrow",
        "at 7 every day starting Monday",
        "an hour before dinner",
        "at 7 and at 8",
    ],
)
def test_a_time_that_cannot_be_read_says_so(text):
    read = frame(f"off: off [when {text}]")
    assert (read.time, read.unreadable[-1]) == (None, ".")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("off: off in [when ten minutes]", Time(after_s=600)),
        ("timer: timer [when for ten] seconds", Time(length_s=10)),
        ("timer: timer [when for an hour] and a half", Time(length_s=5400)),
        ("timer: [when 5 minute timer] please", Time(length_s=300)),
        ("value: [when Sundays] too", Time(days=Days(weekdays=(6,), repeats=True, is_extra=True))),
        ("alarm: wake me [when at 7] a.m. on weekdays", Time(at=clock(7), days=WEEKDAYS)),
        ("alarm: wake me [when at 7] a.m., sorry, [when p.m.]", Time(at=clock(19))),
        ("alarm: alarm [when at 8] for [name dinner]", Time(at=clock(20))),
        ("remind: remind me [when at 1] about [name lunch]", Time(at=clock(13))),
    ],
)
def test_the_words_around_the_marks(line, expected):
    assert time_in(line) == expected


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("the [which pasta] and [which egg] ones", Selector(names=("pasta", "egg"))),
        ("the [which second] one", Selector(ordinal=2)),
        ("the [which second load]", Selector(names=("second load",))),
        ("the [which other] one", Selector(rank="other")),
        ("the [which 10 minute] one", Selector(times=(Time(length_s=600),))),
        ("[which 7 am], [which weekdays]", Selector(times=(Time(at=clock(7), days=WEEKDAYS),))),
        ("my timers", Selector(is_all=True)),
        ("one of my timers", None),
        ("[which all] but [except tea]", Selector(is_all=True, excepted=Selector(names=("tea",)))),
    ],
)
def test_selectors(words, expected):
    assert frame(f"timer.cancel: cancel {words}").which == expected


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("a sunrise", Sunrise()),
        ("skip the sunrise", Sunrise(length_s=0)),
        ("a half hour sunrise", Sunrise(length_s=1800)),
        ("sunrise five minutes shorter", Sunrise(by_s=-300)),
        ("shorten the sunrise to 5 minutes", Sunrise(length_s=300)),
    ],
)
def test_sunrises(words, expected):
    assert frame(f"alarm.change: [sunrise {words}]").sunrise == expected


def test_any_jumble_of_words_is_read_or_refused():
    vocabulary = (
        "0 1 7 12 30 45 730 0630 2.5 7.30 7:30 99:99 1:2:3 -3 999999999 1/0 ٣ , a and of oh half "
        "quarter past to till from between at in for over after every except only too hour h "
        "minutes days years few couple am pm noon o'clock monday fridays tomorrow tonight weekend "
        "sunset later slowly blorp"
    )
    choose = random.Random(1)
    for _ in range(5000):
        role = choose.choice(["when", "when", "which", "rest", "sunrise", "except"])
        words = " ".join(choose.choices(vocabulary.split(), k=choose.randint(1, 6)))
        (clause,) = read_line(f"alarm.change: it [{role} {words}]")
        with contextlib.suppress(BadInput):
            assert times_in(clause).keys() <= {"time", "which", "rest_s", "sunrise"}


@pytest.mark.parametrize(
    ("said", "plain"),
    [
        ("at half passed seven in the morning", "at 7:30 in the morning"),
        ("at six and half in morning", "at 6:30 in the morning"),
        ("at six and a half pm", "at 6:30 pm"),
        ("tomorrow in seven of morning", "tomorrow at 7 in the morning"),
        ("in 8 pm", "at 8 pm"),
        ("at ate twenty tonight", "at 8:20 tonight"),
    ],
)
def test_times_of_day_in_other_grammar_and_spelling(said, plain):
    assert time_in(f"alarm: wake me [when {said}]") == time_in(f"alarm: wake me [when {plain}]")


@pytest.mark.parametrize(
    ("line", "is_wait"),
    [
        ("off: I'll read [when for an hour], then off", True),
        ("color: I'll read [when for an hour], then go [color red]", True),
        ("on: stay on [when for an hour] and then go off", False),
        ("show: [look disco] [when for an hour], then as you were", False),
    ],
)
def test_a_length_is_a_wait_only_if_the_change_comes_after_it(line, is_wait):
    assert time_in(line) == (Time(after_s=3600) if is_wait else Time(length_s=3600))


@pytest.mark.parametrize(
    ("said", "plain"),
    [
        ("in twenny five minutes", "in 25 minutes"),
        ("in for tea minutes", "in 40 minutes"),
        ("in twenty too minutes", "in 22 minutes"),
        ("in nine minutes", "in 9 minutes"),
        ("at seven thirdy to morrow", "at 7:30 tomorrow"),
        ("at for thirty", "at 4:30"),
        ("at haff past six on wensday", "at 6:30 on Wednesday"),
        ("at six and twenty", "at 6:20"),
        ("at twenty o'clock fifteen", "at 20:15"),
        ("at seven hours thirty", "at 7:30"),
        ("at five till eight", "at 7:55"),
        ("before five", "at 5"),
        ("from nine", "at 9"),
        ("at oh five twenty", "at 5:20 am"),
        ("at 7 every day including weekends", "at 7 every day"),
        ("for the day after tomorrow at six", "the day after tomorrow at six"),
        ("till morning", "until 7 am"),
    ],
)
def test_other_ways_to_say_a_time(said, plain):
    assert time_in(f"remind: tell me [when {said}]") == time_in(f"remind: tell me [when {plain}]")
    assert time_in(f"remind: tell me [when {plain}]") is not None


@pytest.mark.parametrize("text", ["in firty minutes", "in sirty minutes", "at 7 on chewsday"])
def test_a_word_that_could_be_two_or_none_is_not_guessed(text):
    assert frame(f"remind: tell me [when {text}]").unreadable
