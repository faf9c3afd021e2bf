"""What levels, edits and questions do to the lamp as it stands."""

import pytest

from lampd.lamp.state import Lamp
from lampd.light.frame import to_hex
from lampd.light.named_colors import plain_name
from tests.support.marked import MarkedTalk
from tests.support.programs import held, pattern, render

FIRE, RAIN, OCEAN = (f"show: [look {name}]" for name in ("campfire", "rain", "ocean"))
CAT, RED = "draw: draw [look a cat]", "color: [color red]"
AGAIN, TOO_MUCH = "again: still too much", "overshot: too much"
DISC_IN_RAIN = held(render({"type": "circle", "color": "#ff0000"}) | {"backdrop": pattern("rain")})


@pytest.fixture
def marked(composer):
    return lambda *lines, **state: MarkedTalk(composer, **state).say(*lines)


@pytest.mark.parametrize(
    ("requests", "brightness"),
    [
        (["dimmer not brighter"], 35),
        (["Take it down by ten percent."], 40),
        (["that's too bright", "still too much"], 24),
        (["100%", "off", "just a tiny bit of light please"], 1),
    ],
)
def test_brightness_in_everyday_words(talk, requests, brightness):
    said = talk(*requests)
    assert (said.lamp.on, said.lamp.brightness, said.name) == (True, brightness, "Glow")


def test_edits_in_everyday_words(talk):
    said = talk("ocean", "no more fire")
    assert (said.is_untouched, said.reply) == (True, "There is no fire in it.")
    said = talk("rainbow", "dial the red back")
    assert (said.name, said.reply) == ("Rainbow", "Less red.")
    said = talk("red", "slower")
    assert (said.needs_model, said.reply) == (False, "Nothing is moving.")


def test_a_question_about_brightness_is_not_obeyed(talk):
    said = talk("Is the brightness at 100%?")
    assert (said.is_untouched, said.reply) == (True, "This is Glow at 50%.")


@pytest.mark.parametrize(
    ("line", "before", "after"),
    [
        ("low: keep it dim", 100, 30),
        ("low: keep it dim", 5, 5),
        ("low: [large really] low", 100, 10),
        ("high: nice and bright", 20, 80),
        ("high: nice and bright", 90, 100),
        ("level: up to [level eight]", 2, 8),
        ("level: up to [level 8%]", 20, 8),
        ("dimmer: down [by two notches]", 100, 49),
        ("less: less [look light]", 50, 35),
        ("more: more [look brightness]", 50, 71),
        ("remove: no [look glare]", 50, 35),
        (TOO_MUCH, 50, 35),
    ],
)
def test_levels(marked, line, before, after):
    lamp = marked(line, brightness=before).lamp
    assert (lamp.on, lamp.brightness) == (True, after)


def test_on_beside_a_level_is_one_change(marked):
    said = marked("on: on | low: but low", on=False, brightness=100)
    assert (said.lamp.on, said.lamp.brightness) == (True, 30)
    assert (said.say("undo: undo").lamp.on, said.lamp.brightness) == (False, 100)


def test_a_number_alone_is_a_level_only_while_the_light_is_being_set(marked):
    assert marked("level: [level 42]").is_untouched
    assert marked("dimmer: dimmer", "level: [level 42]").lamp.brightness == 42
    assert marked(f"{RED} | level: [level 42]").lamp.brightness == 42


@pytest.mark.parametrize(
    ("scene", "line"),
    [
        (CAT, "bigger: bigger [part ears]"),
        (CAT, "paint: make the [part eyes] [color blue]"),
        (CAT, "add: add [look sunglasses]"),
        (CAT, "remove: lose the [look tail]"),
        (FIRE, "remove: no [look sparks]"),
    ],
)
def test_a_part_that_cannot_be_reached_alone_is_left_to_the_model(marked, scene, line):
    said = marked(scene, line)
    assert (said.is_untouched, said.needs_model) == (True, True)


def test_a_figure_and_its_backdrop_are_separate_parts(marked):
    def after(line):
        program = marked(line, program=DISC_IN_RAIN).lamp.program
        return program.steps[0].command, program.layers[0].command if program.layers else None

    assert after("paint: make the [part circle] [color blue]")[1].elements[0].color == "#0000ff"
    assert after("less: less [look rain]")[0].params.density < 0.5
    assert after("remove: no [look rain]")[0].backdrop is None
    rain, disc = after("paint: make the [part rain] [color green]")
    assert (plain_name(rain.params.palette[1]), disc.elements[0].color) == ("green", "#ff0000")


def test_the_ring_of_a_picture_takes_a_colour(marked):
    shape = marked(CAT).lit()
    said = marked(CAT, "paint: make the [part ring] [color blue]")
    assert (said.lit(), to_hex(said.frame())[-1]) == (shape, "#0000ff")


