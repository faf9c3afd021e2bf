"""Names the lamp's topics, and builds the configs from which Home Assistant makes entities."""

import json
from collections.abc import Sequence

from lampd import __version__
from lampd.light.named_colors import MAX_KELVIN, MIN_KELVIN

ONLINE = "online"
OFFLINE = "offline"
MAX_PAYLOAD_BYTES = 4096
MAX_STATE_CHARS = 255
"""Home Assistant refuses a longer state."""

# A change of the discovery prefix does not move Home Assistant's birth message.
_USUAL_BIRTH = "homeassistant/status"


class HomeAssistantDevice:
    def __init__(self, lamp_id: str, name: str | None, discovery_prefix: str) -> None:
        self.id = f"lampd_{lamp_id}"
        self._name = name or "Lamp"
        self._prefix = discovery_prefix.rstrip("/")
        self.births = sorted({f"{self._prefix}/status", _USUAL_BIRTH})
        self.root = f"lampd/{lamp_id}"
        self.status = f"{self.root}/status"
        self.light = f"{self.root}/light"
        self.set_light = f"{self.light}/set"
        self.request = f"{self.root}/request"
        self.set_request = f"{self.request}/set"
        self.reply = f"{self.root}/reply"
        self.reply_details = f"{self.reply}/details"

    def configs(self, effects: Sequence[str]) -> dict[str, str]:
        """Returns the discovery config of each entity, keyed by its topic."""
        light = {
            "name": None,  # it takes the device's name
            "schema": "json",
            "state_topic": self.light,
            "command_topic": self.set_light,
            "brightness": True,  # else Home Assistant multiplies it into the colour
            "supported_color_modes": ["rgb", "color_temp"],
            "color_temp_kelvin": True,
            "min_kelvin": MIN_KELVIN,
            "max_kelvin": MAX_KELVIN,
            "effect": True,
            "effect_list": list(effects),
            "flash": False,
            "transition": False,
        }
        request = {
            "name": "Request",
            "icon": "mdi:message-text",
            "state_topic": self.request,
            "command_topic": self.set_request,
            "max": MAX_STATE_CHARS,
        }
        reply = {
            "name": "Reply",
            "icon": "mdi:message-reply-text",
            "state_topic": self.reply,
            "json_attributes_topic": self.reply_details,
        }
        entities = (
            ("light", "light", light),
            ("text", "request", request),
            ("sensor", "reply", reply),
        )
        return {
            f"{self._prefix}/{component}/{self.id}/{entity}/config": json.dumps(
                config | self._common(entity)
            )
            for component, entity, config in entities
        }

    def _common(self, entity: str) -> dict[str, object]:
        return {
            "unique_id": f"{self.id}_{entity}",
            "availability_topic": self.status,
            "device": {
                "identifiers": [self.id],
                "name": self._name,
                "model": "lampd",
                "sw_version": __version__,
            },
            "origin": {"name": "lampd", "sw_version": __version__},
        }
