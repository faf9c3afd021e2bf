"""Muting, erasing, stopwatches and renaming over HTTP, and through a kill."""

import asyncio
from datetime import timedelta

import pytest

from lampd.lamp.state import Muted
from lampd.understand.meaning import Meaning, MeaningFrame
from tests.support.stored_lamp import until


def do(daemon, operation, **values):
    return daemon.post("/do", {"meaning": {"frames": [{"operation": operation, **values}]}})


def test_all_of_it_outlasts_a_kill(start, tmp_path):
    daemon = start()
    daemon.post("/saved", {"name": "cabin"})
    daemon.post("/saved/rename", {"name": "Cabin", "new_name": "den"})
    daemon.post("/stopwatches", {"name": "plank"})
    (watch,) = daemon.get("/timers")["stopwatches"]
    daemon.post(f"/stopwatches/{watch['id']}/pause")
    do(daemon, "hours.12")
    assert do(daemon, "mute", time={"length_s": 3600})["reply"] == "Muted for 1 hour."
    before = daemon.get("/lamp"), daemon.get("/microphone")
    assert (before[0]["timers"], "muted_until" in before[1]) == ([], True)
    daemon.kill()

    daemon = start()
    assert (daemon.get("/lamp"), daemon.get("/microphone")) == before
    assert [scene["name"] for scene in daemon.get("/saved")["scenes"]] == ["den"]
    assert "7:30 pm" in daemon.post("/alarms", {"at": "19:30"})["reply"]
    assert "stopped at" in daemon.post(f"/stopwatches/{watch['id']}/stop")["reply"]
    assert "stopwatches" not in daemon.get("/lamp")
    assert "muted_until" not in daemon.post("/microphone", {"muted": False})
    assert not (tmp_path / "muted").exists()
    assert "muted_until" in daemon.post("/microphone", {"muted": True, "duration_s": 60})

    for path, body, status in [
        ("/saved/rename", {"name": "cabin", "new_name": "loft"}, 404),
        ("/saved/rename", {"name": "den", "new_name": "off"}, 400),
        ("/microphone", {"muted": False, "duration_s": 60}, 400),
        (f"/stopwatches/{watch['id']}/stop", None, 404),
    ]:
        assert daemon.http.post(path, json=body).status_code == status
    assert daemon.post("/history/clear")["cleared"] == 2
    assert daemon.get("/history")["entries"] == []


@pytest.mark.parametrize("contents", [b"", b"\xff\x00soon"])
async def test_a_mute_file_with_no_time_never_ends(boot, tmp_path, contents):
    (tmp_path / "muted").write_bytes(contents)
    async with boot() as lamp:
        lamp.pipeline.listening_status.keep_mute_in(tmp_path / "muted")
        lamp.wait(timedelta(days=30))
        assert lamp.player.now()[0].mute == Muted()
        assert lamp.pipeline.listening_status.is_muted


@pytest.mark.parametrize("later", [timedelta(minutes=30), timedelta(hours=2)])
async def test_a_mute_ends_by_itself_after_a_restart(boot, tmp_path, later):
    file = tmp_path / "muted"
    async with boot() as lamp:
        lamp.pipeline.listening_status.keep_mute_in(file)
        await lamp.pipeline.do(Meaning(frames=[{"operation": "mute", "time": {"length_s": 3600}}]))
    async with boot(later) as lamp:
        status = lamp.pipeline.listening_status
        status.keep_mute_in(file)
        lamp.player.now()
        assert status.is_muted is (later < timedelta(hours=1))
        lamp.wait(timedelta(minutes=30))
        lamp.player.now()
        await asyncio.wait_for(status.until_muted_is(False), 30)
        await until(lambda: not file.exists())


async def test_erasing_reaches_the_words_that_the_voice_has_said(boot):
    async with boot() as lamp:
        own_sound = lamp.pipeline.listening_status.own_sound
        with own_sound.playing("I will remind you to ring the clinic."):
            own_sound.arrived(2)
        assert "clinic" in own_sound.words_at(1, is_speech=True)
        await lamp.pipeline.erase()
        assert own_sound.words_at(1, is_speech=True) == "…"


@pytest.mark.parametrize("settings", [{}, {"LAMPD_JOURNAL": "off"}])
async def test_a_yes_erases_the_words_from_every_file(boot, tmp_path, settings):
    def files_with_the_words():
        return [f for f in tmp_path.iterdir() if f.is_file() and b"heliotrope" in f.read_bytes()]

    async with boot() as lamp:
        await lamp.say("what a heliotrope", "off")
    async with boot(**settings) as lamp:
        await lamp.pipeline.do(Meaning(frames=(MeaningFrame(operation="erase"),)))
        assert files_with_the_words()
        assert await lamp.say("yes") == "Erased the history."
        assert (await lamp.journal(), files_with_the_words()) == ([], [])
