"""Zones, things that are added, and going on or back, given the right parse."""

import pytest

from lampd.light.edits import title_of
from lampd.light.frame import AMBIENT, GRID, to_hex
from lampd.light.named_colors import plain_name
from lampd.light.palettes import Hsv
from tests.support.marked import MarkedTalk

FIRE, RAIN, OCEAN = (f"show: [look {name}]" for name in ("campfire", "rain", "ocean"))
CAT, RED = "draw: draw [look a cat]", "color: [color red]"
HALVES = "color: [color blue] on [part top] and [color green] on the [part bottom]"
RING = "paint: [part ring] [color green] | paint: [part panel] [color blue]"
MORE, SAVE = "again: a bit more", "save: save this as [name den]"
TOP, BOTTOM, ON_RING = 0, 139, 150


@pytest.fixture
def marked(composer):
    return lambda *lines, **state: MarkedTalk(composer, **state).say(*lines)


def zones(said):
    colors = to_hex(said.frame())
    return [plain_name(colors[led]) for led in (TOP, BOTTOM, ON_RING)]


@pytest.mark.parametrize(
    ("lines", "colors"),
    [
        ([RED, "paint: make the [part ring] [color blue]"], ["red", "red", "blue"]),
        ([RED, "off: [part ring] off"], ["red", "red", "black"]),
        ([RED, "off: [part ring] off", "on: [part ring] on"], ["red", "red", "red"]),
        ([RED, HALVES], ["blue", "green", "blue"]),
        ([RED, HALVES, "flip: upside down"], ["green", "blue", "green"]),
        ([RED, HALVES, "paint: make it [color yellow]"], ["yellow"] * 3),
        ([FIRE, RING], ["blue", "blue", "green"]),
        ([RED, RING, "swap: swap them"], ["green", "green", "blue"]),
        ([RED, RING, "reverse: the other way round"], ["green", "green", "blue"]),
        ([RED, RING, "swap: swap them", "again: and again"], ["blue", "blue", "green"]),
        (["color: [color red] [part top] and [part bottom]"], ["red"] * 3),
        ([RED, "paint: [color blue] for the [part background]"], ["blue"] * 3),
    ],
)
def test_each_zone_of_a_plain_light_has_its_own_colour(marked, lines, colors):
    assert zones(marked(*lines)) == colors


def test_an_edit_of_a_zone_leaves_the_others_and_can_be_continued(marked):
    said = marked(RED, RING, "paler: the [part ring] is too strong")
    once = Hsv.of(to_hex(said.frame())[ON_RING]).saturation
    assert Hsv.of(to_hex(said.say(MORE).frame())[ON_RING]).saturation < once < 1
    said.say("dimmer: dim the [part ring]")
    assert said.frame()[ON_RING].max() < 200
    assert (set(to_hex(said.frame()[GRID])), said.lamp.brightness) == ({"#0000ff"}, 50)


@pytest.mark.parametrize(
    ("lines", "pattern"),
    [
        (["show: [look thunderstorm]", "remove: no [look lightning]"], "rain"),
        ([RED, "add: make it [look breathe in and out]", "add: and [look sway]"], "wave"),
        ([FIRE, "remove: no more [look fire]"], "gradient"),
        ([CAT, "remove: lose the [look cat]"], "gradient"),
    ],
)
def test_weather_and_movement_come_and_go_with_no_model(marked, lines, pattern):
    said = marked(*lines)
    assert (said.command["name"], said.needs_model) == (pattern, False)


@pytest.mark.parametrize(
    "lines",
    [
        ["clock: a clock", "paint: [color green] [part numbers]"],
        ["write: write [text hi]", "paint: [color green] [part lettering]"],
        [
            "draw: [look a palm tree]",
            "paint: a [color purple] one",
            "paint: [color green] [part tree]",
        ],
        ["show: [look dungeon]", "paint: turn the [part torchlight] [color green]"],
    ],
)
def test_a_part_is_recoloured_by_its_everyday_name(marked, lines):
    said = marked(*lines)
    assert (said.source, 90 < said.hue < 150) == ("edit", True)


