"""A locked file, a wrong clock, a full disk and damage cost nothing unsaid."""

import contextlib
import random
import resource
import sqlite3
from datetime import UTC, datetime, timedelta

import pytest

from lampd.daemon import clock_watch, history
from lampd.daemon.health import Health
from lampd.daemon.state_saver import StateSaver
from lampd.errors import Unavailable
from lampd.lamp.actions import Save
from lampd.lamp.saved_scenes import SavedLook
from lampd.lamp.timing.leaps import DAY_S, Leaps
from lampd.store import database
from lampd.store.journal import Journal
from lampd.store.state_file import StateFile
from tests.support.daemon import failure_of, result_of
from tests.support.journal import fill, opened
from tests.support.parts import eventually
from tests.support.stored_lamp import until

UNSTORED = "a restart will lose it"
PLANS = ("wake me at 7 tomorrow", "pasta timer for nine minutes", "off in an hour")


def _plans(lamp):
    moment = lamp.player.moment()
    timers = [timer["duration_s"] for timer in moment.lamp.timers.listed(moment.now_ms)]
    return sorted(alarm["at"] for alarm in moment.alarms.listed()), sorted(timers)


@contextlib.contextmanager
def _locked(path):
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


def _spoil(path, words, byte=0xFF):
    """Overwrites the page that holds these words."""
    data = bytearray(path.read_bytes())
    start = data.index(words.encode()) // 4096 * 4096
    data[start : start + 4096] = bytes([byte]) * 4096
    path.write_bytes(data)


@pytest.mark.parametrize(("said", "brightness"), [((), 30), (("70%",), 70)])
async def test_a_file_locked_at_start_is_joined_to_what_was_changed_since(
    boot, tmp_path, monkeypatch, said, brightness
):
    monkeypatch.setattr(database, "_LOCK_WAIT_S", 0)
    async with boot() as lamp:
        await lamp.say("campfire at 30%", "save this as cabin", *PLANS)

    with contextlib.ExitStack() as lock:
        lock.enter_context(_locked(tmp_path / "state.sqlite3"))
        async with boot(later=timedelta(minutes=1)) as lamp:
            reply = await lamp.say("alarm at 9 pm", "tea timer for 3 minutes", *said)
            assert (UNSTORED in reply, lamp.part("store").state) == (True, "missing")
            lock.close()
            assert UNSTORED not in await lamp.say("save this as den")
            assert lamp.part("store").state == "ready"

    async with boot(later=timedelta(minutes=1)) as lamp:
        moment = lamp.player.moment()
        assert _plans(lamp) == (["07:00", "21:00"], [180, 540, 3600])
        left = {t["name"]: t["remaining_s"] for t in moment.lamp.timers.listed(moment.now_ms)}
        assert (left["pasta"], left["tea"]) == (480, 180)
        assert (list(lamp.pipeline.saved), moment.lamp.brightness) == (["cabin", "den"], brightness)


async def test_a_folder_that_becomes_usable_is_picked_up(boot, tmp_path):
    folder = tmp_path / "late"
    folder.touch()
    async with boot(LAMPD_STATE_DIR=folder) as lamp:
        assert UNSTORED in await lamp.say("alarm at 9 pm")
        folder.unlink()
        assert UNSTORED not in await lamp.say("red")
    async with boot(LAMPD_STATE_DIR=folder) as lamp:
        assert _plans(lamp) == (["21:00"], [])


@pytest.mark.parametrize("ahead", [timedelta(hours=23), timedelta(100), timedelta(20_000)])
@pytest.mark.parametrize("starts", [1, 3])
async def test_starts_with_the_clock_ahead_delete_nothing(boot, ahead, starts):
    async with boot() as lamp:
        await lamp.say(*PLANS)
    for _ in range(starts):
        async with boot(later=ahead) as lamp:
            await lamp.say("red")
            assert (_plans(lamp), lamp.player.now()[0].timers.is_ringing) == (([], []), False)
    async with boot(later=timedelta(minutes=2)) as lamp:
        moment = lamp.player.moment()
        assert _plans(lamp) == (["07:00"], [540, 3600])
        assert moment.lamp.timers.listed(moment.now_ms)[0]["remaining_s"] == 420
        assert await lamp.journal() == [*PLANS, *["red"] * starts]


async def test_a_leap_under_a_running_lamp_deletes_nothing(boot):
    async with boot() as lamp:
        await lamp.say(*PLANS)
        lamp.leap(timedelta(100))
        await lamp.say("red")
        assert (await lamp.journal(), _plans(lamp)[0]) == ([*PLANS, "red"], [])
        lamp.leap(timedelta(-100))
        assert _plans(lamp) == (["07:00"], [540, 3600])


