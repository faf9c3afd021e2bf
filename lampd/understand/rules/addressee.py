"""Is this meant for the lamp? A distilled model tells, and the embeddings add their view."""

import math
from collections.abc import Sequence

from lampd.understand.distilled.model import sigmoid
from lampd.understand.distilled.slot import ModelSlot
from lampd.understand.rules.literals import literal_in
from lampd.words import bare_words

# The model gives a margin, of which one counts as much as this in log odds.
_ODDS_PER_MARGIN = 3
_DISTILLED_SHARE = 0.5
_NEVER = 1e-4


def chance_of_other(words: Sequence[str], slot: ModelSlot, by_meaning: float | None) -> float:
    """`by_meaning` is the chance that the embeddings give, if they have loaded."""
    if (loaded := slot.loaded) is None:
        return by_meaning or 0.0
    text = " ".join(literal_in(word) or word for word in bare_words(words))
    model = loaded.model
    odds = _ODDS_PER_MARGIN * model.score(text) * (1 if model.classes[1].upper() == "OTHER" else -1)
    if by_meaning is None:
        return sigmoid(_DISTILLED_SHARE * odds)
    other_view = math.log((by_meaning + _NEVER) / (1 - by_meaning + _NEVER))
    return sigmoid(_DISTILLED_SHARE * odds + (1 - _DISTILLED_SHARE) * other_view)
