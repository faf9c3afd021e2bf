"""The route and the command for notifications, through a real daemon."""

import pytest

from tests.support.daemon import failure_of, result_of
from tests.support.parts import eventually


def test_a_lamp_that_is_off_flashes_and_is_off_again(daemon):
    before = daemon.post("/lamp", {"on": False})
    daemon.shows("#000000")
    reply = daemon.post("/notify", {"color": "red", "duration_s": 2})
    assert (reply["success"], reply["starts_in_s"], reply["duration_s"]) == (True, 0, 2)
    eventually(lambda: daemon.get("/frame")["leds"][0][0])
    daemon.shows("#000000")
    assert daemon.get("/lamp") == before


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"message": "Door"}, "message"),
        ({"times": 0}, "times"),
        ({"times": True}, "times"),
        ({"times": 31}, "30"),
        ({"duration_s": 61}, "60"),
        ({"duration_s": "3"}, "duration_s"),
        ({"text": "a" * 101}, "100"),
        ({"color": 7}, "color"),
        ({"picture": "zzzz"}, "no picture"),
        ([], "JSON object"),
    ],
)
def test_a_bad_body_is_refused(daemon, body, reason):
    refusal = daemon.http.post("/notify", json=body)
    assert (refusal.status_code, reason in refusal.json()["error"]) == (400, True)


def test_the_command(daemon):
    flags = ["--picture", "bell", "done", "--times", 2, "--duration", 30, "--port", daemon.port]
    reply = result_of("notify", "Build", "--color", "green", *flags)["reply"]
    assert reply == "Showing the bell picture and the text 2 times over 30 s."
    assert "not a colour" in failure_of("notify", "--color", "blurple", "--port", daemon.port)
