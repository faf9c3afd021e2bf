import json

import pytest

from lampd.daemon.assembly import build_slot
from lampd.understand.distilled.slot import INTENT
from tests.support.daemon import receive
from tests.support.parts import eventually
from tests.support.programs import held, pattern, solid, step

BEFORE = ["#102030"] * 172


def test_a_new_lamp_shows_the_default_gradient_and_says_what_is_missing(start):
    daemon = start()
    state = daemon.get("/state")
    assert (state["leds"][0], state["activePattern"]) == ({"id": 0, "color": "#ffdaba"}, None)
    lamp = daemon.get("/lamp")
    assert lamp.pop("program")["steps"]
    assert (lamp.pop("volume"), lamp.pop("sounds")) == (70, True)
    assert lamp.pop("twelve_hour") is False
    assert lamp == {"on": True, "brightness": 100, "pending": False, "timers": [], "alarms": []}

    eventually(lambda: daemon.part("ollama")["state"] == "missing")
    assert "lampd setup" in daemon.part("ollama")["cure"]
    assert "Ollama is not running" in daemon.log
    assert {daemon.loaded().part(name)["state"] for name in ("embeddings", "pictures")} == {"ready"}


def test_the_index_and_the_openapi_document(daemon):
    index = daemon.get("/")
    assert {"POST /led/:id", "POST /prompt", "GET /program/status"} <= set(index["endpoints"])
    assert "<canvas" in daemon.http.get("/", headers={"Accept": "text/html"}).text

    text = daemon.http.get("/openapi.json").text
    named = {part.split('"')[0] for part in text.split("#/components/schemas/")[1:]}
    assert {"Program", "PromptBody", "PromptReply"} <= named
    assert named <= set(json.loads(text)["components"]["schemas"])
    assert "https://" not in daemon.http.get("/docs").raise_for_status().text


@pytest.mark.parametrize(
    "body",
    [
        {"json": {"color": "#112233"}},
        {"json": {"color": {"r": 17, "g": 34, "b": 51}}},
        {"json": {"r": 17, "g": 34, "b": 51}},
        {"json": "#123"},
        {"content": "112233\r\n", "headers": {"Content-Type": "text/plain"}},
        {"content": "rgb(17, 34, 51)"},
        {"content": b'\xef\xbb\xbf{"color": "#112233"}'},
    ],
)
def test_a_colour_in_every_form_of_body(daemon, body):
    reply = daemon.http.post("/led/171", **body).json()
    assert reply == {"success": True, "led": {"id": 171, "color": "#112233"}}
    assert daemon.colors() == [*BEFORE[:171], "#112233"]
    daemon.http.post("/solid", **body)
    assert daemon.colors() == ["#112233"] * 172


def test_direct_commands_answer_as_the_protocol_says(daemon):
    assert daemon.post("/solid", {"color": "#F00"}) == {"success": True, "color": "#F00"}
    assert daemon.get("/state")["activePattern"] == "solid"
    daemon.post("/solid", {})
    assert daemon.colors() == ["#000000"] * 172

    leds = [{"id": 0, "color": "#00ff00"}, {"id": 172, "color": "#ff0000"}, {"id": "x"}, None]
    for body in (leds, {"leds": leds}):
        assert daemon.post("/leds", body) == {"success": True, "updated": 4}
    assert daemon.colors() == ["#00ff00"] + ["#000000"] * 171

    gradient = {"colors": ["#ff6b4a", "#ffe4c4"]}
    assert daemon.post("/gradient", gradient)["gradient"] == gradient | {"direction": "radial"}
    assert (daemon.colors()[64], daemon.get("/state")["activePattern"]) == ("#ff7554", None)

    for name in ("rainbow", "nonesuch"):
        assert daemon.post("/pattern", {"name": name})["pattern"] == {"name": name, "params": {}}
        assert daemon.get("/state")["activePattern"] == name
    assert daemon.post("/stop") == {"success": True}
    assert daemon.get("/state")["activePattern"] is None

    daemon.post("/pattern", {"name": "pulse", "params": {"speed": 50}})
    eventually(lambda: daemon.get("/state")["activePattern"] is None)


@pytest.mark.parametrize(
    ("path", "body"), [("/solid", {"color": "#ff0000"}), ("/program", held(solid("#ff0000")))]
)
def test_direct_changes_switch_the_lamp_on_with_no_fade(daemon, path, body):
    daemon.post("/lamp", {"brightness": 20, "on": False})
    daemon.post(path, body)
    assert daemon.get("/frame") == {"leds": [[51, 0, 0]] * 172}


def test_a_programs_life(daemon):
    program = held(pattern("wave"), "Tea") | {"on_cancel": {"command": solid("#00ff00")}}
    assert daemon.post("/program/pause")["success"] is False
    assert daemon.post("/program", {"program": program}) == {
        "success": True,
        "name": "Tea",
        "steps": 1,
    }
    assert daemon.get("/lamp")["program"] == program

    assert daemon.http.post("/program", json={"steps": [{"id": "a"}]}).status_code == 400
    daemon.post("/solid", {"color": "#0000ff"})
    assert daemon.get("/program/status")["state"] == "running"

    assert daemon.post("/program/resume")["success"] is False
    for route, state in (("pause", "paused"), ("resume", "running"), ("cancel", "idle")):
        assert daemon.post(f"/program/{route}") == {"success": True}
        assert daemon.get("/program/status")["state"] == state
    assert daemon.colors() == ["#00ff00"] * 172


