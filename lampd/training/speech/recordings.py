"""Has the voices say the sentences, in seeded batches that are kept, so that a run can go on."""

import functools
import itertools
import os
import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from lampd.speech.audio.samples import RATE_HZ, Samples
from lampd.training.speech import voices
from lampd.training.speech.sentences import Sentences

_CLIPS_A_FILE = 100
# It adds a syllable to a word or two said alone, and is too slow for long sentences.
_KOKORO_WORDS = range(3, 10)
_SILENT_BELOW = 0.01
_EDGE = RATE_HZ // 25

_sentences = functools.cache(Sentences)


class Recording(NamedTuple):
    pcm: NDArray[np.int16]
    text: str


@dataclass(frozen=True)
class Source:
    name: str
    speak: Callable[[Sequence[str], Random], list[Samples]]
    files: int
    share: float
    """Its share of the training. A source with none is held out, and says held-out sentences."""
    changed: float = 0
    """The share of its clips that are given another speaker's pitch and formants."""
    words: range = range(1, 14)


def sources(kokoro_voices: Path | None) -> list[Source]:
    """The natural voices are the slowest to make, so their clips are the most reused.

    Four of the bench's voices are never trained on: john, cori, rms and ked.
    """
    bound = functools.partial
    kokoro = bound(voices.kokoro, voices.KOKORO_VOICES, kokoro_voices)
    other_kokoro = bound(voices.kokoro, voices.KOKORO_HELD_OUT, kokoro_voices)
    ljspeech = bound(voices.piper, "en/en_US/ljspeech/medium/en_US-ljspeech-medium")
    john = bound(voices.piper, "en/en_US/john/medium/en_US-john-medium")
    return [
        Source("kokoro", kokoro, files=14, share=21, changed=0.2, words=_KOKORO_WORDS),
        Source("piper-ljspeech", ljspeech, files=80, share=42, changed=0.85),
        Source("flite-awb", bound(voices.flite, "awb"), files=24, share=9, changed=0.7),
        Source("flite-slt", bound(voices.flite, "slt"), files=16, share=6, changed=0.7),
        Source("flite-kal", bound(voices.flite, "kal16"), files=20, share=7, changed=0.6),
        Source("festival-kal", bound(voices.festival, "kal_diphone"), 14, share=5, changed=0.6),
        Source("festival-slt", bound(voices.festival, "cmu_us_slt_arctic_hts"), 10, 4, 0.7),
        Source("espeak", voices.espeak, files=20, share=6),
        Source("other-kokoro", other_kokoro, files=1, share=0, words=_KOKORO_WORDS),
        Source("piper-john", john, files=2, share=0),
        Source("flite-rms", bound(voices.flite, "rms"), files=1, share=0),
    ]


def record(wanted: Sequence[Source], folder: Path, seed: int) -> None:
    """Makes the files that are missing."""
    folder.mkdir(parents=True, exist_ok=True)
    missing = [
        (source, file)
        for source in wanted
        for file in _files(source, folder, seed)
        if not file.exists()
    ]
    with ProcessPoolExecutor(os.cpu_count()) as workers:
        for job in tqdm([workers.submit(_record, *job) for job in missing], "Speaking"):
            job.result()


def recordings(source: Source, folder: Path, seed: int) -> list[Recording]:
    clips: list[Recording] = []
    for file in _files(source, folder, seed):
        with np.load(file) as kept:
            clips += map(
                Recording, np.split(kept["pcm"], kept["ends"][:-1]), kept["texts"].tolist()
            )
    return clips


def _files(source: Source, folder: Path, seed: int) -> list[Path]:
    return [folder / f"{source.name}-{seed}-{number}.npz" for number in range(source.files)]


def _record(source: Source, file: Path) -> None:
    warnings.filterwarnings("ignore", module=voices.__name__)  # Praat remarks on odd pitches
    drawn = _sentences().drawn(file.name, words=source.words, held_out=not source.share)
    said, random = [*itertools.islice(drawn, _CLIPS_A_FILE)], Random(f"voice {file.name}")
    clips = [
        _trimmed(voices.as_another_speaker(s, random) if random.random() < source.changed else s)
        for s in source.speak([sentence.spoken for sentence in said], random)
    ]
    part = file.with_suffix(".part.npz")
    np.savez(
        part,
        pcm=np.concatenate(clips),
        ends=np.cumsum([len(clip) for clip in clips]),
        texts=[sentence.written for sentence in said],
    )
    part.rename(file)


def _trimmed(sound: Samples) -> NDArray[np.int16]:
    sound = sound / np.abs(sound).max()
    loud = np.flatnonzero(np.abs(sound) > _SILENT_BELOW)
    return np.asarray(sound[max(0, loud[0] - _EDGE) : loud[-1] + _EDGE] * 32_000, np.int16)
