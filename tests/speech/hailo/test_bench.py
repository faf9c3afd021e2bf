"""Which other back ends `lampd bench speech` finds."""

from lampd.bench.back_ends import other_back_ends
from lampd.daemon.assembly import SPEECH_SELF_TEST
from lampd.settings import load_settings
from lampd.speech.audio.samples import read_audio
from lampd.speech.self_test import WORDS
from lampd.words import plain_words


def found(**settings):
    return other_back_ends(load_settings(settings))


def test_with_no_npu_a_server_is_the_only_other_and_only_if_named(board):
    assert not found()
    assert list(found(LAMPD_WYOMING_URL="tcp://127.0.0.1:1")) == ["wyoming"]
    assert list(found(LAMPD_SPEECH="wyoming")) == ["cpu"]


def test_each_mode_whose_files_are_there_is_tried_beside_the_cpu(board, fetch_for_npu):
    board.plug_in("HAILO8", "4.20.0")
    assert list(found()) == ["cpu"]
    fetch_for_npu(LAMPD_HAILO_MODE="full")
    assert list(found()) == ["hailo_full", "cpu"]
    assert list(found(LAMPD_SPEECH="cpu")) == ["hailo_encoder", "hailo_full"]
    with found()["hailo_full"]() as back_end:
        heard = back_end.transcribe(read_audio(SPEECH_SELF_TEST.clip.read_bytes())).text
    assert plain_words(heard) == plain_words(WORDS)
    assert board.take_runs() == {"encoder", "decoder"}
