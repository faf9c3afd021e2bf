"""Names the lamp's topics, and builds the configs from which Home Assistant makes entities."""

import json
from collections.abc import Sequence
from typing import get_args, get_type_hints

from lampd import __version__
from lampd.lamp.preferences import MAX_VOLUME
from lampd.lamp.timing.timers import Call
from lampd.light.named_colors import MAX_KELVIN, MIN_KELVIN

ONLINE = "online"
OFFLINE = "offline"
UNKNOWN = "None"
MAX_PAYLOAD_BYTES = 4096
MAX_STATE_CHARS = 255
"""Home Assistant refuses a longer state."""

# A change of the discovery prefix does not move Home Assistant's birth message.
_USUAL_BIRTH = "homeassistant/status"
_RING_KINDS = get_args(get_type_hints(Call)["kind"])

_Config = dict[str, object]


def on_or_off(is_on: bool) -> str:
    return "ON" if is_on else "OFF"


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
        self.timers = f"{self.root}/timers"
        self.timer_details = f"{self.timers}/details"
        self.next_timer = f"{self.root}/next_timer"
        self.next_alarm = f"{self.root}/next_alarm"
        self.ringing = f"{self.root}/ringing"
        self.ring = f"{self.root}/ring"
        self.dismiss = f"{self.root}/dismiss/set"
        self.snooze = f"{self.root}/snooze/set"
        self.mute = f"{self.root}/mute"
        self.set_mute = f"{self.mute}/set"
        self.sounds = f"{self.root}/sounds"
        self.set_sounds = f"{self.sounds}/set"
        self.volume = f"{self.root}/volume"
        self.set_volume = f"{self.volume}/set"
        self.notify = f"{self.root}/notify/set"
        self.run_routine = f"{self.root}/routine/set"

    def configs(self, effects: Sequence[str]) -> dict[str, str]:
        """Returns the discovery config of each entity, keyed by its topic."""
        light: _Config = {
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
            "flash": True,
            "transition": True,
        }
        entities = [
            ("light", "light", light),
            *self._conversation(),
            *self._timing(),
            *self._sound(),
            ("notify", "notify", _named("Notify", "message-flash", command_topic=self.notify)),
        ]
        return dict(self._config(*entity) for entity in entities)

    def routine_config(self, routine_id: str, name: str) -> tuple[str, str]:
        """Returns the topic and the config of a routine's button."""
        button = _named(name, "play", command_topic=self.run_routine, payload_press=routine_id)
        return self._config("button", f"routine_{routine_id}", button)

    def _conversation(self) -> list[tuple[str, str, _Config]]:
        request = _settable("Request", "message-text", self.request, max=MAX_STATE_CHARS)
        reply = _named("Reply", "message-reply-text", state_topic=self.reply)
        reply["json_attributes_topic"] = self.reply_details
        return [("text", "request", request), ("sensor", "reply", reply)]

    def _timing(self) -> list[tuple[str, str, _Config]]:
        def time(name: str, icon: str, topic: str) -> _Config:
            return _named(name, icon, state_topic=topic, device_class="timestamp")

        timers = _named("Timers", "timer-sand", state_topic=self.timers)
        timers["json_attributes_topic"] = self.timer_details
        ring = _named("Ring", "bell", state_topic=self.ring, event_types=_RING_KINDS)
        return [
            ("sensor", "timers", timers),
            ("sensor", "next_timer", time("Next timer", "timer", self.next_timer)),
            ("sensor", "next_alarm", time("Next alarm", "alarm", self.next_alarm)),
            ("binary_sensor", "ringing", _named("Ringing", "bell-ring", state_topic=self.ringing)),
            ("event", "ring", ring),
            ("button", "dismiss", _named("Dismiss", "bell-off", command_topic=self.dismiss)),
            ("button", "snooze", _named("Snooze", "alarm-snooze", command_topic=self.snooze)),
        ]

    def _sound(self) -> list[tuple[str, str, _Config]]:
        # In this category, "turn on everything in the room" leaves them alone.
        setting: _Config = {"entity_category": "config"}
        levels = {"min": 1, "max": MAX_VOLUME, "unit_of_measurement": "%", "mode": "slider"}
        return [
            ("switch", "mute", _settable("Mute", "microphone-off", self.mute) | setting),
            ("switch", "sounds", _settable("Sounds", "volume-high", self.sounds) | setting),
            ("number", "volume", _settable("Volume", "knob", self.volume, **levels) | setting),
        ]

    def _config(self, component: str, entity: str, own: _Config) -> tuple[str, str]:
        common = {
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
        return f"{self._prefix}/{component}/{self.id}/{entity}/config", json.dumps(own | common)


def _named(name: str, icon: str, **keys: object) -> _Config:
    return {"name": name, "icon": f"mdi:{icon}", **keys}


def _settable(name: str, icon: str, topic: str, **keys: object) -> _Config:
    return _named(name, icon, state_topic=topic, command_topic=f"{topic}/set", **keys)
