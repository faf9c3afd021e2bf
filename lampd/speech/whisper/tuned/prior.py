"""Knows which words are usual for a lamp: an n-gram model of Whisper's tokens."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

Tokens = NDArray[np.int64]

ORDER = 4
TOKEN_BITS = 16
SKIPPED = 0
"""What punctuation is folded to, since it is not heard."""
START = 2**TOKEN_BITS - 1


def key_of(tokens: Sequence[int]) -> int:
    return sum(token << TOKEN_BITS * place for place, token in enumerate(reversed(tokens)))


class Prior:
    def __init__(self, file: Path) -> None:
        tensors = load_file(file)
        self._keys = tensors["keys"]
        self._chances, self._backoffs = tensors["log_chances"], tensors["log_backoffs"]
        self.folded = tensors["folded"]
        """Gives one token for all that differ only in their capitals."""

    def log_chances(self, history: Sequence[int], tokens: Tokens) -> NDArray[np.float32]:
        """Of each token after that history. All are folded, and the history begins with START."""
        chances = np.full(len(tokens), -np.inf, np.float32)
        for length in range(min(ORDER - 1, len(history)) + 1):
            context = key_of(history[len(history) - length :])
            grams = tokens.astype(np.uint64) | np.uint64(context << TOKEN_BITS)
            keys = np.append(grams, np.uint64(context))
            places = self._keys.searchsorted(keys).clip(max=len(self._keys) - 1)
            is_known = self._keys[places] == keys
            if length and not is_known[-1]:
                break
            backed_off = chances + self._backoffs[places[-1]]
            chances = np.where(is_known[:-1], self._chances[places[:-1]], backed_off)
        return chances
