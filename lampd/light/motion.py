"""The contract of everything that moves by itself once a command has started it."""

from typing import Protocol

from lampd.light.frame import Frame


class Motion(Protocol):
    """Times count from the motion's own start."""

    @property
    def uses_canvas(self) -> bool:
        """Whether anything of the canvas can show, or it paints every LED afresh."""

    def paint(self, canvas: Frame, since_ms: float, elapsed_ms: float) -> Frame:
        """The frame at `elapsed_ms`, given the `canvas` that showed at `since_ms`."""

    def next_change_ms(self, elapsed_ms: float) -> float:
        """When the frame next changes: `elapsed_ms` if it always does, infinity once it ended."""
