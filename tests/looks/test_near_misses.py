"""Requests that were nearly heard, and those that only sound like commands."""

import pytest

from lampd.bench.transcript_effect import effect_of
from lampd.speech.hearing import Hearing


@pytest.mark.parametrize(
    ("heard", "said"),
    [
        ("Tim the lamp a little.", "dim the lamp a little"),
        ("Sunrides.", "sunrise"),
        ("A time before twelve minutes.", "a timer for twelve minutes"),
        ("Is that a timer for five minutes?", "set a timer for five minutes"),
        ("Turn of.", "turn off"),
        ("Tan percent.", "ten percent"),
        ("Turn the light screen.", "turn the lights green"),
        ("This co-lights.", "disco lights"),
        ("Egg time for 6 minutes.", "egg timer for six minutes"),
        ("knight light", "night light"),
        ("Draw a hart.", "draw a heart"),
        ("Right, happy birthday in pink.", "Write happy birthday in pink."),
    ],
)
def test_a_near_miss_does_what_was_said(composer, heard, said):
    assert effect_of(composer, said, Hearing.of(heard)) == "right"


@pytest.mark.parametrize(
    ("heard", "said"),
    [
        ("Set a timer for... um... ten minutes.", "set a timer for ten minutes"),
        ("Make it, uh, blue.", "make it blue"),
        ("Twenty, um, five percent.", "25%"),
        ("Light, er, blue.", "light blue"),
        ("Turn the… lights off.", "off"),
        ("Write, um, hello.", "write hello"),
        ("50, uh, I mean 60 percent", "60%"),
        ("Timer 4 5 minutes.", "timer for five minutes"),
    ],
)
def test_hesitations_and_signs_read_like_the_clean_request(composer, heard, said):
    assert effect_of(composer, said, Hearing.of(heard)) == "right"


@pytest.mark.parametrize(
    ("text", "shown"),
    [('write "um, tan percent"', "um, tan percent"), ("write tan percent", "tan percent")],
)
def test_text_to_show_is_left_alone(talk, text, shown):
    assert shown in str(talk(text).command).lower()


@pytest.mark.parametrize(
    "text",
    [
        *("you", "Thank you.", "Bye.", "Oh", "so", "Um.", "Deal.", "Right, thanks.", "we'll see"),
        *("hats off", "pump off", "put the lid back on", "lower the sound to thirty percent"),
        *("turn of the century", "is there a timer for five minutes"),
    ],
)
def test_other_words_are_not_bent_into_a_command(talk, text):
    said = talk("rainbow", text)
    assert (said.is_untouched, said.timers) == (True, [])


@pytest.mark.parametrize("words", ["a moat", "a talk", "less haze", "pooja"])
def test_a_word_that_only_rhymes_with_a_name_is_not_taken_for_it(composer, words):
    assert composer.looks.read_by_sound(words, "#000000") is None


def test_on_and_off_never_swap(talk):
    assert talk("Limp on.", on=False).lamp.on
    assert not talk("Limp off.").lamp.on


def test_what_has_a_size_gets_smaller(talk):
    assert talk("draw a heart", "smaller").source == "edit"


def test_a_saved_scene_is_found_by_sound_but_not_forgotten_by_it(talk):
    lamp = talk("campfire", "save this as book nook", "ocean")
    assert lamp.say("Forget book look.", "Book look.").name == "Book nook"


def test_a_name_between_two_saved_ones_is_neither(talk):
    lamp = talk("campfire", "save this as pabin", "rainbow")
    assert lamp.say("tabin").name == "Pabin"
    assert lamp.say("ocean", "save this as kabin", "rainbow", "tabin").name == "Rainbow"


def test_a_running_timer_is_found_by_sound(talk):
    lamp = talk("pasta timer for nine minutes")
    assert lamp.say("cancel the pizza timer").timers
    assert not lamp.say("cancel the pastor timer").timers
    assert len(lamp.say("Set a T timer for 4 minutes.").timers) == 1
    assert not lamp.say("cancel the tea timer").timers


def test_a_comma_within_a_colours_name_is_passed_over(talk):
    assert talk("Lime, green.").color == talk("lime green").color
    assert talk("Light, blue.").color == talk("blue").color