def test_decorations_by_colour_and_by_what_moves(marked):
    assert marked(RAIN, "add: add [look gold sparkles]").reply == "With added sparkle."
    (sparkles,) = marked(RAIN, "add: add [look gold sparkles]").lamp.program.layers
    assert sparkles.command.params.color == "#ffd700"
    said = marked(FIRE, "more: more [look flicker]")
    assert (said.reply, said.lamp.program.layers) == ("Faster.", ())


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("reverse: reverse", "Nothing is moving."),
        ("freeze: freeze", "Nothing is moving."),
        ("less: less [look flicker]", "Nothing is moving."),
        ("unfreeze: unfreeze", "Nothing is paused."),
        ("bigger: bigger", "This is a plain light, with no picture."),
        ("flip: upside down", "This is a plain light, with no picture."),
        ("less: fewer [look stars]", "There are no stars in it."),
    ],
)
def test_an_edit_with_nothing_to_act_on_says_so(marked, line, reply):
    said = marked(RED, line)
    assert (said.is_untouched, said.needs_model, said.reply) == (True, False, reply)


def test_edits_in_one_request_are_taken_back_together(marked):
    usual = marked(RAIN, "slower: [small a bit] slower | paler: [small a bit] paler").command
    said = marked(RAIN, "slower: slower | paler: and paler")
    assert said.reply == "Slower, paler."
    assert said.say(TOO_MUCH).command == usual


def test_an_edit_beside_undo_is_refused(marked):
    assert marked(FIRE, RAIN, "undo: undo | slower: and slower").is_untouched


def test_again_after_too_much_goes_further_back(marked):
    assert marked("brighter: brighter", TOO_MUCH, AGAIN).lamp.brightness == 55
    assert marked("dimmer: dimmer", TOO_MUCH, AGAIN).lamp.brightness == 46


def test_too_much_calms_a_scene_and_never_switches_on(marked):
    assert marked(FIRE, TOO_MUCH).reply == "Calmer."
    assert not marked(FIRE, "dimmer: dimmer", "off: off", TOO_MUCH).lamp.on


def test_again_repeats_what_a_timer_was_given(marked):
    said = marked("timer: timer [when for 5 minutes]", "timer.add: add [when a minute]")
    assert said.say("again: again", "again: again").timers[0]["remaining_s"] == 480


def test_an_earlier_look_comes_back_as_it_was_edited(marked):
    said = marked(FIRE, "paint: make it [color blue]")
    blue = said.lamp.program
    assert said.say(RAIN, OCEAN, "back: back to [look the campfire]").lamp.program is blue
    assert said.say("back: the [which second] one").name == "Rain"
    assert said.say("back: the [which previous] one").name == "Campfire"
    assert said.say("back: the [which original] one").name == "Campfire"
    assert said.say("back: back to [look the forest]").name == "Forest"
    assert marked(FIRE, "back: the [which third] one").is_untouched


@pytest.mark.parametrize(
    ("lines", "reply"),
    [
        ([RED], "It is red."),
        (["color: [color 2700K]"], "It is warm white."),
        (["color: [color #00c020]"], "It is green."),
        (["show: [look rainbow]"], "It is many colours."),
        ([FIRE, "paint: make it [color blue]"], "It is blue."),
        ([RED, "off: off"], "The lamp is off; it will come back in red."),
    ],
)
def test_the_colour_is_told_from_the_leds(marked, lines, reply):
    said = marked(*lines, "ask.color: what colour is that?")
    assert (said.is_untouched, said.reply) == (True, reply)


def test_the_lamp_asks_when_nearly_sure_and_acts_on_yes(marked):
    said = marked().say("off: that will do", confidence=0.5)
    assert (said.lamp.on, said.reply) == (True, "Shall I switch off?")
    assert not said.say("yes: yes").lamp.on


def test_back_to_normal_dazzles_nobody_until_only_the_brightness_is_left(marked):
    said = marked(FIRE, "reset: back to normal", brightness=20)
    assert (said.lamp.program, said.lamp.brightness) == (Lamp.new().program, 20)
    assert said.say("reset: back to normal").lamp.brightness == 100


def test_a_look_that_is_said_twice_is_one_look(marked):
    assert marked("show: [look Campfire]. [look campfire] please").name == "Campfire"


def test_a_question_about_timers_tells_of_a_reminder_at_a_time_of_day(marked):
    said = marked("remind: remind me [when at 9 pm] about the [name bins]", RED)
    said.say("ask.timer: have I got any reminders?")
    assert said.reply == "Reminders: bins at 21:00 today."


def test_a_day_of_a_change_that_was_just_set_can_be_skipped(marked):
    said = marked("on: on [when at 7 am every day]", "alarm.skip: skip [when tomorrow]")
    assert "on at 07:00" in said.say("ask.schedule: what is planned?").reply.lower()
    assert not said.say("off: off").wait(20 * 3600).lamp.on
    assert said.wait(23 * 3600 + 1).lamp.on
