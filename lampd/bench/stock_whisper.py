"""Runs faster-whisper with its defaults, as the baseline for lampd's speech recognition."""

from faster_whisper import WhisperModel

from lampd.settings import Settings
from lampd.speech.audio.samples import Samples
from lampd.speech.hearing import Hearing
from lampd.speech.whisper.cpu import THREADS
from lampd.speech.whisper.weights import WhisperWeights


class StockWhisper:
    """The baseline recogniser. It is told the language, which spares it a second encoder pass."""

    def __init__(self, settings: Settings) -> None:
        # These have none of our adapters.
        weights = WhisperWeights(settings.whisper_model, settings.cache_dir)
        weights.fetch()
        self._model = WhisperModel(str(weights.folder), compute_type="int8", cpu_threads=THREADS)

    def transcribe(self, utterance: Samples) -> Hearing:
        segments, _ = self._model.transcribe(utterance, language="en")
        return Hearing.of("".join(segment.text for segment in segments).strip())