def test_prompt_with_no_model(daemon):
    first = daemon.say("Make it red.")
    assert first.pop("program")["steps"][0]["command"] == solid("#ff0000")
    assert set(first.pop("timings_ms")) == {"compose", "intent"}
    assert first.pop("meaning")["frames"] == [{"operation": "paint", "colors": ["red"]}]
    assert first == {
        "success": True,
        "intent": "NEW",
        "tier": "history",
        "classifier": "heuristic",
        "confidence": 1,
        "model_hash": build_slot(INTENT).loaded.digest,
        "spoken": None,
        "source": "command",
        "final": True,
        "reply": "Showing Red.",
        "turn": 1,
        "raw": "",
        "asks": False,
    }
    assert daemon.say("darker", model="any")["intent"] == "FOLLOWUP"
    daemon.shows("#b30000")

    lost = daemon.say("make the waves crash from the left")
    assert (lost["success"], lost["source"], lost["final"]) == (True, "none", False)
    assert lost["program"]["name"] == "Red"

    near = daemon.say("a harbour waking up in the mist")
    assert (near["intent"], near["source"], near["final"]) == ("NEW", "scene", False)


def test_timers_and_alarms_are_listed_and_run_by_themselves(daemon):
    daemon.say("pasta timer for nine minutes")
    daemon.say("wake me at 7:30 am on weekends")
    lamp = daemon.get("/lamp")
    (timer,) = lamp["timers"]
    assert 500 < timer.pop("remaining_s") <= 540
    assert timer == {"name": "pasta", "duration_s": 540, "paused": False}
    assert lamp["alarms"] == [{"at": "07:30", "days": ["sat", "sun"]}]

    with daemon.socket() as socket:
        daemon.say("off in one second")
        receive(socket, "lamp", lambda message: not message["on"])
    daemon.shows("#000000")


def test_a_preview_of_an_edited_program_is_what_shows(daemon):
    daemon.say("show a rocket")
    program = daemon.say("make it green, smaller and move it up")["program"]
    (frame,) = daemon.post("/render", {"program": program, "at_ms": [0]})["frames"]
    eventually(lambda: daemon.get("/frame")["leds"] == frame)


def test_an_edit_sees_leds_that_were_set_one_by_one(daemon):
    daemon.post("/leds", [{"id": led, "color": "#00ff00"} for led in range(172)])
    daemon.say("paler")
    daemon.shows("#49ff49")


def test_undo_takes_back_a_run_of_direct_commands(daemon):
    daemon.say("red")
    for led in range(5):
        daemon.post(f"/led/{led}", {"color": "#00ff00"})
    daemon.say("undo")
    daemon.shows("#ff0000")


def test_history_is_paged_newest_first(daemon):
    for text in ("red", "green", "blue"):
        daemon.say(text)
    page = daemon.get("/history?limit=2")
    assert [entry["text"] for entry in page["entries"]] == ["blue", "green"]
    assert daemon.get(f"/history?before={page['next_before']}")["entries"][0]["text"] == "red"


def test_render_is_at_full_brightness_in_the_order_asked_and_changes_nothing(daemon):
    daemon.post("/lamp", {"brightness": 10})
    before = daemon.get("/lamp")
    program = {"steps": [step("a", solid("#ff0000"), 500), step("b", solid("#0000ff"))]}
    frames = daemon.post("/render", {"program": program, "at_ms": [500, 0.5]})["frames"]
    assert frames == [[[0, 0, 255]] * 172, [[255, 0, 0]] * 172]
    assert daemon.get("/lamp") == before


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/prompt", "{broken", 400, "not valid JSON"),
        ("/prompt", "[" * 50_000, 400, "not valid JSON"),
        ("/prompt", '{"prompt": "\\ud800"}', 400, "not valid JSON"),
        ("/prompt", b"\xff\xfe", 400, "UTF-8"),
        ("/prompt", "[]", 400, "JSON object"),
        ("/prompt", "{}", 400, "prompt: Field required"),
        ("/prompt", '{"prompt": 5}', 400, "prompt"),
        ("/prompt", '{"prompt": "red", "wait": "no"}', 400, "wait"),
        ("/prompt", '{"prompt": "  "}', 400, "empty"),
        ("/prompt", json.dumps({"prompt": "red " * 300}), 400, "too long"),
        ("/prompt", " " * 102_401, 413, "100 KiB"),
        ("/prompt", [b" " * 60_000] * 2, 413, "100 KiB"),
        ("/led/172", "#ff0000", 400, "0 to 171"),
        ("/led/first", "#ff0000", 400, "id"),
        ("/solid", '{"colour": "#ff0000"}', 400, "not a colour"),
        ("/solid", "", 400, "not a colour"),
        ("/leds", '{"leds": 1}', 400, "leds"),
        ("/gradient", '{"colors": []}', 400, "colors"),
        ("/pattern", "{}", 400, "name"),
        ("/pattern", '{"name": "wave", "params": {"speed": "fast"}}', 400, "speed"),
        ("/pattern", '{"name": "wave", "params": {"speed": 1e999}}', 400, "finite"),
        ("/program", "{}", 400, "steps"),
        ("/render", json.dumps({"program": held(solid("red")), "at_ms": [-1]}), 400, "at_ms"),
        ("/render", json.dumps({"program": held(solid("red")), "at_ms": [1e99]}), 400, "Times"),
        ("/lamp", '{"brightness": 0}', 400, "brightness"),
        ("/lamp", "{}", 400, "brightness"),
        ("/audio", "not sound", 400, "not an audio file"),
        ("/audio?wait=perhaps", "", 400, "wait"),
        ("/nonesuch", "", 404, "no route POST /nonesuch"),
        ("/state", "", 404, "no route POST /state"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_input_is_named_and_the_light_stays(daemon, path, body, status, cause):
    response = daemon.http.post(path, content=iter(body) if isinstance(body, list) else body)
    assert (response.status_code, response.json()["success"]) == (status, False)
    assert cause in response.json()["error"]
    assert daemon.colors() == BEFORE
