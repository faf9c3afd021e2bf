"""Words that are cleared, have expired or were never to be kept are in no file."""

import asyncio
import contextlib
import os
import random
import re
import sqlite3
from datetime import UTC, datetime, timedelta

import pytest

from lampd.daemon.history import History, RequestRecord
from lampd.store.journal import Journal, Retention
from tests.support.daemon import result_of
from tests.support.journal import fill
from tests.support.stored_lamp import until

WISH = "a zanzibar harbour waking up in the mist"


def _holders(folder, word="zanzibar"):
    found = []
    for file in folder.rglob("*"):
        with contextlib.suppress(FileNotFoundError, IsADirectoryError):
            found += [file.name] if word.encode() in file.read_bytes().lower() else []
    return found


def _leave_damaged_copies(folder):
    for name in ("journal.sqlite3", "journal.sqlite3-wal", "state.sqlite3"):
        stem, _, suffix = name.partition("-")
        copy = f"{stem}.damaged-20260101-000000-000000{suffix and '-wal'}"
        (folder / copy).write_text(WISH)


@pytest.mark.parametrize("is_running", [True, False])
def test_clearing_leaves_no_word_in_any_file_or_in_the_next_entry(
    start, ollama, tmp_path, is_running
):
    daemon = start(OLLAMA_URL=ollama.url)
    daemon.say("zanzibar timer for five minutes")
    daemon.say("cancel the timer")
    assert daemon.say(WISH)["source"] == "model"
    daemon.say("slower")
    daemon.get("/history")
    _leave_damaged_copies(tmp_path)
    if not is_running:
        daemon.kill()
    assert "state.sqlite3" in _holders(tmp_path)

    assert result_of("history", "--clear", LAMPD_STATE_DIR=tmp_path) == {"cleared": 4}
    assert (_holders(tmp_path), list(tmp_path.glob("*.damaged-*"))) == ([], [])
    daemon = daemon if is_running else start(OLLAMA_URL=ollama.url)
    for said in ("try again", "dimmer"):
        daemon.say(said)
    entries = daemon.get("/history")["entries"]
    assert ([entry["conversation"] for entry in entries], _holders(tmp_path)) == ([[], []], [])
    assert daemon.say(WISH)["source"] == "model"


def test_with_the_journal_off_clearing_reaches_the_requests_in_memory(start, tmp_path):
    daemon = start(LAMPD_JOURNAL="off")
    daemon.say("campfire")
    result_of("history", "--clear", LAMPD_STATE_DIR=tmp_path)
    assert daemon.get("/history")["entries"] == []


async def test_an_answer_that_comes_after_the_clearing_shows_and_is_not_kept(
    boot, ollama, tmp_path
):
    async with boot() as lamp:
        ollama.program_done.clear()
        asking = asyncio.create_task(lamp.pipeline.ask(WISH))
        await until(lambda: ollama.generations)
        await lamp.pipeline.erase()
        ollama.program_done.set()
        assert (await asking).source == "model"
        await lamp.say("dimmer")
        assert (await lamp.journal(), _holders(tmp_path)) == (["dimmer"], [])


async def test_with_the_journal_off_answers_serve_from_memory_and_stored_ones_go(boot, tmp_path):
    async with boot() as lamp:
        await lamp.say(WISH.replace("zanzibar", "mombasa"), "red")
    for file in tmp_path.glob("journal.sqlite3*"):
        file.unlink()
    async with boot(LAMPD_JOURNAL="off") as lamp:
        await lamp.say("scroll ZANZIBAR", WISH, "red")
        assert (await lamp.pipeline.ask(WISH)).source == "cache"
        assert _holders(tmp_path) == _holders(tmp_path, "mombasa") == []


@pytest.mark.parametrize("limit", ["rows", "days"])
async def test_what_expires_is_in_no_file_and_no_later_conversation(boot, tmp_path, limit):
    async with boot(LAMPD_JOURNAL_ROWS=3 if limit == "rows" else 100) as lamp:
        await lamp.say(WISH)
        lamp.wait(timedelta(50 if limit == "days" else 1))
        await lamp.say("slower", "dimmer")
        await lamp.journal()
        _leave_damaged_copies(tmp_path)
        lamp.wait(timedelta(50 if limit == "days" else 1))
        await lamp.say("brighter")
        assert await lamp.journal() == ["slower", "dimmer", "brighter"]
        await until(lambda: not _holders(tmp_path))

        entry = await lamp.pipeline.ask("faster")
        assert (entry.conversation, _holders(tmp_path)) == (("slower", "dimmer", "brighter"), [])


async def test_an_answer_that_is_still_asked_for_outlasts_its_first_request(boot):
    async with boot(LAMPD_JOURNAL_ROWS=3) as lamp:
        await lamp.say(WISH, "red")
        for _ in range(4):
            assert (await lamp.pipeline.ask(WISH)).source == "cache"
            await lamp.say("red")
            await lamp.journal()


async def test_a_damaged_copy_goes_once_it_is_as_old_as_the_journals_days(boot, tmp_path):
    _leave_damaged_copies(tmp_path)
    async with boot() as lamp:
        await lamp.say("red")
        await lamp.journal()
        assert len(_holders(tmp_path)) == 3
    long_ago_s = (datetime.now(UTC) - timedelta(92)).timestamp()
    for copy in tmp_path.glob("*.damaged-*"):
        os.utime(copy, (long_ago_s, long_ago_s))
    async with boot():
        await until(lambda: not _holders(tmp_path))


async def test_words_that_an_earlier_release_left_in_free_pages_go_at_the_start(boot, tmp_path):
    fill(tmp_path, [WISH] * 300)
    with contextlib.closing(sqlite3.connect(tmp_path / "journal.sqlite3")) as sql, sql:
        sql.execute("PRAGMA secure_delete = FAST")
        sql.execute("DELETE FROM requests")
    assert _holders(tmp_path) == ["journal.sqlite3"]
    async with boot():
        await until(lambda: not _holders(tmp_path))


async def test_no_copy_of_a_pruned_row_stays_behind_as_rows_move_between_pages(tmp_path):
    chance, history = random.Random(1), History(Journal(tmp_path / "j"), Retention(40, 90))
    for number in range(1, 200):
        text = f"<{number}>" + "x" * chance.randint(50, 600)
        entry = RequestRecord(number=number, via="text", text=text)
        for entry.reply in ("", "y" * chance.randint(5, 300)):
            history.record(entry)
            await history.read(len)
        held = b"".join(file.read_bytes() for file in tmp_path.iterdir())
        assert min(map(int, re.findall(rb"<(\d+)>x", held))) > number - 40
    await history.aclose()
