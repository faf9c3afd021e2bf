"""The stand-in refuses what HailoRT refuses, or the other tests would prove little."""

import importlib
import json
import sys

import numpy as np
import pytest
from tokenizers import Tokenizer

from lampd.speech.transcriber import utterance_in
from tests.support.hailo import LONG_SENTENCE
from tests.support.voice import encode as as_file

HEF = "resources/whisper/h8/tiny-whisper-encoder-10s_15dB.hef"
MEL = np.zeros((1, 1000, 80), np.float32)


@pytest.fixture
def hailo(board):
    board.plug_in("HAILO8")
    yield importlib.import_module("hailo_platform")
    for name in [name for name in sys.modules if name.startswith("hailo_platform")]:
        del sys.modules[name]


@pytest.fixture
def encode(hailo, published):
    def run(mel, *, scheduled=True, as_float=True):
        params = hailo.VDevice.create_params()
        if scheduled:
            params.scheduling_algorithm = hailo.HailoSchedulingAlgorithm.ROUND_ROBIN
        with hailo.VDevice(params) as device:
            model = device.create_infer_model(str(published / HEF))
            for stream in (model.input(), model.output()) if as_float else ():
                stream.set_format_type(hailo.FormatType.FLOAT32)
            with model.configure() as configured:
                bindings = configured.create_bindings()
                bindings.input().set_buffer(mel)
                bindings.output().set_buffer(features := np.zeros((500, 384), np.float32))
                configured.run([bindings], 60_000)
        return features

    return run


@pytest.mark.parametrize(
    ("mel", "options", "refusal"),
    [
        (MEL.astype(np.float64), {}, "bytes"),
        (MEL, {"as_float": False}, "bytes"),
        (MEL.T, {}, "CONTIGUOUS"),
        (np.frombuffer(MEL.tobytes(), np.float32), {}, "writeable"),
        (MEL, {"scheduled": False}, "not scheduled"),
    ],
)
def test_what_is_refused(hailo, encode, mel, options, refusal):
    with pytest.raises((hailo.HailoRTException, ValueError), match=refusal):
        encode(mel, **options)


def test_only_the_size_of_a_buffer_counts_and_a_failed_job_is_silent(encode, board):
    assert encode(np.zeros((80, 1000), np.int32)).any()
    board.fail_next_run("failed job")
    assert not encode(MEL).any()


def test_a_second_device_and_a_path_object_are_refused(hailo, published):
    with hailo.VDevice(), pytest.raises(hailo.HailoRTException, match="74"):
        hailo.VDevice()
    with pytest.raises(ValueError, match="str"):
        hailo.HEF(published / HEF)


def test_speech2text_skips_what_is_past_32_tokens_with_their_timestamps(
    hailo, board, published, voice
):
    board.plug_in("HAILO10H")
    sys.modules["hailo_platform"].__version__ = "5.2.0"
    genai = importlib.import_module("hailo_platform.genai")
    hef = published / "v5.2.0/blob/Whisper-Base.hef"
    speech = utterance_in(as_file(voice.say(LONG_SENTENCE)))
    assert len(speech) < 160_000
    params = hailo.VDevice.create_params()
    params.scheduling_algorithm = hailo.HailoSchedulingAlgorithm.ROUND_ROBIN
    with hailo.VDevice(params) as device, genai.Speech2Text(device, str(hef)) as model:
        text = model.generate_all_text(speech.copy(), language="en")
    tokenizer = Tokenizer.from_file(f"{json.loads(hef.read_text())['weights']}/tokenizer.json")
    assert 26 <= len(tokenizer.encode(text, add_special_tokens=False).ids) < 32
    assert "morning" not in text
