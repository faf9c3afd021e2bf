"""Draws recordings, has them heard in a home, and packs their spectrograms into batches."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from numpy.random import Generator
from numpy.typing import NDArray
from tokenizers import Tokenizer

from lampd.speech.audio.samples import MAX_UTTERANCE_S, RATE_HZ, Samples
from lampd.speech.conditioning import conditioned
from lampd.speech.whisper.tuned.files import END, PROMPT
from lampd.training.speech.noises import wandering
from lampd.training.speech.recordings import Recording, Source
from lampd.training.speech.rooms import Homes

IGNORED = -100

_FRAMES_A_BATCH = 2600
_NOISE_ALONE = 0.04
_JOINED = 0.012
# A decoder that cannot trust the words before must listen, instead of reciting what it has learnt.
_WRONG_TOKENS = 0.03


class Example(NamedTuple):
    mel: NDArray[np.float32]
    """It has 100 frames a second, as rows, and ends in silence."""
    tokens: list[int]


class Batch(NamedTuple):
    mels: NDArray[np.float32]
    given: NDArray[np.int64]
    wanted: NDArray[np.int64]


class Examples:
    def __init__(
        self, recorded: Mapping[Source, Sequence[Recording]], homes: Homes, tokenizer: Tokenizer
    ) -> None:
        self._recorded = [*recorded.values()]
        self._shares = np.array([source.share for source in recorded], float)
        self._shares /= self._shares.sum()
        self._homes, self._tokenizer = homes, tokenizer
        self._mel = FeatureExtractor()
        self._prompt = self._tokens("".join(PROMPT))

    def drawn(self, random: Generator) -> Example:
        sound, text = self._sound(random)
        mel = self._mel(np.pad(conditioned(sound), (0, RATE_HZ // 10)), padding=0).T
        # People linger on some syllables and rush others, and linger most on a lone word.
        pace = random.uniform(0.65 if len(mel) < 150 else 0.9, 1.1)
        paces = pace * 1.2 ** (random.random() * wandering(2 * len(mel), len(mel) // 8, random))
        places = np.cumsum(paces).astype(int)
        mel = mel[places[places < len(mel)]]
        lowest = random.integers(mel.shape[1])
        band = mel[:-8, lowest : lowest + max(0, random.integers(-10, 10))]
        band[...] = mel.mean()
        return Example(mel, self._tokens(f" {text}".rstrip() + END))

    def batches(self, examples: Sequence[Example], random: Generator) -> Iterator[Batch]:
        """Examples of like length go together."""
        group: list[Example] = []
        for example in sorted(examples, key=lambda example: -len(example.mel)):
            group.append(example)
            if (len(group) + 0.5) * len(group[0].mel) > _FRAMES_A_BATCH:
                yield self._batch(group, random)
                group = []
        if group:
            yield self._batch(group, random)

    def _sound(self, random: Generator) -> tuple[Samples, str]:
        if random.random() < _NOISE_ALONE:
            return self._homes.noise_alone(random), ""
        recorded = self._recorded[random.choice(len(self._shares), p=self._shares)]
        count = random.integers(2, 9) if random.random() < _JOINED else 1
        said = [recorded[at] for at in random.integers(len(recorded), size=count)]
        pauses = [0, *random.integers(RATE_HZ // 20, RATE_HZ // 2, count - 1)]
        speech = np.concatenate(
            [np.pad(one.pcm, (n, 0)) for one, n in zip(said, pauses, strict=True)]
        )
        if len(speech) > 0.7 * MAX_UTTERANCE_S * RATE_HZ:
            return self._sound(random)
        return self._homes.heard(speech, random), " ".join(one.text for one in said)

    def _batch(self, group: Sequence[Example], random: Generator) -> Batch:
        frames = 2 * (len(group[0].mel) // 2 + int(random.integers(1, 8)))
        mels = [np.pad(mel, ((0, frames - len(mel)), (0, 0)), "edge") for mel, _ in group]
        start, longest = len(self._prompt), max(len(tokens) for _, tokens in group)
        wanted = np.full((len(group), start + longest - 1), IGNORED)
        for row, (_, tokens) in zip(wanted, group, strict=True):
            row[start - 1 :][: len(tokens)] = tokens
        given = np.roll(wanted, 1, axis=1).clip(min=0)
        is_wrong = random.random(given.shape) < _WRONG_TOKENS
        given[is_wrong] = random.integers(300, 20_000, is_wrong.sum())
        given[:, :start] = self._prompt
        return Batch(np.stack(mels), given, wanted)

    def _tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)
