"""Times lampd's Whisper path beside stock faster-whisper: same weights, threads and clips.

It needs Piper, which ``make test`` installs. docs/measurements.md has the command.
"""

import io
import os
import statistics
import time
import wave
from collections.abc import Callable
from pathlib import Path

from huggingface_hub import hf_hub_download

from lampd.assembly import build_transcriber, whisper_weights
from lampd.audio.samples import Samples
from lampd.language.words import plain_words
from lampd.settings import load_settings
from lampd.speech.cpu import THREADS
from lampd.speech.transcriber import utterance_in

VOICES = (
    "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "en/en_US/john/medium/en_US-john-medium.onnx",
    "en/en_GB/cori/high/en_GB-cori-high.onnx",
)
SENTENCES = Path(__file__).with_name("spoken-sentences.txt").read_text().splitlines()


def clips() -> list[tuple[str, Samples]]:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from piper import PiperVoice, SynthesisConfig

    made = []
    for name in VOICES:
        voice = PiperVoice.load(
            *(hf_hub_download("rhasspy/piper-voices", name + end) for end in ("", ".json"))
        )
        for sentence in SENTENCES:
            file = io.BytesIO()
            with wave.open(file, "wb") as writer:
                voice.synthesize_wav(
                    sentence, writer, SynthesisConfig(noise_scale=0, noise_w_scale=0)
                )
            made.append((sentence, utterance_in(file.getvalue())))
    return made


def word_errors(said: list[str], heard: list[str]) -> int:
    """The edit distance, in words."""
    row = list(range(len(heard) + 1))
    for i, word in enumerate(said, start=1):
        above, row = row, [i]
        for j, other in enumerate(heard):
            row.append(min(above[j] + (word != other), above[j + 1] + 1, row[j] + 1))
    return row[-1]


def main() -> None:
    spoken = clips()
    from faster_whisper import WhisperModel

    settings = load_settings()
    weights = whisper_weights(settings)
    weights.fetch()
    ours = build_transcriber(settings)
    stock = WhisperModel(str(weights.folder), compute_type="int8", cpu_threads=THREADS)

    def stock_with(**options: int) -> Callable[[Samples], str]:
        return lambda speech: " ".join(
            part.text for part in stock.transcribe(speech, language="en", **options)[0]
        )

    paths = {
        "lampd": ours.transcribe,
        "stock (beam 5)": stock_with(),
        "stock, beam 1": stock_with(beam_size=1),
    }
    times_ms: dict[str, list[float]] = {name: [] for name in paths}
    errors = dict.fromkeys(paths, 0)
    for sentence, speech in spoken:
        for name, transcribe in paths.items():  # interleaved, so a busy machine slows all alike
            started_s = time.perf_counter()
            heard = transcribe(speech)
            times_ms[name].append((time.perf_counter() - started_s) * 1000)
            errors[name] += word_errors(plain_words(sentence), plain_words(heard))

    words = sum(len(plain_words(sentence)) for sentence, _ in spoken)
    print(f"{weights.source}, {THREADS} threads, {len(spoken)} clips, {words} words")
    for name in paths:
        median_ms = statistics.median(times_ms[name])
        ratio = median_ms / statistics.median(times_ms["lampd"])
        print(f"{name:15} {median_ms:5.0f} ms {ratio:4.1f}x  word error {errors[name] / words:.1%}")


if __name__ == "__main__":
    main()
