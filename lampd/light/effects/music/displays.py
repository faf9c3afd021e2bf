"""Effects that display the sound, as a hi-fi does: its bands, its level and its history."""

import math

import numpy as np

from lampd.light.effects.effect import Palette
from lampd.light.effects.geometry import (
    ANGLE,
    COLUMNS,
    DEPTH,
    FLOOR,
    LED_X,
    LED_Y,
    MIDDLE_X,
    ON_WALL,
    RADIUS,
    ROWS,
    bell,
    ease,
)
from lampd.light.effects.music.effect import MusicPainter
from lampd.light.effects.palette import Backdrop, ColorRamp, blend, paler, ramp_of, scaled, veil
from lampd.light.effects.randomness import Noise
from lampd.light.frame import WIDTH, Frame
from lampd.light.oklab import Floats
from lampd.light.sound import BANDS, Sound

_COLUMN = LED_X.clip(0, WIDTH - 1).round().astype(np.intp)
_ROW = LED_Y.clip(0, FLOOR).round().astype(np.intp)
_UP = FLOOR - LED_Y
_PEAK_HANGS_S = 0.22


def _band_shares(places: Floats, width: float) -> Floats:
    """Returns a matrix that reads the bands at places from 0 for bass to 1 for treble."""
    shares = bell(np.arange(BANDS)[:, None] - places * (BANDS - 1), width)
    matrix: Floats = shares / shares.sum(axis=0)
    return matrix


_BY_COLUMN = _band_shares(0.02 + 0.96 * COLUMNS / (WIDTH - 1), 0.8)


def _falling_peak(history: Floats, ages_s: Floats) -> Floats:
    """Returns the height of a marker that is thrown up by each peak, hangs, and drops."""
    dropped = 0.9 * np.square(np.maximum(ages_s - _PEAK_HANGS_S, 0))
    peak: Floats = (history.T - dropped).max(axis=-1)
    return peak


def _heard(history: Floats, sound: Sound, ago_s: Floats, blur_s: float) -> Floats:
    """Reads a history at the given ages, a row for each. The blur keeps it from flickering."""
    weights = bell(sound.ages_s - np.minimum(ago_s, sound.ages_s[-1])[:, None], blur_s)
    read: Floats = weights @ history / weights.sum(axis=1, keepdims=True)
    return read


def bars(palette: Palette, density: float) -> MusicPainter:
    scene = Backdrop(palette)
    colors = ColorRamp(blend(scene.things)).at(1.15 * (1 - DEPTH))
    marker = paler(colors, 0.4)
    reach = 7 + 10 * density

    def paint(t: float, sound: Sound) -> Frame:
        swell = 1 + (1 - sound.presence) * (2.6 + 1.3 * np.sin(0.6 * COLUMNS - 0.5 * t))
        history = sound.spectra @ _BY_COLUMN
        heights = sound.accented(history, 0.3)
        below_top = (swell + reach * heights)[_COLUMN] - _UP
        peaks = _falling_peak(history, sound.ages_s)
        at_peak = np.minimum(1 + reach * peaks, FLOOR).round()[_COLUMN] == _UP
        lit = np.where(ON_WALL, 0.3 + 0.6 * sound.drive(0.25), ease(below_top, 0, 1))
        frame = veil(scene.background, scaled(colors, 0.7 + 0.3 * bell(below_top - 1, 2.5)), lit)
        return veil(frame, marker, 0.8 * sound.presence * at_peak * (1 - lit) * ~ON_WALL)

    return paint


def meter(palette: Palette, density: float) -> MusicPainter:
    scene = Backdrop(palette)
    colors = ColorRamp(blend(scene.things)).at(1.1 * (1 - DEPTH))
    marker = paler(colors, 0.6)
    rounded = np.where(ON_WALL, 1, 0.45 + 0.55 * bell(LED_X - MIDDLE_X, 3.6))
    reach = 7 + 10 * density

    def paint(t: float, sound: Sound) -> Frame:
        swell = 1 + (1 - sound.presence) * (3.5 + 0.8 * math.sin(0.6 * t))
        level = float(sound.accented(sound.levels, 0.3))
        peak = min(FLOOR, 1 + reach * float(_falling_peak(sound.levels, sound.ages_s)))
        filled = ease(swell + reach * level - _UP, 0, 1.2)
        # The unlit part of the scale shows faintly.
        lit = np.where(ON_WALL, 0.35 + 0.65 * sound.drive(0.3), (0.07 + 0.93 * filled) * rounded)
        frame = veil(scene.background, colors, lit)
        at_peak = np.maximum(1 - np.abs(peak - _UP), 0) * (1 - filled) * rounded * ~ON_WALL
        return veil(frame, marker, sound.presence * at_peak)

    return paint


