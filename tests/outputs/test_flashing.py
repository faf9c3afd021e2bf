import numpy as np
import pytest

from lampd.outputs.flashing import FlashLimiter

TIMES_MS = np.arange(0, 6000, 1000 / 60)
BLACK, WHITE, RED, BLUE = (
    np.tile(np.array(color, float), (172, 1))
    for color in ((0, 0, 0), (255, 255, 255), (255, 0, 0), (0, 0, 255))
)


def through(limit, frames):
    limiter = FlashLimiter(limit)
    return np.array([limiter.limited(*pair) for pair in zip(frames, TIMES_MS, strict=True)])


def strobe(one, other, per_second):
    return [one if (ms * per_second / 1000) % 1 < 0.5 else other for ms in TIMES_MS]


def most_in_a_second(frames):
    red = frames[:, :, 0].mean(axis=1)
    is_high = red > (red.max() + red.min()) / 2
    rises_ms = TIMES_MS[1:][is_high[1:] & ~is_high[:-1]]
    return max(((rises_ms >= start) & (rises_ms < start + 1000)).sum() for start in rises_ms)


@pytest.mark.parametrize("per_second", [4, 7, 12, 30])
@pytest.mark.parametrize("pair", [(WHITE, BLACK), (RED, BLUE), (WHITE * 0.1, BLACK)])
def test_a_strobe_is_slowed_but_still_flashes(pair, per_second):
    assert 2 <= most_in_a_second(through(3, strobe(*pair, per_second))) <= 3


def test_the_owner_can_raise_or_lift_the_limit():
    frames = strobe(WHITE, BLACK, 10)
    assert 3 < most_in_a_second(through(6, frames)) <= 6
    assert (through(None, frames) == frames).all()


@pytest.mark.parametrize(
    "frames",
    [
        strobe(WHITE, BLACK, 2),
        [WHITE * ms / 6000 for ms in TIMES_MS],
        [WHITE * (np.arange(172) % 7 == n % 7)[:, None] for n in range(len(TIMES_MS))],
    ],
    ids=["slow blink", "fade", "chase"],
)
def test_what_is_no_fast_flash_passes_untouched(frames):
    assert (through(3, frames) == frames).all()


def test_going_dark_is_never_late():
    frames = strobe(WHITE, BLACK, 15)
    is_dark = np.array(frames).max(axis=(1, 2)) == 0
    assert through(3, frames)[is_dark].max() == 0
