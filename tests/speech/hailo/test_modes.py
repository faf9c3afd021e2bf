"""Each mode on the stand-in NPU, which runs real Whisper weights."""

import json

import numpy as np
import pytest

from lampd.bench.room_noise import in_room
from lampd.daemon.assembly import SPEECH_SELF_TEST, open_transcriber
from lampd.errors import Unavailable
from lampd.settings import load_settings
from lampd.speech.audio.samples import RATE_HZ, read_audio
from lampd.speech.hailo import fallback
from lampd.speech.hailo.modes import NpuEncoder
from lampd.speech.hailo.worker.decoder import looped_part
from lampd.speech.self_test import WORDS, SelfTest
from lampd.speech.whisper import cpu
from lampd.training.word_error import word_errors
from lampd.words import plain_words

BASE = {"LAMPD_WHISPER_MODEL": "openai/whisper-base"}
FULL = {"LAMPD_HAILO_MODE": "full"}
SPEECH2TEXT = {"LAMPD_HAILO_MODE": "speech2text"}
CLIP = read_audio(SPEECH_SELF_TEST.clip.read_bytes())


def change_hef(path, **facts):
    path.write_text(json.dumps(json.loads(path.read_text()) | facts))


@pytest.mark.parametrize(
    ("chip", "runtime", "settings", "roles"),
    [
        ("HAILO8", "4.20.0", BASE, {"encoder"}),
        ("HAILO8L", "4.23.0", BASE | FULL, {"encoder", "decoder"}),
        ("HAILO10H", "5.2.0", FULL, {"encoder", "decoder"}),
        ("HAILO10H", "5.1.1", SPEECH2TEXT, {"speech2text"}),
        ("HAILO15H", "5.2.0", FULL, {"encoder", "decoder"}),
    ],
)
def test_each_chip_hears_the_clip(board, fetch_for_npu, chip, runtime, settings, roles):
    board.plug_in(chip, runtime)
    npu, files = fetch_for_npu(**settings)
    assert plain_words(npu.open(files)) == plain_words(WORDS)
    assert board.take_runs() == roles


def test_the_tuned_decoder_reads_the_npus_encoding_in_a_room_and_is_loaded_once(board, monkeypatch):
    board.plug_in("HAILO8L")
    loads, load = [], cpu.TunedWhisper
    monkeypatch.setattr(cpu, "TunedWhisper", lambda *a, **k: loads.append(a) or load(*a, **k))
    monkeypatch.setattr(fallback, "_SURE_FROM", 0)
    monkeypatch.setattr(cpu.CpuWhisper, "transcribe", lambda *_: pytest.fail("a second look"))
    with open_transcriber(load_settings(BASE)) as both:
        assert word_errors(WORDS, both.transcribe(in_room(CLIP, "a", 20)).text) <= 1
    assert len(loads) == 1


def band_major_mel(files, monkeypatch):
    mel = NpuEncoder.mel
    monkeypatch.setattr(NpuEncoder, "mel", lambda *given: mel(*given).T)


def outputs_in_alphabetical_order(files, monkeypatch):
    _, decoder, _, _ = files.urls
    change_hef(decoder, stored_order=sorted(json.loads(decoder.read_text())["stored_order"]))


def no_positions(files, monkeypatch):
    *_, positions = files.urls
    np.save(positions, np.zeros_like(np.load(positions)))


@pytest.mark.parametrize(
    ("mode", "mistake"),
    [
        ("encoder", band_major_mel),
        ("full", band_major_mel),
        ("full", outputs_in_alphabetical_order),
        ("full", no_positions),
    ],
)
def test_a_wrong_tensor_gives_wrong_words_and_the_npu_is_refused(
    board, fetch_for_npu, monkeypatch, mode, mistake
):
    board.plug_in("HAILO8L")
    npu, files = fetch_for_npu(LAMPD_HAILO_MODE=mode, LAMPD_SPEECH_MIN_LOGPROB=-99)
    mistake(files, monkeypatch)
    with pytest.raises(Unavailable, match=f"self-test, the NPU's {mode} mode heard"):
        npu.open(files)
    board.take_runs()
    assert (npu.transcribe(CLIP).text, board.take_runs()) == ("", set())


def test_a_10h_decoder_laid_out_as_an_8s_gets_the_positions(board, fetch_for_npu):
    board.plug_in("HAILO10H")
    npu, files = fetch_for_npu(**FULL)
    _, decoder, _, _ = files.urls
    audio, text = json.loads(decoder.read_text())["inputs"]
    change_hef(decoder, adds_positions=False, inputs={audio: (1, 500, 384), text: (32, 1, 384)})
    assert plain_words(npu.open(files)) == plain_words(WORDS)


@pytest.mark.parametrize("mode", ["encoder", "full"])
def test_speech_past_the_window_is_heard_whole_by_the_cpu(board, mode):
    board.plug_in("HAILO8L")
    late = np.concatenate([np.zeros(9 * RATE_HZ, np.float32), CLIP])
    with open_transcriber(load_settings({"LAMPD_SPEECH": "hailo", "HAILO_MODE": mode})) as both:
        board.take_runs()
        assert plain_words(both.transcribe(late).text)[-1] == "green"
        assert board.take_runs() == set()


def test_speech_past_the_token_slots_is_heard_whole_by_the_cpu(board, fetch_for_npu, monkeypatch):
    board.plug_in("HAILO8L")
    _, files = fetch_for_npu(**FULL)
    _, decoder, _, _ = files.urls
    facts = json.loads(decoder.read_text())
    audio, text = facts["inputs"]
    outputs = {name: (1, 7, shape[-1]) for name, shape in facts["outputs"].items()}
    change_hef(decoder, inputs={audio: (1, 500, 384), text: (7, 1, 384)}, outputs=outputs)
    monkeypatch.setattr(SelfTest, "run", lambda *_, **__: "")  # the clip no longer fits
    with open_transcriber(load_settings(FULL)) as both:
        assert plain_words(both.transcribe(CLIP).text) == plain_words(WORDS)
        assert board.take_runs() == {"encoder", "decoder"}


def test_the_npus_decoder_takes_hiss_for_no_speech(board, fetch_for_npu):
    board.plug_in("HAILO8")
    npu, files = fetch_for_npu(**FULL)
    npu.open(files)
    hiss = np.random.RandomState(1).normal(0, 0.05, 3 * RATE_HZ).astype(np.float32)
    assert npu.transcribe(hiss).text == ""


@pytest.mark.parametrize(
    ("written", "once"),
    [
        ([5, 6, 13, 5, 6, 13, 5], [5, 6, 13]),
        ([5, 6, 13, 5, 6], []),  # "Make it. Make it" might have gone on differently
        ([5, 13, 5, 13, 7], []),
        ([5, 5, 5, 5], []),
    ],
)
def test_only_whole_repeats_of_whole_sentences_are_a_loop(written, once):
    assert looped_part(written, times=2) == once
