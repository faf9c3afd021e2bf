import itertools
from functools import cache

import numpy as np
import pytest

from lampd.light.color import read_color, rgb
from lampd.light.effects import EFFECTS
from lampd.light.effects.geometry import LED_X, LED_Y, RADIUS
from lampd.light.effects.palette import blend, channels
from lampd.light.frame import AMBIENT, GRID, HEIGHT, LED_COUNT, WIDTH
from lampd.light.oklab import to_oklab

ENDLESS = [name for name, effect in EFFECTS.items() if not effect.once]
UNIFORM = {"cycle", "fade"}
# Steady by nature: a beat, or a machine.
PERIODIC = {"beacon", "cycle", "heartbeat", "scanner", "stripes"}

RAINBOW = ["#ff0000", "#ff8000", "#ffff00", "#00ff00", "#00ffff", "#0000ff", "#ff00ff", "#ffffff"]
ODD_PALETTES = [
    ["#2060ff"],
    ["#000000"],
    ["#ffffff"],
    ["#0000ff", "#ffff00"],
    ["#ffffff", "#000000"],
    ["#ff0000", "#ff0000", "#ff0000"],
    RAINBOW,
]
A_YEAR_MS = 365 * 24 * 3600 * 1000
FPS = 40

every_effect = pytest.mark.parametrize("name", EFFECTS)


def painter(name, colors=None, density=None):
    effect = EFFECTS[name]
    return effect.prepare(colors or effect.colors, effect.density if density is None else density)


def film(paint, times):
    return np.array([paint(float(t)) for t in times])


def moments(name, count=40):
    return np.linspace(0, 1 if EFFECTS[name].once else 23.3, count)


@cache
def stills(name):
    return film(painter(name), moments(name))


def luminance(frames):
    """Of the whole lamp, from 0 to 1."""
    return ((frames / 255) ** 2.2 @ [0.2126, 0.7152, 0.0722]).mean(axis=-1)


@every_effect
def test_defaults_are_well_formed(name):
    effect = EFFECTS[name]
    assert 1 <= len(effect.colors) <= 8
    assert [read_color(color) for color in effect.colors] == list(effect.colors)
    assert effect.period_ms >= 1000
    assert 0 <= effect.density <= 1
    assert 1 <= len(effect.summary.split()) <= 8


@every_effect
def test_any_palette_density_and_time_give_a_frame(name):
    year = A_YEAR_MS / EFFECTS[name].period_ms
    with np.errstate(all="raise"):
        for colors, density in itertools.product(ODD_PALETTES, (0, 0.5, 1)):
            frames = film(painter(name, colors, density), (0, -1e-18, 0.37, 1, -2.6, year, -year))
            assert frames.shape[1:] == (LED_COUNT, 3)
            assert frames.dtype == np.float64
            assert frames.min() >= 0
            assert frames.max() <= 255


@every_effect
def test_a_frame_depends_only_on_the_time(name):
    paint = painter(name)
    held = [paint(t) for t in moments(name)[::-1]]
    assert np.array_equal(held[::-1], stills(name))


@every_effect
@pytest.mark.parametrize("when", ["around zero", "after a year"])
def test_nothing_jumps(name, when):
    """Halve each of the largest changes again and again: a jump stays, and motion vanishes."""
    paint = painter(name)
    start = -1.2 if when == "around zero" else A_YEAR_MS / EFFECTS[name].period_ms
    times = start + np.linspace(0, 2.4, 241)
    changes = np.abs(np.diff(film(paint, times), axis=0)).max(axis=(1, 2))
    for step in changes.argsort()[-8:]:
        early, late = times[step], times[step + 1]
        for _ in range(11):
            middle = (early + late) / 2
            first, second = np.abs(np.diff(film(paint, (early, middle, late)), axis=0))
            early, late = (early, middle) if first.max() > second.max() else (middle, late)
        assert np.abs(paint(late) - paint(early)).max() < 1


@every_effect
def test_grid_and_ring_both_move(name):
    swing = np.ptp(stills(name), axis=0)
    assert swing[GRID].max() > 40
    assert swing[AMBIENT].max() > 10


