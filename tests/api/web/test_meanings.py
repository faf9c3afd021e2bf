"""Meanings in replies and the journal, done with no words, and printed by a command."""

import pytest

from tests.support.daemon import result_of


def do(daemon, *frames):
    return daemon.post("/do", {"meaning": {"frames": frames}})


def test_a_replys_meaning_is_journalled_and_does_the_same_again(daemon):
    meaning = daemon.say("red at 20%")["meaning"]
    assert daemon.get("/history")["entries"][0]["meaning"] == meaning
    assert (
        result_of("understand", "red at 20%", "--after", "campfire")["frames"] == meaning["frames"]
    )

    daemon.say("blue at 90%")
    assert daemon.post("/do", {"meaning": meaning})["reply"] == "Showing Red; brightness 20%."
    daemon.shows("#330000")


def test_the_lamp_asks_for_what_is_missing_and_words_complete_it(daemon):
    asked = do(daemon, {"operation": "timer", "name": "tea"})
    assert (asked["asks"], asked["source"], daemon.get("/lamp")["timers"]) == (True, "none", [])
    answered = daemon.say("five minutes")
    assert (answered["asks"], answered["reply"]) == (False, "Tea timer set for 5 minutes.")


def test_a_button_answers_no_question(daemon):
    do(daemon, {"operation": "timer", "name": "tea"})
    assert daemon.post("/timers", {"duration_s": 60})["reply"] == "Timer set for 1 minute."


@pytest.mark.parametrize(
    "meaning",
    [
        {"frames": [{"operation": "explode"}]},
        {"frames": [{"operation": "off", "colour": "red"}]},
        {"frames": [{"operation": "off"}] * 9},
        {"frames": [{"operation": "off"}], "confidence": 2},
        "off",
    ],
)
def test_a_faulty_meaning_is_refused_and_changes_nothing(daemon, meaning):
    assert daemon.http.post("/do", json={"meaning": meaning}).status_code == 400
    assert daemon.get("/lamp")["on"]


def test_stop_listening_mutes(daemon):
    daemon.say("stop listening")
    assert daemon.get("/microphone")["muted"]
    daemon.post("/microphone", {"muted": False})
