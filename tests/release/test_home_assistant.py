"""A real daemon, a real Mosquitto and the real Home Assistant, from `make test-home-assistant`."""

import contextlib
import json
import os
import subprocess
from datetime import UTC, datetime
from pathlib import Path

import pytest

from tests.support.daemon import Daemon
from tests.support.mosquitto import Home, Mosquitto
from tests.support.parts import eventually

LIGHT = "light.lamp"
ENTITIES = {
    LIGHT,
    "text.lamp_request",
    *(f"sensor.lamp_{name}" for name in ("reply", "timers", "next_timer", "next_alarm")),
    "binary_sensor.lamp_ringing",
    "event.lamp_ring",
    *(f"button.lamp_{name}" for name in ("dismiss", "snooze", "snug")),
    *(f"switch.lamp_{name}" for name in ("mute", "sounds")),
    "number.lamp_volume",
    "notify.lamp_notify",
}


class House:
    def __init__(self, folder, stack):
        self._folder = folder
        self.broker = stack.enter_context(contextlib.closing(Mosquitto(folder))).start()
        self.listener = stack.enter_context(contextlib.closing(Home(self.broker)))
        self.lamp = self.start_lamp()
        stack.callback(lambda: self.lamp.stop())
        self.lamp.post("/phrases", {"name": "snug", "text": "red at 20%"})
        self.listener.config("button", "Snug")
        (folder / "house").mkdir()
        (folder / "house" / "configuration.yaml").touch()
        script = Path(__file__).with_name("home_assistant.py")
        command = [os.environ["HOME_ASSISTANT_PYTHON"], "-I", script, folder / "house"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self._core = stack.enter_context(
            subprocess.Popen([*command, str(self.broker.port)], **pipes)
        )
        stack.callback(self._core.kill)
        eventually(lambda: self.ask("states").keys() >= ENTITIES, 60)

    def start_lamp(self):
        return Daemon(self._folder, LAMPD_MQTT_URL=self.broker.url).loaded()

    def ask(self, *message):
        print(json.dumps(message), file=self._core.stdin, flush=True)
        return json.loads(self._core.stdout.readline())

    def call(self, action, entity=None, **data):
        self.ask("call", action, data | ({"entity_id": entity} if entity else {}))

    def has(self, entity, **expected):
        """Gives the entity's state and attributes, once they have these values."""

        def matching():
            found = self.ask("states")[entity]
            values = found["attributes"] | {"state": found["state"]}
            return expected.items() <= values.items() and values

        return eventually(matching)

    def snapshot(self, *requests):
        self.call("light.turn_on", LIGHT, rgb_color=[1, 2, 3], brightness=99)
        self.has(LIGHT, rgb_color=[1, 2, 3], brightness=99)
        for request in requests:
            self.lamp.say(request)
        self.lamp.post("/lamp", {"brightness": 60})
        self.has(LIGHT, brightness=153)
        self.call("scene.create", scene_id="before", snapshot_entities=[LIGHT])
        before = self.lamp.get("/lamp")
        self.call("light.turn_on", LIGHT, color_name="red", brightness=255)
        self.has(LIGHT, rgb_color=[255, 0, 0], brightness=255)
        return before


@pytest.fixture(scope="module")
def _house(tmp_path_factory, parser):
    with contextlib.ExitStack() as stack:
        yield House(tmp_path_factory.mktemp("house"), stack)


@pytest.fixture
def house(_house):
    yield _house
    assert _house.ask("complaints") == []


def test_every_config_passes_its_schema_and_loses_no_key(house):
    checked = 0
    for component in {entity.split(".")[0] for entity in ENTITIES}:
        for config in house.listener.configs(component).values():
            assert house.ask("dropped_keys", component, config) == []
            assert house.ask("dropped_keys", component, config | {"typo": 1}) == ["typo"]
            checked += 1
    topics = {one.topic for one in house.listener.messages if one.topic.endswith("/config")}
    assert checked == len(topics) == len(ENTITIES)


@pytest.mark.parametrize(
    "requests", ["show the clock", "draw a duck", "campfire → make it blue", "ocean → add snow"]
)
def test_a_snapshot_restores_the_look(house, requests):
    before = house.snapshot(*requests.split(" → "))
    house.call("scene.turn_on", "scene.before")
    eventually(lambda: house.lamp.get("/lamp") == before)


def test_a_snapshot_restores_it_after_a_power_cut_and_with_a_transition(house):
    before = house.snapshot("campfire", "make it green")
    house.lamp.kill()
    house.lamp.stop()
    house.has(LIGHT, state="unavailable")
    house.lamp = house.start_lamp()
    house.has(LIGHT, state="on")
    house.call("scene.turn_on", "scene.before", transition=3)
    eventually(lambda: 60 < house.lamp.get("/lamp")["brightness"] < 100)
    eventually(lambda: house.lamp.get("/lamp") == before)


@pytest.mark.parametrize(
    ("action", "entity", "data"),
    [
        ("light.turn_on", LIGHT, {"flash": "short", "color_name": "blue"}),
        ("notify.send_message", "notify.lamp_notify", {"message": "Door"}),
        ("notify.send_message", "notify.lamp_notify", {"message": '{"picture": "bell"}'}),
    ],
)
def test_a_flash_and_a_notification_leave_a_dark_lamp_dark(house, action, entity, data):
    house.call("light.turn_off", LIGHT)
    house.lamp.shows("#000000")
    house.call(action, entity, **data)
    eventually(lambda: set(house.lamp.colors()) != {"#000000"})
    house.lamp.shows("#000000")
    assert not house.lamp.get("/lamp")["on"]


def test_timers_and_alarms(house):
    house.lamp.post("/alarms", {"at": "07:30"})
    house.lamp.post("/timers", {"duration_s": 1, "name": "egg"})
    house.has("event.lamp_ring", event_type="timer", name="egg")
    house.has("binary_sensor.lamp_ringing", state="on")
    house.call("button.press", "button.lamp_snooze")
    house.has("binary_sensor.lamp_ringing", state="off")
    (timer,) = eventually(lambda: house.has("sensor.lamp_timers", state="1")["timers"])
    house.has("sensor.lamp_next_timer", state=timer["ends"])
    due = datetime.fromisoformat(house.lamp.get("/timers")["alarms"][0]["next"])
    house.has("sensor.lamp_next_alarm", state=due.astimezone(UTC).isoformat())


def test_mute_and_volume(house):
    house.call("switch.turn_on", "switch.lamp_mute")
    house.call("number.set_value", "number.lamp_volume", value=35)
    house.has("switch.lamp_mute", state="on")
    house.has("number.lamp_volume", state="35")
    assert (house.lamp.get("/microphone")["muted"], house.lamp.get("/lamp")["volume"]) == (True, 35)


def test_a_routines_button_comes_runs_it_and_goes(house):
    house.lamp.post("/phrases", {"name": "den", "text": "blue at 20%"})
    eventually(lambda: "button.lamp_den" in house.ask("states"))
    house.has("button.lamp_den", state="unknown")
    house.call("button.press", "button.lamp_den")
    house.has(LIGHT, rgb_color=[0, 0, 255], brightness=51)
    house.lamp.post("/phrases/forget", {"name": "den"})
    eventually(lambda: "button.lamp_den" not in house.ask("states"))
