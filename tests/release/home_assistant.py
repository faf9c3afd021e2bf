"""Runs Home Assistant's core with its MQTT integration, in the Python that it was installed for.

It takes a folder and a broker's port. It then answers each line of JSON on its input, which holds
the name of a method of `House` and the arguments, with one line of JSON.
"""

import asyncio
import importlib
import json
import logging
import sys

from homeassistant import bootstrap, config_entries, core, loader
from homeassistant.core_config import async_process_ha_core_config
from homeassistant.helpers.json import json_dumps
from homeassistant.setup import async_setup_component


class House(logging.Handler):
    def __init__(self):
        super().__init__(logging.WARNING)
        self.hass, self._complaints = None, []

    def emit(self, record):
        if record.name.startswith("homeassistant.components"):
            self._complaints.append(self.format(record))

    async def complaints(self):
        return self._complaints

    async def states(self):
        return {state.entity_id: state.as_dict() for state in self.hass.states.async_all()}

    async def call(self, action, data):
        await self.hass.services.async_call(*action.split("."), data, blocking=True)

    async def dropped_keys(self, component, config):
        """Raises if the schema refuses the config. It drops unknown keys without a word."""
        platform = importlib.import_module(f"homeassistant.components.mqtt.{component}")
        checked = platform.DISCOVERY_SCHEMA(dict(config))
        parts = [(config, checked), *((config[key], checked[key]) for key in ("device", "origin"))]
        return [key for given, kept in parts for key in given if key not in kept]


async def start(folder, port):
    hass = core.HomeAssistant(folder)
    hass.config.skip_pip = True
    loader.async_setup(hass)
    hass.config_entries = config_entries.ConfigEntries(hass, {})
    await bootstrap.async_load_base_functionality(hass)
    await async_process_ha_core_config(hass, {})
    hass.config.components.update({"http", "file_upload", "repairs"})  # only its pages need them
    for name in ("homeassistant", "scene"):
        assert await async_setup_component(hass, name, {})
    await hass.async_start()
    entry = config_entries.ConfigEntry(
        domain="mqtt",
        title="Broker",
        data={"broker": "127.0.0.1", "port": port, "protocol": "5"},
        options={},
        source="user",
        version=2,
        minor_version=1,
        unique_id=None,
        discovery_keys={},
        subentries_data=None,
    )
    await hass.config_entries.async_add(entry)
    assert entry.state is config_entries.ConfigEntryState.LOADED, entry.reason
    return hass


async def main(folder, port):
    logging.basicConfig(level=logging.WARNING)
    house = House()
    logging.getLogger().addHandler(house)
    house.hass = await start(folder, int(port))
    while line := await asyncio.to_thread(sys.stdin.readline):
        method, *arguments = json.loads(line)
        print(json_dumps(await getattr(house, method)(*arguments)), flush=True)
    await house.hass.async_stop()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
