import pytest

from lampd.files import MODELS
from lampd.understand.annotation import read_line, read_lines, text_of
from lampd.understand.understander import Understander
from lampd.understand.values import frame_of

EXACT = MODELS / "wording" / "exact.txt"


def frame(line):
    (clause,) = read_line(line)
    return frame_of(clause)


@pytest.mark.parametrize(
    ("words", "percent"),
    [
        ("30%", 30),
        ("to thirty per cent", 30),
        ("2.5%", 2.5),
        ("half", 50),
        ("half way", 50),
        ("half a percent", 0.5),
        ("two thirds", 200 / 3),
        ("¾", 75),
        ("seven out of ten", 70),
        ("seven and a half out of ten", 75),
        ("4 out of 5", 80),
        ("a hundred", 100),
        ("Twenty, um, five percent", 25),
        ("tan percent", 10),
        ("minus five percent", -5),
    ],
)
def test_levels(words, percent):
    assert frame(f"level: go [level {words}]").percent == pytest.approx(percent)


@pytest.mark.parametrize("words", ["20 or 30 percent", "twenty to five", "banana", "5 out of 0"])
def test_a_level_that_is_not_one_number_is_refused(words):
    read = frame(f"level: go [level {words}]")
    assert (read.percent, "number" in read.unreadable) == (None, True)


@pytest.mark.parametrize(
    ("line", "number", "unit"),
    [
        ("dimmer: down by [by ten percent]", 10, "percent"),
        ("dimmer: down by [by ten] percent", 10, "percent"),
        ("dimmer: down by 10%", 10, "percent"),
        ("dimmer: drop it [by 3]", 3, "percent"),
        ("dimmer: down [by two notches]", 2, "steps"),
        ("dimmer: down [by a notch]", 1, "steps"),
        ("dimmer: down [by a couple of notches]", 2, "steps"),
        ("dimmer: [by a quarter] as bright", 0.25, "times"),
        ("dimmer: down by [by a quarter]", 0.75, "times"),
        ("brighter: up [by by half]", 1.5, "times"),
        ("faster: [by twice] as fast", 2, "times"),
        ("faster: [by one and a half times] as fast", 1.5, "times"),
        ("faster: [by 3x]", 3, "times"),
        ("slower: at [by 25%] speed", 0.25, "times"),
        ("slower: [by 25%] slower", 25, "percent"),
        ("warmer: warmer by [by 500 kelvin]", 500, "kelvin"),
        ("move: [where up] [by three pixels]", 1.5, "steps"),
    ],
)
def test_amounts(line, number, unit):
    assert (frame(line).by.number, frame(line).by.unit) == (number, unit)


def test_an_unmarked_percentage_counts_only_where_its_role_is_plain():
    assert frame("dimmer: dim it to 20%").percent == 20
    assert frame("dimmer: it's at 80% so dim it") == frame("dimmer: dim it")


@pytest.mark.parametrize(("words", "count"), [("three", 3), ("twice", 2), ("a couple of", 2)])
def test_counts(words, count):
    assert frame(f"signal: blink [count {words}]").count == count


@pytest.mark.parametrize(
    ("words", "where"),
    [
        ("to the left", "left"),
        ("up at the top", "top"),
        ("middle", "centre"),
        ("top right", "top right"),
        ("up and left", None),
    ],
)
def test_directions(words, where):
    assert frame(f"move: put it [where {words}]").where == where


def test_the_exact_table_serves_with_no_parser():
    understander = Understander(EXACT)
    for clauses in read_lines(EXACT):
        frames = understander.understand(f"Please, {text_of(clauses).upper()}!").frames
        assert frames == tuple(map(frame_of, clauses)), clauses
        assert not frames[0].unreadable, clauses
    assert understander.understand("Thirty percent.").frames[0].percent == 30
    assert understander.exactly("🚀") is None
