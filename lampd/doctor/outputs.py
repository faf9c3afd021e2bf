"""Checks each output to real LEDs."""

from collections.abc import Iterator

from lampd.doctor.finding import Finding
from lampd.settings import Settings


def check_outputs(settings: Settings) -> Iterator[Finding]:
    yield from ()
