"""Snapshots and transitions, on a lamp whose clock is moved by hand."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from lampd.lamp.actions import Play
from lampd.lamp.daylight import daylight_program
from lampd.light.commands import read_command
from lampd.light.picture import effect_of
from lampd.light.scheduler import CompiledProgram
from lampd.place import located, place_of_zone
from lampd.store.shown_looks import MAX_LOOKS, ShownLooks
from tests.api.mqtt.remote import Remote
from tests.outputs.test_fitting import Leds
from tests.support.stored_lamp import until

RED, BLUE = {"r": 255, "g": 0, "b": 0}, {"r": 0, "g": 0, "b": 255}
LOOKS = [
    "show the clock",
    "draw a green heart → 40%",
    "write hello there",
    "campfire",
    "campfire → make it blue",
    "campfire → slower",
    "campfire → add some snow",
    "ocean → put a duck on it",
    "campfire → pause",
    "blue → add sparkles",
    "traffic light → faster",
    "warm white",
    "teal",
]


@pytest.fixture
async def lamp(boot, tmp_path):
    async with boot() as lamp:
        lamp.remote = Remote(lamp.pipeline, ShownLooks(tmp_path))
        yield lamp


def after(lamp, seconds):
    lamp.wait(timedelta(seconds=seconds))
    state, now_ms = lamp.player.now()
    return state.frame(now_ms)


def direct(lamp, **fields):
    command = read_command(fields)
    lamp.pipeline.change(lambda state, now_ms: state.commanded(command, effect_of(command), now_ms))


async def interrupt_and_restore(lamp):
    """Checks that the lamp then shows what it would have shown if left alone."""
    after(lamp, 7)
    snapshot, (undisturbed, _) = await lamp.remote.state(), lamp.player.now()
    await lamp.remote.command(color=RED, brightness=255)
    after(lamp, 20)
    restored = await lamp.remote.restore(snapshot)
    frame, now_ms = after(lamp, 1), lamp.player.now()[1]
    assert np.allclose(frame, undisturbed.advanced(now_ms).frame(now_ms), atol=1)
    assert (restored["effect"], lamp.remote.remarks) == (snapshot["effect"], [])


@pytest.mark.parametrize("requests", [*LOOKS, "sunrise"])
async def test_a_snapshot_brings_back_the_very_frames(lamp, requests):
    await lamp.say(*requests.split(" → "))
    await interrupt_and_restore(lamp)


@pytest.mark.parametrize(
    "commands",
    [
        [{"type": "led", "id": 3, "color": "blue"}],
        [{"type": "render", "elements": [{"type": "heart", "color": "red"}]}],
        [{"type": "pattern", "name": "rainbow"}],
        [{"type": "pattern", "name": "rainbow"}, {"type": "stop"}],
        [{"type": "pattern", "name": "solid", "params": {"color": "black"}}],
    ],
)
@pytest.mark.parametrize("under", ["green", "campfire", "campfire → pause"])
async def test_so_it_does_after_direct_commands(lamp, under, commands):
    await lamp.say(*under.split(" → "))
    for command in commands:
        after(lamp, 1)
        direct(lamp, **command)
    if commands[0]["type"] == "led":
        direct(lamp, type="stop")
    await interrupt_and_restore(lamp)


async def test_the_daylight_is_one_look_all_day(lamp):
    first = lamp.player.moment().wall.replace(tzinfo=ZoneInfo("Europe/Rome"))
    effects = set()
    for wall in (first, first + timedelta(hours=11)):
        program = daylight_program(located(wall, place_of_zone(wall.tzinfo)))
        await lamp.pipeline.act(Play(CompiledProgram(program)))
        state = await lamp.remote.state()
        effects.add((state["effect"], program.steps[0].id))
    (effect,), whites = map(set, zip(*effects, strict=True))
    assert (effect.startswith("Look #"), len(whites)) == (True, 2)


async def test_a_scene_that_is_chosen_begins_at_its_start(lamp):
    await lamp.remote.command(effect="Sunrise")
    first = after(lamp, 1)
    assert not np.allclose(after(lamp, 240), first, atol=5)
    snapshot = await lamp.remote.state()
    await lamp.remote.command(effect="Sunrise")
    assert np.allclose(after(lamp, 1), first)
    await lamp.remote.command(color=RED)
    after(lamp, 3600)
    await lamp.remote.restore(snapshot)
    assert np.allclose(after(lamp, 1), first)


async def test_snapshots_outlive_a_restart(boot, tmp_path):
    taken = []
    async with boot() as lamp:
        remote = Remote(lamp.pipeline, ShownLooks(tmp_path))
        for requests in LOOKS:
            snapshot = await remote.say(*requests.split(" → "))
            taken.append((snapshot, lamp.player.now()[0].program))
            after(lamp, 2)
    async with boot(timedelta(hours=1)) as lamp:
        remote = Remote(lamp.pipeline, ShownLooks(tmp_path))
        for snapshot, program in taken:
            restored = await remote.restore(snapshot)
            assert restored["effect"] == snapshot["effect"]
            assert restored["brightness"] == snapshot["brightness"]
            if snapshot["effect"] and lamp.player.now()[0].picture.motion:
                assert lamp.player.now()[0].program.to_dict() == program.to_dict()
        assert remote.remarks == []


@pytest.mark.parametrize(("requests", "effect"), [("blue campfire", "Campfire"), ("a duck", None)])
@pytest.mark.parametrize("is_damaged", [False, True])
async def test_a_look_that_is_gone_gives_the_nearest(lamp, tmp_path, requests, effect, is_damaged):
    snapshot = await lamp.remote.say(requests)
    await lamp.remote.command(color=RED)
    (file,) = tmp_path.glob("looks/*")
    if is_damaged:
        file.write_text("{")
        lamp.remote = Remote(lamp.pipeline, ShownLooks(tmp_path))
    else:
        lamp.remote.snapshots.forget(datetime.max.replace(tzinfo=UTC))
        await until(lambda: not file.exists())
    restored = await lamp.remote.restore(snapshot)
    assert (restored["effect"], len(lamp.remote.remarks)) == (effect, 1)
    assert effect or restored["color"] == snapshot["color"]


async def test_a_look_in_memory_outlasts_the_expiry_of_older_requests(lamp):
    remote, before = Remote(lamp.pipeline), datetime.now(UTC)
    snapshot = await remote.say("draw a green heart")
    await remote.command(color=RED)
    remote.snapshots.forget(before)
    assert (await remote.restore(snapshot))["effect"] == snapshot["effect"]
    await remote.command(color=RED)
    remote.snapshots.forget(datetime.now(UTC))
    assert (await remote.restore(snapshot))["effect"] is None


async def test_a_stream_of_looks_is_not_written_until_it_pauses(lamp, tmp_path):
    for led in range(60):
        direct(lamp, type="led", id=led, color="blue")
        last = await lamp.remote.state()
        after(lamp, 0.5)
    assert len([*tmp_path.glob("looks/*")]) == 9
    after(lamp, 10)
    await lamp.remote.state()
    assert ShownLooks(tmp_path).read(last["effect"][-8:])


def test_other_users_of_the_machine_cannot_read_a_look(tmp_path):
    ShownLooks(tmp_path).keep("words", "{}")
    assert [file.stat().st_mode & 0o007 for file in tmp_path.glob("looks/*")] == [0]


def test_the_files_are_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda file: None)
    files = ShownLooks(tmp_path)
    for number in range(MAX_LOOKS + 5):
        files.keep(str(number), "{}")
    assert (len([*tmp_path.glob("looks/*")]), files.read(str(number))) == (MAX_LOOKS, "{}")


async def test_a_transition_of_colour_and_brightness_goes_on_through_other_requests(lamp):
    await lamp.remote.command(color=RED, brightness=255)
    state = await lamp.remote.command(color=BLUE, brightness=51, transition=100)
    assert (state["color"], state["effect"]) == (BLUE, None)
    after(lamp, 25)
    await lamp.say("alarm at seven")
    assert after(lamp, 25)[0] == pytest.approx([76.5, 0, 76.5], abs=1)
    assert after(lamp, 50)[0] == pytest.approx([0, 0, 51], abs=1)
    assert (await lamp.remote.state())["brightness"] == 51


async def test_a_transition_asks_for_frames_only_while_it_lasts(lamp):
    await lamp.remote.command(color=BLUE, transition=10)
    for seconds, is_changing in ((5, True), (6, False)):
        after(lamp, seconds)
        state, now_ms = lamp.player.now()
        assert (state.next_change_ms(now_ms) < now_ms + 100) == is_changing


async def test_a_snapshot_comes_back_with_a_transition(lamp):
    snapshot = await lamp.remote.say("draw a green heart")
    heart = after(lamp, 1)
    await lamp.remote.command(color=RED)
    red = after(lamp, 1)
    assert (await lamp.remote.restore(snapshot, transition=4))["effect"] == snapshot["effect"]
    assert np.allclose(after(lamp, 2), (heart + red) / 2)
    assert np.allclose(after(lamp, 2), heart)


@pytest.mark.parametrize("size", ["16x16", "60"])
@pytest.mark.parametrize("look", ["blue", "draw a blue heart"])
async def test_a_transition_shows_on_a_matrix_and_a_strip(lamp, size, look):
    snapshot = await lamp.remote.say(look)
    await lamp.remote.command(color=RED)
    await lamp.remote.restore(snapshot, transition=10)
    state, now_ms = lamp.player.now()
    reds = [Leds(size).cells(state, now_ms + ms)[..., 0].mean() for ms in (1000, 5000, 11_000)]
    assert reds == pytest.approx([230, 128, 0], abs=25)


async def test_off_and_on_with_a_transition_keep_the_brightness(lamp):
    await lamp.remote.command(color=RED, brightness=204)
    await lamp.remote.command(state="OFF", transition=10)
    assert after(lamp, 5)[0, 0] == pytest.approx(103, abs=1)
    assert not after(lamp, 6).any()
    assert (await lamp.remote.command(state="OFF", transition=10))["state"] == "OFF"
    await lamp.remote.command(state="ON", color=BLUE, transition=10)
    assert after(lamp, 5)[0] == pytest.approx([0, 0, 103], abs=1)
    assert after(lamp, 5)[0] == pytest.approx([0, 0, 204], abs=1)


@pytest.mark.parametrize("command", [{}, {"color": BLUE}, {"effect": "Ocean", "transition": 2}])
async def test_any_on_ends_a_transition_to_off(lamp, command):
    await lamp.remote.command(brightness=204)
    await lamp.remote.command(state="OFF", transition=10)
    after(lamp, 5)
    await lamp.remote.command(state="ON", **command)
    after(lamp, 10)
    assert (await lamp.remote.state()).items() >= {"state": "ON", "brightness": 204}.items()
