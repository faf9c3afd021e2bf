"""Counts the n-grams of the sentences that a lamp hears, for the search's `Prior`."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import save
from tokenizers import Tokenizer

from lampd.inference.downloads import from_hub
from lampd.speech.whisper.tuned.files import END, prior_beside
from lampd.speech.whisper.tuned.prior import ORDER, SKIPPED, START, key_of
from lampd.speech.whisper.weights import TUNED_SOURCE
from lampd.training.speech.sentences import Sentences

Gram = tuple[int, ...]

_SENTENCES = 200_000
_WORDS = range(1, 30)
_DISCOUNT = 0.8
# Longer n-grams than these are kept only if they came more than once.
_LONGEST_SINGLE = 2


def write_prior(adapters: Path, *, holds_out: bool) -> None:
    """The lamp's own prior holds nothing out: it would then be deaf to some common requests."""
    (tokenizer,) = from_hub(TUNED_SOURCE, ["tokenizer.json"])
    held_out = False if holds_out else None
    drawn = Sentences().drawn("prior", words=_WORDS, held_out=held_out, as_in_use=True)
    texts = (sentence.written for sentence in itertools.islice(drawn, _SENTENCES))
    prior_beside(adapters).write_bytes(packed_prior(texts, Tokenizer.from_file(str(tokenizer))))


def packed_prior(texts: Iterable[str], tokenizer: Tokenizer) -> bytes:
    """It is smoothed as Kneser and Ney do."""
    folded, repeats = _folded(tokenizer), Counter(texts)
    written = [f" {text}{END}" for text in repeats]
    counts = defaultdict[Gram, float](float)
    for encoded, count in zip(
        tokenizer.encode_batch(written, add_special_tokens=False), repeats.values(), strict=True
    ):
        tokens = (START, *filter(None, (folded[token] for token in encoded.ids)))
        for end in range(2, len(tokens) + 1):
            counts[tokens[max(0, end - ORDER) : end]] += count
    for length in range(ORDER, 1, -1):
        for gram in [gram for gram in counts if len(gram) == length]:
            counts[gram[1:]] += 1
    chances, backoffs = _smoothed(counts)
    grams = sorted({*chances, *backoffs} - {()}, key=key_of)
    tensors: dict[str, NDArray[Any]] = {
        "keys": np.array([*map(key_of, grams)], np.uint64),
        "log_chances": np.log([chances.get(gram, 1) for gram in grams]).astype(np.float16),
        "log_backoffs": np.log([backoffs.get(gram, 1) for gram in grams]).astype(np.float16),
        "folded": np.array(folded, np.uint16),
    }
    return bytes(save(tensors))


def _smoothed(counts: dict[Gram, float]) -> tuple[dict[Gram, float], dict[Gram, float]]:
    """Gives each n-gram's chance, and each context's share for what was not seen after it."""
    kept = {
        gram: count - _DISCOUNT
        for gram, count in counts.items()
        if count > 1 or len(gram) <= _LONGEST_SINGLE
    }
    totals, backoffs = defaultdict[Gram, float](float), defaultdict[Gram, float](lambda: 1)
    for gram, count in counts.items():
        totals[gram[:-1]] += count
    for gram, count in kept.items():
        backoffs[gram[:-1]] -= count / totals[gram[:-1]]

    def chance(gram: Gram) -> float:
        lower = chance(gram[1:]) if gram[1:] else 0
        return kept.get(gram, 0) / totals[gram[:-1]] + backoffs.get(gram[:-1], 1) * lower

    # The search stops at the first context that it does not find, so their ends are all there.
    contexts = [*filter(None, backoffs)]
    ends = {context[start:] for context in contexts for start in range(len(context))}
    return {gram: chance(gram) for gram in {*kept, *ends} if gram[-1] != START}, backoffs


def _folded(tokenizer: Tokenizer) -> list[int]:
    ids = tokenizer.get_vocab()
    texts = tokenizer.decode_batch([[token] for token in range(len(ids))], False)
    by_text = {text: token for token, text in enumerate(texts)}
    return [
        by_text.get(text.lower(), token) if text.strip(' ,.?!"') else SKIPPED
        for token, text in enumerate(texts)
    ]
