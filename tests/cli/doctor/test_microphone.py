import contextlib
import os
import pty
import subprocess
from pathlib import Path

import numpy as np
import pytest

from lampd.speech.audio.level import level_of
from tests.support.daemon import LAMPD
from tests.support.parts import eventually


def tone(amplitude, seconds=5, offset=0.0):
    """48 kHz stereo, with nothing on the left."""
    wave = amplitude * np.sin(2 * np.pi * 440 * np.arange(48_000 * seconds) / 48_000) + offset
    return (np.clip(np.stack([0 * wave, wave], 1), -1, 1) * 32767).astype(np.int16).tobytes()


@pytest.fixture
def sound(tmp_path, monkeypatch):
    """The file that the stand-in microphone plays."""
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2] / "support" / "stand_ins"))
    monkeypatch.setenv("FAKE_MICROPHONE", str(tmp_path / "sound"))
    monkeypatch.setenv("LAMPD_MICROPHONE", "usb")
    return tmp_path / "sound"


def test_a_level_is_that_of_the_loudest_channel_without_its_offset():
    assert level_of(tone(0.1, offset=0.3), 2) == pytest.approx((-23.01, -20, 0), abs=0.02)


@pytest.mark.parametrize(
    ("amplitude", "state", "verdict", "cure"),
    [
        (0, "fault", "is silent", "mute switch"),
        (0.002, "warning", "is too quiet, at -57 dBFS", "raise its gain"),
        (2, "fault", "is clipping", "Lower its gain"),
    ],
)
def test_a_bad_level_has_its_cure(examine, sound, amplitude, state, verdict, cure):
    sound.write_bytes(tone(amplitude))
    found = examine("microphone")["microphone"]
    assert (found.state, verdict in found.detail, cure in found.cure) == (state, True, True)


def test_a_terminal_gets_a_meter(sound):
    sound.write_bytes(tone(0.1))
    ours, theirs = pty.openpty()
    command = [LAMPD, "doctor", "mic"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs, text=True) as doctor:
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError), os.fdopen(ours, "rb", 0) as terminal:
            while more := terminal.read(4096):
                shown += more
        assert "ok. USB Mic at 48000 Hz reached a level of -23 dBFS." in doctor.stdout.read()
    assert shown.count(b"[" + b"#" * 23 + b" " * 12 + b"] -23 dBFS") == 40


def test_absent_busy_and_muted(examine, sound, tmp_path):
    assert "No microphone was found" in examine("mic")["microphone"].detail
    sound.write_bytes(bytes(4))  # at this size there is also a line input that will not open
    busy = examine("mic", LAMPD_MICROPHONE="line")["microphone"]
    assert (busy.state, "Close what else is using it" in busy.cure) == ("fault", True)
    (tmp_path / "muted").touch()
    assert "muted, so it was not opened" in examine("mic")["microphone"].detail


def test_one_that_the_daemon_holds_is_measured_through_it(examine, sound, start, whisper):
    daemon = start(LAMPD_SPEECH="cpu")
    eventually(lambda: daemon.part("microphone")["state"] == "missing", 120)
    assert daemon.http.get("/microphone/level").status_code == 503
    assert list(examine("mic", PORT=daemon.port)) == ["microphone"]  # one cause is told once
    picky = start(LAMPD_SPEECH="cpu", LAMPD_MICROPHONE="nowhere")
    eventually(lambda: picky.part("microphone")["state"] == "missing", 120)

    sound.with_name("new").write_bytes(tone(0.1, seconds=1) * 120)
    sound.with_name("new").rename(sound)
    eventually(lambda: daemon.part("microphone")["state"] == "ready", 120)
    assert examine("mic", PORT=picky.port)["microphone.daemon"].state == "fault"
    # A name that no device has, so the level can only be the daemon's.
    found = examine("mic", PORT=daemon.port, LAMPD_MICROPHONE="nonesuch")["microphone"]
    assert (found.state, "which the daemon holds" in found.detail) == ("ok", True)
    assert found.figures["level_dbfs"] == pytest.approx(-23, abs=0.3)

    daemon.post("/microphone", {"muted": True})
    eventually(lambda: daemon.http.get("/microphone/level").status_code == 503)
