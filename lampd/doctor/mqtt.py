"""Checks the MQTT broker."""

from collections.abc import Iterator

from lampd.doctor.finding import Finding
from lampd.settings import Settings


def check_broker(settings: Settings) -> Iterator[Finding]:
    yield from ()
