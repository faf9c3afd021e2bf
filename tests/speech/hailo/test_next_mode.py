"""`auto` goes on to the next mode, in commands and in the daemon's keeper of the NPU."""

import asyncio
import contextlib
import shutil

import pytest

from lampd.daemon.assembly import build_npu, open_transcriber
from lampd.daemon.health import Health
from lampd.daemon.supervisors import npu
from lampd.errors import Unavailable
from lampd.settings import load_settings
from lampd.speech.hailo.messages import Board
from lampd.speech.hailo.modes import NpuEncoder
from lampd.speech.self_test import WORDS
from tests.speech.hailo.test_modes import CLIP, band_major_mel

pytestmark = pytest.mark.slow

INSIST = {"LAMPD_SPEECH": "hailo"}
NAMED = {"LAMPD_HAILO_MODE": "encoder"}


@pytest.fixture
def encoder(board):
    """The files of a 10H's first mode, fetched."""
    board.plug_in("HAILO10H")
    files = build_npu(load_settings(NAMED)).catalogue.every(Board("HAILO10H", "5.2.0"))[0]
    files.fetch()
    return files


@pytest.fixture
def lose_encoder(encoder, mirror, published, tmp_path):
    """Takes the encoder out of the cache, and leaves only Speech2Text's model on the mirror."""

    def lose():
        next(iter(encoder.urls)).unlink()
        mirror.folder = tmp_path / "mirror"
        shutil.copytree(published / "v5.2.0", mirror.folder / "v5.2.0")

    return lose


@pytest.fixture(params=["cannot be downloaded", "cannot load", "self-test"])
def broken(request, encoder, lose_encoder, monkeypatch):
    """Breaks the `encoder` mode, and gives words of the cause."""
    if request.param == "cannot be downloaded":
        lose_encoder()
    elif request.param == "cannot load":
        next(iter(encoder.urls)).write_text("cut sh")
    else:
        band_major_mel(encoder, monkeypatch)
    return request.param


def heard_on(board, transcriber):
    board.take_runs()
    assert transcriber.transcribe(CLIP).text == WORDS
    return board.take_runs()


def test_a_command_goes_on_to_the_next_mode_unless_one_is_named(board, broken, caplog):
    with open_transcriber(load_settings(INSIST)) as both:
        assert heard_on(board, both) == {"speech2text"}
    assert broken in caplog.text
    with pytest.raises(Unavailable, match=broken), open_transcriber(load_settings(INSIST | NAMED)):
        pass
    assert board.take_runs() <= {"encoder"}


@pytest.mark.parametrize(("settings", "role"), [({}, "speech2text"), (NAMED, "encoder")])
def test_a_command_reopens_a_mode_until_it_keeps_failing(board, encoder, settings, role):
    with open_transcriber(load_settings(settings)) as both:
        for _ in range(3):
            board.fail_next_run("failed job")
            assert heard_on(board, both) == {"encoder"}
            both.transcribe(CLIP)  # it opens a mode again
        assert heard_on(board, both) == {role}


def test_a_command_blames_no_mode_for_a_busy_device(board, encoder, mirror):
    mirror.requests.clear()
    busy = pytest.raises(Unavailable, match=r"^The NPU is in use")
    with board.in_use(), busy, open_transcriber(load_settings(INSIST)):
        pass
    assert mirror.requests == []


def test_setup_fetches_the_next_mode_that_can_be_had(lose_encoder, command):
    lose_encoder()
    status, output, _ = command("setup", "speech")
    assert (status, "Whisper-Base.hef: ready" in output) == (0, True)
    status, _, errors = command("setup", "speech", **NAMED)
    assert (status, "cannot be downloaded" in errors) == (1, True)


