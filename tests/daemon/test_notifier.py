"""Notifications, on a lamp whose clock is moved by hand."""

from datetime import timedelta

import numpy as np
import pytest

from lampd.daemon.notifier import Notifier
from lampd.errors import BadInput, Busy
from lampd.light import font
from lampd.light.frame import AMBIENT, GRID
from lampd.looks.notification import Notification
from lampd.outputs.flashing import FlashLimiter
from tests.outputs.test_fitting import Leds, cropped, dots


@pytest.fixture
async def lamp(boot):
    async with boot() as lamp:
        notifier = Notifier(lamp.pipeline)
        lamp.notify = lambda **fields: notifier.show(Notification(**fields))
        yield lamp


def frame_in(lamp, seconds):
    state, now_ms = lamp.player.now()
    return state.advanced(now_ms + seconds * 1000).frame(now_ms + seconds * 1000)


@pytest.mark.parametrize(
    ("fields", "reply"),
    [
        ({}, "Showing 3 flashes over 2.1 s."),
        ({"color": "warm white", "times": 1}, "Showing a flash over 0.7 s."),
        ({"color": {"r": 255}, "duration_s": 5}, "Showing a flash over 5 s."),
        ({"color": "2700K", "times": 30, "duration_s": 12}, "Showing 30 flashes over 12 s."),
        ({"picture": "🔔", "times": 2}, "Showing the bell picture 2 times over 5.6 s."),
        ({"picture": "Bell", "text": "OK"}, "Showing the bell picture and the text over 5.6 s."),
        ({"text": "Door"}, "Showing the text over 2.9 s."),
        (
            {"text": "The build is done", "duration_s": 2},
            "Showing the text over 2 s. That is too short for all of the text.",
        ),
    ],
)
@pytest.mark.parametrize("before", ["campfire", "off"])
async def test_afterwards_the_lamp_is_as_it_would_have_been(lamp, before, fields, reply):
    await lamp.say(before)
    lamp.wait(timedelta(seconds=1))
    (undisturbed, now_ms), revision = lamp.player.now(), lamp.player.revision
    notified = await lamp.notify(**fields)
    assert notified.reply == reply
    assert (frame_in(lamp, 0.1).any(), frame_in(lamp, 0.35).any()) == (False, True)
    later_s = notified.duration_s + 0.1
    assert np.array_equal(frame_in(lamp, later_s), undisturbed.frame(now_ms + later_s * 1000))
    assert lamp.player.revision == revision


async def test_it_is_no_part_of_the_conversation(lamp):
    await lamp.say("red", "blue")
    await lamp.notify(color="green")
    lamp.wait(timedelta(seconds=3))
    await lamp.say("undo")
    assert lamp.player.now()[0].program.name == "Red"


async def test_a_picture_and_a_text_take_turns_and_all_of_the_text_passes(lamp):
    shown = await lamp.notify(picture="heart", text="Dinner is ready", color="#0000ff", times=2)
    for start_s in (0, shown.duration_s / 2):
        picture, text = frame_in(lamp, start_s + 1), frame_in(lamp, start_s + 3.2)
        assert (picture[AMBIENT] == (0, 0, 255)).all()
        assert picture[GRID, 0].max() > 200
        assert text[GRID].max(axis=0).tolist() == [0, 0, 255]
    last_columns = frame_in(lamp, shown.duration_s - 0.45)[GRID].any(axis=1)
    assert last_columns.sum() == font.typeset("Y").sum()


async def test_a_matrix_and_a_strip_show_it_while_the_lamp_is_off(lamp):
    await lamp.say("off")
    lamp.wait(timedelta(seconds=1))
    await lamp.notify(picture="heart", text="Door", color="#00ff00")
    state, now_ms = lamp.player.now()
    matrix, strip = Leds("32x8"), Leds("60")
    assert matrix.cells(state, now_ms + 1000)[..., 0].max() > 200
    assert cropped(matrix.cells(state, now_ms + 4000).any(axis=2)) == dots("DOOR")
    assert strip.cells(state, now_ms + 1000)[..., 0].max() > 100
    red, green, _ = strip.cells(state, now_ms + 4000).max(axis=(0, 1))
    assert (red, green > 50) == (0, True)
    assert not any(leds.cells(state, now_ms + 6000).any() for leds in (matrix, strip))


async def test_the_fastest_ones_in_a_row_are_within_the_flash_limit(lamp):
    for color in ("white", "red"):
        await lamp.notify(color=color, times=5, duration_s=2)
    limiter = FlashLimiter(3)
    for at_ms in range(0, 4000, 20):
        limiter.limited(frame_in(lamp, at_ms / 1000), at_ms)
        assert not limiter.is_holding


async def test_they_wait_their_turn_up_to_a_limit_and_off_ends_them(lamp):
    waits_s = [(await lamp.notify(duration_s=2)).starts_in_s for _ in range(8)]
    assert waits_s == [0, 2, 4, 6, 8, 10, 12, 14]
    with pytest.raises(Busy):
        await lamp.notify()
    await lamp.say("off")
    assert not frame_in(lamp, 1).any()


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"color": "blurple"}, "not a colour"),
        ({"color": ""}, "not a colour"),
        ({"color": {"x": 1}}, "not a colour"),
        ({"color": "black"}, "would not be seen"),
        ({"picture": "rocet"}, "Did you mean 'rocket'"),
        ({"picture": "?"}, "no picture"),
        ({"text": "你好"}, "only Latin"),
        ({"times": 10, "duration_s": 1}, "at least 4 s"),
        ({"text": "a long story " * 7, "times": 2}, "60 s at most"),
    ],
)
async def test_what_cannot_be_shown_is_refused(lamp, fields, reason):
    with pytest.raises(BadInput, match=reason):
        await lamp.notify(**fields)
    assert not lamp.player.now()[0].signals
