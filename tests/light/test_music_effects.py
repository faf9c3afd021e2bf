"""The music effects and the pulse, against the features of synthesised music."""

import functools

import numpy as np
import pytest

from lampd.bench.music.tunes import played_in_room, tune
from lampd.daemon.assembly import build_scenes
from lampd.daemon.music.tracker import Recording
from lampd.light.effects.music import MUSIC_EFFECTS
from lampd.light.frame import AMBIENT, GRID
from lampd.light.preview import preview
from lampd.light.program import read_program
from lampd.light.sample_sound import sample_sound
from lampd.light.sound import SILENCE
from lampd.outputs.flashing import FlashLimiter
from tests.outputs.flash_counter import most_flashes
from tests.support.programs import held, pattern, render, solid

TIMES_MS = 1500 + np.arange(180) * 1000 / 60
PULSING = held(solid("#ffffff")) | {"overlay": {"music": True}}
PROGRAMS = {name: held(pattern(name)) for name in MUSIC_EFFECTS} | {"pulse": PULSING}
every_program = pytest.mark.parametrize("name", PROGRAMS)


@functools.cache
def sounds(style="house", tempo=120):
    recording = Recording(played_in_room(tune(style, tempo, 5)).samples)
    return {at_ms: recording.sound_at(at_ms) for at_ms in TIMES_MS}


def film(program, sound_at=None):
    return np.array(list(preview(read_program(program), TIMES_MS, sound_at or sounds().get)))


def in_silence(program):
    return film(program, lambda at_ms: SILENCE)


def limited(frames):
    limiter = FlashLimiter(3)
    return np.array([*map(limiter.limited, frames, TIMES_MS)])


def changes(frames):
    return np.abs(np.diff(frames, axis=0)).mean(axis=(1, 2))


@every_program
def test_it_answers_a_beat_at_once(name):
    shown = film(PROGRAMS[name])
    before, at_beat = (np.abs(shown[30 + n :: 30] - shown[27 + n : -3 : 30]).mean() for n in (0, 3))
    assert at_beat > 3
    assert at_beat > (1.1 if name in ("music_spectrogram", "music_sparks") else 1.5) * before


@every_program
def test_in_silence_it_is_calm_and_visible(name):
    shown = in_silence(PROGRAMS[name])
    assert changes(shown).max() < 1.5
    assert shown[:, GRID].max(axis=(1, 2)).min() > 60
    assert shown[:, AMBIENT].max(axis=2).mean(axis=1).min() > 35


@every_program
def test_the_ring_is_lit_and_every_level_is_in_range(name):
    shown = film(PROGRAMS[name])
    assert shown[:, AMBIENT].max(axis=2).mean(axis=1).min() > 30
    assert 0 <= shown.min() <= shown.max() <= 255


@every_program
def test_a_frame_depends_on_nothing_but_the_time_and_the_sound(name):
    alone = next(preview(read_program(PROGRAMS[name]), TIMES_MS[100:], sounds().get))
    assert np.array_equal(alone, film(PROGRAMS[name])[100])


@pytest.mark.parametrize("name", MUSIC_EFFECTS)
def test_an_effect_takes_any_palette_speed_and_density(name):
    usual = film(PROGRAMS[name])
    green = film(held(pattern(name, palette=["#00ff00"], speed=1, density=1)))
    assert green[..., 1].mean() > 2 * green[..., 0].mean()
    for params in ({"speed": 10**9}, {"density": 0.1}):
        assert np.abs(film(held(pattern(name, **params))) - usual).mean() > 0.5
    upside_down = film(held(pattern(name, reverse=True)))
    assert np.array_equal(upside_down[:, :10], usual[:, 130:140])


@every_program
def test_the_flash_limit_holds_with_fast_music(name):
    assert most_flashes(limited(film(PROGRAMS[name], sounds("house", 200).get))) <= 3


def test_it_would_hold_even_if_every_beat_of_a_drum_roll_were_shown():
    asked = film(PULSING, lambda at_ms: sample_sound(4 * at_ms))
    assert most_flashes(limited(asked)) <= 3 < most_flashes(asked)


@every_program
def test_ordinary_music_is_hardly_held_back_by_the_flash_limit(name):
    asked = film(PROGRAMS[name])
    assert np.abs(limited(asked) - asked)[90:].mean() < 0.5


@every_program
def test_a_preview_with_no_sound_dances_to_a_made_up_tune(name):
    shown = np.array(list(preview(read_program(PROGRAMS[name]), TIMES_MS)))
    assert changes(shown).max() > 4


def test_a_pulse_keeps_to_its_zone_and_never_goes_dark():
    shown = film(PULSING | {"overlay": {"music": {"zone": "ring", "depth": 9}}})
    assert shown[:, GRID].min() == 255
    assert 25 < shown[:, AMBIENT].min() < 100 < 240 < shown[:, AMBIENT].max()


def test_a_music_effect_is_heard_behind_a_drawing():
    staged = held(render({"type": "heart"}) | {"backdrop": pattern("music_plasma")})
    assert changes(film(staged)).max() > 5 * changes(in_silence(staged)).max()


def test_false_makes_an_effect_rest_and_nonsense_is_ignored():
    bars = PROGRAMS["music_bars"]
    assert np.array_equal(film(bars | {"overlay": {"music": False}}), in_silence(bars))
    assert film(PULSING | {"overlay": {"music": "loud"}}).min() == 255


def test_the_old_equalizer_keeps_its_own_beat():
    assert np.array_equal(film(held(pattern("equalizer"))), in_silence(held(pattern("equalizer"))))


def test_every_effect_has_a_scene_and_every_music_scene_follows_music():
    scenes = [scene for scene in build_scenes() if scene.group == "music"]
    assert {scene.steps[0].split()[0] for scene in scenes} >= set(MUSIC_EFFECTS)
    assert all(scene.program.follows_music for scene in scenes)
