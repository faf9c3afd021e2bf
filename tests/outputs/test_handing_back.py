"""Who has the LEDs: lampd, or WLED with its own effects."""

import pytest

from tests.support.daemon import lampd, result_of
from tests.support.parts import eventually
from tests.support.wled import FakeWled

RED = (255, 0, 0, 0)


@pytest.fixture
def wled():
    with FakeWled(60) as board:
        yield board


def lit_daemon(start, wled):
    daemon = start(LAMPD_OUTPUTS=f"{wled.url}&size=60")
    daemon.post("/solid", {"color": "#ff0000"})
    wled.shows(RED)
    return daemon


def hand_back(daemon, wled):
    posts = len(wled.posts)
    assert daemon.post("/outputs", {"handed_back": True})["handed_back"]
    eventually(lambda: "handed back" in daemon.part("output 1")["detail"] and wled.posts[posts:])
    assert (wled.state["on"], wled.posts[-1]["live"]) == (True, False)
    wled.frames.clear()


def test_the_leds_go_back_and_forth_by_command_and_stay_put_over_a_restart(start, wled, tmp_path):
    daemon = lit_daemon(start, wled)
    assert "WLED has the LEDs" in lampd("leds", "hand-back", PORT=daemon.port).stdout
    eventually(lambda: wled.posts and (tmp_path / "handed-back").exists())
    wled.frames.clear()
    daemon.stop()
    daemon = start(LAMPD_OUTPUTS=f"{wled.url}&size=60")
    eventually(lambda: "handed back" in daemon.part("output 1")["detail"])
    assert (wled.frames, len(wled.posts), wled.state["on"]) == ([], 1, True)

    listed = result_of("leds", "take", PORT=daemon.port)
    assert (listed["handed_back"], listed["outputs"][0]["size"]) == (False, "60")
    wled.shows(RED)
    eventually(lambda: not (tmp_path / "handed-back").exists())


def test_off_takes_the_leds_even_if_the_lamp_was_off_and_keeps_them_dark(start, wled):
    daemon = lit_daemon(start, wled)
    daemon.say("off")
    wled.shows(0)
    hand_back(daemon, wled)
    daemon.say("off")
    wled.shows(0)
    count = len(wled.frames)
    eventually(lambda: len(wled.frames) > count)  # or WLED would go back to its effect
    daemon.stop()
    assert not wled.state["on"]


def test_a_timer_leaves_the_leds_to_wled_but_borrows_them_to_ring_as_a_signal_does(start, wled):
    daemon = lit_daemon(start, wled)
    hand_back(daemon, wled)
    daemon.post("/timers", {"duration_s": 1})
    eventually(lambda: wled.frames)
    assert daemon.get("/timers")["ringing"]
    daemon.post("/ringing/dismiss")
    eventually(lambda: len(wled.posts) == 2)
    daemon.post("/do", {"meaning": {"frames": [{"operation": "signal", "count": 1}]}})
    eventually(lambda: len(wled.posts) == 3)
    assert daemon.get("/outputs")["handed_back"]

    daemon.post("/timers", {"duration_s": 1, "ending": "off"})
    eventually(lambda: not daemon.get("/outputs")["handed_back"])
    wled.shows(0)


def test_with_no_controller_there_is_nobody_to_hand_to(daemon):
    refusal = daemon.http.post("/outputs", json={"handed_back": True})
    assert (refusal.status_code, "ddp://" in refusal.json()["error"]) == (400, True)
    assert daemon.get("/outputs") == {"success": True, "handed_back": False, "outputs": []}
