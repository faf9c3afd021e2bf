"""Models, Ollama, the port, the clock and the disk."""

import contextlib
import json
import os
import shutil
from datetime import UTC, datetime, timedelta

import psutil
import pytest

from lampd.cli.doctor.clock import judge_time
from lampd.daemon.assembly import embedding_weights
from lampd.settings import load_settings
from tests.support.daemon import lampd
from tests.support.fake_ollama import FakeOllama

NOW = datetime(2026, 3, 1, 12, tzinfo=UTC)


def states(findings):
    return {name: finding.state for name, finding in findings.items()}


def test_ollama_is_asked_for_each_model_and_loads_none(examine, ollama):
    found = examine("ollama", OLLAMA_URL=ollama.url, LAMP_MODEL="mine")
    found.pop("ollama.cache", None)  # this machine may have an Ollama service
    assert list(states(found).values()) == ["ok", "fault", "ok"]
    assert "ollama pull mine" in found["ollama.lamp_model"].cure
    assert ollama.requests == []
    unused = examine("ollama", LAMPD_GENERATOR="never", CLASSIFIER_MODE="heuristic")
    assert states(unused) == {"ollama": "skipped"}


def test_damaged_models_are_found(examine, tmp_path, search):
    cache = {"LAMPD_CACHE_DIR": tmp_path / "cache"}
    copy = embedding_weights(load_settings(cache)).folder
    shutil.copytree(embedding_weights(load_settings()).folder, copy)
    os.truncate(next(copy.rglob("*.onnx")), 1000)
    (tmp_path / "cut.json").write_text('{"classes": [')
    found = examine(
        *("embeddings", "classifiers", "wake_word"),
        LAMPD_INTENT_CLASSIFIER=tmp_path / "cut.json",
        LAMPD_WAKE_WORD="abracadabra",
        **cache,
    )
    assert [name for name in found if found[name].state != "fault"] == ["classifiers.talk"]
    assert f"Delete {copy}" in found["embeddings"].cure


def test_another_program_on_the_port_is_named(examine):
    with contextlib.closing(FakeOllama()) as other:
        found = examine("port", "daemon", PORT=other.url.rpartition(":")[2])
    assert states(found) == {"port": "fault", "daemon": "skipped"}
    # The check is forked, so it holds the socket too, and either process may be named.
    assert f"is taken by {psutil.Process().name()} (process " in found["port"].detail


def test_a_running_daemon_is_known_with_and_without_its_token(examine, start):
    daemon = start(LAMPD_TOKEN="sesame")
    found = examine("port", "daemon", "mic", PORT=daemon.port, LAMPD_MICROPHONE="nonesuch")
    assert states(found) == {"microphone": "skipped", "port": "ok", "daemon": "warning"}
    assert "lacks its token" in found["daemon"].detail

    daemon.http.headers["Authorization"] = "Bearer sesame"
    daemon.loaded()
    found = examine("daemon", "store", PORT=daemon.port, LAMPD_TOKEN="sesame")
    assert "ollama" in found["daemon"].detail
    assert found["store.state"].state == found["store.journal"].state == "ok"


def test_a_token_that_all_can_read_is_told_but_not_shown(examine, tmp_path):
    (tmp_path / "token").write_text("sesame")
    for mode, state in ((0o644, "warning"), (0o600, "ok")):
        (tmp_path / "token").chmod(mode)
        found = examine("token")["token"]
        assert (found.state, "sesame" in str(found)) == (state, False)


@pytest.mark.parametrize(
    ("now", "written", "is_synchronised", "state"),
    [
        (NOW, NOW, True, "ok"),
        (NOW, None, None, "ok"),
        (NOW, NOW, False, "warning"),
        (NOW, NOW + timedelta(weeks=3), False, "fault"),
        (NOW, NOW + timedelta(weeks=3), True, "ok"),
        (NOW.replace(year=1970), None, None, "fault"),
    ],
)
def test_the_clock(now, written, is_synchronised, state):
    found = judge_time(now, written, is_synchronised)
    assert (found.state, found.cure is None) == (state, state == "ok")


@pytest.mark.parametrize(("zone", "state"), [("Europe/Paris", "ok"), ("Europe/Parris", "fault")])
def test_the_time_zone(zone, state):
    found = json.loads(lampd("doctor", "clock", "--json", TZ=zone).stdout)["checks"]
    assert {each["name"]: each["state"] for each in found}["clock.zone"] == state


@pytest.mark.parametrize(
    ("free_mb", "inodes", "flags", "state", "saying"),
    [
        (5000, 9, 0, "ok", "5.0 GB free"),
        (100, 9, 0, "warning", "only 100 MB"),
        (1, 9, 0, "fault", "is full"),
        (5000, 0, 0, "fault", "is full"),
        (5000, 9, os.ST_RDONLY, "fault", "read-only"),
    ],
)
def test_the_disk(examine, monkeypatch, free_mb, inodes, flags, state, saying):
    disk = os.statvfs_result((10**6, 10**6, 9000, free_mb, free_mb, 99, inodes, inodes, flags, 255))
    monkeypatch.setattr(os, "statvfs", lambda path: disk)
    found = examine("disk")["disk.state"]
    assert (found.state, saying in found.detail) == (state, True)


def test_a_file_in_place_of_a_folder(examine, tmp_path):
    (tmp_path / "file").touch()
    found = examine("disk", "store", "token", LAMPD_STATE_DIR=tmp_path / "file" / "state")
    assert found["disk.state"].detail == f"{tmp_path / 'file'} is not a folder."
    assert found["store.state"].state == "skipped"
