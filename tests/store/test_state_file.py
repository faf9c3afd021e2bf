"""What a start makes of the file that it finds."""

import asyncio
import contextlib
import functools
import shutil
import sqlite3
import threading
from datetime import UTC, datetime
from pathlib import Path

import pytest

from lampd.daemon import state_saver
from lampd.daemon.assembly import build_classifier, build_composer
from lampd.daemon.health import Health
from lampd.daemon.history import History
from lampd.daemon.pipeline import UNSTORED, Pipeline
from lampd.daemon.player import Player
from lampd.daemon.state_saver import StateSaver
from lampd.lamp.actions import Forget, Save, SetBrightness
from lampd.light.frame import to_hex
from lampd.settings import load_settings
from lampd.store import state_file
from lampd.store.schema import STATE
from lampd.store.state_file import StateFile

SAMPLES = sorted((Path(__file__).parents[1] / "store").glob("state-v*.sqlite3"))
SAMPLED_AT = datetime(2027, 3, 1, 12, 1, tzinfo=UTC)


@functools.cache
def _parts():
    return build_composer(), build_classifier(load_settings(), None, asks_model=False)


class Started(Pipeline):
    def __init__(self, path, wall=SAMPLED_AT):
        self.health, self.wall, self.file = Health(), wall, StateFile(path)
        player = Player(lambda: 0, lambda: self.wall)
        self.saver = StateSaver(self.file, player, self.health)
        super().__init__(*_parts(), None, History(), player, self.saver)

    @property
    def store(self):
        return self.health.parts["store"]

    @property
    def brightness(self):
        return self.player.now()[0].brightness


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(SAMPLES[0], tmp_path / "state.sqlite3"))


def _run(path, *statements):
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as sql:
        for statement in statements:
            sql.execute(statement)


def _set_aside(path):
    return [file for file in path.parent.glob("*.damaged-*") if not file.name.endswith("journal")]


def _assert_is_the_sample(lamp):
    moment = lamp.player.moment()
    assert (moment.lamp.on, moment.lamp.brightness) == (True, 46)
    assert (moment.lamp.program.name, moment.lamp.playback.index) == ("Steps", 1)
    assert to_hex(moment.lamp.picture.frame(moment.now_ms))[171] == "#1a6680"
    assert [tuple(timer.values()) for timer in moment.lamp.timers.listed(moment.now_ms)] == [
        ("pasta", 540, 480, False),
        ("tea", 180, 180, True),
        ("Campfire", 3600, 3540, False),
    ]
    assert moment.alarms.listed() == [
        {"at": "07:30", "days": ["mon", "tue", "wed", "thu", "fri"]},
        {"at": "23:00", "days": []},
    ]
    assert [(scene.name, scene.brightness) for scene in lamp.saved.values()] == [
        ("cabin", 30),
        ("book nook", 40),
    ]
    assert lamp.saver.performer.cache.get("A garden in spring!", None).program.name == "Garden"


def test_there_is_a_sample_of_every_version():
    assert len(SAMPLES) == len(STATE)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
def test_the_store_of_each_release_opens_whole(sample, tmp_path):
    path = Path(shutil.copy(sample, tmp_path))
    for _ in ("as it is migrated", "afterwards"):
        lamp = Started(path)
        _assert_is_the_sample(lamp)
        assert lamp.store.state == "ready"
    _run(path, "SELECT key, content, kind FROM phrases")


async def test_stored_phrases_keep_their_meaning_and_erasing_leaves_only_the_taught(tmp_path):
    path = Path(shutil.copy(SAMPLES[1], tmp_path))
    lamp = Started(path)
    assert (await lamp.ask("good night")).reply == "Showing Red; off in 20 minutes."
    assert (await lamp.ask("the fishy one")).reply == "Showing Aquarium."
    await lamp.saver.aclose()
    state_file.erase_answers(path)
    assert list(Started(path).saver.performer.phrases) == ["goodnight"]
    assert b"fishy" not in await asyncio.to_thread(path.read_bytes)


