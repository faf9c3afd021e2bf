"""Keeps the lamp connected to the MQTT broker, and reconnects after a failure."""

import asyncio
import importlib
import logging
import time

from lampd.api.mqtt.broker import read_broker
from lampd.api.mqtt.discovery import HomeAssistantDevice
from lampd.api.mqtt.identity import claim_lamp_id
from lampd.daemon.health import Health
from lampd.daemon.pipeline import Pipeline
from lampd.errors import Unavailable
from lampd.settings import Settings
from lampd.store.shown_looks import ShownLooks

log = logging.getLogger(__name__)

_FIRST_RETRY_S = 0.5
_LONGEST_RETRY_S = 5
# A connection that ends sooner does not start the back-off afresh.
_STEADY_S = 30


class MqttSupervisor:
    def __init__(self, settings: Settings, pipeline: Pipeline, health: Health) -> None:
        """Raises `BadInput` if LAMPD_MQTT_URL is not a broker's address."""
        self._settings = settings
        self._pipeline = pipeline
        self._health = health
        self._broker = read_broker(settings.mqtt_url) if settings.mqtt_url else None
        if self._broker:
            health.report("mqtt", "loading", f"Connecting to {self._broker}.")
        else:
            health.report("mqtt", "off", "For Home Assistant, set LAMPD_MQTT_URL.")

    async def run(self) -> None:
        looks = ShownLooks(self._settings.state_dir)
        keeps_looks = self._broker is not None and self._settings.keeps_journal
        if not keeps_looks:  # those of an earlier run may hold words, and nothing would erase them
            await asyncio.to_thread(looks.erase)
        if self._broker is None:
            return
        # It is imported in a thread first, since loading aiomqtt would hold up the frames.
        await asyncio.to_thread(importlib.import_module, "lampd.api.mqtt.bridge")
        from lampd.api.mqtt.bridge import Bridge

        settings = self._settings
        lamp_id = await asyncio.to_thread(claim_lamp_id, settings.state_dir, settings.port)
        device = HomeAssistantDevice(lamp_id, settings.name, settings.mqtt_discovery_prefix)
        bridge = Bridge(self._broker, device, self._pipeline, looks if keeps_looks else None)
        ready = f"Connected to {self._broker}, under {device.root}."
        retry_s = _FIRST_RETRY_S
        while True:
            began_s = time.monotonic()
            try:
                await bridge.serve(lambda: self._health.report("mqtt", "ready", ready))
            except Unavailable as failure:
                self._health.report_missing("mqtt", failure)
            except Exception:
                log.exception("The connection to the MQTT broker failed.")
                self._health.report("mqtt", "missing", "Something went wrong.", "See the log.")
            if (task := asyncio.current_task()) and task.cancelling():
                return  # a failure at the very moment of the stop took the cancellation's place
            if time.monotonic() - began_s > _STEADY_S:
                retry_s = _FIRST_RETRY_S
            await asyncio.sleep(retry_s)
            retry_s = min(retry_s * 2, _LONGEST_RETRY_S)
