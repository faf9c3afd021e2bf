"""The lamp's light on matrices and strips, from the lamp's state to the cells."""

from dataclasses import replace

import numpy as np
import pytest

from lampd.daemon.assembly import build_scenes
from lampd.daemon.lamp_view import Viewer
from lampd.lamp.state import Lamp
from lampd.lamp.timing.timers import Kind, Timer
from lampd.light import font
from lampd.light.commands import read_command
from lampd.light.figures import drawing_of, text_of
from lampd.light.patterns import PATTERNS
from lampd.light.picture import effect_of
from lampd.light.program import read_program
from lampd.light.scheduler import CompiledProgram
from lampd.light.signals import Signal
from lampd.outputs.fitting import Fitter
from lampd.outputs.shape import Shape, read_size
from lampd.outputs.wiring import Wiring

RED, GREEN, BLUE, ORANGE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 128, 0)
SIZES = ["16x16", "32x8", "8x8", "8x32", "64x64", "60", "1x60", "4096", "60x2", "3x3", "2", "1"]
FACE = ["..aaaaaa..", ".aaaaaaaa.", *["aaaaaaaaaa"] * 2, "aabaaaabaa", *["aaaaaaaaaa"] * 2]
FACE += ["aaabbbbaaa", ".aaaaaaaa.", "..aaaaaa.."]
FLAG = {"type": "sprite", "x": 2, "y": 3, "palette": ["#ff0000", "#00ff00"]}
FLAG |= {"rows": ["aaaaaa", "abbb..", "abbb..", *["a....."] * 5]}
HELLO = drawing_of(text_of("HELLO"))


def pattern(name, **params):
    return {"type": "pattern", "name": name, "params": params}


def render(*elements):
    return {"type": "render", "elements": list(elements)}


def lamp_of(command, *layers):
    program = read_program({"steps": [{"id": "a", "command": command}], "layers": list(layers)})
    return Lamp.new().playing(CompiledProgram(program), 0)


def with_timer(lamp, length_ms, **fields):
    return lamp.with_timers(lamp.timers.added(Timer(length_ms, length_ms, **fields)))


class Leds:
    def __init__(self, size):
        self.fitter = Fitter(read_size(size) if isinstance(size, str) else size, Wiring())
        self.viewer = Viewer()

    def cells(self, lamp, at_ms=0):
        lamp = lamp.advanced(at_ms)
        return self.fitter.cells(self.viewer.view(lamp, lamp.frame(at_ms), at_ms), at_ms).round()


def cells(size, lamp, at_ms=0):
    return Leds(size).cells(lamp, at_ms)


def where(image, color):
    return (image == color).all(axis=-1)


def cropped(mask):
    rows, columns = np.nonzero(mask)
    return mask[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1].tolist()


def dots(text, scale=1):
    return cropped(font.typeset(text, scale))


@pytest.mark.parametrize("size", SIZES)
def test_every_pattern_and_sign_fits_every_shape_and_off_is_dark(size):
    leds, shape = Leds(size), read_size(size)
    busy = with_timer(lamp_of(drawing_of(FLAG)), 9000).signing("listening", 0)
    counting = with_timer(lamp_of(drawing_of(text_of("HELLO"))), 200_000, kind=Kind.COUNTDOWN)
    for lamp in (*map(lamp_of, map(pattern, PATTERNS)), busy, counting, busy.noticing("7:30", 0)):
        shown = leds.cells(lamp, 400)
        assert shown.shape == (shape.height, shape.width, 3)
        assert 0 <= shown.min() <= shown.max() <= 255
    assert (leds.cells(lamp_of(pattern("solid", color="#ff8000"))) == ORANGE).all()
    assert not leds.cells(lamp_of(drawing_of(FLAG)).switched(on=False)).any()


def test_an_effect_fills_a_matrix_with_no_steps():
    lamp = lamp_of(pattern("wave", color="#000000", color2="#ffffff"))
    own, large = lamp.frame(0)[:140:10, 0], cells("64x64", lamp)[..., 0]
    assert np.abs(np.diff(large, axis=0)).max() < np.abs(np.diff(own)).max() / 3
    assert np.abs(large[[0, -1]] - own[[0, -1], None]).max() <= 1


