import numpy as np
import pytest

from lampd.light.frame import AMBIENT, GRID
from tests.outputs.flash_counter import most_flashes
from tests.support.programs import held, solid
from tests.support.talk import MONDAY_NOON

SIGNS = {
    "listening": lambda lamp, now_ms: lamp.signing("listening", now_ms),
    "not_understood": lambda lamp, now_ms: lamp.signing("not_understood", now_ms),
    "thinking": lambda lamp, now_ms: lamp.thinking(now_ms - 500),
}


def with_sign(said, kind):
    said.wait(1).player.change(SIGNS[kind])
    return said.wait(0.3).shown()


@pytest.mark.parametrize("light", ["white", "blue", "amber", "off"])
@pytest.mark.parametrize("kind", SIGNS)
def test_a_sign_shows_on_any_light_and_only_on_the_ring(talk, light, kind):
    plain, signed = talk(light).shown(), with_sign(talk(light), kind)
    assert (signed[GRID] == plain[GRID]).all()
    assert abs(signed[AMBIENT] - plain[AMBIENT]).max() > 20


@pytest.mark.parametrize("kind", SIGNS)
def test_in_a_dark_room_at_night_it_is_dim(talk, kind):
    by_day, at_night = (
        with_sign(talk("off", wall=MONDAY_NOON.replace(hour=hour)), kind).max() for hour in (12, 3)
    )
    assert 2 < at_night < by_day / 4 < 20


# Each gives at most a tenth of the lamp's level, though most have a brightness of 100%.
DARK_LAMPS = {
    "off": {"on": False, "brightness": 100},
    "dimmed": {"brightness": 3},
    "black": {"program": held(solid("#000000")), "brightness": 100},
    "dim colour": {"program": held(solid("#180800")), "brightness": 100},
}
RINGS = ["timer for one minute", "remind me in one minute", "alarm at 12:01 pm, no sunrise"]


def peak_over(said, seconds):
    return max(said.wait(0.1).player.frame().max() for _ in range(seconds * 10)) / 255


def ringing(said):
    assert said.wait(60).lamp.timers.is_ringing
    return said


@pytest.mark.parametrize("request_text", RINGS)
@pytest.mark.parametrize("lamp", DARK_LAMPS)
def test_a_ring_begins_dim_on_a_dark_lamp_and_grows_while_ignored(talk, lamp, request_text):
    said = ringing(talk(request_text, **DARK_LAMPS[lamp]))
    peaks = np.array([peak_over(said, 3) for _ in range(16)])
    assert 0.04 < peaks[0] < 0.1
    assert (peaks[1:] / peaks[:-1] < 1.3).all()
    assert peaks[-1] > 0.95


@pytest.mark.parametrize("percent", [10, 30, 60, 100])
def test_a_ring_begins_at_the_lamps_own_level(talk, percent):
    said = ringing(talk("white", RINGS[0], brightness=percent))
    assert peak_over(said, 1) == pytest.approx(percent / 100, rel=0.15)


def test_a_growing_ring_is_no_strobe(talk):
    said = ringing(talk(RINGS[0], **DARK_LAMPS["off"])).wait(20)
    assert 1 <= most_flashes([said.wait(1 / 60).shown() for _ in range(180)]) <= 2


def test_a_brief_ring_grows_too_but_stays_gentle(talk):
    said = talk("start a pomodoro", **DARK_LAMPS["off"]).wait(25 * 60)
    assert peak_over(said, 1) < 0.1 < 0.2 < peak_over(said, 7) < 0.3


def test_a_second_ring_does_not_dim_one_that_is_being_ignored(talk):
    said = talk("tea timer one minute", "egg timer two minutes", **DARK_LAMPS["off"])
    assert peak_over(ringing(ringing(said)), 1) > 0.95


def test_a_snoozed_ring_begins_dim_again(talk):
    said = ringing(talk(RINGS[0], **DARK_LAMPS["off"])).wait(60).say("snooze for one minute")
    assert 0.04 < peak_over(ringing(said), 1) < 0.1


@pytest.mark.parametrize("request_text", ["timer for ten minutes", "count down from ninety"])
@pytest.mark.parametrize("lamp", ["black", "dim colour"])
def test_bars_and_digits_are_dim_on_a_dark_scene(talk, lamp, request_text):
    assert 0.12 < peak_over(talk(request_text, **DARK_LAMPS[lamp]).wait(1), 1) < 0.2


@pytest.mark.parametrize("kind", SIGNS)
def test_one_bright_led_does_not_make_a_bright_sign(talk, kind):
    one_led = held({"type": "led", "id": 140, "color": "#ffffff"})
    one_led["steps"].insert(0, {"id": "dark", "command": solid("#000000"), "duration": 1})
    said = talk(program=one_led, brightness=100, wall=MONDAY_NOON.replace(hour=3))
    assert 2 < with_sign(said, kind)[141:].max() < 110


@pytest.mark.parametrize("lamp", ["off", "black", "dim colour"])
def test_an_answer_is_dim_on_a_dark_lamp(talk, lamp):
    assert 0.12 < peak_over(talk("what time is it", **DARK_LAMPS[lamp]).wait(1), 1) < 0.2


def test_a_ring_begins_dim_again_after_a_restart(talk):
    said = ringing(talk(RINGS[0], **DARK_LAMPS["off"])).restart(after_s=90)
    assert 0.04 < peak_over(said, 1) < 0.1
