import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lampd.outputs.levels import Levels


def plain(*color):
    return np.tile(np.array(color, float), (172, 1))


def milliamps(phase):
    return 172 + phase.sum() * 20 / 255


def test_gamma_keeps_the_ends_and_darkens_the_middle():
    assert Levels().phases(plain(255, 128, 0)).tolist() == [[[255, 56, 0]] * 172]
    assert Levels().phases(plain(0, 0, 0)).max() == 0


def test_with_no_gamma_every_byte_passes_unchanged():
    for level in range(256):
        assert (Levels(gamma=1).phases(plain(level, level // 2, 0)) == (level, level // 2, 0)).all()


@pytest.mark.parametrize("dither", [True, False])
def test_one_percent_lights_every_led_in_every_frame(dither):
    phases = Levels(dither=dither).phases(plain(255, 218, 186) * 0.01)
    assert (phases.max(axis=2) >= 1).all()


def test_dithering_gives_a_dim_fade_many_more_steps_and_it_never_goes_back():
    def means(levels):
        return [levels.phases(plain(level, 0, 0)).mean() for level in np.arange(5, 60, 0.5)]

    smooth, stepped = means(Levels()), means(Levels(dither=False))
    assert len(set(smooth)) > 8 * len(set(stepped))
    assert all(after >= before for before, after in itertools.pairwise(smooth))


def test_the_lamp_as_a_whole_does_not_flicker_while_it_dithers():
    phases = Levels().phases(plain(40, 31, 22))
    assert len(phases) == 4
    assert len({tuple(phase.sum(axis=0)) for phase in phases}) == 1


@given(st.integers(250, 11_000), st.integers(0, 2**32 - 1), st.floats(0, 1), st.booleans())
def test_no_frame_draws_more_than_the_limit(max_ma, seed, floor, dither):
    frame = np.random.RandomState(seed).uniform(255 * floor, 255, (172, 3))
    levels = Levels(max_ma=max_ma, dither=dither)
    for given_frame in (frame, levels.fitted(frame)):
        assert max(map(milliamps, levels.phases(given_frame))) <= max_ma


def test_the_limit_keeps_the_hue_uses_the_budget_and_spares_what_fits():
    (limited,) = Levels(gamma=1, max_ma=2000).phases(plain(240, 120, 0))
    assert limited[0, 0] / limited[0, 1] == pytest.approx(2, abs=0.05)
    assert milliamps(limited) > 1900
    assert (Levels(gamma=1, max_ma=2000).phases(plain(60, 0, 0)) == (60, 0, 0)).all()
