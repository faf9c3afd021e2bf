"""The routes that do without words what a request does with them."""

import pytest

from tests.support.parts import eventually


def test_every_scene_is_listed_and_one_is_played_by_any_of_its_names(daemon):
    scenes = daemon.get("/scenes")["scenes"]
    assert len(scenes) > 300
    daemon.post("/scenes/play", {"name": f" {scenes[5]['names'][-1].upper()} "})
    assert daemon.get("/lamp")["program"] == scenes[5]["program"]
    daemon.say("undo")
    daemon.shows("#102030")


@pytest.mark.parametrize(
    ("words", "scene"),
    [("something for the sea", "Ocean"), ("logs burning", "Fireplace"), ("scary", "Horror")],
)
def test_scenes_are_found_by_meaning(daemon, words, scene):
    assert scene in daemon.get(f"/scenes/search?q={words}")["names"]


@pytest.mark.parametrize("words", ["", "?!", "qqzx", "quarterly tax invoice"])
def test_words_that_are_like_no_scene_find_none(daemon, words):
    assert daemon.get(f"/scenes/search?q={words}") == {"names": []}


def test_a_timer_is_told_from_its_twin_by_its_id(daemon):
    for _ in range(2):
        daemon.post("/timers", {"duration_s": 600})
    first, second = (timer["id"] for timer in daemon.get("/timers")["timers"])
    daemon.post(f"/timers/{second}/pause")
    daemon.post(f"/timers/{first}/cancel")
    assert [(t["id"], t["paused"]) for t in daemon.get("/timers")["timers"]] == [(second, True)]


def test_a_ring_is_snoozed_and_dismissed(daemon):
    daemon.post("/timers", {"duration_s": 1, "name": "eggs"})
    assert "eggs" in eventually(lambda: daemon.get("/timers")["ringing"])["name"].lower()
    daemon.post("/ringing/snooze", {"duration_s": 1})
    eventually(lambda: daemon.get("/timers")["ringing"])
    daemon.post("/ringing/dismiss")
    assert daemon.get("/timers") == {"timers": [], "alarms": [], "ringing": None}


def test_a_weekly_alarm_skips_a_week(daemon):
    daemon.post("/alarms", {"at": "6:05", "days": ["sat"]})
    (before,) = daemon.get("/timers")["alarms"]
    daemon.post(f"/alarms/{before['id']}/skip")
    (after,) = daemon.get("/timers")["alarms"]
    assert (after["at"], round((after["remaining_s"] - before["remaining_s"]) / 86_400)) == (
        "06:05",
        7,
    )


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/scenes/play", {"name": "qqzx"}, 404),
        ("/timers", {"duration_s": 0}, 400),
        ("/timers", {"duration_s": 10**12}, 400),
        ("/timers/999/cancel", None, 404),
        ("/alarms", {"at": "24:00"}, 400),
        ("/alarms", {"at": "07:00", "days": ["someday"]}, 400),
        ("/test-pattern", {}, 503),
    ],
)
def test_what_cannot_be_done_is_refused_and_changes_nothing(daemon, path, body, status):
    before = daemon.get("/lamp")
    assert daemon.http.post(path, json=body).status_code == status
    assert daemon.get("/lamp") == before
