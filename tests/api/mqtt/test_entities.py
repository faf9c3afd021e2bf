"""Home Assistant's side of one real daemon, through a real Mosquitto."""

import contextlib
import json
import time
from datetime import datetime

import pytest

from lampd.light.named_colors import white
from tests.support.daemon import Daemon
from tests.support.mosquitto import Home, Mosquitto
from tests.support.parts import eventually

START = {"r": 16, "g": 32, "b": 48}
RED = {"r": 255, "g": 0, "b": 0}


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    folder = tmp_path_factory.mktemp("house")
    with contextlib.ExitStack() as stack:
        broker = stack.enter_context(contextlib.closing(Mosquitto(folder))).start()
        lamp = Daemon(folder, LAMPD_MQTT_URL=broker.url, LAMPD_NAME="Desk lamp").loaded()
        stack.callback(lamp.stop)
        # A message is marked as retained only for those who subscribe after it was published.
        with contextlib.closing(Home(broker)) as first:
            first.sees("online").light()
        yield broker, lamp


@pytest.fixture
def lamp(house):
    _, lamp = house
    lamp.post("/lamp", {"brightness": 100})
    lamp.post("/program/cancel")
    lamp.post("/solid", {"color": "#102030"})
    return lamp


@pytest.fixture
def home(house, lamp, watch):
    home = watch(house[0]).sees("online")
    home.light(state="ON", brightness=255, color=START)
    return home


def test_each_entity_has_one_retained_config(home):
    light, text, sensor = configs = [home.config(kind) for kind in ("light", "text", "sensor")]
    assert len({config["unique_id"] for config in configs}) == 3
    assert light["device"] == text["device"] == sensor["device"]
    assert light["device"]["name"] == "Desk lamp"
    assert light["supported_color_modes"] == ["rgb", "color_temp"]
    assert light["brightness"] is light["color_temp_kelvin"] is True
    assert light["transition"] is light["flash"] is True
    assert {"Campfire", "Northern lights"} < set(light["effect_list"])
    assert not any(config.get("retain") for config in configs)
    retained = {message.topic for message in home.messages if message.retain}
    assert {*home.configs("light"), light["state_topic"], light["availability_topic"]} < retained


def test_power_colour_and_brightness(home, lamp):
    home.command(color={"r": 255, "g": 80, "b": 0}, brightness=128)
    home.light(brightness=128, color_mode="rgb", color={"r": 255, "g": 80, "b": 0}, effect=None)
    assert lamp.get("/lamp")["brightness"] == 50
    eventually(lambda: lamp.get("/frame")["leds"] == [[128, 40, 0]] * 172)
    home.command(state="OFF")
    home.light(state="OFF")
    lamp.shows("#000000")
    home.command()
    home.light(state="ON", brightness=128, color={"r": 255, "g": 80, "b": 0})
    lamp.say("undo")
    home.light(state="OFF")


@pytest.mark.parametrize(("sent", "kelvin"), [(3141, 3141), (250, 4000)])
def test_kelvin_and_mireds(home, lamp, sent, kelvin):
    home.command(color_temp=sent)
    home.light(color_mode="color_temp", color_temp=kelvin)
    lamp.shows(white(kelvin))


def test_an_effect_plays_and_ends(home, lamp):
    home.command(effect="Campfire")
    color = home.light(effect="Campfire")["color"]
    assert lamp.get("/lamp")["program"]["name"] == "Campfire"
    assert color["r"] > color["g"] > color["b"]
    home.command(effect="off")
    home.light(effect=None, color=color)
    lamp.shows("#{r:02x}{g:02x}{b:02x}".format(**color))


def test_saved_scenes_are_listed_while_they_exist(home, lamp):
    lamp.say("red at 20%")
    lamp.say("save this as book nook")
    eventually(lambda: home.config()["effect_list"][0] == "Book nook")
    lamp.say("blue at 80%")
    home.command(effect="Book nook")
    home.light(effect="Book nook", color=RED, brightness=51)
    lamp.say("forget book nook")
    eventually(lambda: "Book nook" not in home.config()["effect_list"])
    home.light(effect=None)


