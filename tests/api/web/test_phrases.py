"""The routes and the command for phrases, and a correction of a request in the journal."""

import json

import pytest

from tests.support.daemon import result_of

GOOD_NIGHT = {"name": "good night", "text": "go red at 5% and switch off in twenty minutes"}
MISS = "glorp the zibble"


@pytest.fixture
def lamp(daemon):
    yield daemon
    for phrase in reversed(daemon.get("/phrases")["phrases"]):
        daemon.http.post("/phrases/forget", json={"name": phrase["name"]})


def listed(lamp):
    return {phrase["name"]: phrase["text"] for phrase in lamp.get("/phrases")["phrases"]}


def meant(lamp, said, text):
    lamp.say(said)
    latest = lamp.get("/history?limit=1")["entries"][0]["id"]
    return lamp.http.post(f"/history/{latest}/meant", json={"text": text})


def test_a_phrase_is_taught_run_renamed_and_forgotten(lamp):
    lamp.post("/phrases", {"name": "Den", "text": "blue at 10%"})
    lamp.post("/phrases/rename", {"name": "den", "to": "snug"})
    assert lamp.post("/phrases/run", {"name": "Snug"})["success"]
    assert lamp.get("/lamp")["brightness"] == 10
    lamp.post("/phrases/forget", {"name": "snug"})
    assert lamp.http.post("/phrases/run", json={"name": "snug"}).status_code == 404


@pytest.mark.parametrize(
    "body",
    [
        {"name": "off", "text": "blue"},
        {"name": "den", "text": "den"},
        {"name": "den", "text": "set a timer"},
        {"name": "den", "text": "we had fish for dinner yesterday"},
        {"name": " ", "text": "blue"},
        {"name": "den"},
    ],
)
def test_a_bad_phrase_is_refused(lamp, body):
    assert (lamp.http.post("/phrases", json=body).status_code, listed(lamp)) == (400, {})


def test_an_export_imports_whole_and_an_edited_text_is_read_again(lamp, tmp_path):
    lamp.post("/phrases", GOOD_NIGHT)
    lamp.post("/phrases", {"name": "den", "text": "blue at 10%"})
    before, path, port = lamp.get("/phrases"), tmp_path / "phrases.json", str(lamp.port)
    result_of("phrases", "--export", path, "--port", port)
    result_of("phrases", "--forget", "good night", "--port", port)
    assert result_of("phrases", "--import", path, "--port", port)["imported"] == 2
    assert lamp.get("/phrases") == before
    lamp.post("/phrases/import", json.loads(path.read_text().replace("blue at 10%", "red at 30%")))
    lamp.say("den")
    assert lamp.get("/lamp")["brightness"] == 30


@pytest.mark.parametrize(
    ("phrases", "cause"),
    [
        ([{"name": "stop", "text": "blue", "learnt": True}], "basic command"),
        ([{"name": "ping", "text": "pong"}, {"name": "pong", "text": "ping"}], "call itself"),
        ([{"name": "Goodnight", "text": "blue"}], "Two of the phrases"),
        ([{"name": "den", "text": "x", "meaning": {"frames": [{"operation": "erase"}]}}], "cannot"),
        ([{"name": "den"}], "phrases.1.text"),
    ],
)
def test_a_bad_file_imports_nothing(lamp, phrases, cause):
    response = lamp.http.post("/phrases/import", json=[GOOD_NIGHT, *phrases])
    assert (response.status_code, listed(lamp)) == (400, {})
    assert cause in response.json()["error"]


def test_a_request_in_the_journal_is_corrected_now_and_for_the_next_time(lamp):
    assert meant(lamp, MISS, "aquarium").json()["program"]["name"] == "Aquarium"
    lamp.say("red")
    assert lamp.say(MISS)["program"]["name"] == "Aquarium"


@pytest.mark.parametrize(
    ("said", "text"), [("off", "blue"), ("the other one", "blue"), (MISS, "a bit more"), (MISS, "")]
)
def test_a_correction_that_would_do_harm_is_refused(lamp, said, text):
    assert (meant(lamp, said, text).status_code, listed(lamp)) == (400, {})
    assert lamp.http.post("/history/999999/meant", json={"text": "blue"}).status_code == 404


def test_phrases_outlast_a_kill_and_erasing_takes_only_the_learnt(start, tmp_path):
    lamp = start().loaded()
    lamp.post("/phrases", GOOD_NIGHT)
    run = {"operation": "routine", "name": "good night", "time": {"after_s": 9000}}
    lamp.post("/do", {"meaning": {"frames": [run]}})
    meant(lamp, MISS, "aquarium")
    lamp.kill()

    lamp = start()
    assert list(listed(lamp)) == ["good night", MISS]
    assert [timer["name"] for timer in lamp.get("/lamp")["timers"]] == ["good night"]
    assert lamp.say("Goodnight.")["program"]["name"] == "Red"
    result_of("history", "--clear", LAMPD_STATE_DIR=tmp_path)
    assert list(listed(lamp)) == ["good night"]
    assert not [file for file in tmp_path.glob("*.sqlite3*") if b"zibble" in file.read_bytes()]