async def test_a_journal_with_no_state_beside_it_outlasts_a_leap_too(boot, tmp_path):
    fill(tmp_path, ["red"])
    for _ in range(2):
        async with boot(later=timedelta(100)) as lamp:
            await lamp.say("what time is it")
            assert "red" in await lamp.journal()


async def test_a_synchronised_clock_is_believed(boot, monkeypatch):
    async with boot() as lamp:
        await lamp.say(*PLANS)
    monkeypatch.setattr(clock_watch, "is_synchronised", lambda: True)
    async with boot(later=timedelta(100)) as lamp:
        await until(lambda: not lamp.player.moment().alarms.missed)
        await lamp.say("red")
        assert not set(PLANS) & set(await lamp.journal())


async def test_with_no_confirmation_requests_expire_by_the_time_that_the_lamp_has_run(boot):
    async with boot() as lamp:
        await lamp.say("blue")
    async with boot(later=timedelta(100)) as lamp:
        for days, is_kept in [(89, True), (2, False)]:
            lamp.wait(timedelta(days))
            await lamp.say("red")
            assert ("blue" in await lamp.journal()) is is_kept


def test_an_age_never_counts_a_leap_however_many_there_were():
    chance, leaps, now_s, run_s = random.Random(1), Leaps(), 0, 0
    for _ in range(100):
        ran_s, leapt_s = chance.randrange(DAY_S), chance.randrange(2 * DAY_S, 9 * DAY_S)
        leaps = leaps.moved(now_s + ran_s, now_s + ran_s + leapt_s)
        now_s, run_s = now_s + ran_s + leapt_s, run_s + ran_s
        assert leaps.surely_ago(run_s, now_s) <= 0
    assert (len(leaps.spans_s), leaps.moved(now_s, 0)) == (32, Leaps())


def test_on_a_full_disk_every_change_carries_a_warning_and_no_question_does(start):
    daemon = start()
    for said in ("save this as cabin", "wake me at 7", "tea timer for 3 minutes"):
        daemon.say(said)
    limit = resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE)[1]
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (0, limit))
    for said in ("cancel the alarm", "forget cabin", "pause the timer", "red", "off", "off"):
        assert UNSTORED in daemon.say(said)["reply"]
    assert UNSTORED not in daemon.say("what time is it")["reply"]
    assert UNSTORED in daemon.post("/timers/1/cancel")["reply"]
    step = {"id": "a", "command": {"type": "stop"}}
    for path, body in [
        ("/lamp", {"on": True}),
        ("/solid", {"color": "#102030"}),
        ("/program", {"steps": [step]}),
        ("/program/cancel", None),
        *[("/led/3", {"color": f"#0000{level}"}) for level in range(10, 25)],
    ]:
        assert UNSTORED in daemon.post(path, body)["warning"]


@pytest.mark.parametrize("is_second", [True, False])
def test_a_daemon_that_cannot_store_says_so(start, daemon, tmp_path, is_second):
    assert "warning" not in daemon.post("/lamp", {"on": True})
    folder = tmp_path / "state"
    start(LAMPD_STATE_DIR=folder) if is_second else folder.touch()
    lamp = start(LAMPD_STATE_DIR=folder)
    assert UNSTORED in lamp.say("wake me at 7")["reply"]
    assert UNSTORED in lamp.post("/saved", {"name": "den"})["reply"]
    assert lamp.post("/saved/import", lamp.get("/saved"))["stored"] is False


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: _spoil(path, '"alarms"'),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes().replace(b'"hour":7', b'"hour":\xff')),
    ],
)
async def test_a_damaged_state_is_reported_until_its_copy_is_deleted(boot, tmp_path, damage):
    async with boot() as lamp:
        await lamp.say(*PLANS)
    damage(tmp_path / "state.sqlite3")
    for _ in range(2):
        async with boot() as lamp:
            assert UNSTORED not in await lamp.say("red")
            assert lamp.part("store").state == "missing"
            assert "alarms, timers or saved scenes may have been lost" in lamp.part("store").detail
    async with boot() as lamp:
        for copy in tmp_path.glob("*.damaged-*"):
            copy.unlink()
        await until(lambda: lamp.part("store").state == "ready")


async def test_saved_scenes_on_sound_pages_are_rescued(boot, tmp_path):
    async with boot() as lamp:
        await lamp.say("campfire")
        await lamp.pipeline.act(*(Save(f"den {number}") for number in range(60)))
    _spoil(tmp_path / "state.sqlite3", '"Den 30"')
    async with boot() as lamp:
        assert {"den0", "den59"} <= set(lamp.pipeline.saved) - {"den30"}


async def test_what_was_rescued_is_stored_before_anything_else_starts(boot, tmp_path):
    async with boot() as lamp:
        await lamp.say(*PLANS, "save this as den")
    with contextlib.closing(sqlite3.connect(tmp_path / "state.sqlite3")) as sql, sql:
        sql.execute("UPDATE saved_scenes SET program = '{}'")
    killed = StateFile(tmp_path / "state.sqlite3")
    StateSaver(killed, lamp.player, Health())
    killed.close()
    async with boot() as lamp:
        assert _plans(lamp) == (["07:00"], [540, 3600])


