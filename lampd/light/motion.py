"""Defines the interface of everything that moves by itself once a command has started it."""

from typing import Protocol

from lampd.light.frame import Frame
from lampd.light.sound import Sound


class Motion(Protocol):
    """An animation. Its times count from its own start."""

    @property
    def uses_canvas(self) -> bool:
        """Whether any of the canvas can show through. If not, it paints every LED afresh."""

    def paint(self, canvas: Frame, since_ms: float, elapsed_ms: float, sound: Sound) -> Frame:
        """Returns the frame at `elapsed_ms`, given the `canvas` that showed at `since_ms`.

        Only a music effect looks at `sound`. A motion that holds others passes it on to them.
        """

    def next_change_ms(self, elapsed_ms: float) -> float:
        """Returns when the frame next changes.

        That is `elapsed_ms` if it changes all the time, and infinity once the motion has ended.
        """
