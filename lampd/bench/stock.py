"""faster-whisper as it comes: what lampd's hearing is measured against."""

from pathlib import Path

from faster_whisper import WhisperModel

from lampd.audio.samples import Samples
from lampd.speech.cpu import THREADS


class StockWhisper:
    """It is told the language, which spares it a second pass of the encoder."""

    def __init__(self, folder: Path) -> None:
        self._model = WhisperModel(str(folder), compute_type="int8", cpu_threads=THREADS)

    def transcribe(self, utterance: Samples) -> str:
        segments, _ = self._model.transcribe(utterance, language="en")
        return "".join(segment.text for segment in segments).strip()