def test_a_migration_keeps_everything_and_a_failing_one_changes_nothing(path, monkeypatch):
    before, added = path.read_bytes(), "ALTER TABLE lamp ADD COLUMN later TEXT"
    monkeypatch.setattr(state_file, "STATE", [*STATE, (added, "DROP TABLE nonesuch")])
    assert Started(path).store.state == "missing"
    assert path.read_bytes() == before

    monkeypatch.setattr(state_file, "STATE", [*STATE, (added,)])
    _assert_is_the_sample(Started(path))
    _run(path, "SELECT later FROM lamp")


async def test_a_newer_store_is_refused_untouched_and_a_reply_says_so(path):
    _run(path, f"PRAGMA user_version = {len(STATE) + 1}")
    before = path.read_bytes()
    lamp = Started(path)

    assert (await lamp.act(SetBrightness(7))).reply == f"Brightness 7%. {UNSTORED}"
    assert "restart will lose it" in (await lamp.act(Save("den"))).reply
    assert "newer lampd" in lamp.store.detail
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


@pytest.mark.parametrize(
    "damage", [lambda b: b"no database" * 99, lambda b: b[:5000], lambda b: b[:4096] + b[:4095:-1]]
)
async def test_a_corrupt_store_is_set_aside_each_time_and_a_new_one_works(path, damage):
    damaged = damage(path.read_bytes())
    for _ in range(2):
        path.write_bytes(damaged)
        await Started(path).act(SetBrightness(7))
        assert Started(path).brightness == 7
    assert [file.read_bytes() for file in _set_aside(path)] == [damaged, damaged]


async def test_what_can_be_read_of_a_damaged_store_is_carried_over(path):
    _run(path, "UPDATE saved_scenes SET program = '{\"steps\": []}' WHERE name = 'cabin'")
    assert await Started(path).until_stored()

    lamp = Started(path)
    assert (lamp.brightness, list(lamp.saved), len(_set_aside(path))) == (46, ["booknook"], 1)


@pytest.mark.parametrize("mishap", [Path.unlink, lambda path: path.write_bytes(b"?" * 9000)])
async def test_a_store_that_is_lost_under_a_running_lamp_is_written_again_whole(path, mishap):
    lamp = Started(path)
    mishap(path)
    await lamp.act(Save("den"))
    assert list(Started(path).saved) == ["cabin", "booknook", "den"]


async def test_a_forgotten_scene_stays_forgotten(path):
    await Started(path).act(Forget("cabin"))
    assert list(Started(path).saved) == ["booknook"]


async def test_a_disk_that_hangs_holds_up_one_reply_for_a_while_and_never_the_light(
    path, monkeypatch
):
    lamp, disk = Started(path), threading.Event()
    write = lamp.file.write
    monkeypatch.setattr(lamp.file, "write", lambda *what: disk.wait(60) and write(*what))
    monkeypatch.setattr(state_saver, "_LONGEST_WAIT_S", 0.05)
    for percent in (7, 8, 9):
        await lamp.act(SetBrightness(percent))
    assert (lamp.brightness, lamp.store.state) == (9, "missing")

    monkeypatch.setattr(state_saver, "_LONGEST_WAIT_S", 60)
    disk.set()
    assert await lamp.until_stored()
    assert (Started(path).brightness, lamp.store.state) == (9, "ready")


async def test_a_leap_of_the_clock_is_not_later_taken_for_time_without_power(path):
    lamp, before = Started(path), path.read_bytes()
    running = asyncio.create_task(lamp.saver.run())
    lamp.wall = SAMPLED_AT.replace(day=22)
    async with asyncio.timeout(30):
        while path.read_bytes() == before:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    await lamp.until_stored()
    running.cancel()

    moment = Started(path, lamp.wall).player.moment()
    assert moment.lamp.timers.listed(moment.now_ms)[0]["remaining_s"] == 480
