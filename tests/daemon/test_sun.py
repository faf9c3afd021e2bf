"""A real daemon's place, and what it keeps of the sun and its limits through a kill."""

import json

import pytest

from lampd.understand.annotation import Parse, read_line
from lampd.understand.understander import meaning_of
from tests.support.daemon import lampd


def do(daemon, line):
    meaning = meaning_of(Parse([(read_line(line), 1)], 1))
    return daemon.post("/do", {"meaning": meaning.to_dict()})["reply"]


def test_the_sun_the_daylight_and_a_limit_outlast_a_kill(start):
    where = {"TZ": "UTC", "LAMPD_LOCATION": "5.6 N, 0.2 W"}
    first = start(**where)
    assert "5.6° N, 0.2° W" in first.part("sun")["detail"]
    assert "limits" not in first.get("/lamp")
    do(first, "signal: flash [when half an hour before sunset every day]")
    do(first, "daylight: follow the daylight")
    do(first, "limit: never above [level 20%]")
    first.post("/lamp", {"on": False})
    first.kill()

    second = start(**where)
    lamp = second.post("/lamp", {"on": True})
    assert (lamp["brightness"], lamp["program"]["name"]) == (20, "Natural daylight")
    (alarm,), (limit,) = lamp["alarms"], lamp["limits"]
    assert "17:10" < alarm["at"] < "17:55"
    assert alarm["sun"] == second.get("/timers")["alarms"][0]["sun"]
    assert alarm["sun"] == {"event": "sunset", "offset_s": -1800}
    assert (limit["brightness"], limit["from"], limit["active"]) == (20, None, True)
    assert "limit: 20% mon" in lampd("status", PORT=second.port).stdout
    second.post("/lamp", {"brightness": 70})
    assert second.get("/lamp")["brightness"] == 70


@pytest.mark.parametrize(
    ("settings", "state", "said"),
    [
        ({"TZ": "US/Pacific"}, "ok", "Los Angeles"),
        ({"TZ": "UTC"}, "warning", "Set LAMPD_LOCATION"),
        ({"TZ": "America/New_York", "LAMPD_LOCATION": "40.7,-74"}, "ok", "74.0° W"),
        ({"TZ": "America/New_York", "LAMPD_LOCATION": "40.7,74"}, "warning", "west are negative"),
    ],
)
def test_the_doctor_names_the_place_or_its_cure(settings, state, said):
    (found,) = json.loads(lampd("doctor", "sun", "--json", **settings).stdout)["checks"]
    assert found["state"] == state
    assert said in f"{found['detail']} {found['cure']}"
