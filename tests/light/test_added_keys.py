"""The keys that lampd adds to the lamp protocol's format."""

import pytest

from lampd.errors import BadInput
from tests.support.programs import colors, held, lit, pattern, render

TEXT = {"type": "text", "content": "A"}


@pytest.mark.parametrize(
    "stray", [{"palette": "warm"}, {"palette": ["red"] * 9}, {"reverse": "left"}, {"speed": "0"}]
)
def test_the_protocols_patterns_ignore_what_they_cannot_use(stray):
    assert colors(held(pattern("wave", **stray)), 700) == colors(held(pattern("wave")), 700)


def test_so_do_drawings_and_programs():
    stray = render(TEXT | {"zoom": 3}) | {"movement": "bounce", "backdrop": "#001", "halo": True}
    assert colors(held(stray) | {"overlay": True}, 700) == colors(held(render(TEXT)), 700)


def test_an_effect_refuses_a_palette_that_it_cannot_read():
    with pytest.raises(BadInput, match="palette"):
        colors(held(pattern("fire", palette=["warmish"])))


def test_an_effect_takes_plain_colours_too():
    assert all(color[1:3] <= color[5:7] for color in colors(held(pattern("fire", color="blue"))))


def test_a_sprite_is_clipped_and_clear_where_it_has_no_colour():
    sprite = {"type": "sprite", "x": 8, "y": -1, "palette": ["red"], "rows": ["aa", "a.a", "ba"]}
    assert lit(sprite) == {(8, 0), (9, 1)}


@pytest.mark.parametrize(("name", "shift"), [("left", (-2, 0)), ("fall", (0, 2))])
def test_a_movement_moves_the_figure_and_not_the_fill(name, shift):
    figure = render({"type": "fill", "color": "#000010"}, {"type": "pixel", "x": 5, "y": 5})
    shown = colors(held(figure | {"movement": {"name": name}, "halo": "red"}), 400)
    assert shown.index("#ffffff") == 10 * (5 + shift[1]) + 5 + shift[0]
    assert (shown.count("#000010"), shown.count("#ff0000")) == (139, 32)
