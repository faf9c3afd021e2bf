"""Runs Whisper on the NPU in three modes. Each gives no words unless it hears them whole."""

import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from numpy.typing import NDArray
from tokenizers import Tokenizer

from lampd.speech.audio.samples import RATE_HZ, Samples
from lampd.speech.hailo.messages import NpuDecoded
from lampd.speech.hailo.process import WorkerProcess
from lampd.speech.hailo.transcripts import is_noisy, nears_speech2text_limit, trusted
from lampd.speech.hearing import NOTHING_HEARD, Hearing
from lampd.speech.whisper.cpu import CpuWhisper, NoiseGate
from lampd.speech.whisper.decoded import Decoded, hearing_of

_SAMPLES_PER_FRAME = 160
# Fast speech of this length, at 8 tokens a second, just fits Speech2Text's 32 tokens.
_LONGEST_FOR_SPEECH2TEXT_S = 4


class NpuEncoder:
    def __init__(self, worker: WorkerProcess, hef: str) -> None:
        self._worker = worker
        self._window: int = worker.call("load_encoder", hef) * _SAMPLES_PER_FRAME
        self._mel = FeatureExtractor()

    def fits(self, utterance: Samples) -> bool:
        return len(utterance) <= self._window

    def mel(self, utterance: Samples) -> NDArray[np.float32]:
        """Returns the mel spectrogram with time as its first axis. Whisper's has bands first."""
        padded = np.pad(utterance, (0, self._window - len(utterance)))
        return np.ascontiguousarray(self._mel(padded, padding=0).T, dtype=np.float32)

    def encode(self, utterance: Samples) -> NDArray[np.float32]:
        features: NDArray[np.float32] = self._worker.call("encode", self.mel(utterance))
        return features


class EncoderMode:
    """Runs the encoder on the NPU, and the decoder that the CPU already holds."""

    def __init__(self, encoder: NpuEncoder, whisper: CpuWhisper) -> None:
        self._encoder = encoder
        self._whisper = whisper

    def transcribe(self, utterance: Samples) -> Hearing:
        if not self._encoder.fits(utterance):
            return NOTHING_HEARD
        encoded = self._encoder.encode(utterance)
        return self._whisper.transcribe_encoded(encoded, len(utterance) / RATE_HZ)


class FullMode:
    """Runs both encoder and decoder on the NPU. The worker must have loaded the decoder."""

    def __init__(
        self, worker: WorkerProcess, encoder: NpuEncoder, tokenizer: Tokenizer, gate: NoiseGate
    ) -> None:
        self._worker = worker
        self._encoder = encoder
        self._tokenizer = tokenizer
        self._gate = gate

    def transcribe(self, utterance: Samples) -> Hearing:
        if not self._encoder.fits(utterance):
            return NOTHING_HEARD
        decoded: NpuDecoded = self._worker.call("encode_and_decode", self._encoder.mel(utterance))
        if (
            not decoded.is_whole
            or decoded.no_speech > self._gate.max_no_speech
            or decoded.mean_log_probability < self._gate.min_log_probability
        ):
            return NOTHING_HEARD
        text = trusted(self._tokenizer.decode(decoded.token_ids), utterance, self._tokenizer)
        tokens = len(decoded.token_ids) + 1
        return hearing_of([Decoded(text, decoded.mean_log_probability * tokens, tokens)])


class Speech2TextMode:
    def __init__(self, worker: WorkerProcess, hef: str, tokenizer: Tokenizer) -> None:
        self._worker = worker
        self._tokenizer = tokenizer
        worker.call("load_speech2text", hef)

    def transcribe(self, utterance: Samples) -> Hearing:
        if len(utterance) > _LONGEST_FOR_SPEECH2TEXT_S * RATE_HZ or is_noisy(utterance):
            return NOTHING_HEARD
        # A loop fills the tokens too, but loses nothing if one round accounts for the speech.
        text = trusted(self._worker.call("speech_to_text", utterance), utterance, self._tokenizer)
        return Hearing.of("" if nears_speech2text_limit(text, self._tokenizer) else text)