@pytest.mark.parametrize(
    ("size", "scale"), [("10x14", 1), ("16x16", 1), ("32x32", 2), ("64x64", 4)]
)
def test_a_picture_is_enlarged_by_a_whole_number_about_the_middle(size, scale):
    lamp = lamp_of(drawing_of(FLAG, background="#0000ff"))
    shown, own = cells(size, lamp), lamp.frame(0)[:140].reshape(14, 10, 3)
    top, left = (len(shown) - 14 * scale) // 2, (shown.shape[1] - 10 * scale) // 2
    expected = np.full_like(shown, BLUE)
    expected[top:, left:][: 14 * scale, : 10 * scale] = own.repeat(scale, 0).repeat(scale, 1)
    assert (shown == expected).all()


@pytest.mark.parametrize(
    "lamp",
    [
        lamp_of(pattern("plasma"), {"command": render(FLAG)}),
        lamp_of(render(FLAG) | {"backdrop": pattern("plasma")}),
    ],
    ids=["layer", "backdrop"],
)
def test_a_picture_over_an_effect_is_crisp_while_the_effect_is_smooth(lamp):
    leds, alone = Leds("64x64"), cells("64x64", lamp_of(drawing_of(FLAG)))
    first, later = leds.cells(lamp), leds.cells(lamp, 1500)
    for shown in (first, later):
        assert (shown[alone.any(axis=2)] == alone[alone.any(axis=2)]).all()
        assert len(np.unique(shown[:, 0], axis=0)) > 30
        assert shown[:, 0].any(axis=1).all()
    assert (first[:, 0] != later[:, 0]).any()


def test_leds_that_a_client_sets_are_a_picture():
    leds = [{"id": led, "color": "#ff0000" if led == 0 else "#000000"} for led in range(172)]
    bulk = read_command({"type": "bulk", "leds": leds})
    lamp = Lamp.new().commanded(bulk, effect_of(bulk), 0)
    assert np.argwhere(cells("16x16", lamp).any(axis=2)).tolist() == [[1, 3]]
    assert np.argwhere(cells("8x8", lamp).any(axis=2)).tolist() == [[0, 0]]


def test_drawn_scenery_goes_on_to_the_edges():
    meadow = {"type": "rect", "x": 0, "y": 11, "w": 10, "h": 3, "color": "#00ff00"}
    shown = cells("32x16", lamp_of(render({"type": "fill", "color": "#0000ff"}, meadow, FLAG)))
    assert where(shown[12:], GREEN).all()
    assert where(shown[:12, [0, -1]], BLUE).all()


@pytest.mark.parametrize("size", ["8x8", "32x8"])
def test_a_small_matrix_shows_a_picture_whole_and_shrinks_it_only_if_it_must(size):
    small = cells(size, lamp_of(drawing_of(FLAG)))
    assert cropped(where(small, RED)) == [[dot == "a" for dot in row] for row in FLAG["rows"]]
    face = cells(size, lamp_of(drawing_of(FLAG | {"x": 0, "y": 2, "rows": FACE})))
    assert np.shape(cropped(face.any(axis=2))) == (8, 8)
    assert (face == face[:, ::-1]).all()
    assert next(filter(None, where(face, GREEN).sum(axis=1))) == 2  # both eyes


def test_a_picture_can_move_on_a_small_matrix():
    dot = {"type": "rect", "x": 4, "y": 6, "w": 2, "h": 2, "color": "#ffffff"}
    lamp, leds = lamp_of(drawing_of(dot) | {"movement": {"name": "bounce"}}), Leds("8x8")
    tops = [leds.cells(lamp, ms).any(axis=(1, 2)).argmax() for ms in range(0, 2000, 50)]
    assert len(set(tops[20:])) == 5


def test_the_clock_takes_one_line_two_lines_or_turns():
    lamp = replace(lamp_of(pattern("clock")), midnight_ms=-(12 * 60 + 34) * 60_000)
    assert cropped(cells("32x8", lamp).any(axis=2)) == dots("12:34")
    assert cropped(cells("12x12", lamp)[:6].any(axis=2)) == dots("12")
    leds = Leds("8x8")
    assert cropped(leds.cells(lamp, 100).any(axis=2)) == dots("12")
    assert cropped(leds.cells(lamp, leds.fitter.next_change_ms).any(axis=2)) == dots("34")


