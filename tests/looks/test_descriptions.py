"""Scenes, pictures, text and sequences, by name and by meaning."""

import numpy as np
import pytest

from lampd.daemon.assembly import build_composer
from lampd.lamp.reading import NeedsModel
from lampd.light.frame import AMBIENT
from lampd.light.palettes import Hsv
from lampd.light.program import holding
from lampd.looks.describe.fades import reached_over
from lampd.understand.meaning import Meaning, MeaningFrame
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
    assert said.reply == "Brightness 20%; showing Campfire."
    assert not said.needs_model
    assert 90 < talk("logs crackling in the grate with green flames").hue < 150


def test_with_no_embeddings_a_name_or_colour_in_the_wish_still_shows():
    looks = build_composer().looks
    named = looks.nearest("the first campfire of a long trip", "#000000").look
    colored = looks.nearest("half-remembered in faint crimson", "#000000").look
    assert named.program.name == "Campfire"
    assert colored.program.steps[0].command.params.color == "#dc143c"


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
    assert (said.command["name"], said.needs_model) == ("snow", False)
    assert [layer.name for layer in said.lamp.program.layers] == ["snowman"]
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
        ("show -5°", "-5°"),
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
        "three lanterns burning brighter",
        "the fog came in at 4 pm and I want to match it",
    ],
)
def test_a_wish_with_a_command_word_in_it_is_no_command(talk, text):
    said = talk(text)
    assert (said.lamp.on, said.lamp.brightness in (50, 71), said.alarms) == (True, True, [])


@pytest.fixture
def resolve(composer):
    """Resolves one frame on a new lamp, whatever the parser would have marked."""

    def resolved(operation, words="", **values):
        meaning = Meaning(frames=(MeaningFrame(operation=operation, **values),))
        said = Talk(composer)
        situation = said.session.performer.situation(said.player.moment())
        return composer.resolver.resolve(meaning, situation, words)

    return resolved


def played(reading):
    return reading.actions[-1].compiled.program


@pytest.mark.parametrize("name", ["green", "purple", "teal", "navy", "olive", "maroon"])
def test_a_colour_that_css_has_at_half_strength_is_full_when_said(composer, name):
    written = holding("", {"type": "pattern", "name": "solid", "params": {"color": name}})
    css, said = Hsv.of(written.steps[0].command.params.color), composer.looks.color(name)
    assert (round(css.value, 1), Hsv.of(said.color).value) == (0.5, 1)
    assert abs(css.turn_to(Hsv.of(said.color))) < 0.07


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("a nice amber", "Amber"),
        ("redder", "Red"),
        ("red light", "Red"),
        ("pale grean", "Pale green"),
        ("oringe", "Orange"),
        ("fifty six hundred kelvin", "White, 5600 K"),
        ("red and blue", None),
        ("not red", None),
        ("campfire", None),
    ],
)
def test_a_colour_is_read_from_loosely_marked_words(composer, words, name):
    assert getattr(composer.looks.color(words), "name", None) == name


@pytest.mark.parametrize(
    ("text", "shown"),
    [("minus five degrees", "-5°"), ("-5 degrees", "-5°"), ("two nil", "2-0"), ("1+1=2", "1+1=2")],
)
def test_a_text_keeps_its_signs(resolve, text, shown):
    assert played(resolve("write", text=text)).name == shown


@pytest.mark.parametrize(
    "look", ["tabin", "the subjunctive of irregular verbs", "the", "not a cat"]
)
def test_no_stand_in_shows_unless_it_is_near(resolve, look):
    assert resolve("show", look=look).stand_in is None


@pytest.mark.parametrize(("emoji", "name"), [("❤️", "Heart"), ("🇫🇷", "Flag of france")])
def test_an_emoji_names_its_picture(resolve, emoji, name):
    assert played(resolve("show", emoji)).name == name


def test_a_wish_with_no_marked_look_is_read_whole(resolve):
    assert played(resolve("show", "some northern lights please")).name == "Northern lights"


def test_what_is_unwanted_in_a_description_does_not_show(resolve):
    assert played(resolve("show", look="a forest, not a campfire").stand_in).name == "Forest"
    assert played(resolve("show", look="ocean, not flashing")).layers == ()


def test_a_look_for_a_part_never_replaces_the_whole(resolve):
    (comet,) = resolve("show", look="a slow comet", part="ring").actions
    assert (comet.compiled.program.name, comet.compiled.program.layers[0].zone) == ("Glow", "ring")
    unknown = resolve("show", look="a garden through the year", part="ring")
    assert isinstance(unknown, NeedsModel)
    assert (unknown.stand_in, unknown.adjusts) == (None, True)
    assert played(resolve("draw", look="a cat", part="panel")).name == "Cat"


def test_a_length_of_time_inside_a_description_is_not_dropped(resolve):
    (briefly,) = resolve("show", look="campfire for an hour and a half").actions
    (later,) = resolve("show", look="campfire in 2 minutes and 5 seconds").actions
    assert (type(briefly).__name__, briefly.when.ms) == ("Briefly", 5_400_000)
    assert (type(later).__name__, later.when.ms) == ("Later", 125_000)


def test_a_look_is_reached_over_a_time_only_if_it_has_a_course(composer):
    def over_a_minute(text):
        program = reached_over(composer.looks.read(text).program, "#ff0000", 60_000)
        return program and program.steps[0].command

    fade, sunset = over_a_minute("blue"), over_a_minute("sunset")
    assert (fade.params.palette, fade.params.period_ms) == (("#ff0000", "#0000ff"), 60_000)
    assert (sunset.name, sunset.params.reverse, sunset.params.period_ms) == (
        "sunrise",
        True,
        60_000,
    )
    assert over_a_minute("campfire") is None
