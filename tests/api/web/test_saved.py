"""The routes for saved scenes."""

import json

import pytest

from tests.support.daemon import result_of

RED = {"steps": [{"id": "a", "command": {"type": "gradient", "colors": ["#ff0000"]}}]}


def _scene(name, **more):
    return {"name": name, "program": RED, **more}


@pytest.fixture
def lamp(daemon):
    yield daemon
    for scene in daemon.get("/saved")["scenes"]:
        daemon.post("/saved/forget", {"name": scene["name"]})


def test_a_scene_is_saved_played_and_forgotten_by_its_name_in_any_case(lamp):
    assert lamp.post("/saved", {"name": "Book Nook"})["reply"] == "Saved as Book Nook."
    lamp.say("red at 10%")
    lamp.post("/saved/play", {"name": "booknook"})
    lamp.shows("#102030")
    lamp.post("/saved/forget", {"name": "BOOK NOOK"})
    assert lamp.http.post("/saved/play", json={"name": "book nook"}).status_code == 404


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/saved", {"name": "COZY ❄️", "replace": False}),
        ("/saved/import?replace=false", [_scene("attic"), _scene("cozy")]),
    ],
)
def test_a_name_in_use_is_refused_when_replacing_is_not_allowed(lamp, path, body):
    lamp.post("/saved", {"name": "Cozy 🔥", "replace": False})
    before = lamp.get("/saved")
    response = lamp.http.post(path, json=body)
    assert response.status_code == 409
    assert response.json()["error"] == 'There is already a saved scene called "Cozy 🔥".'
    assert lamp.get("/saved") == before
    assert "in place of the old one" in lamp.post("/saved", {"name": "cozy"})["reply"]


def test_an_import_adds_and_replaces_leaves_the_light_and_can_be_undone(lamp):
    for name in ("den", "porch"):
        lamp.post("/saved", {"name": name})
    before = lamp.get("/saved")
    assert lamp.post("/saved/import", [_scene("Den", brightness=5), _scene("attic")])["stored"]

    listed = [(scene["name"], scene["brightness"]) for scene in lamp.get("/saved")["scenes"]]
    assert listed == [("Den", 5), ("porch", 100), ("attic", 100)]
    assert lamp.colors() == ["#102030"] * 172
    lamp.say("undo")
    assert lamp.get("/saved") == before


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ([_scene("attic"), _scene("off")], "is a command"),
        ([_scene("attic"), _scene("ATTIC")], "Two of the scenes"),
        ([_scene("attic"), _scene("  ")], "Give it a name"),
        ([_scene("a" * 500)], "at most 100"),
        ([_scene("attic", brightness=0)], "scenes.0.brightness"),
        ([_scene("attic"), {"name": "loft", "program": {"steps": []}}], "scenes.1.program.steps"),
        ([_scene(f"nook{number}") for number in range(200)], "at most 200"),
        ({"lampd_scenes": 2, "scenes": 5}, "newer lampd"),
        (RED, "scenes: Field required"),
    ],
)
def test_a_file_with_a_fault_is_refused_whole(lamp, file, cause):
    lamp.post("/saved", {"name": "den"})
    before = lamp.get("/saved")
    response = lamp.http.post("/saved/import", json=file)
    assert response.is_client_error
    assert cause in response.json()["error"]
    assert lamp.get("/saved") == before


def test_an_export_of_200_large_scenes_can_be_imported(start, tmp_path):
    words = {"type": "text", "content": "ü" * 500}
    large = {"steps": [{"id": "a", "command": {"type": "render", "elements": [words] * 90}}]}
    lamp, file = start(), tmp_path / "scenes.json"
    for half in (range(100), range(100, 200)):
        scenes = [{"name": f"nook{number}", "program": large} for number in half]
        lamp.http.post("/saved/import", content=json.dumps(scenes, ensure_ascii=False))
    export = lamp.http.get("/saved").content
    assert len(export) > 16 * 2**20
    assert lamp.http.post("/saved/import", content=export).json()["imported"] == 200

    assert result_of("saved", "--export", file, PORT=lamp.port)["exported"] == 200
    lamp.post("/saved/forget", {"name": "nook199"})
    assert result_of("saved", "--import", file, PORT=lamp.port)["imported"] == 200
    assert lamp.http.get("/saved").content == export == file.read_bytes()
