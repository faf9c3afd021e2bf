"""Makes the test pattern, a still picture in which each wiring mistake looks different."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lampd.light.frame import BLACK, GRID_LEDS, HEIGHT, WIDTH, Frame
from lampd.outputs.shape import Shape
from lampd.outputs.view import Colors
from lampd.outputs.wiring import COLOR_ORDERS, CORNERS, Wiring

# Dim enough for a supply that has not been tried yet, and bright enough not to be dithered.
_LEVEL = 128
_COLOR_NAMES = {"r": "red", "g": "green", "b": "blue"}

_ON_A_MATRIX = (
    "From the front you should see a white line down the left edge, with a short arm along the "
    "top; three bars, red, green and blue from the top"
)
_ON_THE_RING = (
    "; and on the ring one white LED at the top left corner, with three green ones after it, "
    "clockwise"
)
_ON_A_STRIP = (
    "You should see a white run at the end where a fire should begin; then three bars, red, green "
    "and blue; and one white LED at the far end"
)


def expected(shape: Shape | None) -> str:
    if shape is None:
        return f"{_ON_A_MATRIX}{_ON_THE_RING}."
    return f"{_ON_A_STRIP if shape.is_strip else _ON_A_MATRIX}."


def _card() -> Frame:
    frame = BLACK.copy()
    grid = frame[:GRID_LEDS].reshape(HEIGHT, WIDTH, 3)
    grid[:, 0] = grid[0, :4] = _LEVEL
    grid[[4, 7, 10], 3:7] = _LEVEL * np.eye(3)[:, None]
    frame[GRID_LEDS] = frame[GRID_LEDS + 1 : GRID_LEDS + 4, 1] = _LEVEL
    return frame


CARD = _card()


def card_for(shape: Shape, wiring: Wiring) -> Colors:
    """Draws the pattern on a matrix or a strip, LED for LED. It returns rows of cells."""
    has_led = wiring.cells_with_leds(shape)
    cells = np.zeros((shape.height, shape.width, 3))
    if not shape.is_strip:
        _draw_on_matrix(cells, has_led)
    elif shape.width > shape.height:
        _draw_on_strip(cells.swapaxes(0, 1), has_led.T)
    else:
        _draw_on_strip(cells[::-1], has_led[::-1])
    return cells


def _draw_on_matrix(cells: Colors, has_led: NDArray[np.bool_]) -> None:
    height, width = has_led.shape
    for channel in range(3):
        cells[(channel + 1) * height // 4, width // 3 : width - width // 4, channel] = _LEVEL
    # The line follows a map's own edge.
    rows = np.flatnonzero(has_led.any(axis=1))
    cells[rows, has_led.argmax(axis=1)[rows]] = _LEVEL
    cells[rows[0], np.flatnonzero(has_led[rows[0]])[: max(2, 2 * width // 5)]] = _LEVEL


def _draw_on_strip(cells: Colors, has_led: NDArray[np.bool_]) -> None:
    places = np.flatnonzero(has_led.any(axis=1))
    for run, color in zip(np.array_split(places, 5), (1, *np.eye(3), 0), strict=True):
        cells[run[: max(1, 2 * len(run) // 3)]] = _LEVEL * color
    cells[places[-1]] = _LEVEL


class Cure(NamedTuple):
    seen: str
    option: str


def cures(wiring: Wiring, shape: Shape | None = None) -> list[Cure]:
    """Lists what may look wrong with this wiring, and the option that mends each fault.

    Each cure is right only once those before it no longer apply.
    """

    def toggled(option: str) -> str:
        return f"{option}={'off' if getattr(wiring, option) else 'on'}"

    colors = [
        Cure(
            f"the bars are {', '.join(_COLOR_NAMES[letter] for letter in seen)}",
            f"order={wiring.order.translate(str.maketrans('rgb', seen))}",
        )
        for seen in COLOR_ORDERS[1:]
    ]
    other_order = wiring.order.replace("w", "") if wiring.has_white else f"{wiring.order}w"
    channels = Cure("each bar is a run of different colours", f"order={other_order}")
    if shape and shape.is_strip:
        far_end = "top-right" if shape.width > shape.height else "bottom-left"
        return [
            channels,
            Cure("the single white LED is missing, or not the last", "size=N, the LEDs' count"),
            Cure("the white run is at the other end", f"origin={_origin(wiring, far_end)}"),
            *colors,
        ]
    grid = [
        Cure("scattered dots, and no three level bars", toggled("columns")),
        Cure(
            "the bars are broken" if wiring.columns else "the line jumps from edge to edge",
            toggled("serpentine"),
        ),
        *(
            Cure(f"the line and its arm meet {seen}", f"origin={_origin(wiring, seen)}")
            for seen in CORNERS[1:]
        ),
        *colors,
    ]
    if shape:
        return [channels, Cure("the line slants", "size=WIDTHxHEIGHT, as counted"), *grid]
    return [
        Cure("the ring shows more than four LEDs, or none", toggled("ring_first")),
        *grid,
        Cure("the ring's green LEDs follow anticlockwise", toggled("ring_reversed")),
        Cure(
            "the ring's white LED is N places further clockwise",
            f"ring_start={wiring.ring_start}+N, less 32 if over 31"
            if wiring.ring_start
            else "ring_start=N",
        ),
    ]


def _origin(wiring: Wiring, seen: str) -> str:
    """Returns the true origin, which is mirrored from the set one just as the picture is."""
    return CORNERS[CORNERS.index(wiring.origin) ^ CORNERS.index(seen)]