def test_changes_from_elsewhere_show(home, lamp):
    lamp.say("warm white")
    home.light(color_mode="color_temp", color_temp=2700)
    home.replied("Showing Warm white.")
    assert home.latest("text") == "warm white"
    lamp.post("/lamp", {"brightness": 20})
    home.light(brightness=51)
    with lamp.socket() as socket:
        socket.send(json.dumps({"type": "pattern", "name": "solid", "params": {"color": "red"}}))
        home.light(color_mode="rgb", color=RED)
    lamp.say("off in one second")
    home.light(state="OFF")


def test_a_program_that_comes_to_rest_shows_its_last_colour(home, lamp):
    def step(color, duration):
        command = {"type": "pattern", "name": "solid", "params": {"color": color}}
        return {"id": color, "command": command, "duration": duration}

    lamp.post("/program", {"steps": [step("blue", 1200), step("red", None)]})
    home.light(color=RED, effect=None)


def test_a_request_is_done_and_answered(home, lamp):
    home.ask("\ufeff Make it GREEN\r\n")
    home.replied("Showing Green.")
    assert lamp.get("/lamp")["program"]["name"] == "Green"
    details = json.loads(home.latest("sensor", "json_attributes_topic"))
    assert details == {
        "request": "Make it GREEN",
        "reply": "Showing Green.",
        "source": "command",
        "final": True,
    }


def test_a_long_request_fits_home_assistants_limit(home, lamp):
    lamp.say("zzz " * 200)
    eventually(lambda: home.latest("text").startswith("zzz"))
    assert len(home.latest("text")) == 255


def test_commands_are_done_in_order(home, lamp):
    home.ask("pasta timer for nine minutes")
    home.command(brightness=51)
    home.ask("red")
    home.command(state="OFF")
    home.light(state="OFF", brightness=51, color=RED)
    assert [timer["name"] for timer in lamp.get("/lamp")["timers"]] == ["pasta"]
    lamp.say("cancel all timers")


def test_the_last_of_a_flood_of_commands_wins(home, lamp):
    topic = home.config()["command_topic"]
    for number in range(600):
        home.publish(topic, json.dumps({"brightness": 1 + number % 200}))
    home.command(color=RED, brightness=222)
    home.light(color=RED, brightness=222)


def test_a_stream_of_changes_is_thinned_out(home, lamp):
    topic = home.config()["state_topic"]
    before, began_s = len(home.heard(topic)), time.monotonic()
    for level in range(256):
        lamp.post("/solid", {"color": f"#{level:02x}0000"})
    home.light(color=RED)
    lamp.say("from 1% to 80% over two seconds")
    home.light(brightness=204)
    assert len(home.heard(topic)) - before <= 2 + 2 * (time.monotonic() - began_s)


def test_a_moving_scene_is_reported_once(home, lamp):
    lamp.say("traffic light")
    home.light(effect="Traffic light")
    home.replied("Traffic light")
    before = len(home.messages)
    time.sleep(1.5)
    assert len(home.messages) == before


def test_bad_payloads_change_nothing_and_keep_the_connection(home, lamp):
    before = lamp.get("/lamp")
    light, text = (home.config(kind)["command_topic"] for kind in ("light", "text"))
    for topic, payload, reason in [
        (light, "{", "Invalid JSON"),
        (light, b"\xff\xfe", "UTF-8"),
        (light, '{"state": "ON", "brightness": 9, "effect": "Nothing such"}', "No scene is"),
        (light, '{"state": "OFF"}' + " " * 5_000_000, "limit is 4096"),
        (light, "[" * 4000, "Invalid JSON"),
        (text, " \n", "empty"),
        (text, "off " * 300, "limit is 1000"),
    ]:
        home.publish(topic, payload)
        home.replied(reason)
    assert lamp.get("/lamp") == before
    assert home.heard(home.config()["availability_topic"]) == ["online"]


def test_a_flash_leaves_the_light_as_it_was(home, lamp):
    before = lamp.get("/lamp")
    home.command(color=RED, brightness=9, flash=2)
    eventually(lambda: lamp.get("/frame")["leds"][0][1:] == [0, 0] and lamp.colors()[0] > "#01")
    lamp.shows("#102030")
    assert lamp.get("/lamp") == before


@pytest.mark.parametrize("message", ["Door", "Door " * 80, '{"color": "red", "duration_s": 50}'])
def test_a_notification_shows_until_it_is_dismissed(home, lamp, message):
    home.send("notify", "Notify", message)
    eventually(lambda: any(red > blue for red, _, blue in lamp.get("/frame")["leds"]))
    home.press("Dismiss")
    lamp.shows("#102030")


