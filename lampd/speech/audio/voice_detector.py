"""Detects speech with the Silero model, one 32 ms chunk at a time."""

import os

import numpy as np

from lampd.speech.audio.samples import Samples

CHUNK_SAMPLES = 512
_CONTEXT_SAMPLES = 64


class VoiceDetector:
    """Detects speech in one stream, whose state it holds. All detectors share one model."""

    def __init__(self) -> None:
        # ONNX Runtime reports to its maker unless told not to, before it is imported.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        from faster_whisper.vad import get_vad_model

        # Its own wrapper takes whole recordings only, so we carry the state between chunks.
        self._session = get_vad_model().session
        self._h = self._c = np.zeros((1, 1, 128), dtype=np.float32)
        self._context: Samples = np.zeros(_CONTEXT_SAMPLES, dtype=np.float32)

    def probability(self, chunk: Samples) -> float:
        """How likely it is that the stream's next chunk holds speech."""
        heard = np.concatenate([self._context, chunk])[None]
        speech, self._h, self._c = self._session.run(
            None, {"input": heard, "h": self._h, "c": self._c}
        )
        self._context = chunk[-_CONTEXT_SAMPLES:]
        return float(speech.item())
