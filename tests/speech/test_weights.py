"""How the adapters are merged, and what becomes of a cache that an earlier release filled."""

import asyncio
import os
import shutil

import numpy as np
import pytest

from lampd.daemon.assembly import SPEECH_SELF_TEST, build_transcriber, whisper_weights
from lampd.daemon.health import Health
from lampd.daemon.supervisors import retry
from lampd.daemon.supervisors.speech import SpeechSupervisor
from lampd.settings import load_settings
from lampd.speech.self_test import WORDS
from lampd.speech.whisper.tensors import add_adapters
from lampd.speech.whisper.tuned.files import ADAPTERS, TAILS, prior_beside
from lampd.speech.whisper.weights import TUNED_SOURCE, WhisperWeights
from tests.support.parts import one_at_a_time


@pytest.fixture
def released_cache(whisper, tmp_path):
    """It holds stock whisper-base, converted."""
    stock = WhisperWeights(TUNED_SOURCE, whisper.cache)
    with one_at_a_time("whisper"):
        stock.fetch()
    (tmp_path / "cache" / "whisper").mkdir(parents=True)
    (tmp_path / "cache" / "whisper" / "openai--whisper-base").symlink_to(stock.folder)
    return tmp_path / "cache"


def test_the_adapters_are_small_enough_to_ship():
    assert ADAPTERS.stat().st_size + prior_beside(ADAPTERS).stat().st_size < 20_000_000


def test_a_new_prior_is_merged_anew(tmp_path):
    def folder(prior):
        (adapters := tmp_path / "adapters.safetensors").write_text("the same")
        prior_beside(adapters).write_text(prior)
        return WhisperWeights(TUNED_SOURCE, tmp_path, adapters).folder

    assert folder("old") == folder("old") != folder("new")


def test_adapters_change_a_tensor_whole_or_by_two_factors():
    tensors = {"conv.weight": np.ones((2, 1, 3), "f4"), "conv.bias": np.ones(2, "f4")}
    factors = {"conv.down": np.array([[1], [2], [3]], "f4"), "conv.up": np.array([[1, 10]], "f4")}
    add_adapters(tensors, factors | {"conv.bias": np.array([1, 2], "f4")})
    assert tensors["conv.weight"].tolist() == [[[2, 3, 4]], [[11, 21, 31]]]
    assert tensors["conv.bias"].tolist() == [2, 3]


@pytest.mark.parametrize(
    "model", ["openai/whisper-tiny", "openai/whisper-base.en", "~/whisper-base"]
)
def test_an_owners_own_model_gets_no_adapters(model):
    assert whisper_weights(load_settings({"LAMPD_WHISPER_MODEL": model})).adapters is None


async def test_they_are_merged_over_an_earlier_cache_and_replace_older_ones(
    released_cache, tmp_path
):
    settings = load_settings({"LAMPD_CACHE_DIR": released_cache})
    older, last = (released_cache / "whisper" / f"openai--whisper-base+{mark}" for mark in "ab")
    for changed_s, folder in enumerate((older, last)):
        folder.mkdir()
        os.utime(folder, (changed_s, changed_s))
    weights = whisper_weights(settings)
    assert not weights.are_ready()
    await weights.fetch_apart()
    assert (weights.folder / TAILS).is_file()
    assert SPEECH_SELF_TEST.run(build_transcriber(settings), name="", cure="") == WORDS
    assert (older.exists(), WhisperWeights(TUNED_SOURCE, released_cache).are_ready()) == (
        False,
        True,
    )
    assert last.exists()
    shutil.rmtree(weights.folder)


async def test_offline_an_upgraded_lamp_hears_with_what_it_has(
    whisper, released_cache, make_pipeline, tmp_path, monkeypatch
):
    monkeypatch.setattr(retry, "_DOWNLOAD_RETRY_S", retry.RETRY_S)
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "empty"))
    settings = load_settings({"LAMPD_CACHE_DIR": released_cache, "LAMPD_SPEECH": "cpu"})
    pipeline, health = make_pipeline(), Health()
    running = asyncio.create_task(SpeechSupervisor(settings, pipeline, health, mic=False).run())
    entry = await pipeline.hear(SPEECH_SELF_TEST.clip.read_bytes(), "audio")
    assert (entry.text, entry.has_changed) == (WORDS, True)
    assert "lampd setup speech" in str(health.parts["speech"])

    (released_cache / "whisper" / whisper.folder.name).symlink_to(whisper.folder)
    await asyncio.wait_for(running, 60)  # it ends once the merged weights are in use
    assert "lampd setup speech" not in str(health.parts["speech"])