def test_a_white_clock_is_still_a_clock(marked):
    assert marked("clock: a clock", "paint: make it [color white]").name == "Clock"


def test_an_edit_with_nothing_to_work_on_does_the_nearest_thing(marked):
    assert marked(RED, "brighter: up", "smaller: too big").lamp.brightness == 50
    assert marked(RED, "smaller: too big").is_untouched
    assert marked(CAT, "livelier: liven it up").command["movement"]
    assert marked(RAIN, "flip: upside down").command["params"]["reverse"]
    assert marked("show: [look aquarium]", "slower: slow the [part guppies]").reply == "Slower."


@pytest.mark.parametrize(
    ("lines", "reply"),
    [
        ([f"{FIRE} | slower: but slower"], "Slower."),
        ([f"{RED} | low: and low"], "Brightness 21%."),
        (["off: off", "on: on"], "Brightness 71%."),
        (["color: [color pink]"], "More vivid."),
        ([CAT, "add: make it [look spin]"], "Faster."),
        ([RAIN, "slower: slower", "talk: is it tea time", "ask.light: what is it"], "Slower."),
    ],
)
def test_more_goes_on_from_every_sort_of_change(marked, lines, reply):
    assert marked(*lines, MORE).reply == reply


def test_too_much_of_a_new_dim_look_is_never_brighter(marked):
    assert marked(f"{RED} | low: and low", "overshot: even that is too much").lamp.brightness == 21


@pytest.mark.parametrize("line", ["ask.timer: how long left", "timer.restart: start it over"])
def test_cancel_it_means_the_timer_that_was_just_spoken_of(marked, line):
    said = marked("timer: a timer [when for ten minutes]", RED, line, "cancel: cancel it")
    assert (said.timers, said.name) == ([], "Red")


def test_more_after_a_change_for_the_model_is_not_more_of_the_one_before(marked):
    said = marked(FIRE, "bigger: taller", "move: shift it [where down]", MORE)
    assert (said.is_untouched, said.needs_model) == (True, True)


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        ([FIRE, "slower: slower", RAIN, "back: back to [look the fire]"], "Campfire"),
        ([OCEAN, RAIN, "back: [look the seaside one]"], "Ocean"),
        ([FIRE, "back: the [which previous] one"], "Glow"),
        ([FIRE, RAIN, OCEAN, "back: the [which one before]"], "Rain"),
        ([FIRE, RAIN, OCEAN, "back: as at the [which start]"], "Glow"),
        (["color: [color sage green]", FIRE, "back: the [color sage]"], "Sage green"),
        (["color: [color 5600K]", RED, "back: the [color white] again"], "White, 5600 K"),
        (["show: [look red alert]", OCEAN, "back: back to [color red]"], "Red"),
        ([FIRE, SAVE, RED, "back: the [which den] one"], "Den"),
        ([FIRE, SAVE, RED, "paint: make it [color den]"], "Den"),
    ],
)
def test_an_earlier_look_is_found_by_name_colour_or_order(marked, lines, name):
    assert marked(*lines).name == name


@pytest.mark.parametrize("line", ["back: better in [color gold]", "back: the [which original]"])
def test_an_earlier_version_of_what_is_showing_comes_back(marked, line):
    said = marked("write: write [text hi] in [color gold]")
    gold = said.lamp.program
    said.say("paint: in [color blue]", "paint: in [color red]", line)
    assert said.lamp.program is gold


@pytest.mark.parametrize(
    "lines",
    [["rename: no, name it [name snug]"], [RED, "rename: rename [which den] as [name snug]"]],
)
def test_a_saved_scene_is_renamed(marked, lines):
    said = marked(FIRE, SAVE, *lines)
    (scene,) = said.session.performer.saved.values()
    assert (scene.name, scene.program.steps[0].command.name) == ("snug", "fire")
    assert list(said.say("undo: undo").session.performer.saved) == ["den"]


