"""Layers, music, signals, sequences and shuffles work with one another."""

import numpy as np
import pytest

from lampd.looks.shuffles import turns_of
from tests.support.marked import MarkedTalk
from tests.support.talk import MONDAY_NOON

OCEAN, BOAT, SNOW = "show: [look ocean]", "add: add [look a boat]", "add: add [look some snow]"
DANCE, AGAIN = "music: dance to the music", "retry: try another one"


@pytest.fixture
def say(composer):
    return lambda *lines, **state: MarkedTalk(composer, **state).say(*lines)


def layers(said):
    return [layer.name for layer in said.lamp.program.layers]


def test_a_clock_over_a_look_follows_the_wall_clock(say):
    lines = "color: [color blue]", "add: add [look the time]"
    noon, evening = say(*lines), say(*lines, wall=MONDAY_NOON.replace(hour=19))
    assert not np.array_equal(noon.frame(), evening.frame())
    assert np.array_equal(noon.leap(hours=7).frame(), evening.wait(1).frame())


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("make the [look snow] follow the music", "The whole lamp is set to follow the music."),
        ("make the [part boat] dance", "The whole lamp is set to follow the music."),
        ("make [look the ocean] pulse to the beat", "Set to follow the music."),
    ],
)
def test_music_for_something_that_shows_keeps_the_whole_look(say, line, reply):
    said = say(OCEAN, SNOW, BOAT, f"music: {line}")
    assert (said.name, layers(said), said.reply) == ("Ocean", ["snow", "boat"], reply)
    assert said.lamp.follows_music


def test_music_keeps_the_zones_of_a_white_light(say):
    said = say("color: [color warm white]", "paint: make the [part ring] [color blue]", DANCE)
    assert (layers(said), said.lamp.follows_music) == (["blue"], True)


@pytest.mark.parametrize("start", [("show: [look music]",), (OCEAN, DANCE)])
def test_another_take_on_a_look_that_follows_music_does_so_too(say, start):
    said = say(*start)
    first = said.lamp.program
    said.say(AGAIN)
    assert (said.name != first.name, said.lamp.follows_music) == (True, True)
    assert said.lamp.program.has_music_effect == first.has_music_effect


@pytest.mark.parametrize(
    ("line", "ending"),
    [
        (DANCE, ", set to follow the music."),
        ("music: make the [part ring] dance", ", with the ring set to follow the music."),
        ("music.off: stop dancing", "."),
    ],
)
def test_what_is_showing_tells_of_music(say, line, ending):
    said = say(OCEAN, SNOW, line, "ask.light: what is showing")
    assert said.reply == f"This is Ocean with snow at 50%{ending}"


def test_the_ring_gives_the_colour_while_the_panel_is_off(say):
    said = say("color: [color blue]", "off: turn off the [part panel]", "ask.color: what colour")
    assert said.reply == "It is blue."


def test_undo_ends_a_signal_and_leaves_the_change_before_it(say):
    said = say(OCEAN, BOAT, "signal: blink [count twice]", "undo: undo")
    assert (layers(said), said.lamp.signals) == (["boat"], ())


def test_things_lie_over_a_saved_scene_that_has_a_built_in_name(say):
    said = say(OCEAN, BOAT, "save: save this as [name harbour]", "color: [color red]")
    said.say("show: [look harbour with snow]")
    assert (said.name, layers(said)) == ("Harbour", ["snow", "boat"])


@pytest.mark.parametrize("timing", ["five seconds each,", "five seconds each, four times"])
def test_things_after_the_timing_lie_over_the_whole_sequence(say, timing):
    said = say(f"show: [look red, green, blue, {timing} with snow]")
    assert (len(said.lamp.program.steps), layers(said)) == (3, ["snow"])
    assert (said.wait(61).name == "Glow") == ("times" in timing)


def test_things_lie_over_a_shuffle_unless_they_say_which_scenes(say):
    said = say("shuffle: shuffle the [look sea] scenes with [look a boat]")
    assert (said.name, layers(said)) == ("Sea shuffle", ["boat"])
    assert layers(say("shuffle: shuffle [look the scenes with rain]")) == []


def test_every_look_in_a_music_shuffle_follows_music(say):
    turns = turns_of(say("shuffle: shuffle the [look music] scenes").lamp.program)
    assert len(turns) > 8
    assert all(turn.program.follows_music for turn in turns)
