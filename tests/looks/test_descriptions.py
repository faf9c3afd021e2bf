"""Scenes, pictures, text and sequences, by name and by meaning."""

import numpy as np
import pytest

from lampd.daemon.assembly import build_composer
from lampd.light.frame import AMBIENT
from tests.support.talk import Talk


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("campfire", "Campfire"),
        ("Camp fire, please.", "Campfire"),
        ("could you put on the northern lights", "Northern lights"),
        ("make it cosy", "Cozy"),
        ("I want to read", "Reading"),
        ("golden hour", "Golden hour"),
        ("show me a sunset in the bedroom", "Sunset"),
    ],
)
def test_a_scene_by_name_needs_no_model_and_keeps_the_brightness(talk, text, name):
    said = talk(text, on=False)
    assert (said.name, said.source, said.needs_model) == (name, "scene", False)
    assert (said.lamp.on, said.lamp.brightness) == (True, 50)


def test_every_name_of_every_scene_shows_it(composer):
    by_name = build_composer()
    wrong = {
        name: said.name
        for scene in composer.looks.scenes
        for name in (scene.name, *scene.names)
        if (said := Talk(by_name).say(name)).name != scene.name
    }
    assert wrong == {}


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        ("logs crackling in the grate on a cold night", {"fire", "embers"}),
        ("diving down among the reef fish", {"water", "bubbles"}),
        ("a cloudburst soaking the pavements", {"rain", "lightning"}),
        ("lying in a field counting constellations", {"stars", "meteors"}),
    ],
)
def test_a_free_wish_gets_the_nearest_scene_and_goes_to_the_model(talk, text, effects):
    said = talk(text)
    assert (said.command["name"] in effects, said.needs_model) == (True, True)
    assert said.read.scenes[0].name == said.name


def test_colour_speed_and_brightness_are_honoured(talk):
    said = talk("slow campfire in blue at 20%")
    assert (said.name, round(said.hue, -1), said.lamp.brightness) == ("Campfire", 240, 20)
    assert said.command["params"]["speed"] > 2000
    assert not said.needs_model
    assert 90 < talk("logs crackling in the grate with green flames").hue < 150
    assert talk("dim rain").lamp.brightness == 30


def test_with_no_embeddings_a_name_or_colour_in_the_wish_still_shows():
    composer = build_composer()
    assert Talk(composer).say("the first campfire of a long trip").name == "Campfire"
    assert Talk(composer).say("half-remembered in faint crimson").color == "#dc143c"


@pytest.mark.parametrize(
    ("text", "pattern"),
    [
        ("breathing purple", "breathing"),
        ("red and gold stripes", "stripes"),
        ("teal to navy gradient", "gradient"),
        ("cycle through red, green and blue", "cycle"),
        ("gold sparkles on a navy background", "twinkle"),
        ("orange and pink wave", "wave"),
    ],
)
def test_colours_with_a_pattern(talk, text, pattern):
    said = talk(text)
    assert (said.command["name"], said.needs_model) == (pattern, False)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("show a rocket", "rocket"),
        ("Draw me a cute little cat, please.", "cat"),
        ("draw an orange", "orange"),
        ("a picture of a rainbow", "rainbow"),
        ("penguins", "penguin"),
        ("🚀", "rocket"),
    ],
)
def test_a_picture_by_name(talk, composer, text, name):
    said = talk("red", text)
    _, sprite = said.command["elements"]
    assert (said.source, said.needs_model) == ("picture", False)
    assert sprite["name"] == composer.looks.pictures.find(name.split())
    assert not np.array_equal(said.frame()[AMBIENT][0], [255, 0, 0]), "the last light lingers"


def test_a_blue_cat_is_a_cat_and_blue(talk):
    said = talk("draw a blue cat")
    assert (said.lit(), 215 < said.hue < 265) == (talk("draw a cat").lit(), True)


def test_a_picture_in_a_scene_stands_before_it(talk):
    said = talk("a snowman in the snow")
    assert (said.command["backdrop"]["name"], said.needs_model) == ("snow", False)
    assert not np.allclose(said.frame(), said.frame(800))