@pytest.mark.parametrize(
    ("words", "color"),
    [
        ("the colour of grass", "green"),
        ("sky colour", "blue"),
        ("the colour of a pumpkin", "orange"),
        ("duck egg", "turquoise"),
        ("lavender", "purple"),
        ("pink", "pink"),
    ],
)
def test_a_colour_shows_as_people_mean_it(marked, words, color):
    shown = marked(f"color: [color {words}]").color
    assert (plain_name(shown), Hsv.of(shown).saturation > 0.2) == (color, True)


@pytest.mark.parametrize("words", ["yellow pale", "the palest possible yellow"])
def test_a_tone_counts_wherever_it_stands(marked, words):
    assert Hsv.of(marked(f"color: [color {words}]").color).saturation < 0.5


@pytest.mark.parametrize(
    ("look", "name"),
    [
        ("wainbow, wainbow pease", "Rainbow"),
        ("I'm tired of winter, give me the seaside", "Ocean"),
        ("a forest because the city was all rain and traffic", "Forest"),
        ("a stained glass window", "Cathedral"),
        ("thanksgiving table", "Thanksgiving"),
        ("tabin", "Red"),
    ],
)
def test_a_stand_in_is_near_what_was_wished_for(marked, look, name):
    assert marked(RED, f"show: [look {look}]").name == name


def test_a_stand_in_shows_for_a_follow_up_that_no_model_makes(marked):
    said = marked(RED, "show: same but [look a thunderstorm far out at sea]")
    assert (said.entry.intent, said.name) == ("FOLLOWUP", "Thunderstorm")


@pytest.mark.parametrize("line", ["show: dim [look rain]", "low: dim | show: [look rain]"])
def test_a_level_beside_a_look_is_set_once_however_it_is_marked(marked, line):
    assert marked(line).reply == "Brightness 30%; showing Rain."


def test_a_number_in_a_description_does_not_dazzle(marked):
    assert marked("show: [look a campfire whose logs are 99 percent ash]").lamp.brightness == 50


@pytest.mark.parametrize("first", ["show: [look something pretty to look at]", RED])
def test_an_open_wish_and_another_try_need_no_model(marked, first):
    said = marked(first)
    names = {"Glow", said.name, said.say("retry: not that one").name}
    assert (len(names), said.needs_model) == (3, False)


def test_the_lamps_question_names_the_look_that_would_come(marked):
    said = marked().say("show: rain, just rain", confidence=0.3)
    assert said.reply == "Shall I show Rain?"


def test_the_first_frame_after_a_small_change_shows_it(marked):
    said = marked(RED)
    before = to_hex(said.wait(1).player.frame())
    assert to_hex(said.say("dimmer: [small a bit] dimmer").player.frame()) != before


def test_an_edited_light_is_named_in_words(marked):
    said = marked(
        "color: [color blue]", "more: [large much] more [color red]", "ask.light: what is this"
    )
    assert (
        said.reply
        == f"This is {plain_name(said.color).capitalize()} at 50%."
        != "This is Blue at 50%."
    )


@pytest.mark.parametrize("part", ["[part ring] at the [part back]", "[part big outer ring]"])
def test_the_ring_is_found_whatever_else_is_said_of_it(marked, part):
    lamp = marked("color: [color red]", f"paint: the {part} [color green]")
    assert lamp.frame()[GRID].mean(axis=0).argmax() == 0
    assert lamp.frame()[AMBIENT].mean(axis=0).argmax() == 1


