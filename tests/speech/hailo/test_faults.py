"""An NPU that hangs, dies, is busy or has bad files."""

import contextlib
import signal
from pathlib import Path

import pytest

from lampd.errors import Unavailable
from lampd.speech.hailo.fallback import NpuThenCpu
from lampd.speech.hailo.messages import WorkerRequest, send
from lampd.speech.hailo.process import WorkerProcess
from lampd.speech.self_test import WORDS
from lampd.words import plain_words
from tests.speech.hailo.test_modes import CLIP, change_hef


@pytest.mark.parametrize(
    ("mode", "fault", "timeout_s", "cause"),
    [
        ("encoder", "hang", 0.5, "no answer in 0.5 s"),
        ("speech2text", "hang with the GIL", 0.5, "no answer in 0.5 s"),
        ("encoder", "crash", 60, "worker died"),
        ("encoder", "failed job", 60, "HAILO_INTERNAL_FAILURE"),
    ],
)
def test_the_cpu_answers_and_the_worker_is_gone(
    board, fetch_for_npu, cpu, mode, fault, timeout_s, cause
):
    board.plug_in("HAILO10H")
    npu, files = fetch_for_npu(LAMPD_HAILO_MODE=mode, LAMPD_HAILO_TIMEOUT_S=timeout_s)
    npu.open(files)
    worker = board.processes("import")[-1]
    board.fail_next_run(fault)

    heard = NpuThenCpu(npu, cpu).transcribe(CLIP).text

    assert plain_words(heard) == plain_words(WORDS)
    assert not Path(f"/proc/{worker}").exists()
    with pytest.raises(Unavailable, match=cause):
        npu.check()


def test_a_hung_worker_ends_itself_when_nobody_is_left_to_kill_it(board, fetch_for_npu):
    board.plug_in("HAILO10H")
    _, files = fetch_for_npu(LAMPD_HAILO_MODE="speech2text")
    with contextlib.closing(WorkerProcess()) as worker:
        worker.call("load_speech2text", *map(str, files.urls))
        board.fail_next_run("hang with the GIL")
        send(worker._link, WorkerRequest("speech_to_text", (CLIP,), deadline_s=0.1), 30)
        assert worker._process.wait(60) == -signal.SIGALRM


def test_a_busy_npu_is_named(board, fetch_for_npu):
    board.plug_in("HAILO8")
    npu, files = fetch_for_npu()
    with board.in_use(), pytest.raises(Unavailable, match=r"in use by another program.*Stop"):
        npu.open(files)


def test_status_36_gets_the_cure_for_a_permission_in_both_its_forms(board, fetch_for_npu):
    board.plug_in("HAILO10H")
    npu, files = fetch_for_npu()
    board.write("permission", "denied")
    for use in (npu.find, lambda: npu.open(files)):
        with pytest.raises(Unavailable, match=r"permission.*/dev/hailo\*.*/dev/h1x-\*"):
            use()


@pytest.mark.parametrize(
    ("mode", "damage"),
    [
        ("encoder", lambda path: path.write_text("cut sh")),
        ("encoder", lambda path: change_hef(path, chip="HAILO8")),
        ("full", lambda path: path.write_bytes(path.read_bytes()[:999])),
        ("speech2text", lambda path: path.write_text("cut sh")),
    ],
)
def test_a_bad_file_is_named_with_its_cure(board, fetch_for_npu, mode, damage):
    board.plug_in("HAILO10H")
    npu, files = fetch_for_npu(LAMPD_HAILO_MODE=mode)
    damaged = list(files.urls)[2 if mode == "full" else 0]
    damage(damaged)
    with pytest.raises(Unavailable, match=f"{damaged.name}.*Delete it"):
        npu.open(files)


@pytest.mark.parametrize(("status", "cure"), [("64", "apt install"), ("76", "full-upgrade")])
def test_a_bare_status_of_the_driver_gets_its_cure(board, fetch_for_npu, status, cure):
    board.write("status", status)
    with pytest.raises(Unavailable, match=f"driver.*{cure}"):
        fetch_for_npu()


def test_a_binding_built_for_another_numpy_is_named(fetch_for_npu, tmp_path, monkeypatch):
    (tmp_path / "hailo_platform.py").write_text("raise ImportError('compiled using NumPy 1.x')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(Unavailable, match=r"NumPy 1\.x.*make clean run"):
        fetch_for_npu()