class Kept:
    """The NPU under the daemon's keeper."""

    def __init__(self, settings):
        self.npu, self.health, self.missing = build_npu(load_settings(settings)), Health(), []
        self._opened = asyncio.Queue()
        self.saver = npu.NpuSupervisor(
            self.npu,
            self.health,
            on_ready=lambda _: self._opened.put_nowait(self.health.parts["npu"].detail),
            on_missing=self._note_missing,
        )

    def _note_missing(self, failure):
        self.missing.append(failure)
        self._opened.put_nowait(f"Missing: {failure}")

    async def outcome(self):
        """How the next try to open the NPU ends."""
        return await asyncio.wait_for(self._opened.get(), 60)

    async def ready(self):
        async with asyncio.timeout(60):
            while (outcome := await self.outcome()).startswith("Missing"):
                pass
        return outcome

    def fail(self):
        with pytest.raises(Unavailable):
            self.npu.transcribe(CLIP)


@pytest.fixture
def keep(board, monkeypatch):
    monkeypatch.setattr(npu, "RETRY_S", 0.02)
    monkeypatch.setattr(npu, "_WATCH_S", 0.02)

    @contextlib.asynccontextmanager
    async def run(settings=None):
        kept = Kept(settings or {})
        async with asyncio.TaskGroup() as group:
            keeping = group.create_task(kept.saver.run())
            yield kept
            keeping.cancel()

    return run


async def test_the_daemon_goes_on_to_the_next_mode_unless_one_is_named(board, broken, keep):
    async with keep() as kept:
        outcome = await kept.outcome()
        assert "in speech2text mode. The encoder mode was passed over" in outcome
        assert broken in outcome
        assert heard_on(board, kept.npu) == {"speech2text"}
    async with keep(NAMED) as kept:
        outcome = await kept.outcome()
        assert outcome.startswith("Missing")
        assert broken in outcome


@pytest.mark.parametrize(("settings", "mode"), [({}, "speech2text"), (NAMED, "encoder")])
async def test_the_daemon_restarts_a_mode_until_it_keeps_failing(
    board, encoder, keep, monkeypatch, settings, mode
):
    async with keep(settings) as kept:
        for fault in ("crash", "failed job"):
            assert "in encoder mode" in await kept.outcome()
            board.fail_next_run(fault)
            kept.fail()
        assert "in encoder mode" in await kept.outcome()
        with monkeypatch.context() as patch:  # a failure on our side of the worker counts too
            patch.setattr(NpuEncoder, "encode", lambda *_: CLIP)
            kept.fail()
        assert f"in {mode} mode" in await kept.outcome()
        assert kept.missing == []


async def test_the_daemon_blames_no_mode_for_a_fault_of_the_device(board, encoder, keep, mirror):
    mirror.requests.clear()
    async with keep() as kept:
        with board.in_use():
            assert (await kept.outcome()).startswith("Missing: The NPU is in use")
            board.write("permission", "denied")
        assert "permission" in await kept.outcome()
        board.write("permission", "granted")
        assert (await kept.ready()).endswith("in encoder mode.")
    assert mirror.requests == []


async def test_a_board_pulled_out_during_the_self_test_leaves_no_mark(
    board, encoder, keep, monkeypatch
):
    mel = NpuEncoder.mel
    monkeypatch.setattr(NpuEncoder, "mel", lambda *given: board.pull_out() or mel(*given))
    async with keep() as kept:
        assert "finds no NPU" in await kept.outcome()
        monkeypatch.setattr(NpuEncoder, "mel", mel)
        board.plug_in("HAILO10H")
        assert (await kept.ready()).endswith("in encoder mode.")


async def test_the_daemon_returns_to_the_encoder_once_it_can_be_fetched(
    lose_encoder, keep, mirror, published, monkeypatch, caplog
):
    caplog.set_level("INFO")
    monkeypatch.setattr(npu, "DOWNLOAD_RETRY_S", 0.02)
    lose_encoder()
    async with keep() as kept:
        assert "in speech2text mode" in await kept.outcome()
        mirror.folder = published
        assert (await kept.outcome()).endswith("in encoder mode.")
    assert "Hailo's own terms" in caplog.text.split("npu: loading. Fetching")[1]


async def test_the_daemon_takes_up_a_damaged_file_that_was_fetched_again(encoder, keep):
    (hef,) = encoder.urls
    hef.write_text("cut sh")
    async with keep() as kept:
        assert "Delete it" in await kept.ready()
        hef.unlink()
        await asyncio.to_thread(encoder.fetch)
        assert (await kept.outcome()).endswith("in encoder mode.")