@pytest.mark.parametrize("first", [RED, CAT])
def test_a_zone_comes_back_on_in_the_colour_that_it_had(marked, first):
    said = marked(first, "paint: [part ring] [color blue]", "off: [part ring] off")
    assert zones(said)[2] == "black"
    assert zones(said.say("on: [part ring] back on"))[2] == "blue"
    assert said.say("off: off", "on: [part ring] on").lamp.on


@pytest.mark.parametrize(
    ("level", "color"), [("20 percent", "#330000"), ("0%", "#000000"), ("100%", "#ff0000")]
)
def test_a_zone_takes_a_level_of_its_own(marked, level, color):
    said = marked(RED, "dimmer: dim the [part ring]", f"level: [part ring] to [level {level}]")
    colors = to_hex(said.frame())
    assert (colors[ON_RING], colors[TOP], said.lamp.brightness) == (color, "#ff0000", 50)


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        (["off: [part ring] off"], "Red with the ring off"),
        (["off: [part panel] off"], "Red with the panel off"),
        (["off: [part ring] off", "on: [part ring] on"], "Red"),
        (
            [HALVES, "paint: [part ring] [color blue]"],
            "Blue with the bottom in green and the ring in blue",
        ),
        (
            [HALVES, "paint: [part left] [color red]", "paint: [part right] [color red]"],
            "Red",
        ),
        ([HALVES, "add: add [look rain drops]"], "Blue with the bottom in green and rain"),
    ],
)
def test_a_light_with_zones_is_named_by_what_shows(marked, lines, name):
    assert title_of(marked(RED, *lines).lamp.program) == name


def test_two_zones_are_told_of_in_one_plain_sentence(marked):
    assert marked(HALVES).reply == "Top in blue, bottom in green."


@pytest.mark.parametrize(("on", "name"), [(True, "Glow"), (False, "Campfire")])
def test_the_start_is_the_first_light_with_its_brightness(marked, on, name):
    said = marked(FIRE, "dimmer: dimmer", RAIN, "back: as when we [which started]", on=on)
    assert (said.name, said.lamp.brightness) == (name, 50)


def test_the_first_is_the_first_look_asked_for_in_the_latest_run(marked):
    first = "back: the [which first] one was better"
    said = marked("warmer: warmer", FIRE, RAIN, first)
    assert said.name == "Campfire"
    assert said.wait(600).say(OCEAN, "dimmer: dimmer", RED, first).name == "Ocean"
    assert said.wait(600).say(RAIN, first).name != "Rain"


@pytest.mark.parametrize("scene", ["the northern lights", "some ocean"])
def test_a_scene_that_is_added_to_a_plain_light_simply_shows(marked, scene):
    said = marked(f"add: can we get [look {scene}]")
    assert (said.name, said.needs_model) == (marked(f"show: [look {scene}]").name, False)


def test_weather_that_is_added_to_a_plain_light_keeps_its_colour(marked):
    said = marked(RED, "add: add some [look snow]")
    assert (said.reply, said.frame()[GRID].mean(axis=0).argmax()) == ("With snow.", 0)


@pytest.mark.parametrize("line", ["forget: forget [name all] my scenes", "forget: forget them"])
def test_scenes_are_forgotten_one_at_a_time(marked, line):
    reply = marked(SAVE, line).reply
    assert reply == "Scenes are forgotten one at a time, by name. Saved scenes: den."


@pytest.mark.parametrize(("color", "channel"), [("red", 0), ("blue", 2)])
def test_more_of_a_neighbouring_colour_does_not_wash_a_light_out(marked, color, channel):
    said = marked("color: [color purple]")
    before, after = said.frame()[0], said.say(f"more: more [color {color}]").frame()[0]
    assert after[channel] / after.sum() > before[channel] / before.sum()
    assert after[1] == 0


@pytest.mark.parametrize(("operation", "percent"), [("brighter", 75), ("dimmer", 25)])
def test_a_change_by_half_goes_the_way_that_was_asked(marked, operation, percent):
    assert marked(f"{operation}: by [by half]").lamp.brightness == percent
