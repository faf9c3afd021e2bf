import itertools
from dataclasses import replace

import pytest

from lampd.daemon.assembly import build_composer
from lampd.errors import BadInput
from lampd.light.named_colors import kelvin_of
from lampd.light.palettes import Hsv
from lampd.settings import load_settings
from lampd.understand.request_text import check_request
from tests.support.talk import Talk


@pytest.mark.parametrize(
    "text",
    [
        "off",
        "Switch off, the lamp.",
        "  TURN\tthe lights OFF!!",
        "Could you shut the bedroom lamp off, please?",
        "lights out",
        "No, switch it off.",
        "no turn it off",
        "Do you mind turning that thing off?",
        "I'm going to bed, lamp off.",
        "im off to bed now kill the lights",
        "Turn of the light.",
        "Good night!",
        "Off. Off!",
        "\ufeffｏｆｆ",
        "0%",
        "make it black",
        "switch off the lamp on the landing",
        "turn off the fish tank light",
        "turn off the fairy lights",
        "kitchen and hall lights off",
        "lamp 2 off",
        "marvin turn the lamp off",
        "we don't need the lamp any more, switch it off",
        "I don't want the light on",
        "make it completely dark in here",
        "take the lamp out of service for tonight",
    ],
)
def test_off(talk, text):
    said = talk(text)
    assert (said.lamp.on, said.lamp.brightness, said.name) == (False, 50, "Glow")


@pytest.mark.parametrize(
    "text",
    [
        "on",
        "Lamp on.",
        "turn it back on",
        "turn back on the lamp",
        "put the kitchen light on",
        "put on the lamp in the guest room",
        "lights, please",
        "let there be light",
        "could we have some light",
    ],
)
def test_on_brings_back_what_off_took(talk, text):
    said = talk("campfire", "off", text)
    assert (said.lamp.on, said.lamp.brightness, said.name) == (True, 50, "Campfire")


@pytest.mark.parametrize(
    ("text", "color"),
    [
        ("Red.", "#ff0000"),
        ("(door closes) Make it green.", "#00ff00"),
        ("[MUSIC] change the colour to orange", "#ffa500"),
        ("turn the light blue", "#0000ff"),
        ("light blue", "#add8e6"),
        ("make the light light blue", "#add8e6"),
        ("I'd like sky-blue, please", "#87ceeb"),
        ("give me a purple light", "#a000ff"),
        ("switch the colour of the porch light to teal", "#00ffd8"),
        ("#F80", "#ff8800"),
        ("hex 00ff00 please", "#00ff00"),
        ("ruby red", "#e0115f"),
        ("Turn the lamp read.", "#ff0000"),
        ("Blew.", "#0000ff"),
        ("red, no, blue", "#0000ff"),
        ("not red, blue", "#0000ff"),
        ("switch on the lamp and make it teal", "#00ffd8"),
        ("bathe the hallway lamp in gold", "#ffd700"),
    ],
)
def test_colours_switch_the_lamp_on_and_keep_its_brightness(talk, text, color):
    said = talk("blue" if "not" not in text else "red", "off", text)
    assert (said.lamp.on, said.lamp.brightness, said.color) == (True, 50, color)
    assert not said.needs_model


@pytest.mark.parametrize("name", ["teal", "amber", "magenta", "lilac"])
def test_tones_change_a_colour_and_keep_its_hue(talk, name):
    plain, pale, deep, dark = (
        Hsv.of(talk(f"{tone} {name}").color) for tone in ("", "pale", "deep", "dark")
    )
    assert pale.saturation < plain.saturation <= deep.saturation
    assert dark.value < deep.value < plain.value
    assert all(abs(plain.turn_to(other)) < 0.02 for other in (pale, deep, dark))


def test_two_names_lie_between_their_colours(talk):
    assert 120 < talk("blue green").hue < 240
    assert 0 < talk("reddish orange").hue < talk("orange").hue


@pytest.mark.parametrize(
    "text", ["Go to 2700 Kelvin.", "2700K", "Warm white.", "2,700 k", "twenty seven hundred kelvin"]
)
def test_a_white_keeps_the_brightness(talk, text):
    said = talk(text, brightness=30)
    assert (kelvin_of(said.color), said.lamp.brightness) == (2700, 30)


def test_whites_by_name_run_from_warm_to_cold(talk):
    names = ("candle white", "warm white", "soft white", "neutral white", "daylight", "cool white")
    kelvins = [kelvin_of(talk(name).color) for name in names]
    assert kelvins == sorted(set(kelvins))