def test_a_drawing_with_more_to_it_shows_its_subject_meanwhile(talk):
    said = talk("draw a turtle wearing its grandfather's spectacles")
    assert (said.name, said.needs_model) == ("Turtle", True)


def test_a_heart_that_beats(talk):
    said = talk("a heart that beats")
    sizes = [len(said.lit(ms)) for ms in range(0, 1100, 50)]
    assert (said.needs_model, 0 < min(sizes) < max(sizes)) == (False, True)
    assert np.allclose(said.frame(), said.frame(1100))


def test_sequences(talk):
    said = talk("a heart, then rainbow")
    assert [step.command.type for step in said.lamp.program.steps] == ["render", "pattern"]
    assert said.wait(60).lamp.picture.pattern == "rainbow"

    said = talk("green for two minutes and red for 30 seconds, on repeat")
    assert [said.wait(s).color for s in (119, 2, 30)] == ["#00ff00", "#ff0000", "#00ff00"]

    said = talk("flashing red for 10 seconds then blue for a minute then off")
    assert [said.wait(s).lamp.on for s in (69, 2)] == [True, False]


@pytest.mark.parametrize(
    ("text", "content"),
    [
        ("write HELLO", "HELLO"),
        ("Write hello world.", "HELLO WORLD"),
        ("could you spell Oliver in green", "OLIVER"),
        ('show "turn off"', "TURN OFF"),
        ("display BACK IN 5 MINUTES on the lamp", "BACK IN 5 MINUTES"),
        ("show the word red", "RED"),
        ("show good luck", "GOOD LUCK"),
        ("the letter A", "A"),
        ("show forty two", "42"),
        ("show 21 degrees", "21°"),
    ],
)
def test_words_are_shown_and_never_obeyed(talk, text, content):
    said = talk(text)
    assert (said.command["elements"][1]["content"], said.needs_model) == (content, False)
    assert (said.lamp.on, said.lamp.brightness, said.timers) == (True, 50, [])


def test_short_text_is_centred_and_long_text_scrolls(talk):
    for text in ("write HI", "show 7"):
        said = talk(text)
        xs, ys = zip(*said.lit(), strict=True)
        assert abs(min(xs) + max(xs) - 9) <= 1
        assert abs(min(ys) + max(ys) - 13) <= 1
        assert said.lit() == said.lit(3000)
    assert talk("write HELLO").lit() != talk("write HELLO").lit(1500)


@pytest.mark.parametrize("text", ["show the score 3-1", "score three to one", "display 3 - 1"])
def test_a_score_is_two_lines(talk, text):
    upper, lower = talk(text).command["elements"][1:]
    assert (upper["content"], lower["content"], upper["y"] < lower["y"]) == ("3", "1", True)


def test_the_clock_follows_the_wall_clock(talk):
    def digits(said):
        return {(x, y) for x, y in said.lit() if y not in (6, 7)}

    clock = talk("show a clock")
    assert digits(clock) == digits(talk("what time is it"))
    assert digits(clock.wait(61)) == digits(talk().wait(61).say("what time is it"))
    assert digits(clock.leap(hours=3)) == digits(talk().wait(62 + 3 * 3600).say("what's the time"))
    assert digits(clock) != digits(talk("show a clock"))


def test_the_time_shows_for_a_moment_and_leaves_the_light(talk):
    said = talk("red", "what time is it?")
    assert (said.reply, len(said.lit()) < 60) == ("It is 12:00.", True)
    assert said.wait(5).color == "#ff0000"


@pytest.mark.parametrize(
    "text",
    [
        "midwinter darkness, I need every bit of light",
        "three lanterns burning brighter",
        "the fog came in at 4 pm and I want to match it",
    ],
)
def test_a_wish_with_a_command_word_in_it_is_no_command(talk, text):
    said = talk(text)
    assert (said.lamp.on, said.lamp.brightness in (50, 71), said.alarms) == (True, True, [])
