import asyncio
import contextlib
import sqlite3
from datetime import timedelta

import pytest

from lampd.daemon.history import History, RequestRecord
from lampd.errors import Unavailable
from lampd.store.journal import Journal
from tests.support.daemon import failure_of, lampd, result_of
from tests.support.journal import fill
from tests.support.models import read_jsonl
from tests.support.parts import eventually


@pytest.mark.parametrize(
    ("requests", "sequels"),
    [
        (["campfire", "slower", "aurora"], ["followup", "new", None]),
        (["campfire", "undo"], ["undo", None]),
        (["campfire", "try again"], ["retry", None]),
        (["campfire", "thanks", "undo"], ["undo", "followup", None]),
        (["red", "aurora", "undo", "undo"], ["undo", "undo", "followup", None]),
        (["campfire", "thanks", "thanks"], ["new", "new", None]),
        (["show a heart", "Show a heart!"], ["retry", None]),
        (["dimmer", "dimmer"], ["followup", None]),
    ],
)
async def test_what_came_next(make_pipeline, requests, sequels):
    pipeline = make_pipeline(LAMPD_GENERATOR="never")
    for text in requests:
        await pipeline.ask(text)
    assert [request.followed_by for request in await pipeline.history.read(list)] == sequels


async def test_an_undo_much_later_marks_no_miss():
    history, first = History(), RequestRecord(number=1, via="text", source="scene")
    history.record(first)
    history.record(
        RequestRecord(number=2, via="text", at=first.at + timedelta(hours=1), takes_back="undo")
    )
    assert (await history.read(list))[0].followed_by is None


async def test_what_a_failing_disk_refused_is_written_later(monkeypatch):
    def refuse(*arguments):
        raise Unavailable("The disk is full.", "Make room.")

    history, reports = History(), []
    history.on_write = reports.append
    with monkeypatch.context() as patch:
        patch.setattr(Journal, "save", refuse)
        history.record(RequestRecord(number=1, via="text", text="red"))
        assert await history.read(list) == []
    assert [request.text for request in await history.read(list)] == ["red"]
    assert [report and report.cause for report in reports] == ["The disk is full.", None]
    await asyncio.wait_for(history.aclose(), 30)


def test_the_journal_outlives_the_daemon_and_holds_the_whole_decision(start, tmp_path):
    first, text = start(), "'); DROP TABLE requests; -- in the mist"
    first.say("campfire")
    reply = first.say(text)
    first.stop()

    second = start()
    second.say("off")
    off, odd, fire = second.get("/history")["entries"]
    assert [off["id"], odd["id"], fire["id"]] == [3, 2, 1]
    assert (odd["text"], odd["conversation"], odd["showing"]) == (text, ["campfire"], "Campfire")
    for field in (
        "intent",
        "tier",
        "confidence",
        "classifier",
        "model_hash",
        "source",
        "timings_ms",
    ):
        assert odd[field] == reply[field] is not None
    assert result_of("history", LAMPD_STATE_DIR=tmp_path) == [off, odd, fire]


def test_a_locked_journal_holds_up_no_request(start, tmp_path):
    daemon = start()
    with contextlib.closing(sqlite3.connect(tmp_path / "journal.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert [daemon.say(text)["source"] for text in ("red", "off")] == ["command"] * 2
        eventually(lambda: daemon.part("journal")["state"] == "missing")
    assert len(daemon.get("/history")["entries"]) == 2


def test_export_and_clear_beside_the_running_daemon(start, tmp_path):
    daemon, out = start(LAMPD_JOURNAL_ROWS=2), tmp_path / "out.jsonl"
    for text in ("red", "green", "blue"):
        daemon.say(text)
    entries = daemon.get("/history")["entries"]
    result_of("history", "--export", out, LAMPD_STATE_DIR=tmp_path)
    assert (read_jsonl(out), len(entries)) == (entries[::-1], 2)
    assert result_of("history", "--clear", LAMPD_STATE_DIR=tmp_path) == {"cleared": 2}
    daemon.say("off")
    assert [entry["text"] for entry in daemon.get("/history")["entries"]] == ["off"]


def test_switched_off_it_writes_nothing(start, tmp_path):
    daemon = start(LAMPD_JOURNAL="off", LAMPD_STATE_DIR=tmp_path / "state")
    daemon.say("red")
    assert (len(daemon.get("/history")["entries"]), daemon.part("journal")["state"]) == (1, "off")
    assert result_of("history", LAMPD_STATE_DIR=tmp_path / "state") == []
    assert (list(tmp_path.glob("state/journal*")), "'red'" in daemon.log) == ([], False)


def test_a_damaged_journal_is_set_aside_and_a_second_daemon_keeps_off(start, tmp_path):
    (tmp_path / "journal.sqlite3").write_bytes(b"not a database" * 100)
    assert "Move it away" in failure_of("history", LAMPD_STATE_DIR=tmp_path)
    assert start().part("journal")["state"] == "ready"
    (aside,) = tmp_path.glob("journal.sqlite3.damaged-*")
    assert aside.read_bytes() == b"not a database" * 100
    assert "Another lampd" in start().part("journal")["detail"]


def test_corrections_over_http(daemon):
    daemon.say("campfire")
    path = f"/history/{daemon.get('/history')['entries'][0]['id']}/intent"
    assert daemon.post(path, {"intent": "followup"})["corrected_intent"] == "FOLLOWUP"
    for place, body, status in [
        (path, {"intent": "OLD"}, 400),
        (path, {}, 400),
        (f"/history/{10**30}/intent", {"intent": "NEW"}, 404),
    ]:
        assert daemon.http.post(place, json=body).status_code == status
    assert daemon.post(path, {"intent": None})["corrected_intent"] is None


def test_both_views_in_a_terminal(tmp_path, search):
    fill(tmp_path, ["draw a goat", "qqzx\x1b[2J vvk"])
    lampd("review", "--no-model", LAMPD_STATE_DIR=tmp_path)
    goat, odd = lampd("history", LAMPD_STATE_DIR=tmp_path).stdout.splitlines()
    assert ("picture" in goat, "[Review]" in goat) == (True, False)
    assert ("[Review]" in odd, "\x1b" in odd) == (True, False)
    by_category = lampd("history", "--by-category", LAMPD_STATE_DIR=tmp_path).stdout
    assert f"picture: 1\n{goat}\n" in by_category
