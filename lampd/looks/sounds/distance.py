"""Finds what sounds like something, by an edit distance in which like sounds are cheap."""

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

MOST_SOUNDS = 14
_LETTERS = 128
_BETWEEN_VOWELS = 0.12
_ACROSS_THE_MOUTH = 0.65
_USUAL_GAP = 0.85
_VOWEL_FOR_CONSONANT = 1.4
_SHORTLIST = 32


class Spoken(NamedTuple):
    """Strings of sounds, ready to be compared."""

    codes: NDArray[np.uint8]
    lengths: NDArray[np.intp]
    sketches: NDArray[np.float32]
    """Which kinds of sound come early, midway and late."""
    squares: NDArray[np.float32]


class SoundDistance:
    def __init__(self, table: Mapping[str, Any]) -> None:
        """`table` is wording/sounds.yaml."""
        vowels = {ord(v): [float(x) for x in place] for v, place in table["vowels"].items()}
        is_vowel = np.isin(np.arange(_LETTERS), list(vowels))
        swap = np.where(is_vowel[:, None] == is_vowel, 1, _VOWEL_FOR_CONSONANT).astype(np.float32)
        for a, b in itertools.permutations(vowels, 2):
            swap[a, b] = _BETWEEN_VOWELS + _ACROSS_THE_MOUTH * math.dist(vowels[a], vowels[b])
        for cost, groups in table["alike"].items():
            for group in groups:
                for a, b in itertools.permutations(group.encode(), 2):
                    swap[a, b] = min(swap[a, b], float(cost))
        np.fill_diagonal(swap, 0)
        self._swap = swap
        self._gap = np.full(_LETTERS, _USUAL_GAP, np.float32)
        for cost, sounds in table["faint"].items():
            self._gap[list(sounds.encode())] = float(cost)
        self._kinds = np.zeros((_LETTERS, len(table["kinds"])), np.float32)
        for kind, sounds in enumerate(table["kinds"]):
            self._kinds[list(sounds.encode()), kind] = 1
        self._kinds[is_vowel] /= 2

    def spoken(self, strings: Sequence[str]) -> Spoken:
        """Of at most `MOST_SOUNDS` each."""
        padded = np.array([string.encode() for string in strings], f"S{MOST_SOUNDS}")
        codes = padded.view(np.uint8).reshape(len(strings), MOST_SOUNDS)
        lengths = np.count_nonzero(codes, axis=1)
        sketches = np.zeros((len(strings), 3, self._kinds.shape[1]), np.float32)
        for place in range(lengths.max(initial=0)):
            along = (place + 0.5) / np.maximum(lengths, 1)
            shares = np.maximum(0, 1 - 1.5 * np.abs(along[:, None] - (0, 0.5, 1)))
            sketches += shares.astype(np.float32)[..., None] * self._kinds[codes[:, place], None]
        flat = sketches.reshape(len(strings), 3 * self._kinds.shape[1])
        return Spoken(codes, lengths, flat, (flat**2).sum(axis=1))

    def near(
        self, heard: Spoken, known: Spoken, limits: Sequence[float]
    ) -> list[tuple[int, int, float]]:
        """The pairs within the limit of each heard one: a place in each, and their distance."""
        count = min(_SHORTLIST, len(known.codes))
        if not count:
            return []
        rough = known.squares - 2 * heard.sketches @ known.sketches.T
        theirs = np.argpartition(rough, count - 1, axis=1)[:, :count].ravel()
        ours = np.repeat(np.arange(len(heard.codes)), count)
        distances = self._distances(heard, ours, known, theirs)
        close = np.flatnonzero(distances <= np.asarray(limits)[ours])
        found = ours[close].tolist(), theirs[close].tolist(), distances[close].tolist()
        return list(zip(*found, strict=True))

    def _distances(
        self, heard: Spoken, ours: NDArray[np.intp], known: Spoken, theirs: NDArray[np.intp]
    ) -> NDArray[np.float32]:
        """Wagner and Fischer's table, a row at a time for all pairs at once."""
        lengths, ends = heard.lengths[ours], known.lengths[theirs]
        first, second = heard.codes[ours].T, known.codes[theirs, : ends.max()].T
        added = np.zeros((len(second) + 1, len(ours)), np.float32)
        np.cumsum(self._gap[second], axis=0, out=added[1:])
        row, distances = added, np.full(len(ours), np.inf, np.float32)
        for place, sounds in enumerate(first[: lengths.max()]):
            below = row + self._gap[sounds]
            np.minimum(below[1:], row[:-1] + self._swap[sounds, second], out=below[1:])
            row = np.minimum.accumulate(below - added) + added
            done = np.flatnonzero(lengths == place + 1)
            distances[done] = row[ends[done], done]
        return distances
