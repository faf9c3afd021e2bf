"""What the lamp does when the recogniser is not sure of the words."""

import pytest

from lampd.speech.hearing import Hearing


def hears(lamp, **chances):
    hearing = Hearing.among((text.replace("_", " "), chance) for text, chance in chances.items())
    return lamp.session.hear(hearing)


def test_doubt_between_wordings_of_one_request_is_no_doubt(talk):
    lamp = talk()
    response = hears(lamp, Turn_the_light_off=0.4, Turn_the_lights_off=0.3, Turn_it_off=0.27)
    assert (lamp.lamp.on, response.entry.meaning.heard) == (False, 0.97)


def test_the_likeliest_meaning_wins_over_the_likeliest_text(talk):
    lamp = talk()
    response = hears(lamp, Tim_is_late=0.3, Dim_the_light=0.26, Dim_the_lights=0.24, Dim_it=0.2)
    assert (response.entry.text, lamp.lamp.brightness < 50) == ("Dim the light", True)


@pytest.mark.parametrize(
    "chances",
    [
        {"Fifteen_percent": 0.5, "Sixty_percent": 0.45},
        {"Show_a_cat": 0.5, "Show_a_hat": 0.45},
        {"Campfire": 0.45, "Can_I_fire": 0.2},
        {"Timer_for_fifteen_minutes": 0.5, "Timer_for_fifty_minutes": 0.45},
    ],
)
def test_doubt_between_two_requests_is_asked_about(talk, chances):
    lamp = talk()
    response = hears(lamp, **chances)
    assert (response.entry.asks, response.entry.has_changed) == (True, False)
    assert lamp.session.ask("yes").entry.has_changed


@pytest.mark.parametrize(
    "text",
    [
        "Off",
        "Full_brightness",
        "Cancel_all_timers",
        "Stop_listening",
        "Forget_cabin",
        "Cancel_the_egg_timer",
        "Turn_off_for_ten_minutes",
        "Turn_off_in_a_minute",
        "Full_brightness_for_an_hour",
        "Fade_out_over_five_minutes",
        "Save_this_as_cabin",
    ],
)
def test_a_doubtful_hearing_never_deletes_switches_off_or_leaps(talk, text):
    lamp = talk("egg timer for ten minutes", "red", "save this as cabin")
    assert hears(lamp, **{text: 0.8}).entry.asks
    assert hears(lamp, Blue=0.8).entry.has_changed
    assert not hears(lamp, **{text: 0.99}).entry.asks


def test_two_names_do_not_add_up_their_chances(talk):
    lamp = talk("red", "save this as cabin")
    assert not hears(lamp, Forget_cabin=0.46, Forget_Kevin=0.44).entry.has_changed


def test_a_clear_choice_does_not_make_a_doubtful_request_sure(talk):
    lamp = talk("tea timer for four minutes", "egg timer for six minutes")
    assert hears(lamp, Cancel_the_timer=0.4).entry.asks
    assert hears(lamp, The_tea_one=1).reply.startswith("Shall I cancel")
    assert len(hears(lamp, Yes=1).state.lamp.timers.running) == 1


def test_a_question_stays_open_when_its_answer_was_not_caught(talk):
    lamp = talk("set a timer")
    assert hears(lamp, Ten_minutes=0.1).entry.asks
    assert len(hears(lamp, Ten_minutes=1).state.lamp.timers.running) == 1


def test_a_doubtful_yes_confirms_nothing(talk):
    lamp = talk()
    assert hears(lamp, Off=0.6).entry.asks
    hears(lamp, Yes=0.5, Less=0.4)
    assert lamp.lamp.on


def test_what_was_hardly_heard_is_asked_for_again(talk):
    response = hears(talk(), Red=0.15, Bed=0.1)
    assert (response.reply, response.entry.has_changed) == (
        "I did not catch that. Please say it again.",
        False,
    )
