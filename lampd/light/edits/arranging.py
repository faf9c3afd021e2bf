"""Shares the panel among figures, so that each can still be read at 10 by 14.

Two stand above each other, or side by side if they are tall. More than that take turns.
"""

import contextlib
from collections.abc import Sequence

from lampd.light import font
from lampd.light.edits import placing
from lampd.light.edits.draft import Json
from lampd.light.edits.kinds import Spot, UnsupportedEdit
from lampd.light.edits.stack import StackDraft, pattern_in
from lampd.light.frame import HEIGHT, WIDTH

# A scene must still show round a picture that stands before it.
_SIZE_IN_A_SCENE = 0.8
_SMALL_SIDE = 6
_HALF_HEIGHT, _HALF_WIDTH = HEIGHT // 2, WIDTH // 2
_LINE_HEIGHT = font.ROWS + 1
_FLOCKS = {3: ((0, 0), (5, 4), (0, 9)), 4: ((0, 0), (5, 2), (0, 7), (5, 9))}


def by_place(figures: Sequence[Json]) -> list[Json]:
    """Orders figures from the top, or from the left if they stand side by side."""
    axis = 0 if _are_side_by_side(figures) else 1
    return sorted(figures, key=lambda layer: middle_of(layer)[axis])


def middle_of(layer: Json) -> tuple[float, float]:
    if pattern_in(layer) == "clock":
        return WIDTH / 2, {"top": 0, "bottom": HEIGHT}.get(layer.get("zone", ""), HEIGHT / 2)
    with contextlib.suppress(UnsupportedEdit):
        left, top, right, bottom = placing.bounds(layer["command"]["elements"])
        return (left + right) / 2, (top + bottom) / 2
    return WIDTH / 2, HEIGHT / 2


def _are_side_by_side(figures: Sequence[Json]) -> bool:
    if len(figures) != 2:
        return False
    (x1, y1), (x2, y2) = map(middle_of, figures)
    return abs(x1 - x2) > abs(y1 - y2) and not any(map(_is_writing, figures))


def _is_writing(layer: Json) -> bool:
    kinds = [element["type"] for element in layer["command"].get("elements", ())]
    return pattern_in(layer) == "clock" or kinds == ["text"]


def arrange(stack: StackDraft, figures: Sequence[Json], spot: Spot | None = None) -> None:
    """Lays out the figures in their order. A lone one goes to `spot`."""
    for layer in figures:
        layer.pop("turn", None)
        layer.pop("zone", None)
    figures = [layer for layer in figures if not _is_blank(layer)]
    try:
        if len(figures) == 1:
            _alone(stack, figures[0], spot)
        elif _is_flock(figures):
            for layer, (left, top) in zip(figures, _FLOCKS[len(figures)], strict=True):
                _fit(stack, layer, _HALF_WIDTH, _HALF_WIDTH)
                _put(layer, left, top)
        elif _are_tall(stack, figures):
            _side_by_side(stack, figures)
        elif figures:
            _above_each_other(stack, figures, "left" in (spot or ""))
    except UnsupportedEdit:  # a free drawing cannot always be shrunk
        for layer in figures:
            layer["turn"] = "all"


def _is_blank(layer: Json) -> bool:
    if pattern_in(layer) == "clock":
        return False
    return all("rows" in e and not any(e["rows"]) for e in layer["command"]["elements"])