def test_text_stands_still_where_it_fits_and_else_scrolls_across_the_whole_width():
    hello = lamp_of(HELLO)
    assert cropped(cells("32x8", hello, 2000).any(axis=2)) == dots("HELLO")
    assert cropped(cells("64x64", hello, 2000).any(axis=2)) == dots("HELLO", 3)
    bitmap = font.typeset("HELLO")
    assert (cells("16x16", hello)[5:10].any(axis=2) == bitmap[:, :16]).all()
    assert (cells("16x16", hello, 900)[5:10].any(axis=2) == bitmap[:, 2:18]).all()


def test_a_countdown_and_a_notice_are_readable_on_a_low_matrix():
    lamp = lamp_of(pattern("solid", color="#000000"))
    counting = with_timer(lamp, 140_000, kind=Kind.COUNTDOWN)
    assert cropped(cells("32x8", counting, 2000).any(axis=2)) == dots("2:18")
    assert cropped(cells("32x8", lamp.noticing("7:30", 0)).any(axis=2)) == dots("7:30")


def test_a_fire_burns_along_a_strip_from_its_start():
    leds, lamp = Leds("60"), lamp_of(pattern("fire"))
    heat = np.array([leds.cells(lamp, ms)[0].sum(axis=1) for ms in range(0, 4000, 200)])
    start, middle, end = heat.reshape(-1, 3, 20).mean(axis=(0, 2))
    assert start > middle > end
    assert heat[:, 30].std() > 10
    assert (cells("1x60", lamp)[::-1, 0] == cells("60", lamp)[0]).all()


@pytest.mark.parametrize("zone", ["top", "right"])
def test_a_gradient_runs_along_a_strip_whichever_way_it_lies(zone):
    over = {"zone": zone, "soft": True, "opaque": True, "command": pattern("solid", color="#00f")}
    (shown,) = cells("60", lamp_of(pattern("solid", color="#f00"), over))
    assert (tuple(shown[0]), tuple(shown[-1])) == (RED, BLUE)
    assert 0 <= np.diff(shown[:, 2]).min() <= np.diff(shown[:, 2]).max() < 12


def test_a_strip_takes_the_colours_of_a_picture_and_holds_steady_under_text():
    (shown,) = cells("60", lamp_of(drawing_of(FLAG)))
    assert shown.any(axis=1).all()
    assert where(shown, RED).sum() > where(shown, GREEN).sum() > 10
    leds, text = Leds("60"), lamp_of(drawing_of(text_of("HI THERE", "#00ff00")))
    assert all((leds.cells(text, ms) == (0, 128, 0)).all() for ms in range(0, 6000, 250))


@pytest.mark.parametrize(("size", "length_ms"), [("60", 6e4), ("60", 3.6e6), ("60x16", 6e4)])
def test_a_timer_shrinks_along_the_leds(size, length_ms):
    lamp = with_timer(lamp_of(pattern("solid", color="#0000ff")), length_ms)
    for share in (0.25, 0.5, 0.75):
        row = cells(size, lamp, (1 - share) * length_ms)[-1]
        assert np.flatnonzero(row[:, 0]).max() + 1 == 60 * share


def test_a_long_timer_leaves_most_of_a_strip_to_the_look():
    lamp = with_timer(lamp_of(pattern("solid", color="#0000ff")), 3.6e6)
    assert where(cells("60", lamp), BLUE).sum() > 30


@pytest.mark.parametrize("size", ["16x16", "32x8", "60"])
@pytest.mark.parametrize("command", [pattern("fire"), drawing_of(FLAG), drawing_of(text_of("HEY"))])
def test_listening_and_ringing_show_over_any_look_and_when_off(size, command):
    for lamp in (lamp_of(command), lamp_of(command).switched(on=False)):
        red, green, blue = cells(size, lamp.signing("listening", 0), 500)[0, 0]
        assert blue > green > red
        assert cells(size, with_timer(lamp, 1000), 2000).any(axis=2).all()


