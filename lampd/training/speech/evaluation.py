"""Scores the adapters on voices, sentences, rooms and noises that were held out.

It goes through the 8-bit model that the lamp runs. `lampd bench speech` measures the right effect.
"""

import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from lampd.daemon.assembly import build_transcriber
from lampd.settings import load_settings
from lampd.speech.whisper.weights import TUNED_SOURCE, WhisperWeights
from lampd.training.speech.prior import write_prior
from lampd.training.speech.recipe import Recipe
from lampd.training.speech.recordings import Source, recordings
from lampd.training.speech.rooms import Homes
from lampd.training.word_error import word_error_percent

_NOISE_DB = (20, 10)
_NOISES = 100


def evaluate(recipe: Recipe, held_out: Sequence[Source]) -> Iterator[str]:
    adapters = Path(shutil.copyfile(recipe.out, recipe.work / "scored.safetensors"))
    write_prior(adapters, holds_out=True)
    weights = WhisperWeights(TUNED_SOURCE, recipe.work, adapters)
    weights.fetch()
    whisper = build_transcriber(load_settings(), weights.folder)
    recorded = {one.name: recordings(one, recipe.recordings, recipe.seed) for one in held_out}
    random = np.random.default_rng([recipe.seed, 0, 1])
    homes = Homes([clip for clips in recorded.values() for clip in clips], random)
    for name, clips in recorded.items():
        for noise_db in _NOISE_DB:
            heard = (whisper.transcribe(homes.heard(clip.pcm, random, noise_db)) for clip in clips)
            pairs = ((clip.text, one.text) for clip, one in zip(clips, heard, strict=True))
            error = word_error_percent(pairs)
            yield f"{name}, {noise_db} dB over the noise: {error:.1f}% word error"
    with_words = sum(
        bool(whisper.transcribe(homes.noise_alone(random)).text) for _ in range(_NOISES)
    )
    yield f"Noise alone gave words {with_words} times in {_NOISES}."
