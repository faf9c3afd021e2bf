"""The daemon, `setup`, `transcribe` and `doctor` on a machine with the stand-in NPU."""

import json
import os
import signal
from pathlib import Path

import pytest

from lampd.cli.doctor.speech import check_npu
from lampd.daemon.assembly import SPEECH_SELF_TEST
from lampd.errors import Unavailable
from lampd.settings import load_settings
from lampd.speech.hailo.files import NpuCatalogue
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


def findings():
    """The doctor forks, so it needs a process in which no model has started its threads."""
    result = lampd("doctor", "speech", "--json")
    report = json.loads(result.stdout)
    assert result.returncode == (not report["success"])
    return {check["name"]: check["state"] for check in report["checks"]}, report["success"]


def npu_findings():
    return {finding.name: finding for finding in check_npu(load_settings())}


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


def test_setup_then_doctor_then_transcribe(board, mirror, command):
    board.plug_in("HAILO10H")
    untested = {"whisper": "ok", "npu": "ok", "npu.full": "skipped", "npu.speech2text": "skipped"}
    assert findings() == (untested | {"npu.encoder": "fault"}, False)
    assert mirror.requests == []

    assert json.loads(command("setup", "speech", "--json")[1]) == {
        "speech": ["openai/whisper-tiny", "tiny-whisper-encoder-10s.hef"]
    }
    assert command("setup", "speech", "--all-modes")[0] == 0
    assert len(mirror.requests) == 5
    assert findings() == (dict.fromkeys([*untested, "npu.encoder"], "ok"), True)

    board.take_runs()
    assert command("transcribe", CLIP, LAMPD_SPEECH="hailo")[1] == f"{WORDS}\n"
    assert board.take_runs() == {"encoder"}


def test_no_npu_is_a_fault_only_where_it_is_insisted_on(command):
    assert findings() == ({"whisper": "ok", "npu": "skipped"}, True)
    doctor = lampd("doctor", "npu", LAMPD_SPEECH="hailo")
    assert (doctor.returncode, "hailortcli" in doctor.stdout) == (1, True)
    for arguments in (["setup", "speech"], ["transcribe", CLIP]):
        status, _, errors = command(*arguments, LAMPD_SPEECH="hailo")
        assert (status, "hailortcli" in errors) == (1, True)


def test_setup_names_hailos_terms_only_when_it_fetches(board, command, caplog):
    board.plug_in("HAILO8")
    assert "Hailo's own terms" in lampd("setup", "speech", "--json").stderr
    assert command("setup", "speech")[0] == 0
    assert "terms" not in caplog.text


def test_the_doctor_only_warns_of_unfetched_files_when_another_mode_serves(board, fetch_for_npu):
    board.plug_in("HAILO10H")
    fetch_for_npu(LAMPD_HAILO_MODE="speech2text")
    found = npu_findings()
    assert [finding.state for finding in found.values()] == ["ok", "warning", "ok", "skipped"]
    assert "encoder, then speech2text, then full" in found["npu"].detail


def test_the_doctor_blames_no_mode_for_a_busy_device(board, fetch_for_npu):
    board.plug_in("HAILO8")
    fetch_for_npu()
    with board.in_use():
        found = npu_findings()
    assert [name for name in found if found[name].state == "fault"] == ["npu.device"]


def catalogue(model="openai/whisper-base", mode="auto"):
    return NpuCatalogue(whisper_model=model, mode=mode, cache=Path("cache"), mirror=None)


@pytest.mark.parametrize("model", ["openai/whisper-tiny", "openai/whisper-base"])
@pytest.mark.parametrize("chip", ["HAILO8", "HAILO8L", "HAILO10H"])
def test_every_file_asked_for_is_a_published_one_for_that_chip(published, chip, model):
    for files in catalogue(model).every(Board(chip, "5.2.0")):
        for url in files.urls.values():
            file = published / url.split("/", 3)[3].replace("%20", " ")
            assert file.is_file()
            if "-whisper-" in file.name:
                assert json.loads(file.read_text())["chip"] == chip


@pytest.mark.parametrize(
    ("chip", "runtime", "modes"),
    [
        ("HAILO8L", "4.23.0", ["encoder", "full"]),
        ("HAILO10H", "5.1.0", ["encoder", "full"]),
        ("HAILO10H", "5.1.1", ["encoder", "speech2text", "full"]),
        ("HAILO15H", "5.2.0", ["encoder", "speech2text", "full"]),
    ],
)
def test_every_chip_tries_the_encoder_first(chip, runtime, modes):
    assert [files.mode for files in catalogue().every(Board(chip, runtime))] == modes


@pytest.mark.parametrize(
    ("given", "chip", "cause"),
    [
        ({"model": "openai/whisper-small"}, "HAILO8", "no build of openai/whisper-small"),
        ({"model": "openai/whisper-base.en"}, "HAILO10H", "no build"),
        ({"mode": "speech2text"}, "HAILO8L", "needs a Hailo-10H"),
        ({}, "HAILO15L", "no Whisper for the Hailo-15L"),
    ],
)
def test_what_the_npu_cannot_run_is_named(given, chip, cause):
    with pytest.raises(Unavailable, match=cause):
        catalogue(**given).every(Board(chip, "5.2.0"))