@pytest.mark.parametrize("name", sorted(set(ENDLESS) - PERIODIC))
def test_it_does_not_come_round_again(name):
    frames = film(painter(name), 0.3 + np.arange(60))
    assert np.abs(frames[1:] - frames[0]).max(axis=(1, 2)).min() > 3


@pytest.mark.parametrize("name", ENDLESS)
def test_it_lights_the_room_from_the_first_frame(name):
    brightness = stills(name).max(axis=2)
    assert brightness[:, GRID].mean(axis=1).min() > 35
    assert brightness[:, AMBIENT].mean(axis=1).min() > 35
    assert brightness[0].mean() > 0.7 * brightness.mean()


@pytest.mark.parametrize("name", sorted(EFFECTS.keys() - UNIFORM))
def test_the_ring_varies_round_the_lamp(name):
    assert np.ptp(stills(name)[:, AMBIENT], axis=1).max(axis=1).mean() > 20


@every_effect
@pytest.mark.parametrize(("color", "channel"), [("#ff0000", 0), ("#00ff00", 1), ("#0000ff", 2)])
def test_one_colour_sets_the_hue(name, color, channel):
    means = film(painter(name, [color]), moments(name, 8)).mean(axis=(0, 1))
    assert means[channel] > 1.8 * np.delete(means, channel).max()


@every_effect
def test_every_colour_of_the_default_palette_shows(name):
    seen = film(painter(name), moments(name, 150)).reshape(-1, 3)
    for color in EFFECTS[name].colors:
        assert np.abs(seen - rgb(color)).max(axis=1).min() < 60, color


@pytest.mark.parametrize("name", [name for name in EFFECTS if EFFECTS[name].backdrop])
def test_the_first_colour_is_the_background(name):
    frames = film(painter(name, ["#000060", "#ff0000"], 0), moments(name))[:, GRID]
    assert (frames[..., 2] > frames[..., 0]).mean() > 0.45
    assert frames[..., 0].max() > 200


@pytest.mark.parametrize("name", sorted(EFFECTS.keys() - UNIFORM))
def test_density_changes_the_look(name):
    sparse, dense = (film(painter(name, density=density), moments(name)) for density in (0, 1))
    assert np.abs(sparse - dense).mean() > 2


def test_no_two_effects_look_alike_in_the_same_colours():
    colors = ["#100840", "#ff3060", "#ffe080"]
    films = {name: film(painter(name, colors), np.linspace(0.05, 0.95, 7)) for name in EFFECTS}
    for one, other in itertools.combinations(films, 2):
        assert np.abs(films[one] - films[other]).mean() > 8, (one, other)


def travel(name, way):
    """Positive if the picture moves the way that `way`, a number for each LED, grows."""
    paint, times = painter(name), moments(name, 120)
    before, after = (
        film(paint, times + wait).sum(axis=2)[:, GRID].reshape(-1, HEIGHT, WIDTH)
        for wait in (0, 0.005)
    )
    picture = (before + after) / 2
    picture -= picture.mean(axis=0)
    way_y, way_x = np.gradient(way[GRID].reshape(HEIGHT, WIDTH))
    slope = np.gradient(picture, axis=1) * way_y + np.gradient(picture, axis=2) * way_x
    return -np.corrcoef(slope.ravel(), (after - before).ravel())[0, 1]


@pytest.mark.parametrize(
    ("names", "way"),
    [
        (["rain", "snow", "leaves", "confetti", "code", "meteors", "surf"], LED_Y),
        (["bubbles", "fire"], -LED_Y),
        (["clouds", "flag", "stripes"], LED_X),
        (["tunnel"], RADIUS),
    ],
    ids=["down", "up", "right", "outward"],
)
def test_things_go_the_way_they_should(names, way):
    for name in names:
        assert travel(name, way) > 0.2, name


def flashes(levels, swing):
    """The frames at which the level has risen by `swing` since it last fell by as much."""
    found, rising, extreme = [], False, levels[0]
    for index, level in enumerate(levels):
        if (level > extreme) == rising:
            extreme = level
        elif abs(level - extreme) >= swing:
            rising, extreme = not rising, level
            found += [index] * rising
    return found


