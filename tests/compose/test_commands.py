import pytest

from lampd.assembly import build_commands
from lampd.compose.actions import perform
from lampd.compose.request_text import check_request, without_tags
from lampd.errors import BadInput
from lampd.light.frame import to_hex
from lampd.light.lamp import Lamp

READER = build_commands()


def read(text):
    return READER.read(without_tags(check_request(text)))


def after(text, *, brightness=50, on=True):
    lamp = Lamp.new().at_brightness(brightness).switched(on=on)
    for action in read(text).actions:
        lamp, _ = perform(action, lamp, 0)
    return lamp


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
        "Turn of the light.",
        "Good night!",
        "Off. Off!",
        "\ufeffｏｆｆ",
        "0%",
        "make it black",
    ],
)
def test_off(text):
    lamp = after(text)
    assert (lamp.on, lamp.brightness, lamp.program.name) == (False, 50, "Glow")


@pytest.mark.parametrize("text", ["on", "Lamp on.", "turn it back on", "put the kitchen light on"])
def test_on_brings_back_what_off_took(text):
    lamp = after(text, on=False)
    assert (lamp.on, lamp.brightness, lamp.program.name) == (True, 50, "Glow")


@pytest.mark.parametrize(
    ("text", "color"),
    [
        ("Red.", "#ff0000"),
        ("(door closes) Make it green.", "#008000"),
        ("[MUSIC] change the colour to orange", "#ffa500"),
        ("turn the light blue", "#0000ff"),
        ("light blue", "#add8e6"),
        ("make the light light blue", "#add8e6"),
        ("I'd like sky-blue, please", "#87ceeb"),
        ("give me a purple light", "#800080"),
        ("warm white", "#ffa957"),
        ("#F80", "#ff8800"),
        ("switch on the lamp and make it teal", "#008080"),
    ],
)
def test_colours_switch_the_lamp_on_and_keep_its_brightness(text, color):
    lamp = after(text, on=False)
    assert (lamp.on, lamp.brightness) == (True, 50)
    assert to_hex(lamp.picture.frame(0)) == [color] * 172


@pytest.mark.parametrize(
    ("text", "before", "expected"),
    [
        ("Lamp at 50%.", 80, 50),
        ("lamp at fifty per cent", 80, 50),
        ("50 percent", 80, 50),
        ("set the brightness to twenty-five", 80, 25),
        ("full brightness", 20, 100),
        ("Up by 10%.", 35, 45),
        ("10% darker", 35, 25),
        ("a hundred percent", 20, 100),
        ("turn it up to 80", 20, 80),
        ("half as bright", 80, 40),
        ("twice as bright", 20, 40),
        ("Too bright, dim it a bit", 50, 42),
        ("brighter", 50, 71),
        ("it's too dark in here", 50, 71),
        ("darker", 50, 35),
        ("dim the lights", 50, 35),
        ("a bit dimmer", 50, 42),
        ("much darker", 50, 22),
        ("Dimmer.", 5, 4),
        ("a bit dimmer", 2, 1),
        ("dimmer", 1, 1),
        ("brighter", 1, 6),
        ("brighter", 95, 100),
    ],
)
def test_brightness(text, before, expected):
    lamp = after(text, brightness=before)
    assert (lamp.on, lamp.brightness) == (True, expected)


def test_darker_does_not_light_a_lamp_that_is_off_but_brighter_does():
    assert not after("darker", on=False).on
    assert after("brighter", on=False).on


@pytest.mark.parametrize(
    "text",
    [
        "Go dark in three minutes.",
        "Come on at 7:30 a.m.",
        "turn it on at 7",
        "red for ten minutes",
        "red, then blue",
        "red and blue",
        "on and off",
        "red (blinking)",
        "not red",
        "no red",
        "I want to read",
        "I'm going to bed",
        "Sorry, I'm going to bed",
        "get off",
        "put it down",
        "is it off?",
        "turn it up to eight",
        "less blue",
        "a red fox",
        "show me an orange",
        "snow",
        "turn off the radio",
        "turn up the volume",
        "-5%",
        "2.5%",
        "🔥",
    ],
)
def test_half_a_sentence_is_not_understood(text):
    assert read(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "Thank you.",
        "Thanks for watching!",
        "you",
        "[MUSIC]",
        "[BLANK_AUDIO]",
        "(laughs)",
        "♪ la la ♪",
        "...",
        "that's lovely",
        "don’t turn off the light",
        "150%",
        "red at 150%",
        "do not make it red",
        "Oh, come on!",
    ],
)
def test_talk_asks_for_nothing(text):
    assert read(text).actions == ()


@pytest.mark.parametrize(
    ("text", "cause"), [("", "empty"), (" \n\u200b", "empty"), ("x" * 1001, "1000")]
)
def test_bad_text_is_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        check_request(text)
