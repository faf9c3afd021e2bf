"""Defines the interfaces of frame outputs and LED devices, and picks a target's device."""

from typing import Protocol

from lampd.outputs.target import OutputTarget


class Device(Protocol):
    """A connection to real LEDs.

    Each has a thread to itself, so any call may block. A call that fails raises `Unavailable`.
    """

    doubt_s: float
    """For how long sending may seem to work though nothing arrives."""
    stall_cure: str
    """What to do when a call does not return."""

    def open(self) -> str:
        """Opens the device without lighting it, and returns a sentence on what was opened."""

    def send(self, pixels: bytes) -> None:
        """Sends one frame, as three or four bytes for each LED in the strip's order."""

    def close(self) -> None:
        """Closes the device, which may be opened again. It never fails, even if it is not open."""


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
    def show(self, rgb: bytes) -> None:
        """Takes the newest frame, three bytes an LED, and returns at once."""
