"""The suites that start a daemon of their own. These check what is counted, never how fast."""

import pytest

from benchmarks import growth
from benchmarks.soak.frames import Arrival, count_on_time
from lampd.bench.aims import beside_aims
from lampd.bench.suite import Findings
from lampd.daemon.player import FRAME_MS
from lampd.light.patterns import PATTERNS
from tests.support.fake_ollama import SIZE


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def latency_beside_a_running_lamp(measured, start, tmp_path, monkeypatch):
    """Measures it, and checks that the lamp and its data are left alone."""
    state = tmp_path / "state"
    owner = start(LAMPD_STATE_DIR=state).loaded()
    owner.say("campfire")
    before = owner.get("/lamp"), owner.get("/history")
    monkeypatch.setenv("PORT", str(owner.port))
    monkeypatch.setenv("LAMPD_STATE_DIR", str(state))
    stored = files_in(state)

    found = measured("latency", LAMPD_SPEECH="none")
    assert (owner.get("/lamp"), owner.get("/history")) == before
    assert stored
    assert files_in(state) == stored
    assert list(found.skipped) == ["latency.spoken"]
    figures = found.figures
    assert 0 < figures["latency.no_model_percent"] < 100
    assert figures["latency.say_ratio"] == pytest.approx(
        figures["latency.say_ms"] / figures["latency.python_ms"], rel=0.01
    )
    return found


@pytest.mark.slow  # a timed benchmark
def test_latency_leaves_a_running_lamp_and_its_data_alone(
    measured, start, search, tmp_path, monkeypatch
):
    monkeypatch.setattr(growth, "measure", lambda options: Findings())  # the next test has these
    latency_beside_a_running_lamp(measured, start, tmp_path, monkeypatch)


@pytest.mark.slow
def test_latency_is_measured_again_with_ten_times_the_data(
    measured, start, search, tmp_path, monkeypatch
):
    found = latency_beside_a_running_lamp(measured, start, tmp_path, monkeypatch)
    assert len(beside_aims(found.figures).rows) == 7
    grown = [row[0] for row in found.tables[-1].rows]
    assert grown[1:] == ["journal: 100 and 1,000", "saved: 19 and 199"]
    usual, larger = (int(n.replace(",", "")) for n in grown[0].split()[1::2])
    assert larger == 10 * usual


@pytest.mark.slow  # a timed benchmark
def test_render_times_every_effect_and_plays_a_scene(measured, whisper, search):
    found = measured("render")
    assert not found.skipped
    assert all(found.figures[f"render.{name}.frame_ms"] > 0 for name in PATTERNS)
    for part in ("render", "render.layers", "render.music"):
        assert found.figures[f"{part}.frames_per_s"] > 0
        assert found.figures[f"{part}.cpu_percent"] > 0


@pytest.mark.slow  # a timed benchmark
def test_music_counts_beats_and_times_them_to_the_leds(measured, whisper, search):
    found = measured("music")
    assert not found.skipped
    assert found.figures["music.found_percent"] > 90
    assert 0 < found.figures["music.beats_shown"] <= found.figures["music.beats_played"]
    assert found.figures["music.beat_ms"] > 0


@pytest.mark.slow  # two Whispers each hear half a minute of speech
def test_memory_counts_the_daemon_and_each_model(measured, whisper, search, ollama):
    ollama.models.add("lamp-gemma-v2:latest")
    found = measured("memory", OLLAMA_URL=ollama.url)
    figures = found.figures
    assert not found.skipped
    assert figures["memory.rss_mb"] >= figures["memory.after_use_mb"] > 0
    assert figures["memory.stock_whisper_mb"] > 0
    assert figures["memory.ollama.typical_mb"] == SIZE >> 20
    assert figures["memory.ollama.with_fallback_mb"] == 2 * SIZE >> 20
    assert ollama.loaded == set()


def test_memory_is_not_measured_with_a_part_missing(measured, whisper, search):
    found = measured("memory", LAMPD_WAKE_WORD="/no/such/word.tflite")
    assert "word.tflite" in found.skipped["memory.daemon"]
    assert not found.figures


@pytest.mark.slow
def test_a_short_soak_loses_nothing_and_meets_no_fault(measured, search):
    found = measured("soak")
    figures = found.figures
    assert not found.skipped
    assert figures["soak.kills.confirmed"] > 0
    assert figures["soak.mixed.requests"] == 250
    assert figures["soak.journal.rows"] == 2000
    assert figures["soak.frames.owed"] > 0
    faults = ("kills.lost", "kills.wrong_light", "kills.logged_faults", "mixed.server_errors")
    faults += ("mixed.dropped", "mixed.logged_faults")
    assert {name: figures[f"soak.{name}"] for name in faults} == dict.fromkeys(faults, 0)


@pytest.mark.parametrize(
    ("drawn", "delay_ms", "on_time"),
    [(range(11), 1, 10), (range(11), 2 * FRAME_MS, 0), ([0, 1, 1, 1, 2], 1, 2), ([0, 5, 6], 1, 1)],
)
def test_a_frame_that_is_late_repeated_or_after_a_gap_is_not_on_time(drawn, delay_ms, on_time):
    arrivals = [Arrival(n * FRAME_MS, n * FRAME_MS + delay_ms) for n in drawn]
    assert count_on_time(arrivals, 1, 1 + 10 * FRAME_MS) == on_time
