"""`lampd bench`, with real Whisper."""

import json

import pytest

from lampd.bench import speech
from lampd.bench.clips import human_clips
from lampd.cli import main


@pytest.mark.slow  # a timed benchmark
def test_speech_is_measured_and_missing_recordings_are_named(
    whisper, capsys, monkeypatch, tmp_path
):
    monkeypatch.setattr(speech, "human_clips", lambda: human_clips(tmp_path))
    assert main(["bench", "speech", "--clips", "2", "--json"]) == 0
    out, progress = capsys.readouterr()
    report = json.loads(out)
    figures = report["figures"]
    ratio = figures["speech.stock_ms"] / figures["speech.ours_ms"]
    assert figures["speech.speedup"] == pytest.approx(ratio, abs=0.01)
    assert figures["speech.clean.ours_word_error_percent"] < 30
    assert figures["speech.clean.stock_word_error_percent"] < 30
    assert "speech.room.ours_right_effect_percent" in figures
    assert not any("human" in name for name in figures)
    assert "pocketsphinx-testdata" in report["skipped"]["speech.human"]
    assert "whisper-base" in report["machine"]["models"]["whisper"]
    assert "5/5" in progress
    assert figures["speech.wake.clean.woke_percent"] > 0


def test_a_suite_that_cannot_run_is_skipped_with_its_reason(capsys, monkeypatch):
    monkeypatch.setenv("LAMPD_SPEECH", "none")
    assert main(["bench", "speech"]) == 0
    table = capsys.readouterr().out
    assert "Skipped\n  speech  Speech is switched off." in table
    assert "Figures" not in table


def test_an_unknown_suite_is_refused(capsys):
    assert main(["bench", "speach"]) == 1
    assert "Choose from: understanding, classifier" in capsys.readouterr().err


@pytest.mark.parametrize("count", ["0", "-3", "many"])
def test_a_bad_count_is_refused(capsys, count):
    with pytest.raises(SystemExit):
        main(["bench", "--clips", count])
    assert "a number from 1 up, or all" in capsys.readouterr().err
