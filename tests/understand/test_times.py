import functools

import pytest

from lampd.files import MODELS
from lampd.lamp.timing.times import After, At, For, Over, Unreadable, Until, When
from lampd.understand.rules.timing.reader import TimingReader
from lampd.words import request_words


@functools.cache
def reader():
    return TimingReader(MODELS / "wording")


MINUTE = 60_000
WEEKDAYS = (0, 1, 2, 3, 4)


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
        ("a few minutes", None),
        ("minus five minutes", None),
        ("ten", None),
        ("minutes", None),
        ("ten minutes red", None),
        ("", None),
    ],
)
def test_durations(text: str, seconds: float | None) -> None:
    assert reader().duration_ms(request_words(text)) == (seconds and seconds * 1000)


@pytest.mark.parametrize(
    ("text", "rest", "whens"),
    [
        ("Go dark in three minutes.", "go dark", [After(3 * MINUTE)]),
        ("In 20 minutes, turn off.", "turn off", [After(20 * MINUTE)]),
        ("after an hour switch off", "switch off", [After(60 * MINUTE)]),
        ("off in about ten minutes or so", "off", [After(10 * MINUTE)]),
        ("off in ten minutes' time", "off", [After(10 * MINUTE)]),
        ("off five minutes from now", "off", [After(5 * MINUTE)]),
        ("wait 5 minutes and then turn off", "turn off", [After(5 * MINUTE)]),
        ("in 5 minutes 50 percent", "50 percent", [After(5 * MINUTE)]),
        ("dim to 20 in 10 minutes", "dim to 20", [After(10 * MINUTE)]),
        ("set to 10 after 5 minutes", "set to 10", [After(5 * MINUTE)]),
        ("turn on in an hour and make it red", "turn on and make it red", [After(60 * MINUTE)]),
        ("Come on at 7:30 a.m.", "come on", [At(7, 30)]),
        ("off at 11 pm", "off", [At(23)]),
        ("lights off 10pm", "lights off", [At(22)]),
        ("off at 22.30", "off", [At(22, 30)]),
        ("off at half past ten tonight", "off", [At(22, 30, days_ahead=0)]),
        ("on at seven thirty", "on", [At(7, 30, is_twelve_hour=True)]),
        ("on at 6 in the morning", "on", [At(6)]),
        ("tomorrow at noon turn on", "turn on", [At(12, days_ahead=1)]),
        ("every weekday at seven turn on", "turn on", [At(7, 0, True, WEEKDAYS, True)]),
        ("turn on weekdays at 7 am", "turn on", [At(7, 0, False, WEEKDAYS, True)]),
        ("turn on at 7 am on weekdays", "turn on", [At(7, 0, False, WEEKDAYS, True)]),
        ("off every night at 11", "off", [At(23, 0, False, (*range(7),), True)]),
        ("night light at 8 pm", "night light", [At(20)]),
        ("morning sky at 7 pm", "morning sky", [At(19)]),
        ("at 7 pm 50 percent", "50 percent", [At(19)]),
        ("on at 50 percent at 7 pm", "on at 50 percent", [At(19)]),
        ("red for ten minutes", "red", [For(10 * MINUTE)]),
        ("for the next hour make it blue", "make it blue", [For(60 * MINUTE)]),
        ("red until 9 pm", "red", [Until(At(21))]),
        ("stay on till midnight", "stay on", [Until(At(0))]),
        ("blue from 7 pm to 9 pm", "blue", [At(19), Until(At(21))]),
        ("2% to 40% over ten minutes", "2 percent to 40 percent", [Over(10 * MINUTE)]),
        ("red to blue across half an hour", "red to blue", [Over(30 * MINUTE)]),
        ("in 5 minutes go red for 1 minute", "go red", [After(5 * MINUTE), For(MINUTE)]),
        ("a lake at midnight for ten minutes", "a lake at midnight", [For(10 * MINUTE)]),
        ("dim it for a bit", "dim it", []),
    ],
)
def test_time_clauses_come_out(text: str, rest: str, whens: list[When]) -> None:
    split = reader().split_when(request_words(text))
    assert (" ".join(split.rest), list(split.whens), split.is_sure) == (rest, whens, True)


@pytest.mark.parametrize(
    "text",
    [
        "on at 25:70",
        "on at 14 am",
        "on at 7:5",
        "off in umpteen minutes",
        "off in a few minutes",
        "off in blorp minutes",
        "off in 5 or 10 minutes",
        "off in 5-10 minutes",
        "off later",
        "off in a bit",
        "red for minus five minutes",
        "red for -5 minutes",
        "red for 0 seconds",
        "off in 900 years",
        "off in 99999999999999 minutes",
    ],
)
def test_a_time_that_cannot_be_read_says_so(text: str) -> None:
    split = reader().split_when(request_words(text))
    assert split.is_sure
    assert [type(when) for when in split.whens] == [Unreadable]


@pytest.mark.parametrize(
    "text",
    [
        "lamp at 50 percent",
        "lamp at 5%",
        "white at 2700 k",
        "white at 2700",
        "lamp at 50",
        "lamp at 100",
        "clouds over the sea",
        "golden hour",
        "a summer night",
        "something cosy for tonight",
        "flash every five seconds",
        "from 10 to 5 percent",
        "from 20 to 10",
        "show 3:2",
        "half brightness",
        "second sun",
    ],
)
def test_levels_and_scenery_stay(text: str) -> None:
    words = request_words(text)
    split = reader().split_when(words)
    assert (split.rest, split.whens) == (words, ())


@pytest.mark.parametrize(
    "text",
    [
        "a lake at midnight",
        "a field at dusk",
        "on at sunset",
        "lamp at 20",
        "off at eleven",
        "turn on tomorrow",
        "a forest in the morning",
        "a city in the small hours",
        "a garden over a year",
        "off in 20",
        "lights off 10 minutes",
        "turn on when I get home",
    ],
)
def test_what_may_be_either_is_unsure(text: str) -> None:
    split = reader().split_when(request_words(text))
    assert split.whens
    assert not split.is_sure
