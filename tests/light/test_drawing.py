import itertools
import string

import pytest

from lampd.light.font import typeset
from tests.support.programs import colors, held, lit, pattern, render, solid, step


def sketch(rows, left, top):
    return {
        (left + x, top + y)
        for y, row in enumerate(rows.split())
        for x, dot in enumerate(row)
        if dot == "#"
    }


@pytest.mark.parametrize(
    ("element", "expected"),
    [
        ({"type": "pixel", "x": 0, "y": 0}, {(0, 0)}),
        ({"type": "pixel", "x": 2.9, "y": "3"}, {(2, 3)}),
        ({"type": "pixel", "x": -0.5, "y": 3}, set()),
        ({"type": "pixel", "x": 2}, set()),
        ({"type": "rect", "x": 8, "y": 12, "w": 5, "h": 5}, sketch("## ##", 8, 12)),
        ({"type": "rect", "w": 0, "h": 2}, sketch("# #", 0, 0)),
        ({"type": "rect", "x": 5, "w": -2}, set()),
        ({"type": "line"}, {(0, 0)}),
        ({"type": "line", "x2": 2, "y2": 1}, sketch("##. ..#", 0, 0)),
        ({"type": "line", "x1": 2, "y1": 1}, sketch("#.. .##", 0, 0)),
        ({"type": "line", "x1": 0.4, "x2": "2.5"}, sketch("####", 0, 0)),
        ({"type": "line", "x1": -1e9, "x2": 1e9}, sketch("#" * 10, 0, 0)),
        ({"type": "circle", "r": 2}, sketch(".###. ##### ##### ##### .###.", 3, 5)),
        ({"type": "circle", "r": 2, "fill": False}, sketch(".###. #...# #...# #...# .###.", 3, 5)),
        ({"type": "diamond", "cx": 0, "r": 1}, sketch(".#. ### .#.", 4, 4)),
        ({"type": "diamond", "r": 1, "fill": False}, sketch(".#. #.# .#.", 4, 4)),
        ({"type": "triangle"}, sketch("..#.. ..#.. .###. .###. #####", 3, 3)),
        ({"type": "triangle", "direction": "DOWN"}, sketch("##### .###. .###. ..#.. ..#..", 3, 3)),
        ({"type": "triangle", "fill": False}, sketch("..#.. ..#.. .#.#. .#.#. #####", 3, 3)),
        (
            {"type": "triangle", "direction": "right", "fill": False},
            sketch("#.... .##.. ...## .##.. #....", 3, 3),
        ),
        ({"type": "heart"}, sketch("##### ##### ##### ..#.. ..#..", 3, 4)),
        (
            {"type": "text", "content": "l1", "x": 1},
            sketch("#....#. #...##. #....#. #....#. ###.###", 1, 0),
        ),
        ({"type": "blob"}, set()),
    ],
)
def test_elements_cover_the_protocols_pixels(element, expected):
    assert lit(element) == expected


@pytest.mark.parametrize("r", [2, 3, 4])
def test_a_star_is_symmetric_reaches_its_radius_and_stands_on_two_feet(r):
    star = {(x - 5, y - 6) for x, y in lit({"type": "star", "cy": 6, "r": r})}
    assert star == {(-x, y) for x, y in star}
    assert (max(x for x, _ in star), min(y for _, y in star), max(y for _, y in star)) == (r, -r, r)
    assert [x for x, y in star if y == -r] == [0]
    assert len([x for x, y in star if y == r]) == 2


def test_lines_agree_with_bresenhams_walk():
    for x2, y2 in itertools.product(range(10), range(14)):
        x, y, walked = 4, 6, set()
        dx, dy = abs(x2 - x), abs(y2 - y)
        error = dx - dy
        while (x, y) != (x2, y2):
            walked.add((x, y))
            doubled = 2 * error
            if doubled > -dy:
                error, x = error - dy, x + (1 if x2 > 4 else -1)
            if doubled < dx:
                error, y = error + dx, y + (1 if y2 > 6 else -1)
        assert lit({"type": "line", "x1": 4, "y1": 6, "x2": x2, "y2": y2}) == walked | {(x2, y2)}


def test_a_drawing_overlays_the_picture_ends_its_animation_and_spares_the_ambient_leds():
    dot = render({"type": "pixel", "x": 0, "y": 0, "color": "#010203"})
    program = {"steps": [step("a", pattern("wave"), 300), step("b", dot)]}
    assert colors(program, 9000) == ["#010203", *colors(held(pattern("wave")), 300)[1:]]

    program = {"steps": [step("a", solid("#ff0000"), 1), step("b", render({"type": "fill"}))]}
    assert colors(program, 1) == ["#000000"] * 140 + ["#ff0000"] * 32


@pytest.mark.parametrize(("text", "advance"), [("W", 4), ("+", 4), (" ", 3), (":", 2), ("🙂", 2)])
def test_glyphs_advance_as_the_protocol_says(text, advance):
    assert typeset(text).shape == (5, advance)


def test_every_glyph_is_inked_and_unlike_the_others():
    characters = string.ascii_uppercase + string.digits + ".,:;!?'\"()[]+-=/_%&#@*<>°$€£"
    glyphs = [typeset(character) for character in characters]
    assert all(glyph.any() for glyph in glyphs)
    assert len({glyph.tobytes() for glyph in glyphs}) == len(characters)


def test_accents_and_curly_quotes_fall_back_to_plain_glyphs():
    assert (typeset("café’s") == typeset("CAFE'S")).all()


def test_text_that_fits_stands_still():
    text = {"type": "text", "content": "HI   ", "x": 3, "y": 4}
    assert lit(text, at_ms=3210) == lit(text)


def test_text_that_does_not_fit_scrolls_every_letter_past_and_returns():
    text = {"type": "text", "content": "WORK", "y": 4}
    frames = [lit(text, at_ms=at_ms) for at_ms in range(0, 4500, 125)]

    assert frames[0] >= lit({"type": "text", "content": "WO", "y": 4})
    assert lit({"type": "text", "content": "K", "y": 4}) in frames
    assert frames[0] in frames[frames.index(set()) :]


def test_scrolling_text_keeps_its_place_among_the_elements():
    program = held(
        render(
            {"type": "fill", "color": "#000011"},
            {"type": "text", "content": "HHHHHH"},
            {"type": "rect", "w": 2, "h": 14, "color": "#ff0000"},
        )
    )
    for at_ms in range(0, 2000, 125):
        shown = colors(program, at_ms)
        assert set(shown[0:140:10]) == {"#ff0000"}
        assert set(shown[2:10]) == {"#000011", "#ffffff"}
