"""What every device that shows frames offers."""

from typing import Protocol

from lampd.light.frame import Frame


class Output(Protocol):
    def show(self, frame: Frame) -> None:
        """Take the newest frame and return at once. It stands until the next call."""
