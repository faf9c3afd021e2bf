"""Searches for the likeliest texts, by what Whisper hears and by what is usual for a lamp.

Noise can leave "cool white" and "call white" equally near the sound. Only the first is ever said.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lampd.speech.whisper.tuned.prior import SKIPPED, START, Prior, Tokens

Floats = NDArray[np.float32]
Step = Callable[[Sequence[Sequence[int]]], tuple[Tokens, Floats]]
"""Takes sentences so far, and gives each one's likeliest next tokens and their log chances."""

_BEAMS = 6
# These are natural logarithms of chances. A path that falls this far behind the best is dropped.
_BEHIND = 6.0
# A token gains if the prior finds it likelier than usual, and loses at most as much as a rare one.
_USUAL, _RARE = -3.0, -12.0
_WEIGHT = 0.5
# No sentence loses more than this in all, so free wishes and other talk are written as they sound.
_MOST_LOSS = -3.5


class Path(NamedTuple):
    tokens: tuple[int, ...] = ()
    history: tuple[int, ...] = (START,)
    """The tokens as the prior knows them."""
    heard: float = 0
    gained: float = 0
    score: float = 0


def search(step: Step, prior: Prior, *, end: int, most_tokens: int) -> list[Path]:
    """Gives the best paths first. They have all ended, unless none did within `most_tokens`."""
    paths, ended = [Path()], list[Path]()
    for _ in range(most_tokens):
        choices, chances = step([path.tokens for path in paths])
        heard = chances + [[path.heard] for path in paths]
        gained = np.array(
            [_gained(path, row, prior, end) for path, row in zip(paths, choices, strict=True)]
        )
        scores = heard + np.logaddexp(gained, _MOST_LOSS)
        least = max([scores.max(), *(path.score for path in ended)]) - _BEHIND
        longer: list[Path] = []
        for place in np.argsort(-scores, None):
            at = divmod(place, scores.shape[1])
            if scores[at] < least or len(longer) == _BEAMS:
                break
            path, token = paths[at[0]], int(choices[at])
            word = int(prior.folded[token])
            history = path.history if word == SKIPPED else (*path.history, word)
            grown = Path((*path.tokens, token), history, heard[at], gained[at], scores[at])
            (ended if token == end else longer).append(grown)
        if not (paths := longer):
            break
    return sorted(ended or paths, key=lambda path: -path.score)


def _gained(path: Path, choices: Tokens, prior: Prior, end: int) -> Floats:
    words = prior.folded[choices]
    gains = _WEIGHT * (np.logaddexp(prior.log_chances(path.history, words), _RARE) - _USUAL)
    is_noise = (choices == end) & (not path.tokens)  # of which the prior knows nothing
    return np.asarray(path.gained + np.where((words == SKIPPED) | is_noise, 0, gains))
