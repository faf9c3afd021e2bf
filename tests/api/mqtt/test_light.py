"""Commands to actions and the lamp to a state, with no broker."""

import re

import pytest

from lampd.api.mqtt.light_command import read_light_command
from lampd.errors import BadInput
from lampd.lamp.actions import Play
from lampd.light.named_colors import white
from lampd.light.program import read_program
from lampd.light.scheduler import CompiledProgram
from tests.api.mqtt.remote import Remote
from tests.support.programs import held, pattern


@pytest.fixture
async def remote(make_pipeline):
    return Remote(make_pipeline())


async def test_every_brightness_reads_back_as_it_was_set(remote):
    for level in range(1, 256):
        assert (await remote.command(brightness=level))["brightness"] == level


async def test_every_percent_survives_being_sent_back(remote):
    for percent in range(1, 101):
        await remote.command(brightness=(await remote.say(f"{percent}%"))["brightness"])
        assert remote.pipeline.player.now()[0].brightness == percent


@pytest.mark.parametrize("kelvin", [1000, 1234, 2000, 2703, 6535, 12_000])
async def test_kelvin_reads_back_as_it_was_set(remote, kelvin):
    state = await remote.command(color_temp=kelvin)
    assert (state["color_mode"], state["color_temp"]) == ("color_temp", kelvin)


@pytest.mark.parametrize(
    ("requests", "kelvin"),
    [
        ("candle white", 2000),
        ("warm white", 2700),
        ("soft white", 3000),
        ("neutral white", 4000),
        ("daylight", 6500),
        ("cool white", 7000),
        ("cold white", 8000),
        ("3333 kelvin", 3333),
        ("warm white → warmer", 2400),
        ("warm white → save this as den → red → den", 2700),
    ],
)
async def test_a_spoken_white_reads_as_kelvin(remote, requests, kelvin):
    assert (await remote.say(*requests.split(" → ")))["color_temp"] == kelvin


async def test_an_rgb_colour_that_is_also_a_white_stays_rgb(remote):
    color = dict(zip("rgb", bytes.fromhex(white(2700)[1:]), strict=True))
    state = await remote.command(color=color)
    assert (state["color_mode"], state["color"]) == ("rgb", color)


async def test_every_effect_reads_back_even_with_its_colour(remote):
    for name in remote.light.effects().names:
        state = await remote.command(effect=name, color={"r": 1, "g": 2, "b": 3})
        assert state["effect"] == name
        assert state.get("color_temp") or max(state["color"].values()) > 3, name


@pytest.mark.parametrize("name", [" northern  LIGHTS ", "aurora"])
async def test_an_effect_as_someone_types_it(remote, name):
    assert (await remote.command(effect=name))["effect"] == "Northern lights"


@pytest.mark.parametrize(
    ("requests", "effect", "strongest"),
    [
        ("campfire → slower", "Campfire #.{8}", "r"),
        ("campfire → make it blue", "Campfire #.{8}", "b"),
        ("draw a green heart", "Look #.{8}", "g"),
        ("blue → add sparkles", "Look #.{8}", "b"),
        ("green → save this as campfire → red → campfire", "Campfire", "g"),
    ],
)
async def test_edits_and_pictures_have_a_main_colour(remote, requests, effect, strongest):
    state = await remote.say(*requests.split(" → "))
    assert re.fullmatch(effect, state["effect"])
    assert max("rgb", key=state["color"].get) == strongest


@pytest.mark.parametrize(
    "command",
    [{"state": "off", "brightness": 9}, {"brightness": 0}, {"color": {"r": 0, "g": 0, "b": 0}}],
)
async def test_ways_to_say_off(remote, command):
    state = await remote.command(**command)
    assert (state["state"], state["brightness"]) == ("OFF", 255)


@pytest.mark.parametrize(
    "payload",
    [
        "ON",
        "null",
        "[]",
        "{}",
        '{"transition": 2}',
        '{"state": "ON", "transition": -1}',
        '{"state": "ON", "transition": 1e9}',
        '{"flash": 0}',
        '{"flash": 999}',
        '{"state": "MAYBE"}',
        '{"state": true}',
        '{"brightness": 256}',
        '{"brightness": -1}',
        '{"brightness": true}',
        '{"brightness": NaN}',
        '{"color": "red"}',
        '{"color": {"r": 1}}',
        '{"color": {"r": 300, "g": 0, "b": 0}}',
        '{"color_temp": 0}',
        '{"color_temp": 1e-320}',
        '{"color_temp": 1e999}',
        '{"color_temp": 50000}',
        '{"effect": 3}',
        '{"effect": "\\ud800"}',
    ],
)
def test_a_bad_command_is_refused(payload):
    with pytest.raises(BadInput, match="Not a valid light command"):
        read_light_command(payload)


@pytest.mark.parametrize(
    ("background", "layers", "color"),
    [
        ("#00f", [{"zone": "ring", "opaque": True}, {"zone": "panel", "level": 0}], (255, 0, 0)),
        ("#000", [{"zone": "top", "opaque": True}], (255, 0, 0)),
        ("#008", [], (0, 0, 136)),
    ],
)
async def test_the_colour_is_that_of_what_the_layers_show(remote, background, layers, color):
    red = {"command": pattern("solid", color="#f00")}
    layers = [layer | red if "opaque" in layer else layer for layer in layers]
    program = read_program(held(pattern("solid", color=background)) | {"layers": layers})
    await remote.pipeline.act(Play(CompiledProgram(program)))
    assert tuple((await remote.say())["color"].values()) == color
