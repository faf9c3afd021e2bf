"""What an output of frames offers, and what every way to real LEDs offers."""

from typing import Protocol

from lampd.light.frame import Frame
from lampd.outputs.target import OutputTarget


class Device(Protocol):
    """Each has a thread to itself, so any call may block. A failure is `Unavailable`."""

    doubt_s: float
    """For how long sending may seem to work though nothing arrives."""
    stall_cure: str
    """What to do when a call does not return."""

    def open(self) -> str:
        """Says in a sentence what it has opened. Lights nothing."""

    def send(self, pixels: bytes) -> None:
        """Three bytes an LED, in the strip's order."""

    def close(self) -> None:
        """Never fails, whether or not it is open. It may be opened again."""


def device_for(target: OutputTarget) -> Device:
    if target.scheme == "ddp":
        from lampd.outputs.ddp import Ddp

        return Ddp(target)
    if target.scheme == "spi":
        from lampd.outputs.spi import Spi

        return Spi(target)
    from lampd.outputs.controller import Controller

    return Controller(target)


class Output(Protocol):
    def show(self, frame: Frame) -> None:
        """Take the newest frame and return at once. It stands until the next call."""