def test_a_timer_is_listed_rings_once_and_is_snoozed(home, lamp):
    lamp.post("/timers", {"duration_s": 600, "name": "pasta"})
    home.reads("sensor", "Timers", "1")
    eventually(lambda: "pasta" in home.latest("sensor", "json_attributes_topic", "Timers"))
    ends = datetime.fromisoformat(home.latest("sensor", name="Next timer"))
    left_s = lamp.get("/timers")["timers"][0]["remaining_s"]
    assert ends.timestamp() - time.time() == pytest.approx(left_s, abs=5)

    lamp.post("/timers", {"duration_s": 1, "name": "egg"})
    home.reads("binary_sensor", "Ringing", "ON")
    event = json.loads(home.latest("event"))
    assert event == {"event_type": "timer", "name": "egg", "title": "egg timer"}
    home.press("Snooze")
    home.reads("binary_sensor", "Ringing", "OFF")
    home.reads("sensor", "Timers", "2")
    lamp.say("cancel all timers")
    home.reads("sensor", "Next timer", "None")
    assert len(home.heard(home.config("event")["state_topic"])) == 1


def test_mute_sounds_and_volume_show_in_both_directions(home, lamp):
    home.send("switch", "Mute", "ON")
    home.reads("switch", "Mute", "ON")
    assert lamp.get("/microphone")["muted"]
    lamp.post("/microphone", {"muted": False})
    home.reads("switch", "Mute", "OFF")
    home.send("switch", "Sounds", "OFF")
    home.reads("switch", "Sounds", "OFF")
    assert not lamp.get("/lamp")["sounds"]
    home.send("number", "Volume", "35")
    home.reads("number", "Volume", "35")
    home.reads("switch", "Sounds", "ON")
    lamp.post("/sound", {"volume": 70})
    home.reads("number", "Volume", "70")


def test_a_routine_is_a_button_while_it_exists(home, lamp):
    def buttons():
        return {config["name"] for config in home.configs("button").values()}

    lamp.post("/phrases", {"name": "snug", "text": "red at 20%"})
    home.press("Snug")
    home.light(color=RED, brightness=51)
    lamp.post("/phrases/rename", {"name": "snug", "to": "den"})
    eventually(lambda: buttons() == {"Dismiss", "Snooze", "Den"})
    lamp.say("blue")
    home.send("button", "Den", "den")
    eventually(lambda: lamp.get("/lamp")["program"]["name"] == "Red")
    lamp.post("/phrases/forget", {"name": "den"})
    eventually(lambda: buttons() == {"Dismiss", "Snooze"})


def test_a_button_that_an_earlier_run_left_goes_when_it_is_pressed(home):
    (light,) = home.configs("light")
    stale = light.replace("light", "button", 1).replace("/light/", "/routine_0123456789ab/")
    home.publish(home.config()["state_topic"].replace("light", "routine/set"), "0123456789ab")
    home.replied("no such routine")
    eventually(lambda: home.heard(stale) == [""])


def test_bad_payloads_to_the_other_entities_are_answered(home, lamp):
    before = lamp.get("/lamp")
    for component, name, payload, reason in [
        ("switch", "Mute", "maybe", "ON or OFF"),
        ("number", "Volume", "loud", "a number from 0 to 100"),
        ("number", "Volume", "101", "0 up to 100%"),
        ("number", "Volume", "nan", "The volume is a number"),
        ("notify", "Notify", '{"colour": "red"}', "colour"),
        ("notify", "Notify", '{"picture": "zzzz"}', "no picture"),
        ("button", "Snooze", "PRESS", "Nothing is ringing"),
    ]:
        home.send(component, name, payload)
        home.replied(reason)
    assert lamp.get("/lamp") == before


def test_home_assistants_birth_brings_everything_again(home):
    (config,) = home.configs("light")
    topics = [config, home.config()["state_topic"], home.config()["availability_topic"]]
    before = [len(home.heard(topic)) for topic in topics]
    home.publish("homeassistant/status", "online")
    eventually(lambda: all(len(home.heard(t)) > n for t, n in zip(topics, before, strict=True)))