@pytest.mark.parametrize(
    ("parts", "color", "brightness"),
    [
        (("bedroom", "red"), "#ff0000", 50),
        (("the kitchen lights", "blue", "30%"), "#0000ff", 30),
        (("office lamp", "brightness 40", "please"), None, 40),
        (("lounge", "warm white", "at twenty percent"), "#ffac59", 20),
        (("hall", "4000 kelvin", "full brightness"), "#ffd3a5", 100),
    ],
)
def test_plain_requests_in_any_word_order(talk, parts, color, brightness):
    for order in itertools.permutations(parts):
        said = talk(" ".join(order))
        assert (said.lamp.brightness, said.needs_model) == (brightness, False), order
        assert color is None or said.color == color, order


@pytest.mark.parametrize(
    ("text", "before", "expected"),
    [
        ("Lamp at 50%.", 80, 50),
        ("lamp at fifty per cent", 80, 50),
        ("50 percent", 80, 50),
        ("bedroom lamp 50%", 80, 50),
        ("set the brightness to twenty-five", 80, 25),
        ("Set brightness too 20%.", 80, 20),
        ("lights to 5", 80, 5),
        ("turn it up to eight", 20, 80),
        ("seven out of ten", 20, 70),
        ("full brightness", 20, 100),
        ("as dim as it goes", 20, 1),
        ("three quarters brightness", 20, 75),
        ("keep the light on 10 percent", 80, 10),
        ("make the lamp 40% bright", 80, 40),
        ("Up by 10%.", 35, 45),
        ("10% darker", 35, 25),
        ("knock 20% off the brightness", 50, 30),
        ("add another 5 percent", 50, 55),
        ("a hundred percent", 20, 100),
        ("turn it up to 80", 20, 80),
        ("half as bright", 80, 40),
        ("dim it by half", 80, 40),
        ("twice as bright", 20, 40),
        ("Too bright, dim it a bit", 50, 42),
        ("it is too dark raise the brightness", 50, 71),
        ("it's like a cave in here, brighter please", 50, 71),
        ("don't make it so bright", 50, 35),
        ("don't turn it off, just dim it", 50, 35),
        ("dim the lamp so that the baby can sleep", 50, 35),
        ("brighter", 50, 71),
        ("it's too dark in here", 50, 71),
        ("not bright enough", 50, 71),
        ("that hurts my eyes", 50, 35),
        ("darker", 50, 35),
        ("dim the lights", 50, 35),
        ("Dem the lights.", 50, 35),
        ("a bit dimmer", 50, 42),
        ("much darker", 50, 22),
        ("Dimmer.", 5, 4),
        ("a bit dimmer", 2, 1),
        ("dimmer", 1, 1),
        ("brighter", 1, 6),
        ("brighter", 95, 100),
    ],
)
def test_brightness(talk, text, before, expected):
    said = talk(text, brightness=before)
    assert (said.lamp.on, said.lamp.brightness, said.name) == (True, expected, "Glow")


def test_darker_does_not_light_a_lamp_that_is_off_but_brighter_does(talk):
    assert not talk("darker", on=False).lamp.on
    assert talk("brighter", on=False).lamp.on


def test_dim_beside_a_colour_never_brightens(talk):
    assert [talk("dim red", brightness=b).lamp.brightness for b in (100, 10)] == [30, 10]


def test_several_in_one_sentence(talk):
    said = talk(
        "Turn on, make it blue and set it to 30%, and start a tea timer for 4 minutes.", on=False
    )
    assert (said.name, said.lamp.brightness, said.timers[0]["name"]) == ("Blue", 30, "tea")


@pytest.mark.parametrize(
    "text",
    [
        "Thank you.",
        "Thanks for watching!",
        "thanks again",
        "you",
        "[MUSIC]",
        "[BLANK_AUDIO]",
        "(laughs)",
        "♪ la la ♪",
        "...",
        "that's lovely",
        "so cool",
        "just right",
        "Oh, come on!",
        "leave the light on",
        "don’t turn off the light",
        "do not make it red",
        "never dim the lamp",
        "I didn't say blue",
        "don't show a rocket",
        "don't go off in ten minutes",
        "no campfire",
        "not red",
        "is it off?",
    ],
)
def test_talk_and_negation_ask_for_nothing(talk, text):
    said = talk(text)
    assert (said.source, said.needs_model, said.is_untouched, said.timers) == (
        "none",
        False,
        True,
        [],
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("150%", "100%"),
        ("red at 150%", "100%"),
        ("-5%", "-5%"),
        ("500 kelvin", "1000 to 12000 K"),
        ("42", "42 percent"),
        ("switch off when I leave", "cannot know"),
        ("write 你好", "Latin letters"),
    ],
)
def test_what_cannot_be_done_names_the_cause(talk, text, cause):
    said = talk(text)
    assert (said.is_untouched, cause in said.reply) == (True, True)


