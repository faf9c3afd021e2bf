"""Edits the size and position of a drawing."""

import math
import string
from collections.abc import Sequence

import numpy as np

from lampd.light.color import hex_of, rgb
from lampd.light.commands import Render, read_command
from lampd.light.drawing import Drawing
from lampd.light.edits.draft import Json, ProgramDraft
from lampd.light.edits.kinds import STEP_FACTORS, Spot, UnsupportedEdit
from lampd.light.figures import MAX_SCALE, MIN_SCALE, PictureSource, sprite_of, text_of
from lampd.light.frame import GRID, HEIGHT, LED_COUNT, WIDTH, Frame

_ROUND_SHAPES = {"circle": ("r", 3), "diamond": ("r", 3), "star": ("r", 3)} | {
    "triangle": ("size", 4),
    "heart": ("size", 4),
}
_WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_LARGEST_SIDE = 24
_LEAST_LEDS_SHOWING = 0.4


def _figures(draft: ProgramDraft) -> list[tuple[Json, list[Json]]]:
    """Returns each drawing with those of its elements that are not fills."""
    figures = [(drawing, figure_in(drawing)) for drawing in draft.drawings]
    if not any(elements for _, elements in figures):
        raise UnsupportedEdit
    return [(drawing, elements) for drawing, elements in figures if elements]


def _drawn(elements: list[Json]) -> Frame:
    """Draws the elements as rows by columns by channels, with NaN where nothing is drawn."""
    command = read_command({"type": "render", "elements": elements})
    assert isinstance(command, Render)
    frame, _ = Drawing(command.elements).start(np.full((LED_COUNT, 3), np.nan))
    return frame[GRID].reshape(HEIGHT, WIDTH, 3)


def _covered(elements: list[Json]) -> tuple[list[int], list[int]]:
    rows, columns = np.nonzero(~np.isnan(_drawn(elements)[..., 0]))
    return columns.tolist(), rows.tolist()


def _as_sprite(drawing: Json, elements: list[Json]) -> Json:
    """Replaces the elements with one sprite, since separate pixels cannot be scaled or turned."""
    if len(elements) == 1 and elements[0]["type"] == "sprite" and any(elements[0].get("rows", ())):
        return elements[0]
    xs, ys = _covered(elements)
    if not xs or any(len(element.get("content", "")) > 2 for element in elements):
        raise UnsupportedEdit
    box = _drawn(elements)[min(ys) : max(ys) + 1, min(xs) : max(xs) + 1]
    cells = [[None if np.isnan(led[0]) else hex_of(led) for led in row] for row in box]
    palette = list(dict.fromkeys(color for row in cells for color in row if color))
    if len(palette) > len(string.ascii_lowercase):
        raise UnsupportedEdit
    letters = {None: "."} | dict(zip(palette, string.ascii_lowercase, strict=False))
    rows = ["".join(letters[color] for color in row) for row in cells]
    sprite = {"type": "sprite", "x": min(xs), "y": min(ys), "palette": palette, "rows": rows}
    drawing["elements"] = [*(e for e in drawing["elements"] if e["type"] == "fill"), sprite]
    return sprite


def resize(draft: ProgramDraft, steps: float, pictures: PictureSource | None) -> None:
    factor = STEP_FACTORS["size"] ** steps
    for drawing, elements in _figures(draft):
        only: Json = elements[0] if len(elements) == 1 else {"type": None}
        if only["type"] == "text":
            zoom = 2 if steps > 0 else 1
            if zoom != only.get("zoom", 1):
                only |= text_of(only.get("content", ""), only["color"], zoom=zoom)
        elif only["type"] in _ROUND_SHAPES:
            key, default = _ROUND_SHAPES[only["type"]]
            size = only.get(key, default)
            change = max(1, round(abs(size * factor - size)))
            only[key] = min(HEIGHT, max(1, size + (change if steps > 0 else -change)))
        else:
            _resize_sprite(_as_sprite(drawing, elements), factor, pictures)


def _resize_sprite(sprite: Json, factor: float, pictures: PictureSource | None) -> None:
    width, height = max(map(len, sprite["rows"])), len(sprite["rows"])
    if not (pictures and _redraw(sprite, factor, pictures)):
        factor = min(_LARGEST_SIDE / max(width, height), max(factor, 3 / max(width, height)))
        rows = [row.ljust(width, ".") for row in sprite["rows"]]
        xs, ys = (_samples(side, factor) for side in (width, height))
        sprite["rows"] = ["".join(rows[y][x] for x in xs) for y in ys]
    sprite["x"] = _recentred(sprite["x"], width, max(map(len, sprite["rows"])), WIDTH)
    sprite["y"] = _recentred(sprite["y"], height, len(sprite["rows"]), HEIGHT)


def _recentred(start: int, old: int, new: int, room: int) -> int:
    """Keeps a figure's middle in its place, unless that would push it over an edge."""
    moved = start + math.trunc((old - new) / 2)
    was_inside = 0 <= start <= room - old
    return min(max(moved, min(0, room - new)), max(0, room - new)) if was_inside else moved