def spectrogram(palette: Palette, density: float) -> MusicPainter:
    ramp = ramp_of(palette)
    up = 1 - ROWS / FLOOR
    mist = Noise(80, (6, 5), churn=0.04, drift=(0, -0.4))
    by_column = _band_shares(COLUMNS / (WIDTH - 1), 1)
    fading = 0.72 + 0.28 * DEPTH

    def paint(t: float, sound: Sound) -> Frame:
        ago_s = up * min(2.4, sound.ages_s[-1])
        rows = _heard(sound.spectra @ by_column, sound, ago_s, 0.15)
        rows[-1] += 0.4 * sound.thumps(0.2)[0]
        heard = rows[_ROW, _COLUMN]
        level = 0.05 + (0.9 + density) * heard**1.25 * fading
        level += (1 - sound.presence) * (0.08 + 0.25 * DEPTH + 0.06 * mist.at(t))
        return ramp.at(np.where(ON_WALL, 0.25 + 0.3 * sound.drive(0.25), level))

    return paint


def tunnel(palette: Palette, density: float) -> MusicPainter:
    scene = Backdrop(palette)
    ramp = ColorRamp(blend(scene.things))
    ago_s = np.maximum(RADIUS - 1.4, 0) / 9
    moments_s = np.linspace(0, ago_s.max(), 12)
    width = 0.06 + 0.1 * density
    pitches = np.stack([np.ones(BANDS), np.linspace(0, 1, BANDS)], axis=1)

    def paint(t: float, sound: Sound) -> Frame:
        # Each beat is a ring. Between them the walls show how loud and how high the music was.
        weight, moment = (np.square(sound.spectra) @ pitches).T
        history = np.stack([sound.levels, moment / (weight + 0.05)], axis=1)
        past = _heard(history, sound, moments_s, 0.25).T
        level, pitch = (np.interp(ago_s, moments_s, each) for each in past)
        rings = sound.beat_strengths @ bell(sound.beat_ages_s[:, None] - ago_s, width)
        rest = (1 - sound.presence) * (0.55 + 0.15 * np.sin(0.9 * RADIUS - 0.7 * t))
        lit = np.maximum(0.6 * level, rings) + rest * bell(RADIUS, 8)
        colors = ramp.at(1.5 * pitch - 0.45 + 0.075 * RADIUS)
        return veil(scene.background, colors, np.where(ON_WALL, 0.3 + 0.5 * sound.drive(0.25), lit))

    return paint


def flower(palette: Palette, density: float) -> MusicPainter:
    ramp = ramp_of(palette, 0.12)
    registers = _band_shares(np.array([0.08, 0.45, 0.88]), 2.2)
    size = 0.75 + 0.5 * density

    def paint(t: float, sound: Sound) -> Frame:
        bass, middle, treble = sound.accented(sound.spectra @ registers, 0.3) + 0.22 * (
            1 - sound.presence
        )
        turn = 0.08 * t + 0.5 * sound.travel_s
        petals = np.cos(5 * (ANGLE - turn))
        outer = size * (2.6 + 3.2 * bass + petals * (0.7 + 1.2 * middle))
        inner = size * (1.5 + 2.3 * middle - 0.7 * petals * (0.4 + middle))
        level = 0.04 + 0.43 * ease(outer - RADIUS, -0.5, 0.7)
        level += 0.27 * ease(inner - RADIUS, -0.5, 0.6) + (0.14 + 0.3 * treble) * bell(RADIUS, 1.5)
        return ramp.at(np.where(ON_WALL, 0.22 + 0.3 * sound.drive(0.3), level))

    return paint
