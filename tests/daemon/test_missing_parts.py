"""Parts that are missing at start are picked up when they come."""

import contextlib
import shutil
from pathlib import Path

import numpy as np
import pytest

from lampd.daemon.assembly import embedding_weights
from lampd.inference.embeddings import EmbeddingWeights
from lampd.looks.search import texts_to_embed
from lampd.settings import load_settings
from tests.support.daemon import all_leds, lampd, receive
from tests.support.fake_ollama import FakeOllama
from tests.support.parts import eventually, free_port
from tests.support.voice import encode, silence


def test_ollama_and_its_model_are_picked_up_and_only_the_lamp_model_is_loaded(start):
    port = free_port()
    daemon = start(OLLAMA_URL=f"127.0.0.1:{port}", LAMP_MODEL="mine")
    eventually(lambda: daemon.part("ollama")["state"] == "missing")

    with contextlib.closing(FakeOllama(port)) as ollama:
        eventually(lambda: daemon.part("lamp_model")["state"] == "missing")
        assert "ollama pull mine" in daemon.part("lamp_model")["cure"]
        ollama.models.add("mine:latest")
        eventually(lambda: daemon.part("lamp_model")["state"] == "ready")

        assert [(load["model"], load["keep_alive"]) for load in ollama.requests] == [("mine", -1)]
        assert daemon.say("a harbour waking up in the mist")["source"] == "model"


def test_frames_and_off_go_on_while_the_model_loads_and_the_daemon_still_stops(start, ollama):
    ollama.load_done.clear()
    daemon = start(OLLAMA_URL=ollama.url)
    daemon.post("/pattern", {"name": "rainbow"})
    assert daemon.say("a harbour waking up in the mist", wait=False)["final"] is False
    assert daemon.get("/lamp")["pending"]
    with daemon.socket() as socket:
        assert len({str(receive(socket, "bulk")) for _ in range(20)}) > 10
        daemon.say("off")
        receive(socket, "bulk", all_leds("#000000"))
        daemon.say("a harbour waking up in the mist", wait=False)
        daemon.stop()


def test_with_no_whisper_text_works_and_audio_names_the_cure(start, voice, tmp_path):
    daemon = start(LAMPD_SPEECH="auto", LAMPD_WHISPER_MODEL=tmp_path / "nonesuch")
    eventually(lambda: not daemon.get("/health")["loading"])
    response = daemon.http.post("/audio", content=encode(voice.say("Make it red.")))
    assert response.status_code == 503
    assert "lampd setup speech" in response.json()["error"]
    assert daemon.say("red")["source"] == "command"


def test_a_48_khz_stereo_microphone_is_plugged_in_pulled_out_and_plugged_in_again(
    start, whisper, voice, tmp_path
):
    microphone = tmp_path / "microphone"
    daemon = start(
        LAMPD_SPEECH="auto",
        LAMPD_MICROPHONE="usb",
        LAMPD_WAKE_WORD="Off",
        FAKE_MICROPHONE=microphone,
        PYTHONPATH=Path(__file__).parents[1] / "support" / "stand_ins",
    )
    for sentence, color in (("Make it red.", "#ff0000"), ("Turn the light blue.", "#0000ff")):
        eventually(lambda: daemon.part("microphone")["state"] == "missing")
        (tmp_path / "new").write_bytes(
            encode(voice.say(sentence), "s16le", "pcm_s16le", 48_000, "stereo")
        )
        (tmp_path / "new").rename(microphone)
        daemon.shows(color)
        microphone.unlink()


def test_mute_closes_the_microphone_and_outlasts_a_restart(start, whisper, voice, tmp_path):
    microphone = tmp_path / "microphone"
    microphone.touch()
    settings = {
        "LAMPD_SPEECH": "cpu",
        "LAMPD_MICROPHONE": "usb",
        "FAKE_MICROPHONE": microphone,
        "PYTHONPATH": Path(__file__).parents[1] / "support" / "stand_ins",
    }
    daemon = start(**settings)
    eventually(lambda: daemon.get("/microphone")["state"] == "waiting", 100)
    children = Path(f"/proc/{daemon.process.pid}/task/{daemon.process.pid}/children")
    assert children.read_text()
    assert lampd("mute", PORT=daemon.port).stdout == "Muted.\n"
    eventually(lambda: not children.read_text())
    daemon.stop()

    words = np.concatenate([silence(1), voice.say("Hey Jarvis, make it red.")])
    microphone.write_bytes(encode(words, "s16le", "pcm_s16le", 48_000, "stereo"))
    daemon = start(**settings)
    eventually(lambda: daemon.part("microphone")["detail"] == "Muted.", 100)
    with daemon.socket() as socket:
        lampd("unmute", PORT=daemon.port)
        receive(socket, "microphone", lambda news: news["state"] == "listening")
    daemon.shows("#ff0000")


# Embedding every scene takes many seconds.
@pytest.mark.parametrize("has_vectors", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_with_no_embeddings_names_work_and_the_model_is_picked_up_later(
    start, composer, tmp_path, has_vectors
):
    folder, ours = tmp_path / "minilm", embedding_weights(load_settings())
    if has_vectors:
        texts = texts_to_embed(composer.looks.scenes, composer.looks.pictures)
        vectors = EmbeddingWeights(str(folder), tmp_path).vectors_file(texts)
        vectors.parent.mkdir(parents=True)
        shutil.copy(ours.vectors_file(texts), vectors)
    daemon = start(LAMPD_EMBEDDING_MODEL=folder, LAMPD_CACHE_DIR=tmp_path).loaded()
    part = daemon.part("embeddings")
    assert (part["state"], "lampd setup embeddings" in part["cure"]) == ("missing", True)
    assert daemon.say("campfire")["source"] == "scene"
    assert daemon.say("half-remembered and far away")["source"] == "none"

    shutil.copytree(ours.folder, tmp_path / "copy").rename(folder)
    eventually(lambda: daemon.part("embeddings")["state"] == "ready", 120)
    daemon.post("/prompt/reset")
    assert daemon.say("half-remembered and far away")["source"] == "scene"
