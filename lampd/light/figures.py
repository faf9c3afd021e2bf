"""Builds the drawing commands that show pictures, words and game scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from lampd.light import font
from lampd.light.drawing import SCROLL_HOLD_MS
from lampd.light.elements import COLUMN_MS
from lampd.light.frame import HEIGHT, WIDTH
from lampd.light.palettes import Hsv, shaded, tinted

Json = dict[str, Any]

INK = "#ffe4c4"
_HALO_LEVEL = 0.4
_SIDES = ("#ff5a3c", "#3ca0ff")


MIN_SCALE = 0.4
MAX_SCALE = 1.6


@dataclass(frozen=True)
class PixelArt:
    colors: tuple[str, ...]
    """The colours as "#rrggbb", with the most used first."""
    rows: tuple[str, ...]
    """The rows, of equal length and cropped tight. "." is clear, "a" is `colors[0]`, and so on."""


class PictureSource(Protocol):
    """Draws pictures by name, so that an edit can draw one again at another size."""

    wordings: Mapping[str, str]

    def draw(self, name: str, scale: float = 1) -> PixelArt: ...


def sprite_of(
    pictures: PictureSource, name: str, size: float = 1, color: str | None = None
) -> Json:
    art = pictures.draw(name, size)
    palette = list(art.colors)
    return {
        "type": "sprite",
        "name": name,
        "size": size,
        "x": (WIDTH - len(art.rows[0])) // 2,
        "y": (HEIGHT - len(art.rows)) // 2,
        "palette": tinted(palette, dot_counts(art.rows, palette), color) if color else palette,
        "rows": list(art.rows),
    }


def dot_counts(rows: Sequence[str], palette: Sequence[str]) -> list[int]:
    """Counts how many of a sprite's dots have each colour."""
    dots = "".join(rows)
    return [dots.count(chr(ord("a") + index)) for index in range(len(palette))]


def text_of(content: str, color: str = INK, *, zoom: int | None = None) -> Json:
    """Makes a centred text element that is as large as will fit. Text that is too wide scrolls."""
    zoom = zoom or (2 if font.width_of(content, 2) <= WIDTH else 1)
    x = max(0, (WIDTH - font.width_of(content, zoom)) // 2)
    y = (HEIGHT - font.ROWS * zoom) // 2
    return {"type": "text", "content": content, "x": x, "y": y, "zoom": zoom, "color": color}


def lines_of(upper: str, lower: str, colors: tuple[str, ...] = _SIDES) -> list[Json]:
    """Makes two short texts, one above the other, for showing a score or a time."""
    return [
        text_of(content, colors[index % len(colors)], zoom=1) | {"y": y}
        for index, (content, y) in enumerate(((upper, 1), (lower, 8)))
    ]


def drawing_of(*elements: Json, background: str = "#000000") -> Json:
    """Makes a ``render`` command that draws the elements over a background.

    It also sets the ambient LEDs, so that the last light does not linger there. They take the main
    colour, or the background's if that is not black.
    """
    halo = halo_color(elements[0]) if Hsv.of(background).is_black else background
    fill = {"type": "fill", "color": background}
    return {"type": "render", "elements": [fill, *elements], "halo": halo}


def halo_color(element: Json) -> str:
    """Returns a dim shade of an element's main colour, for the ring behind it."""
    main = element.get("color")
    if main is None:
        weights = dot_counts(element["rows"], element["palette"])
        main = max(
            zip(element["palette"], weights, strict=True),
            key=lambda pair: pair[1] * (0.2 + Hsv.of(pair[0]).saturation) * Hsv.of(pair[0]).value,
            default=("#000000", 0),
        )[0]
    return shaded(main, _HALO_LEVEL)


def reading_ms(drawing: Json) -> float:
    """Returns how long a drawing's text takes to scroll past once."""
    widths = [
        font.width_of(element["content"], element.get("zoom", 1))
        * element.get("column_ms", COLUMN_MS)
        for element in drawing.get("elements", ())
        if element["type"] == "text"
    ]
    return float(max(widths, default=0) + SCROLL_HOLD_MS)
