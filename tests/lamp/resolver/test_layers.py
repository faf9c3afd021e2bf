"""Layers and zones by name, given the right parse."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from lampd.light.edits import layers_of, title_of
from lampd.light.frame import AMBIENT, GRID, to_hex
from lampd.light.layers import MAX_LAYERS
from lampd.light.named_colors import plain_name
from lampd.light.palettes import Hsv
from lampd.looks.shuffles import is_shuffle
from tests.support.marked import MarkedTalk
from tests.support.programs import held, pattern, render, solid

OCEAN, FIRE = "show: [look ocean]", "show: [look campfire]"
BOAT, SNOW = "add: put [look a boat] on it", "add: add [look some snow]"
PETS = "show: [look a cat and a dog]"
_WRITTEN = Path(__file__).with_name("layer_conversations.txt").read_text()
CONVERSATIONS = [
    [line.strip().split(" => ") for line in block.splitlines()]
    for block in re.findall(r"^[a-z].*\n(?: .*\n)*", _WRITTEN, re.MULTILINE)
]


@pytest.fixture
def marked(composer):
    return lambda *lines, **state: MarkedTalk(composer, **state).say(*lines)


def layer(said, name):
    return next(x for x in said.lamp.program.layers if x.name == name)


def sprite(said, name):
    return layer(said, name).command.elements[0]


def dots(said, name):
    drawn = sprite(said, name)
    rows = enumerate(drawn.rows, drawn.y)
    return {(x, y) for y, row in rows for x, dot in enumerate(row, drawn.x) if dot != "."}


@pytest.mark.parametrize("turns", CONVERSATIONS, ids=lambda turns: turns[0][0])
def test_a_household_builds_a_look_with_no_model(marked, turns):
    said, got = marked(), []
    for line, wanted in turns:
        said.say(line)
        shown = "model" if said.needs_model else title_of(said.lamp.program)
        got.append([line, f"! {said.reply}" if wanted[0] == "!" and said.is_untouched else shown])
    assert got == turns


@pytest.mark.parametrize(
    "first", [OCEAN, "draw: [look a cat]", "clock: clock", "color: [color red]"]
)
@pytest.mark.parametrize("thing", ["boat", "snow", "sparkles"])
def test_what_is_added_and_removed_leaves_the_program_as_it_was(marked, first, thing):
    said = marked(first)
    before = said.lamp.program.to_dict()
    assert thing in json.dumps(said.say(f"add: add [look {thing}]").lamp.program.to_dict())
    after = said.say(f"remove: lose the [look {thing}]").lamp.program.to_dict()
    assert thing not in json.dumps(after)
    assert np.allclose(marked(program=after).frame(700), marked(program=before).frame(700))


def test_an_edit_of_one_layer_leaves_the_rest(marked):
    said = marked(OCEAN, BOAT, SNOW)
    steps, snow, boat = said.lamp.program.steps, layer(said, "snow"), sprite(said, "boat")
    said.say("paint: make the [part boat] [color green]", "move: move the [part boat] [where left]")
    moved = sprite(said, "boat")
    assert (moved.x, moved.rows) == (boat.x - 2, boat.rows)
    assert "green" in map(plain_name, moved.palette)
    assert len(sprite(said.say("bigger: bigger [part boat]"), "boat").rows) > len(boat.rows)
    assert (said.lamp.program.steps, layer(said, "snow")) == (steps, snow)
    said.say("denser: heavier [part snow]", "faster: faster [part snow]")
    params = layer(said, "snow").command.params
    assert (params.density > 0.5, params.period_ms < 7000) == (True, True)
    assert said.lamp.program.steps == steps


@pytest.mark.parametrize(
    "line",
    [
        "faster: faster [part snow]",
        "slower: slow the [part sea]",
        "faster: speed [part everything] up",
    ],
)
def test_nothing_jumps_when_a_speed_changes(marked, line):
    said = marked(OCEAN).wait(11).say(SNOW, BOAT, "add: make it [look sway]").wait(7.3)
    before = said.frame()
    assert np.abs(said.say(line).frame() - before).max() < 2


def test_a_scene_keeps_its_place_when_a_zone_is_painted(marked):
    said = marked(FIRE).wait(7.3)
    before = said.frame()
    after = said.say("paint: make the [part ring] [color blue]").frame()
    assert np.allclose(after[GRID], before[GRID])
    assert set(to_hex(after[AMBIENT])) == {"#0000ff"}


def test_layers_outlive_a_restart_and_a_saved_scene(marked):
    said = marked(OCEAN).wait(5).say(SNOW, BOAT, "save: save this as [name harbour]").wait(3)
    frame, layers = said.frame(), said.lamp.program.layers
    assert np.allclose(said.restart().frame(), frame)
    assert said.say(FIRE, "show: [look harbour]").lamp.program.layers == layers


def test_it_is_what_was_just_added_and_later_the_whole_look(marked):
    said = marked(OCEAN, BOAT)
    steps = said.lamp.program.steps
    assert said.say("paint: make it [color green]").reply == "Boat in green."
    assert said.say("smaller: make it smaller").reply == "Boat smaller."
    assert said.say("add: make it [look bounce]").reply == "Boat moving."
    assert said.lamp.program.steps == steps
    boat = layer(said, "boat")
    assert said.wait(600).say("paint: make it [color red]").reply == "In red."
    assert (layer(said, "boat"), said.lamp.program.steps == steps) == (boat, False)


def test_more_and_too_much_after_an_effect_are_of_that_effect(marked):
    assert layer(marked(OCEAN, SNOW, "again: more"), "snow").command.params.density > 0.5
    assert layer(marked(OCEAN, SNOW, "overshot: too much"), "snow").command.params.density < 0.5


def test_again_after_a_removal_takes_nothing_else_away(marked):
    assert marked(OCEAN, SNOW, BOAT, "remove: no [look snow]", "again: again").is_untouched


@pytest.mark.parametrize(
    "pair", ["cat dog", "house tree", "rocket moon", "whale bus", "candle book"]
)
def test_two_pictures_are_whole_and_apart(marked, pair):
    one, other = pair.split()
    said = marked(f"draw: [look a {one}]", f"add: add [look a {other}]")
    first, second = dots(said, one), dots(said, other)
    assert not first & second
    assert all(0 <= x < 10 and 0 <= y < 14 for x, y in first | second)
    assert min(len(first), len(second)) >= 12


def test_two_pictures_change_places(marked):
    said = marked(PETS)
    assert sprite(said, "cat").y < sprite(said, "dog").y
    said.say("swap: swap the [look cat] and the [look dog]")
    assert sprite(said, "cat").y > sprite(said, "dog").y
    assert sprite(said.say("swap: swap them"), "cat").y < sprite(said, "dog").y


def test_a_third_picture_takes_turns(marked):
    said = marked(PETS, "add: add [look a frog]")
    assert [x.turn for x in said.lamp.program.layers] == [None, "bottom", "bottom"]
    assert said.lit(1000) != said.lit(5000)
    assert not any(x.turn for x in said.say("remove: lose the [look dog]").lamp.program.layers)


def test_a_picture_goes_into_a_corner(marked):
    moon = dots(marked(OCEAN, "add: put [look a moon] [where in the top right corner]"), "moon")
    assert (max(x for x, _ in moon), min(y for _, y in moon)) == (9, 1)


def test_a_full_stack_is_refused_whole(marked):
    effects = "snow rain stars fog bubbles confetti leaves fireworks fireflies hail petals clouds"
    said = marked(OCEAN, *(f"add: add [look {name}]" for name in effects.split()))
    assert len(said.lamp.program.layers) == MAX_LAYERS
    said.say(BOAT)
    assert (said.is_untouched, said.needs_model) == (True, False)
    assert said.reply == "There is room for only 12 layers, so take one away first."


def test_the_last_zone_off_is_the_lamp_off_and_a_zone_off_lights_nothing(marked):
    said = marked(FIRE, "off: [part ring] off", "off: [part panel] off")
    assert not said.lamp.on
    assert said.say("on: on").frame()[GRID].any()
    assert not marked(FIRE, "off: off", "off: [part ring] off").lamp.on


def test_a_ring_at_its_fullest_gets_brighter_with_the_lamp(marked):
    said = marked("color: [color red]")
    before, after = said.shown(), said.say("brighter: brighter [part ring]").shown()
    assert after[150, 0] > 1.3 * before[150, 0]
    assert after[0, 0] == pytest.approx(before[0, 0], rel=0.02)


def test_a_scenes_ring_is_edited_by_itself(marked):
    said = marked(FIRE)
    before, after = said.frame(), said.say("paler: make the [part ring] paler").frame()
    assert np.allclose(after[GRID], before[GRID])
    assert Hsv.of(to_hex(after)[160]).saturation < Hsv.of(to_hex(before)[160]).saturation


def test_a_missing_part_is_told_of_beside_what_was_done(marked):
    said = marked(OCEAN, BOAT, "paint: [part boat] [color red] | paint: [part moon] [color blue]")
    assert said.reply == "There is no moon in it; boat in red."


@pytest.mark.parametrize("line", [BOAT, "smaller: smaller [part clock]", "swap: swap them"])
def test_a_clients_layers_are_edited_though_their_defaults_are_left_out(marked, line):
    commands = [
        {"type": "render"},
        render({"type": "sprite"}),
        render({"type": "fill"}, {"type": "circle"}),
        render({"type": "text"}),
        pattern("Clock"),
    ]
    program = held(solid("navy")) | {"layers": [{"command": command} for command in commands]}
    said = marked(line, program=program)
    assert (said.is_untouched, said.needs_model) == (False, False)


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("slower: the snow is a blur, slow it down", "Snow slower."),
        ("faster: hurry the [part snow] along but not the [part sea]", "Snow faster."),
        ("paint: [color green] [part snow], and leave the [part boat] alone", "Snow in green."),
        ("paint: make it [color green] like the snow", "Boat in green."),
        ("paint: keep the [part snow] [color green]", "Snow in green."),
        ("show: [look pale pink snow]", "Snow in pale pink."),
    ],
)
def test_an_edit_is_for_the_thing_that_the_words_are_about(marked, line, reply):
    assert marked(OCEAN, SNOW, BOAT, line).reply == reply


def test_readings_that_give_the_same_look_add_up(marked):
    lines = ["add: dust [look glitter] on the [part sea]", "add: dust [look glitter] on the sea"]
    said = marked(OCEAN).say_in_doubt(dict.fromkeys(lines, 0.45))
    assert title_of(said.lamp.program) == "Ocean with sparkles"


@pytest.mark.parametrize(("first", "acts"), [("color: [color red]", True), (OCEAN, False)])
def test_showing_and_adding_add_up_only_on_a_plain_light(marked, first, acts):
    lines = {"show: put [look a cat] up": 0.5, "add: put [look a cat] up": 0.45}
    assert marked(first).say_in_doubt(lines).is_untouched != acts


def test_of_two_removals_the_one_that_can_be_made_is(marked):
    said = marked(OCEAN, SNOW, BOAT, "remove: lose the [look moon] and the [look boat]")
    assert said.reply == "There is no moon in it; without the boat."
    assert title_of(said.lamp.program) == "Ocean with snow"


def test_a_background_that_is_named_by_what_it_shows_changes_its_pace(marked):
    def motion(said):
        frames = [said.frame(ms) for ms in range(1000, 21_000, 100)]
        return np.abs(np.diff(frames, axis=0)).sum()

    usual = motion(marked(OCEAN, BOAT))
    assert motion(marked(OCEAN, BOAT, "slower: slow the [part waves]")) < 0.85 * usual
    assert motion(marked(OCEAN, BOAT, "faster: hurry the [part waves]")) > 1.15 * usual


def test_readings_that_leave_different_things_do_not_add_up(marked):
    lines = ["remove: the [look boat] in the snow", "only: the [look boat] in the [look sea]"]
    said = marked(OCEAN, SNOW, BOAT).say_in_doubt(dict.fromkeys(lines, 0.45))
    assert title_of(said.lamp.program) == "Ocean with snow and a boat"


@pytest.mark.parametrize("operation", ["retry", "surprise"])
@pytest.mark.parametrize("words", ["next", "next one", "skip this one"])
def test_a_shuffle_moves_on_however_next_is_parsed(marked, operation, words):
    said = marked("shuffle: shuffle the scenes", f"{operation}: {words}")
    assert said.reply.endswith("the shuffle goes on.")


def test_a_picture_leaves_a_candles_flame_in_view(marked):
    assert (
        max(y for _, y in dots(marked("show: [look candle]", "add: add [look a cat]"), "cat")) < 8
    )


def test_every_retry_keeps_the_added_layers_once(marked):
    said = marked("show: [look a rocket in space]", SNOW, *["retry: try again"] * 3)
    names = [x.name for x in layers_of(said.lamp.program)]
    assert names.count("snow") == 1
    assert len(names) == len(set(names))


def test_a_picture_takes_other_colours_and_gets_its_own_back(marked):
    said = marked(OCEAN, BOAT)
    own, steps = sprite(said, "boat").palette, said.lamp.program.steps
    for line in ("any_color: new colour for the [part boat]", "paint: [color rainbow] [part boat]"):
        assert sprite(said.say(line), "boat").palette != own
        assert sprite(said.say("reset: [part boat] back to normal"), "boat").palette == own
    assert said.lamp.program.steps == steps


def test_a_saved_scene_is_found_inside_a_sequence(marked):
    said = marked(FIRE, "paint: make it [color green]", "save: save this as [name zorp]")
    saved = said.lamp.program.steps[0].command
    said.say("show: [look ocean, then my zorp scene, ten seconds each, on repeat]")
    assert [step.duration_ms for step in said.lamp.program.steps] == [10_000] * 2
    assert said.lamp.program.steps[1].command == saved


def test_a_sequence_takes_a_new_pace(marked):
    said = marked("show: [look red, green, blue, five seconds each]")
    said.say("value: make it [when two seconds] each")
    assert [step.duration_ms for step in said.lamp.program.steps] == [2000] * 3
    assert said.say("value: make it [when 0.1 seconds] each").is_untouched


def test_a_shuffle_follows_the_music_until_that_is_stopped(marked):
    said = marked("shuffle: shuffle the [look sea] scenes | music: in time with the music")
    assert said.say("surprise: next one").lamp.follows_music
    assert not said.say("music.off: stop the music").lamp.follows_music
    assert is_shuffle(said.lamp.program)
