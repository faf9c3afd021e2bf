"""Synthesised speech, the same on every run, and audio files in many forms."""

import functools
import io
import json

import av
import numpy as np
import onnxruntime
from piper import PiperConfig, PiperVoice, SynthesisConfig

from lampd.inference.downloads import from_hub

_VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
VOICE_HZ = 22_050


class Voice:
    def __init__(self):
        model, config = from_hub("rhasspy/piper-voices", [_VOICE, _VOICE + ".json"])
        self.model = model
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # more would spin on the cores that other tests need
        self._piper = PiperVoice(
            session=onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"]),
            config=PiperConfig.from_dict(json.loads(config.read_bytes())),
        )
        self._spoken = functools.cache(self._speak)

    def say(self, text):
        return self._spoken(text).copy()

    def _speak(self, text):
        steady = SynthesisConfig(noise_scale=0, noise_w_scale=0, volume=0.7)
        return np.concatenate([c.audio_float_array for c in self._piper.synthesize(text, steady)])


def silence(seconds):
    return np.zeros(round(seconds * VOICE_HZ), dtype=np.float32)


def noise(seconds, level=0.05):
    return np.random.RandomState(1).normal(0, level, round(seconds * VOICE_HZ)).astype(np.float32)


def encode(samples, container="wav", codec="pcm_s16le", rate_hz=16_000, layout="mono"):
    file = io.BytesIO()
    with av.open(file, "w", format=container) as output:
        stream = output.add_stream(codec, rate=rate_hz, layout=layout)
        frame = av.AudioFrame.from_ndarray(samples[None].astype("f4"), format="flt", layout="mono")
        frame.sample_rate, frame.pts = VOICE_HZ, 0
        output.mux(stream.encode(frame))
        output.mux(stream.encode(None))
    return file.getvalue()