@pytest.mark.parametrize(
    "text",
    [
        "play some jazz",
        "what's the capital of Peru",
        "turn off the radio",
        "turn up the radio",
        "set the thermostat to 20",
        "close the garage",
        "write an email to the landlord about the boiler",
        "will it rain tomorrow",
        "put oranges on the shopping list",
    ],
)
def test_talk_that_is_not_for_a_lamp_is_told_what_one_can_do(talk, text):
    said = talk(text)
    assert (said.is_untouched, said.needs_model, "scenes" in said.reply) == (True, False, True)


def test_a_lamp_with_a_name_leaves_requests_for_others(composer):
    named = build_composer(load_settings({"LAMPD_NAME": "Living Room Lamp"}))
    composer = replace(named, understander=composer.understander)
    for text in (
        "kitchen lights off",
        "bedroom red",
        "campfire in the hall",
        "the desk lamp to 10%",
    ):
        said = Talk(composer).say(text)
        assert (said.is_untouched, "Living Room Lamp" in said.reply) == (True, True), text
    for text in ("off", "all the lights off", "livingroom off", "hall and living room lights off"):
        assert not Talk(composer).say(text).lamp.on, text
    said = Talk(composer).say("kitchen off and living room red")
    assert (said.lamp.on, said.color) == (True, "#ff0000")


def test_what_is_this(talk):
    assert talk("campfire", "what is this?").reply == "This is Campfire at 50%."


def test_a_surprise_is_never_what_showed_lately(talk):
    said = talk("campfire")
    names = [said.say(text).name for text in ["surprise me", "something different"] * 8]
    assert len({"Campfire", *names}) == 17


@pytest.mark.parametrize(
    ("text", "cause"), [("", "empty"), (" \n\u200b", "empty"), ("x" * 1001, "1000")]
)
def test_bad_text_is_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        check_request(text)


@pytest.mark.parametrize(
    "text",
    [
        "turn off the TV and dim the lights",
        "play some jazz and dim the lamp",
        "switch the fan on, and make it darker",
    ],
)
def test_a_clause_for_another_device_is_passed_over(talk, text):
    said = talk(text)
    assert (said.lamp.on, said.lamp.brightness, said.name) == (True, 35, "Glow")


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("purpel", "purple"),
        ("chnage color to yelow", "yellow"),
        ("set lihgts to 60%", "60%"),
        ("50, I mean 60 percent", "60%"),
        ("rgb(255, 0, 100)", "#ff0064"),
        ("light blue on the night light", "light blue"),
        ("Pendant light teal.", "teal"),
        ("reading lamp temperature white", "white"),
        ("lights of", "off"),
        ("the lamp's too bright", "dimmer"),
        ("this isn't very bright", "brighter"),
        ("turn it off, actually no", "thanks"),
        ("it isn't too dark", "thanks"),
    ],
)
def test_slips_and_second_thoughts_give_the_clean_result(talk, text, clean):
    assert (talk(text).shown() == talk(clean).shown()).all()


@pytest.mark.parametrize(
    "name",
    [
        "the chandelier",
        "the kitchen island",
        "lamp 2",
        "the dining table lamp",
        "Emma's room",
        "the TV backlight",
        "the night light",
        "the alcove",
    ],
)
@pytest.mark.parametrize("setting", ["35%", "teal", "3000K", "cool white"])
def test_any_name_may_stand_before_a_setting(talk, name, setting):
    said = talk("rain", f"set {name} to {setting}")
    assert (said.needs_model, said.name) == (False, talk("rain", setting).name)
    assert said.lamp.brightness == talk(setting).lamp.brightness


@pytest.mark.parametrize(
    ("text", "kelvin"),
    [
        ("lower the colour temperature to 2200K", 2200),
        ("office color temperature warm", 2700),
        ("set the color temperature to the coolest", 8000),
        ("set the pendant's color temperature to 2900", 2900),
        ("colour temperature candlelight", 2000),
        ("Kelvin 3000.", 3000),
    ],
)
def test_colour_temperature(talk, text, kelvin):
    said = talk(text)
    assert (kelvin_of(said.color), said.lamp.brightness) == (pytest.approx(kelvin, rel=0.05), 50)
