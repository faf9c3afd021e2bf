"""Layers as the program format defines them."""

import numpy as np
import pytest

from lampd.errors import BadInput
from lampd.light import layering
from lampd.light.frame import AMBIENT, GRID
from lampd.light.layers import MAX_LAYERS
from lampd.light.patterns import PATTERNS
from lampd.light.preview import preview
from lampd.light.program import read_program
from tests.support.programs import colors, held, pattern, render, solid, step

DOT = {"command": render({"type": "pixel", "x": 4, "y": 6, "color": "#00ff00"})}
ORANGE_RING = {"zone": "ring", "opaque": True, "command": solid("#ff8000")}


def over(background, *layers):
    return held(background) | {"layers": list(layers)}


def frames(program, *times_ms):
    return np.array(list(preview(read_program(program), times_ms)))


def test_a_figure_stands_out_from_white_and_casts_a_shadow():
    (frame,) = frames(over(solid("#ffffff"), DOT), 0)
    assert frame[64].tolist() == [0, 255, 0]
    assert frame[65, 0] < 0.6 * frame[0, 0] < 60
    assert frame[AMBIENT].min() == 255


def test_a_figure_lights_a_black_ring():
    assert colors(over(solid("#000000"), DOT))[150] == "#006600"


def test_the_ring_has_its_own_light_while_a_scene_plays_on_the_panel():
    ringed, bare = (
        frames(over(pattern("fire"), ORANGE_RING), 900),
        frames(held(pattern("fire")), 900),
    )
    assert np.allclose(ringed[0, GRID], bare[0, GRID])
    assert (ringed[0, AMBIENT] == (255, 128, 0)).all()


@pytest.mark.parametrize(("level", "color"), [(0, "#000000"), (0.5, "#402000"), (4, "#ff8000")])
def test_a_zones_level_keeps_its_hue(level, color):
    shown = colors(over(solid("#804000"), {"zone": "ring", "level": level}))
    assert (shown[0], shown[150]) == ("#804000", color)


def test_a_soft_half_fades_across_the_lamp():
    half = {"zone": "bottom", "soft": True, "opaque": True, "command": solid("#ff0000")}
    greens = frames(over(solid("#ffff00"), half), 0)[0, 0:140:10, 1]
    assert (greens[0], greens[-1]) == (255, 0)
    assert np.abs(np.diff(greens)).max() < 40


def test_an_effect_shows_its_things_and_not_its_sky():
    snow = {"command": pattern("snow", palette=["#0000ff", "#ffffff"])}
    panel = frames(over(solid("#400000"), snow), 3000)[0, :110]
    assert panel[:, 1].max() > 150
    assert np.median(panel[:, 2]) < 20 < np.median(panel[:, 0])


@pytest.mark.parametrize("opaque", [False, True])
def test_any_pattern_can_be_a_layer(opaque):
    for name in PATTERNS:
        shown = frames(
            over(solid("#ffffff"), {"command": pattern(name), "opaque": opaque}), 0, 1234
        )
        assert 0 <= shown.min() <= shown.max() <= 255.001, name


def test_layers_stay_while_the_steps_change():
    steps = [step("a", solid("#400000"), 1000), step("b", solid("#000040"))]
    first, second = (colors({"steps": steps, "layers": [DOT]}, ms) for ms in (0, 2000))
    assert (first[64], second[64], first[0] != second[0]) == ("#00ff00", "#00ff00", True)


def test_figures_take_turns():
    other = {"command": render({"type": "pixel", "x": 0, "y": 0})}
    program = over(solid("#000000"), DOT | {"turn": "a"}, other | {"turn": "a"})
    lit = frames(program, 1000, 5000, 9000)[:, [0, 64]].any(axis=2)
    assert lit.tolist() == [[True, False], [False, True], [True, False]]


def test_a_figure_spins_about_its_own_middle():
    corner = render({"type": "rect", "x": 0, "y": 0, "w": 3, "h": 3}) | {
        "movement": {"name": "spin"}
    }
    assert colors(over(solid("#000000"), {"command": corner}), 1500)[11] == "#ffffff"


def test_text_scrolls_as_it_does_in_a_step():
    text = render({"type": "text", "content": "HELLO", "y": 4})
    for at_ms in (0, 699, 700, 1300, 5000):
        layered = colors(over(solid("#000000"), {"command": text}), at_ms)
        assert layered[:140] == colors(held(text), at_ms)[:140]


def test_the_clock_tells_the_time_as_it_does_in_a_step():
    layered = over(solid("#000000"), {"command": pattern("clock")})
    assert colors(layered, 66_600_000) == colors(held(pattern("clock")), 66_600_000)


def test_layers_are_prepared_once(monkeypatch):
    prepared, prepare = [], layering.figure_of
    monkeypatch.setattr(layering, "figure_of", lambda x: prepared.append(x) or prepare(x))
    frames(over(pattern("surf"), DOT), *range(0, 3000, 30))
    assert len(prepared) == 1


def test_too_many_layers_are_refused():
    with pytest.raises(BadInput, match=f"at most {MAX_LAYERS} layers"):
        read_program(over(solid("red"), *[DOT] * (MAX_LAYERS + 1)))


@pytest.mark.parametrize("layer", [{"zone": "lid"}, {"zone": "ring", "level": 9}, {"command": 3}])
def test_a_layer_that_cannot_be_read_is_refused(layer):
    with pytest.raises(BadInput, match="layers"):
        read_program(over(solid("red"), layer))


@pytest.mark.parametrize("stray", [3, "two", None, ["sky"], [{"depth": 1}], {"a": 1}])
def test_a_stray_key_of_that_name_is_still_ignored(stray):
    assert colors(held(solid("red")) | {"layers": stray}) == colors(held(solid("red")))


def test_an_overlay_is_two_layers_that_draw_what_it_drew():
    program = held(solid("#004080")) | {
        "overlay": {"sparkle": "red", "density": 0.5, "pulse": -900}
    }
    rolls, at_ms = np.random.RandomState(32).random_sample((251, 172)), 1234
    pulsed = np.array([0, 64, 128]) * (0.68 + 0.32 * np.cos(2 * np.pi * at_ms / 900))
    beat, into = np.divmod(at_ms / 700 + rolls[0], 1)
    glints = (rolls[beat.astype(int) + 1, np.arange(172)] < 0.5) * np.sin(np.pi * into)
    assert np.allclose(frames(program, at_ms)[0], pulsed + ((255, 0, 0) - pulsed) * glints[:, None])
    assert read_program(read_program(program).to_dict()) == read_program(program)
