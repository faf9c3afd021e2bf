"""What the NPU may have cut short or invented goes to the CPU."""

from types import SimpleNamespace

import numpy as np
import pytest

from lampd.bench.room_noise import in_room
from lampd.speech.audio.samples import RATE_HZ
from lampd.speech.hailo.fallback import NpuThenCpu
from lampd.speech.hailo.messages import NpuDecoded
from lampd.speech.hailo.process import WorkerProcess
from lampd.speech.hearing import Hearing
from lampd.speech.transcriber import utterance_in
from tests.speech.hailo.test_modes import CLIP, FULL, SPEECH2TEXT
from tests.support.hailo import LONG_SENTENCE
from tests.support.voice import encode

FILLERS = [
    " you",
    " You, you",
    " Thank you.",
    "...",
    " . . .",
    " Thanks for watching!",
    " Thank you very much. Bye.",
    " [BLANK_AUDIO]",
    " (birds chirping)",
    " ♪♪",
    " Hmm.",
]
CUT_SHORT = [
    # These fill the 32 tokens, with a pair of timestamps to a sentence.
    "Go red, then blue, then green, then pink, then gold, then white, then red, then blue, "
    "then green, but not",
    "Red. Blue. Green. Pink. Gold. White. Red. Off.",
    # These leave most of 3.5 s of speech unaccounted for.
    "Turn it on. Turn it on. Turn it on. Turn it on. Turn it on. Turn",
    "No. No. No.",
    "Off.",
]
REQUESTS = ["Off.", "No.", "Thank you, now dim it.", "Can you go blue?", "So bright!", "50%"]


def lasting(seconds):
    return np.resize(CLIP, round(seconds * RATE_HZ))


@pytest.fixture
def opened(board, fetch_for_npu):
    def open_npu(settings):
        board.plug_in("HAILO10H")
        npu, files = fetch_for_npu(**settings)
        npu.open(files)
        board.take_runs()
        return npu

    return open_npu


def test_a_sentence_past_speech2texts_tokens_is_heard_whole(board, opened, cpu, voice):
    both = NpuThenCpu(opened(SPEECH2TEXT), cpu)
    assert "morning" in both.transcribe(utterance_in(encode(voice.say(LONG_SENTENCE)))).text
    assert board.take_runs() == set()


def test_speech2text_is_not_trusted_in_a_noisy_room(board, opened):
    assert (opened(SPEECH2TEXT).transcribe(in_room(CLIP, "a")).text, board.take_runs()) == (
        "",
        set(),
    )


@pytest.mark.parametrize(("chance", "text"), [(0.95, "Red."), (0.6, "Green.")])
def test_the_cpu_takes_a_second_look_only_where_the_npu_is_unsure(chance, text):
    npu, cpu = (
        SimpleNamespace(transcribe=lambda _, hearing=hearing: hearing)
        for hearing in (Hearing.of("Red.", chance), Hearing.of("Green."))
    )
    assert NpuThenCpu(npu, cpu).transcribe(CLIP).text == text


def test_speech2text_passes_requests_but_no_filler_and_nothing_cut_short(board, opened):
    npu = opened(SPEECH2TEXT)

    def passed(text, seconds):
        board.make_speech2text_say(text)
        return npu.transcribe(lasting(seconds)).text

    doubtful = [(text, 1) for text in FILLERS] + [(text, 3.5) for text in CUT_SHORT]
    assert [text for text, seconds in doubtful if passed(text, seconds)] == []
    assert [passed(f" {text}", 1.5) for text in REQUESTS] == REQUESTS
    longer = "Make it a warm white, and turn it off in twenty minutes."
    assert passed(longer, 3.5) == longer


def test_full_mode_doubts_a_filler_and_a_loop_that_may_hide_the_rest(opened, monkeypatch):
    npu = opened(FULL)

    def passed(token_ids, seconds):
        sure = NpuDecoded(token_ids=token_ids, is_whole=True, no_speech=0, mean_log_probability=0)
        monkeypatch.setattr(WorkerProcess, "call", lambda *_: sure)
        return npu.transcribe(lasting(seconds)).text

    no, thank_you = [883, 13], [1044, 291, 13]
    assert passed(no, 1) == "No."
    # The decoder stops at the third "No." of "No. No. No. Make it blue.", as it does in a loop.
    assert (passed(no, 2.5), passed(thank_you, 1)) == ("", "")
