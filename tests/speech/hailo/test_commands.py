"""The daemon, `setup`, `transcribe` and `doctor` on a machine with the stand-in NPU."""

import json
import os
import signal
from pathlib import Path

import pytest

from lampd.assembly import SPEECH_SELF_TEST
from lampd.errors import Unavailable
from lampd.speech.hailo.files import Catalogue
from lampd.speech.hailo.messages import Board
from lampd.speech.self_test import WORDS
from tests.support.daemon import lampd
from tests.support.parts import eventually

CLIP = SPEECH_SELF_TEST.clip


def hear(daemon):
    return daemon.http.post("/audio", content=CLIP.read_bytes())


def npu_is(daemon, state, saying=""):
    def matches():
        part = daemon.part("npu")
        return part["state"] == state and saying in part["detail"]

    eventually(matches, 120)


def findings(**settings):
    result = lampd("doctor", "speech", "--json", **settings)
    report = json.loads(result.stdout)
    assert result.returncode == (not report["success"])
    return {check["name"]: check["state"] for check in report["checks"]}, report["success"]


def test_auto_picks_the_npu_up_restarts_it_and_falls_back(board, start):
    daemon = start("--no-mic", LAMPD_SPEECH="auto")
    npu_is(daemon, "missing", "finds no NPU")
    assert "on the CPU. HailoRT is installed, but finds no NPU" in daemon.part("speech")["detail"]
    assert hear(daemon).json()["transcript"] == WORDS

    board.plug_in("HAILO8L")
    npu_is(daemon, "ready")
    assert "encoder on the Hailo-8L" in daemon.part("speech")["detail"]

    os.kill(board.processes("import")[-1], signal.SIGKILL)
    npu_is(daemon, "ready", "worker died")
    assert daemon.process.pid not in board.processes("import")
    board.take_runs()
    assert (hear(daemon).json()["transcript"], board.take_runs()) == (WORDS, {"encoder"})

    board.pull_out()
    assert hear(daemon).json()["transcript"] == WORDS
    npu_is(daemon, "missing", "finds no NPU")
    assert daemon.part("speech")["state"] == "ready"


def test_hailo_insists_and_a_hang_stops_neither_the_lamp_nor_the_shutdown(board, start):
    daemon = start("--no-mic", LAMPD_SPEECH="hailo", LAMPD_HAILO_MODE="speech2text")
    refused = hear(daemon)
    assert (refused.status_code, "finds no NPU" in refused.json()["error"]) == (503, True)

    board.fail_next_run("hang with the GIL")
    board.plug_in("HAILO10H")
    eventually(lambda: not (board.folder / "fault").exists(), 120)
    daemon.say("blue")
    daemon.shows("#0000ff")
    daemon.stop()
    assert not Path(f"/proc/{board.processes('speech2text')[-1]}").exists()


def test_setup_then_doctor_then_transcribe(board, mirror):
    board.plug_in("HAILO10H")
    untested = {"whisper": "ok", "npu": "ok", "npu.full": "skipped", "npu.speech2text": "skipped"}
    assert findings() == (untested | {"npu.encoder": "fault"}, False)
    assert mirror.requests == []

    assert json.loads(lampd("setup", "speech", "--json").stdout) == {
        "speech": ["openai/whisper-tiny", "tiny-whisper-encoder-10s.hef"]
    }
    assert lampd("setup", "speech", "--all-modes").returncode == 0
    assert len(mirror.requests) == 5
    assert findings() == (dict.fromkeys([*untested, "npu.encoder"], "ok"), True)

    board.take_runs()
    assert lampd("transcribe", CLIP, LAMPD_SPEECH="hailo").stdout == f"{WORDS}\n"
    assert board.take_runs() == {"encoder"}


def test_no_npu_is_a_fault_only_where_it_is_insisted_on(board):
    assert findings() == ({"whisper": "ok", "npu": "skipped"}, True)
    for command in (["doctor", "speech"], ["setup", "speech"], ["transcribe", CLIP]):
        result = lampd(*command, LAMPD_SPEECH="hailo")
        assert (result.returncode, "hailortcli" in result.stdout + result.stderr) == (1, True)


def catalogue(model="openai/whisper-base", mode="auto"):
    return Catalogue(whisper_model=model, mode=mode, cache=Path("cache"), mirror=None)


@pytest.mark.parametrize("model", ["openai/whisper-tiny", "openai/whisper-base"])
@pytest.mark.parametrize("chip", ["HAILO8", "HAILO8L", "HAILO10H"])
def test_every_file_asked_for_is_a_published_one_for_that_chip(published, chip, model):
    for files in catalogue(model).every(Board(chip, "5.2.0")):
        for url in files.urls.values():
            file = published / url.split("/", 3)[3].replace("%20", " ")
            assert file.is_file()
            if "-whisper-" in file.name:
                assert json.loads(file.read_text())["chip"] == chip


def test_a_10h_with_an_early_runtime_uses_the_encoder():
    assert catalogue().chosen(Board("HAILO10H", "5.1.0")).mode == "encoder"


@pytest.mark.parametrize(
    ("given", "chip", "cause"),
    [
        ({"model": "openai/whisper-small"}, "HAILO8", "no build of openai/whisper-small"),
        ({"model": "openai/whisper-base.en"}, "HAILO10H", "no build"),
        ({"mode": "speech2text"}, "HAILO8L", "needs a Hailo-10H"),
        ({}, "HAILO15H", "no Whisper for the Hailo-15H"),
    ],
)
def test_what_the_npu_cannot_run_is_named(given, chip, cause):
    with pytest.raises(Unavailable, match=cause):
        catalogue(**given).chosen(Board(chip, "5.2.0"))
