"""Word error, and the right effect."""

import pytest

from lampd.bench.clips import spoken_clips
from lampd.bench.transcript_effect import effect_of
from lampd.speech.hearing import Hearing
from lampd.training.word_error import word_error_percent, word_errors
from tests.support.sweeps import sliced


@pytest.mark.parametrize(
    ("said", "heard", "errors"),
    [
        ("Seventy five percent.", " 75%", 0),
        ("It's six thirty, wake up", "its 6:30. Wake up!", 0),
        ("a thirty second timer", "A 30-second timer", 0),
        ("dim the lights", "Dem the lights", 1),
        ("dim the lights", "dim lights now", 2),
        ("fifteen percent", "50%", 1),
        ("dim the lights", "", 3),
    ],
)
def test_word_errors(said, heard, errors):
    assert word_errors(said, heard) == errors


def test_word_error_weighs_words_not_clips():
    assert word_error_percent([("off", "of"), ("make it green", "make it green")]) == 25


@pytest.mark.parametrize(
    ("said", "heard", "is_right"),
    [
        ("Thirty percent.", "[MUSIC] 30%", True),
        ("Turn off the lamp.", "Lamp off", True),
        ("Show a rocket.", "show the rocket", True),
        ("Ocean waves.", "ocean waves", True),
        ("Red for ten minutes.", "red for 10 minutes", True),
        ("Thirty percent.", "13%", False),
        ("Slower.", "Faster.", False),
        ("Timer for twelve minutes.", "Timer for 20 minutes.", False),
        ("Red in ten minutes.", "Blue in ten minutes.", False),
        ("Wake me at seven.", "Wake me at eleven.", False),
        ("Save this as cabin.", "Save this as cabbage.", False),
    ],
)
def test_right_effect(composer, said, heard, is_right):
    assert (effect_of(composer, said, Hearing.of(heard)) == "right") is is_right


@pytest.mark.parametrize(
    ("heard", "chance", "effect"),
    [
        ("Brighter.", 1, "wrong"),
        ("Brighter.", 0.4, "none"),
        ("", 1, "none"),
        ("Dim it.", 1, "right"),
    ],
)
def test_a_wrong_action_is_told_from_none(composer, heard, chance, effect):
    assert effect_of(composer, "Dimmer.", Hearing.of(heard, chance)) == effect


@sliced(8)
def test_no_shipped_command_is_right_when_nothing_was_heard(composer, every):
    commands = sorted({clip.text for clip in spoken_clips() if clip.kind == "command"})[::every]
    assert {effect_of(composer, text, Hearing.of("")) for text in commands} == {"none"}
    assert {effect_of(composer, text, Hearing.of(text.lower())) for text in commands} == {"right"}