def shrink_into(
    drawing: Json, width: int, height: int, pictures: PictureSource | None, largest: float = 1
) -> None:
    """Makes a drawing as large as fits a box, but no more than `largest` times its full size."""
    elements = figure_in(drawing)
    if [element["type"] for element in elements] == ["text"]:
        (text,) = elements
        text |= text_of(text["content"], text["color"], zoom=None if height > 9 else 1)
        return
    left, top, right, bottom = bounds(elements)
    is_named = len(elements) == 1 and pictures and elements[0].get("name") in pictures.wordings
    if pictures and is_named:
        size = size_within(pictures, elements[0]["name"], width, height, largest)
        factor = size / elements[0].get("size", 1)
    else:
        factor = min(1, width / (right - left), height / (bottom - top))
    if factor != 1:
        _resize_sprite(_as_sprite(drawing, elements), factor, pictures)


def size_within(
    pictures: PictureSource, name: str, width: int, height: int, largest: float = 1
) -> float:
    """Returns the largest size at which a picture fits a box."""
    rows = pictures.draw(pictures.wordings[name]).rows
    size = min(largest, width / len(rows[0]), height / len(rows))
    while size > MIN_SCALE:
        rows = pictures.draw(pictures.wordings[name], size := round(size, 2)).rows
        if len(rows[0]) <= width and len(rows) <= height:
            return size
        size -= 0.05
    return MIN_SCALE


def figure_in(drawing: Json) -> list[Json]:
    return [element for element in drawing["elements"] if element["type"] != "fill"]


def bounds(elements: list[Json]) -> tuple[int, int, int, int]:
    """Returns the left and top of what shows of the elements, and the column and row past it."""
    xs, ys = _covered(elements)
    if not xs:
        raise UnsupportedEdit
    return min(xs), min(ys), max(xs) + 1, max(ys) + 1


def _samples(side: int, factor: float) -> list[int]:
    count = max(1, round(side * factor))
    return [int((index + 0.5) * side / count) for index in range(count)]


def _redraw(sprite: Json, factor: float, pictures: PictureSource) -> bool:
    """Draws a sprite again from its source picture, which is sharper than scaling it.

    Returns False if it has no source, or if more than its colours and facing has been edited.
    """
    name, size = sprite.get("name", ""), sprite.get("size", 1)
    if name not in pictures.wordings or pictures.wordings[name] != name:
        return False
    old = pictures.draw(name, size)
    turns = ((down, across) for down in (1, -1) for across in (1, -1))
    turn = next((t for t in turns if _turned(old.rows, *t) == sprite["rows"]), None)
    if turn is None or len(old.colors) != len(sprite["palette"]):
        return False
    new = sprite_of(pictures, name, round(min(MAX_SCALE, max(MIN_SCALE, size * factor)), 2))
    if list(old.colors) != sprite["palette"]:
        known = np.array([rgb(color) for color in old.colors])
        nearest = (np.abs(known - rgb(color)).sum(axis=1).argmin() for color in new["palette"])
        new["palette"] = [sprite["palette"][index] for index in nearest]
    sprite |= {"palette": new["palette"], "rows": _turned(new["rows"], *turn), "size": new["size"]}
    return True


def _turned(rows: Sequence[str], down: int, across: int) -> list[str]:
    return [row[::across] for row in rows[::down]]


def flip(draft: ProgramDraft, way: str) -> None:
    for drawing, elements in _figures(draft):
        sprite = _as_sprite(drawing, elements)
        width = max(map(len, sprite["rows"]))
        mirrored = [row.ljust(width, ".")[::-1] for row in sprite["rows"]]
        sprite["rows"] = sprite["rows"][::-1] if way == "down" else mirrored


def nudge(draft: ProgramDraft, way: str, steps: float) -> None:
    across, down = (part * max(1, round(2 * steps)) for part in _WAYS[way])
    figures = _figures(draft)
    before = sum(len(_covered(elements)[0]) for _, elements in figures)
    for _, elements in figures:
        shift(elements, across, down)
    if sum(len(_covered(elements)[0]) for _, elements in figures) < before * _LEAST_LEDS_SHOWING:
        for _, elements in figures:
            shift(elements, -across, -down)


def place(draft: ProgramDraft, spot: Spot) -> None:
    figures = _figures(draft)
    for _ in range(2):  # the first move may bring more of it into view
        covered = [_covered(elements) for _, elements in figures]
        xs, ys = ([place for both in covered for place in both[axis]] for axis in (0, 1))
        if not xs:
            raise UnsupportedEdit
        left, right, top, bottom = -min(xs), WIDTH - 1 - max(xs), -min(ys), HEIGHT - 1 - max(ys)
        across = left if "left" in spot else right if "right" in spot else 0
        down = top if "top" in spot else bottom if "bottom" in spot else 0
        if spot == "centre":
            across, down = math.trunc((left + right) / 2), math.trunc((top + bottom) / 2)
        for _, elements in figures:
            shift(elements, across, down)


def shift(elements: list[Json], across: int, down: int) -> None:
    for element in elements:
        is_line = element["type"] == "line"
        for keys, by in ((("x", "cx", "x1", "x2"), across), (("y", "cy", "y1", "y2"), down)):
            for key in keys[2:] if is_line else keys[:2]:
                if is_line or element.get(key) is not None:
                    moved = element.get(key, 0) + by
                    # A centre of 0 stands for the default, so it stops just short of that.
                    element[key] = moved or (0.01 if key in ("cx", "cy") else 0)
