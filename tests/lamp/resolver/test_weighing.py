"""Doubt between parses counts only where they would do different things."""

import pytest

from tests.support.marked import MarkedTalk


@pytest.mark.parametrize(
    ("before", "best", "other", "acts"),
    [
        ("dimmer: lower", "again: more", "dimmer: more", True),
        ("brighter: higher", "again: more", "dimmer: more", False),
        ("on: on", "dimmer: softly", "low: softly", True),
        ("on: on", "dimmer: softly", "talk: softly", False),
        ("on: on", "dimmer: enough", "off: enough", False),
        ("on: on", "color: go [color red]", "paint: go [color red]", True),
        ("on: on", "color: [color red], blue", "color: red, [color blue]", False),
        ("on: on", "level: [level 20], 30", "level: 20, [level 30]", False),
        ("on: on", "warmer: like that", "cooler: like that", False),
        ("show: [look rain]", "slower: easy", "faster: easy", False),
        ("on: on", "show: [look rain] outside", "show: [look rain outside]", True),
        ("on: on", "timer: [when 5 minutes], 6 minutes", "timer: 5 minutes, [when 6 minutes]", False),
        ("on: on", "dimmer: lower soon", "dimmer: lower [when in an hour]", False),
        ("timer: [when 5 minutes]", "pause: hold it", "timer.pause: hold it", True),
    ],
)  # fmt: skip
def test_two_parses_add_up_only_if_they_would_do_the_same(composer, before, best, other, acts):
    lamp = MarkedTalk(composer).say(before).say_in_doubt({best: 0.48, other: 0.46})
    assert (lamp.entry.has_changed, lamp.entry.asks) == (acts, not acts)
