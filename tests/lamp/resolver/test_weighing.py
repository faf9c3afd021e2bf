"""Doubt between parses counts only where they would do different things."""

from itertools import product

import pytest

from lampd.light.edits import title_of
from lampd.understand.annotation import Parse, read_line
from lampd.understand.understander import meaning_of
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
        ("show: [look rain]", "slower: easy", "calmer: easy", True),
        ("color: [color white]", "warmer: more orange", "more: more [color orange]", True),
        ("color: [color white]", "cooler: more orange", "more: more [color orange]", False),
        ("on: on", "show: [look rain] outside", "show: [look rain outside]", True),
        ("on: on", "timer: [when 5 min], 6 min", "timer: 5 min, [when 6 min]", False),
        ("on: on", "show: [look a cat on red]", "draw: [look a cat] | paint: on [color red]", True),
        ("on: on", "show: [look rain at nine]", "show: [look rain] [when at nine]", False),
        ("on: on", "dimmer: lower soon", "dimmer: lower [when in an hour]", False),
        ("on: on", "alarm: [when tomorrow] [when at 5 am]", "alarm: tomorrow [when at 5 am]", True),
        ("on: on", "off: [when at 11 pm] switch", "on: [when at 11 pm] switch", False),
        ("color: [color red]", "undo: the other", "back: the [which other]", True),
        ("draw: [look a cat]", "move: [where up] [small a bit]", "move: [where up] a bit", True),
        ("draw: [look a cat]", "move: [where left], right", "move: left, [where right]", False),
        ("show: [look a cat with snow]", "only: just the [look cat]", "only: just the cat", True),
        ("show: [look a cat with snow]", "only: [look cat], snow", "only: cat, [look snow]", False),
        ("on: on", "off: [part ring] off", "off: ring off", True),
        ("on: on", "off: ring off", "off: [part ring] off", False),
        ("on: on", "timer: [when 5 min] | timer: tell me", "timer: [when 5 min] tell me", True),
        ("on: on", "replace: [look a bee], [old red]", "add: [look a bee], red", True),
        ("timer: [when 5 minutes]", "pause: hold it", "timer.pause: hold it", True),
    ],
)  # fmt: skip
def test_two_parses_add_up_only_if_they_would_do_the_same(composer, before, best, other, acts):
    lamp = MarkedTalk(composer).say(before).say_in_doubt({best: 0.48, other: 0.46})
    assert (lamp.entry.has_changed, lamp.entry.asks) == (acts, not acts)


@pytest.mark.parametrize(
    ("chances", "reply"),
    [
        ({"brighter: lights": 0.45, "on: lights": 0.45}, "Brightness 71%."),
        ({"value: quicker": 0.45, "brighter: quicker": 0.45}, "Brightness 71%."),
        ({"timer: [when 5 min]": 0.5, "timer: 5 min": 0.4}, "Timer set for 5 minutes."),
        ({"on: lights": 0.6, "brighter: lights": 0.35}, "Switched on."),
        ({"talk: ease it": 0.4, "dimmer: ease it": 0.3, "low: ease it": 0.3}, "Brightness 35%."),
    ],
)
def test_what_would_do_nothing_gives_way(composer, chances, reply):
    assert MarkedTalk(composer).say_in_doubt(chances).reply == reply


def test_a_runner_up_that_agrees_lends_its_chance_and_does_not_take_over(composer):
    chances = {"level: small, [level 5%]": 0.45, "dimmer: small, 5%": 0.2, "lowest: small, 5%": 0.2}
    assert MarkedTalk(composer).say_in_doubt(chances).reply == "Brightness 5%."


def test_from_the_dark_on_and_brighter_agree(composer):
    lamp = MarkedTalk(composer, on=False).say_in_doubt(
        {"on: so dark": 0.5, "brighter: so dark": 0.4}
    )
    assert (lamp.lamp.on, lamp.lamp.brightness) == (True, 50)


def test_a_time_that_cannot_be_read_is_never_dropped(composer):
    chances = {"dimmer: lower [when after the thing]": 0.5, "dimmer: lower after the thing": 0.49}
    assert MarkedTalk(composer).say_in_doubt(chances).is_untouched


def test_a_change_that_only_the_model_can_make_does_not_give_way(composer):
    lamp = MarkedTalk(composer).say("draw: [look a cat]")
    assert lamp.say_in_doubt({"change: a wink": 0.5, "add: [look a star]": 0.45}).is_untouched


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("paint: make the [part dog] [color red]", "Dog"),
        ("paint: give him a [color green] [part background]", "Dog"),
        ("add: let it [look snow] on the dog", "Dog"),
        ("remove: no [look dog]", "Glow"),
        ("paint: make [part it] [color red]", "Red"),
        ("paint: make the [part cat] [color red]", "Glow"),
    ],
)
def test_words_about_what_was_only_offered_accept_the_offer(composer, line, name):
    lamp = MarkedTalk(composer).say("draw: [look a dog]", confidence=0.5)
    assert lamp.reply == "Shall I show Dog?"
    assert name.lower() in title_of(lamp.say(line).lamp.program).lower()
    assert name == "Dog" or "dog" not in title_of(lamp.lamp.program).lower()


def test_parses_that_only_call_a_parts_colour_by_another_name_add_up():
    both = "{}: [part top] [color green], | {}: [part bottom] [color blue]"
    ways = [both.format(*names) for names in product(("color", "paint"), repeat=2)]
    meaning = meaning_of(Parse([(read_line(way), 0.25) for way in ways], 1))
    assert (meaning.confidence, meaning.runners_up) == (1, ())
