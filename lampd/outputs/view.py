"""Defines the lamp's light taken apart, so that each part can be fitted to other LEDs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lampd.light.dots import Dot
from lampd.light.frame import Frame, Mask

Colors = NDArray[np.float64]
"""Unrounded sRGB from 0 to 255. The last axis is red, green and blue."""

_DEEPEST_SHADOW = 0.3


class Figure(NamedTuple):
    """The pictures and text that stand before the ground, and must stay crisp."""

    light: Colors
    kept: NDArray[np.float64]
    """How much of the ground shows at each grid LED. The LED is ``ground * kept + light``."""

    @property
    def covered(self) -> Mask:
        """The LEDs of the figure itself, without its shadow."""
        return self.kept[:, 0] < _DEEPEST_SHADOW


class Writing(NamedTuple):
    text: str
    ink: Colors


class Words(NamedTuple):
    """What a figure says, as text that can be set again for another shape."""

    lines: tuple[Writing, ...]
    between: str = " "
    """What joins the lines where they are set as one."""
    columns_moved: int | None = None
    """How far the text has scrolled, if it is too wide for the lamp."""
    lowered: float = 0.5
    """Where the text stands, from 0 at the top to 1 at the bottom."""


class Bar(NamedTuple):
    """A running timer."""

    share_left: float
    left_ms: float
    tint: Colors
    percent: float
    """The brightness at which to draw it."""
    is_paused: bool


class Fade(NamedTuple):
    started_ms: float
    share_left: float
    """How much of the light before the fade still shows."""


@dataclass(frozen=True, kw_only=True, eq=False)
class View:
    """The parts of one frame, from the back to the front. All have the lamp's brightness."""

    ground: Frame
    """The colours and effects, without what stands before them."""
    look: object = None
    """This stays the same object while the same figure moves about."""
    patterns: frozenset[str] = frozenset()
    """The names of the patterns that paint the ground."""
    is_scenery: bool = False
    """Whether the ground is drawn, as a sky above a meadow is, and must line up with the figure."""
    ring: Colors | None = None
    """The ring, if the look gives it a light of its own."""
    figure: Figure | None = None
    words: Words | None = None
    without_words: "Callable[[], View] | None" = None
    """If the figure has pictures beside its words, this makes a view of the pictures alone."""
    bars: tuple[Bar, ...] = ()
    countdown: Bar | None = None
    """The countdown whose digits are the figure. A strip shows it as a bar."""
    sign: Colors | None = None
    """The ring while it shows that the lamp listens or thinks."""
    dots: Sequence[Dot] = ()
    """The lasting signs on the ring."""
    fade: Fade | None = None
