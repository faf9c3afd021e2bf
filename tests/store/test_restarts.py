"""Real daemons that are killed, left idle, or short of disk."""

import json
import resource
import time

import pytest

from tests.support.daemon import failure_of, lampd, result_of
from tests.support.parts import eventually

BLUE = {"type": "pattern", "name": "solid", "params": {"color": "#0000ff"}}
STEPS = {
    "name": "Steps",
    "steps": [
        {"id": "a", "command": {"type": "pattern", "name": "rainbow"}, "duration": 50},
        {"id": "b", "command": BLUE, "duration": 600_000},
    ],
}


def _writes(folder):
    """SQLite counts a file's commits in its header."""
    return int.from_bytes((folder / "state.sqlite3").read_bytes()[24:28])


def test_all_that_was_confirmed_is_there_after_a_kill(start, ollama):
    first = start(OLLAMA_URL=ollama.url)
    assert first.say("a harbour waking up in the mist")["source"] == "model"
    for said in ("campfire at 30%", "save this as cabin", "wake me at 7 on weekdays"):
        first.say(said)
    first.post("/program", STEPS)
    first.say("pasta timer for nine minutes")
    first.post("/lamp", {"brightness": 40})
    first.post("/lamp", {"on": False})
    before = first.get("/lamp")
    first.kill()

    second = start()
    after = second.get("/lamp")
    assert 400 < after["timers"][0].pop("remaining_s") < before["timers"][0].pop("remaining_s")
    assert after == before
    assert second.get("/program/status")["current_step"]["id"] == "b"
    assert second.say("cabin")["program"]["name"] == "Cabin"
    assert second.get("/lamp")["brightness"] == 30
    assert second.say("a harbour waking up in the mist")["source"] == "cache"

    second.post("/solid", {"color": "#102030"})
    second.say("cancel all timers and alarms")
    second.post("/lamp", {"brightness": 100})
    second.post("/led/5", {"color": "#ffffff"})
    second.kill()
    assert start().colors() == ["#102030"] * 5 + ["#ffffff"] + ["#102030"] * 166


def test_a_lamp_that_is_left_alone_writes_nothing_but_the_end_of_a_timer(start, tmp_path):
    daemon = start().loaded()
    daemon.say("fade to 5% over a minute")
    daemon.post("/program", STEPS | {"steps": STEPS["steps"][:1], "loop": {}})
    daemon.say("off in 2 seconds")
    written = _writes(tmp_path)
    eventually(lambda: _writes(tmp_path) == written + 1)
    assert not daemon.get("/lamp")["on"]
    daemon.post("/program", STEPS | {"steps": STEPS["steps"][:1], "loop": {}})
    daemon.get("/history")

    def files():
        return {file: file.stat().st_mtime_ns for file in tmp_path.iterdir()}

    eventually(lambda: daemon.part("ollama")["state"] == "missing")
    before = files()
    for _ in range(30):
        time.sleep(0.1)
        daemon.get("/lamp")
    assert files() == before


@pytest.mark.parametrize("way", ["http", "websocket"])
def test_a_stream_of_leds_is_not_stored_frame_by_frame_but_its_end_is(start, tmp_path, way):
    daemon = start()
    daemon.say("red")
    written = _writes(tmp_path)
    with daemon.socket(max_queue=None) as socket:
        for level in range(200):
            leds = [{"id": led, "color": f"#0000{level:02x}"} for led in range(172)]
            if way == "http":
                daemon.post("/leds", leds)
            else:
                socket.send(json.dumps({"type": "bulk", "leds": leds}))
        daemon.shows("#0000c7")
    eventually(lambda: b"[0.0,0.0,199.0]" in (tmp_path / "state.sqlite3").read_bytes())
    assert _writes(tmp_path) - written < 25


def test_a_full_disk_stops_nothing_and_what_changed_is_stored_once_there_is_room(start):
    daemon = start()
    limits = resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    assert daemon.say("blue")["success"]
    daemon.shows("#0000ff")
    assert "restart will lose it" in daemon.say("save this as den")["reply"]
    assert "free space" in daemon.part("store")["cure"]

    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, limits)
    eventually(lambda: daemon.part("store")["state"] == "ready")
    daemon.kill()
    assert [scene["name"] for scene in start().get("/saved")["scenes"]] == ["den"]


def test_a_second_daemon_leaves_the_first_ones_state_alone(start):
    first, second = start(), start()
    first.say("20%")
    second.say("70%")
    assert "Another lampd" in second.part("store")["detail"]
    first.kill()
    assert start().get("/lamp")["brightness"] == 20


def test_scenes_are_exported_and_imported_into_another_lamp(start, tmp_path):
    first, second = start(), start(LAMPD_STATE_DIR=tmp_path / "other")
    first.say("ocean at 25%")
    first.post("/saved", {"name": " Café  Nook "})
    file = tmp_path / "scenes.json"
    assert result_of("saved", "--export", file, PORT=first.port)["exported"] == 1

    file.write_text(file.read_text().replace('"scenes"', '"Scenes"'), "utf-8-sig", newline="\r\n")
    assert result_of("saved", "--import", file, PORT=second.port)["imported"] == 1
    assert second.get("/saved") == first.get("/saved")
    assert lampd("saved", PORT=second.port).stdout == "Café Nook (25%)\n"
    assert second.say("café nook")["program"] == first.get("/saved")["scenes"][0]["program"]

    file.write_text("[")
    assert "not valid JSON" in failure_of("saved", "--import", file, PORT=second.port)


def test_a_kill_during_a_signal_leaves_the_lamp_as_it_was(start):
    first = start()
    first.post("/program", STEPS)
    first.post("/lamp", {"on": False})
    before = first.get("/lamp")
    signal = {"operation": "signal", "colors": ["red"], "count": 30}
    assert (
        first.post("/do", {"meaning": {"frames": [signal]}})["reply"] == "Showing 30 red flashes."
    )
    eventually(
        lambda: {(red > 0, g, b) for red, g, b in first.get("/frame")["leds"]} == {(1, 0, 0)}
    )
    assert first.get("/lamp") == before
    first.kill()

    second = start()
    assert (second.get("/lamp"), second.get("/frame")["leds"]) == (before, [[0, 0, 0]] * 172)
