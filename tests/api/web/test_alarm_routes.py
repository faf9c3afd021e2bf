"""Alarms are edited, skipped and put back without words."""

from datetime import date, timedelta

import pytest

WEEK = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]


def day(ahead):
    return str(date.today() + timedelta(ahead))


@pytest.fixture
def alarm(daemon):
    daemon.post("/alarms", {"at": "07:00", "days": WEEK, "sunrise_s": 0})
    (listed,) = daemon.get("/timers")["alarms"]
    return f"/alarms/{listed['id']}"


def test_a_second_tap_on_skip_skips_no_second_day(daemon, alarm):
    for _ in range(2):
        daemon.post(f"{alarm}/skip", {"date": day(3)})
    assert daemon.get("/lamp")["alarms"] == [{"at": "07:00", "days": WEEK, "skipped": [day(3)]}]
    daemon.post(f"{alarm}/skip", {"date": day(4)})
    daemon.post(f"{alarm}/unskip", {"date": day(3)})
    assert daemon.get("/timers")["alarms"][0]["skipped"] == [day(4)]
    daemon.post(f"{alarm}/unskip")
    assert daemon.get("/lamp")["alarms"] == [{"at": "07:00", "days": WEEK}]


def test_one_day_is_moved_again_and_put_back(daemon, alarm):
    for at in ("08:00", "20:30"):
        daemon.post(alarm, {"at": at, "date": day(3)})
    usual, moved = daemon.get("/timers")["alarms"]
    assert usual["moved"] == [{"date": day(3), "at": "20:30"}]
    assert (moved["instead_of"], moved["next"][:16]) == (day(3), f"{day(3)}T20:30")
    daemon.post(f"/alarms/{moved['id']}/unskip")
    assert daemon.get("/lamp")["alarms"] == [{"at": "07:00", "days": WEEK}]


def test_an_edit_keeps_the_id_and_what_it_leaves_out(daemon, alarm):
    daemon.post(f"{alarm}/skip", {"date": day(3)})
    for body in ({"at": "19:15"}, {"name": "Tablets", "sunrise_s": 60}):
        daemon.post(alarm, body)
    (got,) = daemon.get("/timers")["alarms"]
    told = [got[key] for key in ("at", "days", "name", "sunrise_s", "skipped")]
    assert told == ["19:15", WEEK, "tablets", 60, [day(3)]]
    for days in (["sat"], []):
        daemon.post(alarm, {"days": days})
        assert daemon.get("/timers")["alarms"][0]["days"] == days
    daemon.post(alarm, {"date": day(40), "name": None})
    (got,) = daemon.get("/timers")["alarms"]
    assert (got["next"][:16], got["name"]) == (f"{day(40)}T19:15", None)


def test_an_alarm_is_set_for_a_date(daemon):
    daemon.post("/alarms", {"at": "05:00", "date": day(30), "name": "flight"})
    (got,) = daemon.get("/timers")["alarms"]
    assert (got["next"][:16], got["name"]) == (f"{day(30)}T05:00", "flight")


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("", {}),
        ("", {"at": "7"}),
        ("", {"days": ["mon"], "date": day(3)}),
        ("", {"name": "tea", "sunrise_s": 10**6}),
        ("/skip", {"date": day(-2)}),
        ("/skip", {"date": day(400)}),
        ("/skip", {"date": "soon"}),
        ("/unskip", {"date": day(3)}),
    ],
)
def test_what_cannot_be_done_changes_nothing(daemon, alarm, path, body):
    assert daemon.http.post(alarm + path, json=body).status_code == 400
    (got,) = daemon.get("/timers")["alarms"]
    assert (got["at"], got["name"], got["skipped"]) == ("07:00", None, [])