def test_the_flash_counter_sees_a_strobe():
    assert len(flashes(np.tile([0, 0.5, 1, 0.5], 5), 0.1)) == 5


@pytest.mark.parametrize("name", ENDLESS)
def test_the_lamp_never_flashes_more_than_three_times_a_second(name):
    harshest = ["#000000", "#ffffff"] * (4 if name in ("beacon", "cycle", "stripes") else 1)
    times = np.arange(12 * FPS) * 1000 / FPS / EFFECTS[name].period_ms
    # WCAG counts a swing of a tenth of full luminance as a flash.
    found = flashes(luminance(film(painter(name, harshest, 1), times)), 0.1)
    assert all(fourth - first >= FPS for first, fourth in zip(found, found[3:], strict=False))


def test_lightning_is_rare_and_never_leaves_the_lamp_dark():
    frames = film(painter("lightning"), np.arange(0, 30, 0.02))
    assert 0.01 < (frames.max(axis=(1, 2)) > 220).mean() < 0.15
    assert frames.max(axis=2).min() > 30


def test_a_heart_beats_twice_in_a_period():
    levels = luminance(film(painter("heartbeat"), np.linspace(-0.25, 0.75, 100)))
    assert len(flashes(levels, 0.01)) == 2


@pytest.mark.parametrize("name", ["horizon", "flag"])
def test_colours_run_from_top_to_bottom(name):
    frame = painter(name, ["#0000ff", "#ff0000"])(0.4)
    assert frame[0].argmax() == 2
    assert frame[GRID][-1].argmax() == 0


def test_glow_is_never_darker_than_its_palette():
    assert film(painter("glow", ["#ffc080"]), moments("glow")).max(axis=2).min() > 200


def test_cycle_visits_each_colour_once_in_a_period():
    paint = painter("cycle", RAINBOW)
    for step, color in enumerate([*RAINBOW, RAINBOW[0]]):
        assert np.allclose(paint(step / len(RAINBOW)), rgb(color))


@pytest.mark.parametrize("colors", ODD_PALETTES)
def test_fade_starts_and_ends_exactly(colors):
    paint = painter("fade", colors)
    assert (paint(0) == rgb(colors[0])).all()
    assert (paint(1) == rgb(colors[-1])).all()


def test_fade_is_even_to_the_eye():
    frames = film(painter("fade", ["#202020", "#ffffff"]), np.linspace(0, 1, 11))
    steps = np.diff(to_oklab(frames[:, 0])[:, 0])
    assert np.allclose(steps, steps.mean(), rtol=0.02)


@pytest.mark.parametrize("name", ["fade", "sunrise"])
def test_what_plays_once_holds_at_both_ends(name):
    paint = painter(name)
    assert EFFECTS[name].once
    assert np.array_equal(paint(-3), paint(0))
    assert np.array_equal(paint(50), paint(1))


@pytest.mark.parametrize("colors", [None, *ODD_PALETTES])
def test_sunrise_never_dims(colors):
    frames = film(painter("sunrise", colors), np.linspace(0, 1, 400))
    assert np.diff(frames.sum(axis=(1, 2))).min() > -1e-6
    assert np.diff(luminance(frames)).min() > -1e-6


def test_sunrise_goes_smoothly_from_a_red_horizon_to_warm_white():
    each_second = film(painter("sunrise"), np.linspace(0, 1, 30 * 60))
    assert np.abs(np.diff(each_second, axis=0)).max() < 2
    night = each_second[0, GRID].reshape(HEIGHT, WIDTH, 3)
    assert 10 < night[-1, :, 0].max() < 60
    assert night[..., 1:].max() < 5
    assert night[0].max() < 5
    assert np.allclose(each_second[-1], rgb(EFFECTS["sunrise"].colors[-1]))


@pytest.mark.parametrize(
    "pair", [("#0000ff", "#ffff00"), ("#ff0000", "#00ffff"), ("#00ff00", "#ff00ff")]
)
def test_opposite_colours_blend_without_grey(pair):
    lab = to_oklab(blend(channels(pair)))
    assert np.hypot(lab[:, 1], lab[:, 2]).min() > 0.1