def _alone(stack: StackDraft, layer: Json, spot: Spot | None) -> None:
    if spot in (None, "centre"):
        _fit(stack, layer, WIDTH, HEIGHT, 1 if stack.is_black else _SIZE_IN_A_SCENE)
    elif spot in ("top", "bottom"):
        _fit(stack, layer, WIDTH, _HALF_HEIGHT + (spot == "bottom"), _SIZE_IN_A_SCENE)
    else:
        _fit(stack, layer, _SMALL_SIDE, _HALF_HEIGHT + 2 * (spot in ("left", "right")))
    width, height = _size(layer)
    where = spot or ""
    left = 0 if "left" in where else WIDTH - width if "right" in where else (WIDTH - width) // 2
    top = 1 if "top" in where else HEIGHT - height - 1 if "bottom" in where else None
    if top is not None or pattern_in(layer) != "clock":
        _put(layer, left, (HEIGHT - height) // 2 if top is None else top)


def _is_flock(figures: Sequence[Json]) -> bool:
    is_one_kind = len({layer.get("name") for layer in figures}) == 1
    return len(figures) in _FLOCKS and is_one_kind and not _is_writing(figures[0])


def _are_tall(stack: StackDraft, figures: Sequence[Json]) -> bool:
    """Whether two pictures are larger side by side than above each other."""
    names = [layer["command"].get("elements", [{}])[0].get("name") for layer in figures]
    pictures = stack.pictures
    if len(names) != 2 or pictures is None or not all(n in pictures.wordings for n in names):
        return False
    beside, above = (
        min(placing.size_within(pictures, name, *box) for name in names)
        for box in ((_HALF_WIDTH, HEIGHT), (WIDTH, _HALF_HEIGHT))
    )
    return beside > above


def _side_by_side(stack: StackDraft, figures: Sequence[Json]) -> None:
    for layer in figures:
        _fit(stack, layer, _HALF_WIDTH, HEIGHT - 2)
    floor = (HEIGHT + max(_size(layer)[1] for layer in figures)) // 2
    for layer, is_right in zip(figures, (False, True), strict=True):
        width, height = _size(layer)
        _put(layer, is_right * (WIDTH - width), floor - height)


def _above_each_other(stack: StackDraft, figures: Sequence[Json], is_left_last: bool) -> None:
    writing = [layer for layer in figures if _is_writing(layer)]
    drawn = [layer for layer in figures if not _is_writing(layer)]
    rows = [list(figures[: len(figures) // 2]), list(figures[len(figures) // 2 :])]
    room = [_HALF_HEIGHT, _HALF_HEIGHT]
    if writing and drawn:
        rows, room = [writing, drawn], [_LINE_HEIGHT, HEIGHT - _LINE_HEIGHT]
        if not _is_writing(figures[0]):
            rows.reverse()
            room.reverse()
    for row, height in zip(rows, room, strict=True):
        for layer in row:
            _fit(stack, layer, WIDTH, height, _SIZE_IN_A_SCENE)
    heights = [max(_size(layer)[1] for layer in row) for row in rows]
    spare = HEIGHT - sum(heights)
    tops = (spare // 3, HEIGHT - heights[1] - spare // 3)
    for row, top, height, name in zip(rows, tops, heights, ("top", "bottom"), strict=True):
        for layer in row:
            width, own_height = _size(layer)
            # Two pictures that would touch are told apart more easily if they are not in line.
            is_right = (name == "bottom") != is_left_last
            is_staggered = spare < 2 and not writing
            left = is_right * (WIDTH - width) if is_staggered else (WIDTH - width) // 2
            _put(layer, left, top + (height - own_height) // 2)
            layer |= {"turn": name} if row[1:] else {}


def _fit(stack: StackDraft, layer: Json, width: int, height: int, largest: float = 1) -> None:
    if pattern_in(layer) != "clock":
        placing.shrink_into(layer["command"], width, height, stack.pictures, largest)


def _size(layer: Json) -> tuple[int, int]:
    if pattern_in(layer) == "clock":
        return WIDTH, font.ROWS
    first, *others = elements = layer["command"]["elements"]
    if first["type"] == "sprite" and not others:
        return max(map(len, first["rows"])), len(first["rows"])
    if _is_writing(layer):
        zoom = first.get("zoom", 1)
        return min(WIDTH, font.width_of(first["content"], zoom)), font.ROWS * zoom
    left, top, right, bottom = placing.bounds(elements)
    return right - left, bottom - top


def _put(layer: Json, left: int, top: int) -> None:
    if pattern_in(layer) == "clock":
        layer["zone"] = "top" if top < _HALF_HEIGHT else "bottom"
        return
    first, *others = elements = layer["command"]["elements"]
    if first["type"] in ("sprite", "text") and not others:
        first |= {"x": left, "y": top}
    else:
        old_left, old_top, _, _ = placing.bounds(elements)
        placing.shift(elements, left - old_left, top - old_top)
