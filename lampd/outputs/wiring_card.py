"""Makes the test pattern, a still picture in which each wiring mistake looks different."""

from typing import NamedTuple

import numpy as np

from lampd.light.frame import BLACK, GRID_LEDS, HEIGHT, WIDTH, Frame
from lampd.outputs.wiring import COLOR_ORDERS, CORNERS, Wiring

# Dim enough for a supply that has not been tried yet, and bright enough not to be dithered.
_LEVEL = 128
_COLOR_NAMES = {"r": "red", "g": "green", "b": "blue"}

EXPECTED = (
    "From the front you should see a white line down the left edge, with a short arm along the "
    "top; three bars, red, green and blue from the top; and on the ring one white LED at the top "
    "left corner, with three green ones after it, clockwise."
)


def _card() -> Frame:
    frame = BLACK.copy()
    grid = frame[:GRID_LEDS].reshape(HEIGHT, WIDTH, 3)
    grid[:, 0] = grid[0, :4] = _LEVEL
    grid[[4, 7, 10], 3:7] = _LEVEL * np.eye(3)[:, None]
    frame[GRID_LEDS] = frame[GRID_LEDS + 1 : GRID_LEDS + 4, 1] = _LEVEL
    return frame


CARD = _card()


class Cure(NamedTuple):
    seen: str
    option: str


def cures(wiring: Wiring) -> list[Cure]:
    """Lists what may look wrong with this wiring, and the option that mends each fault.

    Each cure is right only once those before it no longer apply.
    """

    def toggled(option: str) -> str:
        return f"{option}={'off' if getattr(wiring, option) else 'on'}"

    return [
        Cure("the ring shows more than four LEDs, or none", toggled("ring_first")),
        Cure("scattered dots, and no three level bars", toggled("columns")),
        Cure(
            "the bars are broken" if wiring.columns else "the line jumps from edge to edge",
            toggled("serpentine"),
        ),
        *(
            Cure(f"the line and its arm meet {seen}", f"origin={_origin(wiring, seen)}")
            for seen in CORNERS[1:]
        ),
        *(
            Cure(
                f"the bars are {', '.join(_COLOR_NAMES[letter] for letter in seen)}",
                f"order={''.join(seen['rgb'.index(letter)] for letter in wiring.order)}",
            )
            for seen in COLOR_ORDERS[1:]
        ),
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
