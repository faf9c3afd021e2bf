"""Draws the render loop's frames, several at a time while nothing disturbs the lamp.

A frame that is drawn after a sleep costs about three times as much as one that follows another,
because the processor's caches have gone cold. A frame is a pure function of the lamp and a time,
so the next few can be drawn early. They are dropped as soon as the lamp is another.
"""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from lampd.lamp.state import Lamp
from lampd.light.frame import Frame, to_bytes
from lampd.outputs.flashing import FlashLimiter

_MOST_AHEAD = 15
# Nothing else runs while frames are drawn, so this is how long a request may have to wait.
_LONGEST_RUN_MS = 8


class Drawn(NamedTuple):
    at_ms: float
    frame: Frame
    on_screens: bytes
    """The frame under the flash limit, rounded. Each output to LEDs does both for itself."""
    is_held: bool
    """Whether the flash limit held any of it back."""


class LookAhead:
    def __init__(self, frame_ms: float, flash_limit: float | None) -> None:
        self._frame_ms = frame_ms
        self._lamp: Lamp | None = None
        self._steady_frames = 0
        self._ahead: deque[Drawn] = deque()
        self._taken: list[Drawn] = []
        # The first limiter has seen the frames before those taken, and the second has seen all.
        self._flashes = self._flashes_ahead = FlashLimiter(flash_limit)

    def take(self, lamp: Lamp, due_ms: float, now_ms: float) -> Drawn:
        """Returns the frame that was drawn for this lamp at `due_ms`, or else draws it now."""
        self._steady_frames = self._steady_frames + 1 if lamp is self._lamp else 0
        if lamp is not self._lamp or not self._ahead or self._ahead[0].at_ms != due_ms:
            self._lamp = lamp
            return self.draw(lamp, now_ms)
        self._taken.append(self._ahead.popleft())
        return self._taken[-1]

    def draw(self, lamp: Lamp, now_ms: float) -> Drawn:
        """Draws a frame afresh, and drops any that were drawn ahead."""
        self._settle()
        return _drawn(lamp, now_ms, self._flashes)

    @property
    def wants_more(self) -> bool:
        """A lamp that has just changed, as one that follows music always has, may do so again."""
        return not self._ahead and self._steady_frames >= _MOST_AHEAD

    def fill(self, due_ms: float, clock_ms: Callable[[], float]) -> None:
        """Draws the frames from `due_ms` on, up to the lamp's next step or timer."""
        self._settle()
        lamp, until_ms = self._lamp, clock_ms() + _LONGEST_RUN_MS
        self._flashes_ahead = self._flashes.copy()
        while lamp and len(self._ahead) < _MOST_AHEAD and clock_ms() < until_ms:
            if lamp.advanced(due_ms) is not lamp:
                break
            self._ahead.append(_drawn(lamp, due_ms, self._flashes_ahead))
            due_ms += self._frame_ms

    def _settle(self) -> None:
        """Leaves one limiter, which has seen exactly the frames that were taken."""
        if self._ahead:
            for drawn in self._taken:
                self._flashes.limited(drawn.frame, drawn.at_ms)
            self._flashes_ahead = self._flashes
        self._flashes = self._flashes_ahead
        self._ahead.clear()
        self._taken.clear()


def _drawn(lamp: Lamp, at_ms: float, flashes: FlashLimiter) -> Drawn:
    frame = lamp.frame(at_ms)
    on_screens = to_bytes(flashes.limited(frame, at_ms)).tobytes()
    return Drawn(at_ms, frame, on_screens, flashes.is_holding)
