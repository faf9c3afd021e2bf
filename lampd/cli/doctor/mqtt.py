"""Checks the MQTT broker."""

import asyncio
import secrets
from collections.abc import Iterator

from lampd.api.mqtt.broker import Broker, read_broker
from lampd.cli.doctor.finding import Finding
from lampd.errors import BadInput
from lampd.settings import Settings


def check_broker(settings: Settings) -> Iterator[Finding]:
    if not settings.mqtt_url:
        return
    try:
        broker = read_broker(settings.mqtt_url)
    except BadInput as mistake:
        yield Finding("mqtt", "fault", str(mistake), "See docs/reference/home-assistant.md.")
        return
    asyncio.run(_log_in(broker))
    yield Finding("mqtt", "ok", f"The MQTT broker {broker} lets the lamp in.")


async def _log_in(broker: Broker) -> None:
    from lampd.api.mqtt.connection import connected

    # The daemon's client id would end its session, and a last will would mark the lamp offline. So
    # this uses neither.
    async with connected(broker, f"lampd_doctor_{secrets.token_hex(4)}"):
        pass
