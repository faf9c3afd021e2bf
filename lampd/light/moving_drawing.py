"""Animates a drawing that moves as a whole, or that stands before an animated backdrop."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lampd.light.commands import Move, Movement, Render
from lampd.light.drawing import Drawing
from lampd.light.elements import Fill
from lampd.light.frame import BLACK, GRID, HEIGHT, LED_COUNT, WIDTH, Frame, X, Y
from lampd.light.motion import Motion
from lampd.light.oklab import Floats
from lampd.light.patterns import PATTERNS, look_of
from lampd.light.sound import Sound
from lampd.light.values import keyword

# The figure must stand out from what is behind it.
_BACKDROP_LEVEL = 0.45
CLEAR = np.full((LED_COUNT, 3), np.nan)
# The steps to the four LEDs around a point of a padded figure: the left two, then the right two.
_CORNERS = np.array([[0, WIDTH + 3], [1, WIDTH + 4]])[..., None]
_PLACES = np.array([X, Y, np.ones(len(X))])
_FURTHEST = np.array([[WIDTH + 1.0], [HEIGHT + 1.0]])


class Pose(NamedTuple):
    right: float = 0
    down: float = 0
    scale: float = 1
    turns: float = 0
    opacity: float = 1


def _beat(phase: float) -> Pose:
    thump = max(math.exp(-(((phase - at) / 0.08) ** 2)) for at in (0, 0.28, 1))
    return Pose(scale=0.78 + 0.22 * thump, opacity=0.7 + 0.3 * thump)


def _passing(phase: float, length: int) -> int:
    """Returns the offset of a figure that leaves on one side and comes back on the other."""
    return round(((phase + 0.5) % 1 - 0.5) * 2 * length)


MOVES: dict[Move, tuple[int, Callable[[float], Pose]]] = {
    "beat": (1100, _beat),
    "bounce": (1000, lambda p: Pose(down=round(2 - 4 * math.sin(math.pi * p)))),
    "spin": (3000, lambda p: Pose(turns=p)),
    "blink": (1000, lambda p: Pose(opacity=float(p < 0.6))),
    "pulse": (2400, lambda p: Pose(opacity=0.6 + 0.4 * math.cos(math.tau * p))),
    "shake": (500, lambda p: Pose(right=round(math.sin(math.tau * p)))),
    "sway": (2400, lambda p: Pose(turns=0.04 * math.sin(math.tau * p))),
    "rise": (4000, lambda p: Pose(down=-_passing(p, HEIGHT - 2))),
    "fall": (4000, lambda p: Pose(down=_passing(p, HEIGHT - 2))),
    "left": (4000, lambda p: Pose(right=-_passing(p, WIDTH))),
    "right": (4000, lambda p: Pose(right=_passing(p, WIDTH))),
}
"""Each movement's default period, and its pose at a phase from 0 to 1."""


def pose_at(movement: Movement, elapsed_ms: float) -> Pose:
    default_ms, pose_of = MOVES[movement.name]
    cycles = elapsed_ms / max(1, abs(movement.period_ms or default_ms))
    return pose_of((-cycles if movement.reverse else cycles) % 1)


def cut_out(drawn: Frame) -> Floats:
    """Returns the colours and opacity (140 by 4) of what was drawn over `CLEAR`."""
    figure: Floats = np.hstack([drawn[GRID], ~np.isnan(drawn[GRID, :1])])
    figure[np.isnan(figure)] = 0
    return figure


class Cutting:
    """A figure that is cut out of a drawing, ready to be moved."""

    def __init__(self, drawn: Frame) -> None:
        self._still = cut_out(drawn)
        # A plane for each channel, since numpy is slow along rows of only four numbers.
        padded = np.zeros((4, HEIGHT + 3, WIDTH + 3))
        padded[:, 1 : HEIGHT + 1, 1 : WIDTH + 1] = self._still.T.reshape(4, HEIGHT, WIDTH)
        self._planes = padded.reshape(4, -1)

    def posed(self, pose: Pose | None, pivot: tuple[float, float] = (4.5, 6.5)) -> Floats:
        """Moves the figure, and scales and turns it about the pivot, by resampling it."""
        if pose is None:
            return self._still
        cos, sin = (turn(math.tau * pose.turns) / pose.scale for turn in (math.cos, math.sin))
        x, y = pivot[0] + pose.right, pivot[1] + pose.down
        to_source = (
            (cos, sin, pivot[0] + 1 - x * cos - y * sin),
            (-sin, cos, pivot[1] + 1 + x * sin - y * cos),
        )
        places = np.minimum(np.maximum(np.dot(to_source, _PLACES), 0.0), _FURTHEST)
        whole = places.astype(np.intp)
        part = places - whole
        corners = self._planes.take(whole[1] * (WIDTH + 3) + whole[0] + _CORNERS, axis=1)
        sides = corners[:, 0] + (corners[:, 1] - corners[:, 0]) * part[0]
        moved: Floats = sides[:, 0] + (sides[:, 1] - sides[:, 0]) * part[1]
        return (moved if pose.opacity == 1 else moved * pose.opacity).T


class MovingDrawing:
    """Keeps a drawing's opening fills still, and moves the rest of it as one figure."""

    def __init__(self, command: Render) -> None:
        fills = list(itertools.takewhile(lambda e: isinstance(e, Fill), command.elements))
        self._ground = Drawing(fills)
        self._figure = Drawing(command.elements[len(fills) :])
        self._command = command

    def start(self, canvas: Frame) -> tuple[Frame, Motion]:
        ground, backdrop = self._ground.start(canvas)[0], self._command.backdrop
        look = None
        if backdrop and (name := str(keyword(backdrop.name))) in PATTERNS:
            look = look_of(name, backdrop.params)
        drawn, scrolling = self._figure.start(CLEAR)
        movement = self._command.movement
        return ground, _DrawingMotion(ground, look, drawn, Cutting(drawn), scrolling, movement)


@dataclass(frozen=True, eq=False)
class _DrawingMotion:
    ground: Frame
    backdrop: Frame | Motion | None
    drawn: Frame
    cutting: Cutting
    scrolling: Motion | None
    movement: Movement | None
    uses_canvas = False

    def paint(self, canvas: Frame, since_ms: float, elapsed_ms: float, sound: Sound) -> Frame:
        ground = self.ground
        if isinstance(self.backdrop, np.ndarray):
            ground = self.backdrop * _BACKDROP_LEVEL
        elif self.backdrop:
            ground = self.backdrop.paint(BLACK, 0, elapsed_ms, sound) * _BACKDROP_LEVEL
        cutting = self.cutting
        if self.scrolling:
            cutting = Cutting(self.scrolling.paint(self.drawn, 0, elapsed_ms, sound))
        figure = cutting.posed(pose_at(self.movement, elapsed_ms) if self.movement else None)
        frame = ground.copy()
        frame[GRID] = ground[GRID] * (1 - figure[:, 3:]) + figure[:, :3]
        return frame

    def next_change_ms(self, elapsed_ms: float) -> float:
        return elapsed_ms
