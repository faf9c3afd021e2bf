"""Words that look like a command and are none, or that take one back."""

from dataclasses import replace

import pytest

from lampd.lamp.resolver import Resolver
from tests.support.talk import Talk


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("we should paint the kitchen green", "stays"),
        ("I told him to turn off the lights yesterday", "stays"),
        ("thanks love", "stays"),
        ("This is a test", "stays"),
        ("Éteins la lumière", "only English"),
        ("show the weather", "cannot know"),
        ("Wake me at five if the baby cries", "cannot know"),
    ],
)
def test_nothing_changes_and_the_reply_says_so(talk, text, reason):
    said = talk(text)
    assert (said.is_untouched, said.needs_model, said.read.actions) == (True, False, ())
    assert reason in said.reply


def test_what_is_taken_back_is_not_done(talk):
    assert talk("Red, scratch that, green.").name == "Green"


@pytest.mark.parametrize(
    ("text", "is_on"),
    [
        ("Turn off the hallway and bedroom lights.", False),
        ("Turn off all the lights except the bedroom.", True),
        ("Turn off all the lights except the kitchen.", False),
    ],
)
def test_a_named_lamp_finds_itself_among_several_rooms(composer, text, is_on):
    named = replace(composer, resolver=Resolver(composer.looks, lamp_name="bedroom"))
    assert Talk(named).say(text).lamp.on == is_on