def test_the_ring_shows_alone_and_beside_a_panel_of_another_colour():
    ring = {"zone": "ring", "opaque": True, "command": pattern("solid", color="#ff8000")}
    both = lamp_of(pattern("solid", color="#0000ff"), ring)
    shown = cells("16x16", both)
    assert (where(shown, ORANGE).sum(), where(shown[1:-1, 1:-1], BLUE).all()) == (60, True)
    assert [tuple(led) for led in cells("60", both)[0, [0, 30, -1]]] == [ORANGE, BLUE, ORANGE]
    alone = lamp_of(pattern("solid", color="#ff8000"), {"zone": "panel", "level": 0})
    assert where(cells("16x16", alone), ORANGE).sum() == 60
    assert where(cells("60", alone), ORANGE).all()


def test_a_signal_covers_the_look_and_its_timers_and_its_text_can_be_read():
    flashes = Signal((read_command(pattern("solid", color="#ff0000")), read_command(HELLO)))
    lamp = with_timer(lamp_of(drawing_of(text_of("GO"))), 9000).signalling(flashes, 0)
    lamp = replace(lamp, midnight_ms=-12 * 3.6e6)
    leds = Leds("32x8")
    assert not leds.cells(lamp, 100).any()
    assert (leds.cells(lamp, 500) == RED).all()
    assert cropped(leds.cells(lamp, 1200).any(axis=2)) == dots("HELLO")
    assert cropped(leds.cells(lamp, 1500)[:-1].any(axis=2)) == dots("GO")


def test_signs_and_timers_find_the_leds_of_a_round_map():
    is_led = np.hypot(*np.mgrid[-10:11, -10:11]) < 8.5
    disc = Shape(21, 21, tuple(np.where(is_led.ravel(), is_led.cumsum() - 1, -1).tolist()))
    dark = lamp_of(pattern("solid", color="#000000"))
    assert cells(disc, dark.signing("listening", 0), 500)[is_led].any(axis=1).sum() > 40
    assert cells(disc, with_timer(dark, 9000))[is_led].any(axis=1).sum() > 8


def test_a_picture_fades_to_the_next_look_from_where_it_stood():
    leds, picture = Leds("32x32"), lamp_of(drawing_of(FLAG))
    before = leds.cells(picture)
    off = picture.switched(on=False).fading_from(picture.frame(0), 0)
    assert (leds.cells(off, 175) == (before / 4).round()).all()
    assert not leds.cells(off, 350).any()


def test_a_matrix_of_the_lamps_own_size_shows_every_scene_as_the_lamp_does():
    leds = Leds("10x14")
    for scene in build_scenes():
        lamp = Lamp.new().playing(CompiledProgram(scene.program), 0).advanced(2300)
        frame = lamp.frame(2300)
        view = replace(leds.viewer.view(lamp, frame, 2300), ring=None, words=None)
        assert np.allclose(leds.fitter.cells(view, 2300).reshape(-1, 3), frame[:140]), scene.name


def test_the_clock_over_an_effect_is_set_for_the_shape():
    clock = {"command": pattern("clock", color="#00ff00")}
    lamp = replace(lamp_of(pattern("fire"), clock), midnight_ms=-(12 * 60 + 34) * 60_000)
    shown = cells("32x8", lamp)
    assert cropped(where(shown, GREEN)) == dots("12:34")
    assert shown[-1, :, 0].all()


def test_on_a_low_matrix_words_stand_beside_a_picture_or_take_turns_with_it():
    lamp = lamp_of(
        pattern("solid", color="#000000"),
        {"command": render(FLAG)},
        {"command": pattern("clock", color="#0000ff"), "zone": "bottom"},
    )
    staff = [[dot == "a" for dot in row] for row in FLAG["rows"]]
    wide = cells("32x8", lamp)
    assert (cropped(where(wide, RED)), cropped(where(wide, BLUE))) == (staff, dots("00:00"))
    leds = Leds("8x8")
    assert cropped(leds.cells(lamp, 0).any(axis=2)) == dots("00")
    assert cropped(where(leds.cells(lamp, 4000), RED)) == staff