async def test_a_rescue_that_failed_is_taken_up_again(boot, tmp_path, monkeypatch):
    def full_disk(path):
        raise Unavailable("The disk is full.", "Make room.")

    _damaged_journal(tmp_path, JOURNAL_DAMAGE[0])
    with monkeypatch.context() as patch:
        patch.setattr(history, "rescued_journal", full_disk)
        async with boot() as lamp:
            with pytest.raises(Unavailable, match="disk is full"):
                await lamp.journal()
            patch.undo()
            assert len(await lamp.journal()) > 1150


async def test_a_sentence_that_goes_on_takes_back_no_import_made_in_its_pause(make_pipeline):
    pipeline = make_pipeline()
    first, whole = (pipeline.session.new_entry("microphone", text) for text in ("red", "blue"))
    await pipeline.answer(first, wait=True)
    await pipeline.add_saved([SavedLook("den", pipeline.player.now()[0].program, 50)])
    await pipeline.answer(whole, wait=True, instead_of=first)
    assert (list(pipeline.saved), pipeline.player.now()[0].program.name) == (["den"], "Blue")


async def test_a_late_answer_that_cannot_be_stored_says_so(boot, ollama, monkeypatch):
    def full_disk(*arguments):
        raise Unavailable("The disk is full.", "Make room.")

    async with boot() as lamp:
        ollama.program_done.clear()
        entry = await lamp.pipeline.ask("a harbour waking up in the mist", wait=False)
        monkeypatch.setattr(StateFile, "write", full_disk)
        ollama.program_done.set()
        await until(lambda: entry.source == "model" and UNSTORED in entry.reply)


def _damaged_journal(folder, damage):
    fill(folder, [f"request {number}." for number in range(1, 1201)])
    with opened(folder) as journal:
        journal.correct(5, "FOLLOWUP")
    damage(folder / "journal.sqlite3")


JOURNAL_DAMAGE = [
    lambda path: _spoil(path, "request 600."),
    lambda path: _spoil(path, "request 1200.", 0),
    lambda path: path.write_bytes(path.read_bytes().replace(b"request 600.", b"request \xff00.")),
    lambda path: path.write_bytes(path.read_bytes().replace(b" 600.[]", b" 600.[[")),
]


@pytest.mark.parametrize("damage", JOURNAL_DAMAGE)
async def test_a_damaged_journal_is_set_aside_and_its_sound_rows_kept(boot, tmp_path, damage):
    _damaged_journal(tmp_path, damage)
    async with boot() as lamp:
        await lamp.say("red")
        texts = await lamp.journal()
        assert (texts[0], texts[-1], 1150 < len(texts) <= 1200) == ("request 1.", "red", True)
        fifth = await lamp.pipeline.history.read(lambda journal: Journal.get(journal, 5))
        assert (fifth.corrected_intent, lamp.part("journal").state) == ("FOLLOWUP", "ready")
    assert len(list(tmp_path.glob("journal.sqlite3.damaged-*[0-9]"))) == 1


@pytest.mark.parametrize("damage", JOURNAL_DAMAGE[:2])
def test_a_damaged_journal_can_be_cleared(tmp_path, damage):
    _damaged_journal(tmp_path, damage)
    result_of("history", "--clear", LAMPD_STATE_DIR=tmp_path)
    assert not any(b"request 7" in file.read_bytes() for file in tmp_path.iterdir())
    assert result_of("history", LAMPD_STATE_DIR=tmp_path) == []


def test_history_answers_over_http_from_a_damaged_journal(start, tmp_path):
    _damaged_journal(tmp_path, lambda path: _spoil(path, "request 1170."))
    daemon = start()
    assert len(daemon.get("/history?limit=100")["entries"]) == 100
    eventually(lambda: daemon.part("journal")["state"] == "ready")


@pytest.mark.parametrize(
    "name", ["journal.sqlite3", "state.sqlite3", "journal.sqlite3-wal", "token", "link"]
)
def test_no_command_writes_over_a_file_that_the_lamp_keeps(tmp_path, name):
    fill(tmp_path, ["red"], at=datetime.now(UTC))
    (tmp_path / "token").write_text("sesame")
    (tmp_path / "link").symlink_to("journal.sqlite3")
    for command in (("history", "--export"), ("saved", "--export"), ("corpus", "extract", "--out")):
        error = failure_of(*command, tmp_path / name, LAMPD_STATE_DIR=tmp_path)
        assert "is one of the lamp's own files" in error
    assert len(result_of("history", LAMPD_STATE_DIR=tmp_path)) == 1
    assert (tmp_path / "token").read_text() == "sesame"
