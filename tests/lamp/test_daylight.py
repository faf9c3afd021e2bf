"""The white that follows the daylight."""

import numpy as np
import pytest

from lampd.light.named_colors import kelvin_of
from tests.support.sun_talk import SunTalk

FOLLOW = "daylight: follow the daylight"


@pytest.fixture
def talk(composer):
    return SunTalk(composer, FOLLOW)


def kelvin_at(talk, at):
    return kelvin_of(talk.until(at).color)


def test_the_white_warms_towards_night_and_keeps_the_brightness(talk):
    hours = ("12:01", "16:00", "17:40", "21:00")
    assert [kelvin_at(talk, f"2027-03-01 {hour}") for hour in hours] == [5500, 4450, 2650, 2200]
    assert kelvin_at(talk, "2027-03-02 12:00") == 5500
    assert talk.lamp.brightness == 50


def test_it_outlasts_off_and_on_and_a_restart(talk):
    assert not talk.say("off: off").until("2027-03-01 23:00").lamp.on
    assert kelvin_of(talk.say("on: on").color) == 2200
    assert kelvin_of(talk.restart(13 * 3600).color) == 5500


def test_a_frame_depends_only_on_the_lamp_and_nothing_is_written_meanwhile(talk):
    lamp, at_ms, revision = talk.lamp, talk.lamp_ms + 5000, talk.player.revision
    before = lamp.frame(at_ms).copy()
    talk.until("2027-03-01 23:00")
    assert np.array_equal(lamp.frame(at_ms), before)
    assert talk.player.revision == revision


@pytest.mark.parametrize(
    "line",
    [
        "color: [color warm white]",
        "warmer: warmer",
        "paint: make it [color blue]",
        "remove: stop [look following the sun]",
    ],
)
def test_another_look_ends_it_and_undo_brings_it_back(talk, line):
    color = talk.say(line).color
    assert talk.name != "Natural daylight"
    assert talk.until("2027-03-01 23:00").color == color
    assert kelvin_of(talk.say("undo: undo").color) == 2200


def test_it_can_be_saved_scheduled_and_returned_to(talk):
    talk.say("save: save this as [name desk]", "color: [color red] [when for 11 hours]")
    assert kelvin_at(talk, "2027-03-01 23:01") == 2200
    talk.say("color: [color red]", "daylight: follow the sun [when at 11 am every day]")
    assert kelvin_at(talk, "2027-03-02 12:00") == 5500
    talk.say("color: [color red]").until("2027-03-02 23:00").say("show: [look desk]")
    assert kelvin_of(talk.color) == 2200
