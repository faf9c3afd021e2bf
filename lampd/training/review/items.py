"""Chooses the requests to label, and applies the rules that every labelling keeps."""

import itertools
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from lampd.store.labels import UNCATEGORIZED, Label, Labelling
from lampd.understand.request_text import without_tags
from lampd.words import plain_words

MAX_RATIONALE_CHARS = 150
MAX_SECONDARY = 2
_CONTEXT_CHARS = 200
_DROPPED_BELOW = 0.3
_FILLERS = {"um", "uh", "er", "erm", "hm", "m", "mhm", "ah", "oh", "eh", "huh"}
_SMALL_TALK = {"ok", "okay", "so", "well", "like", "and"}


class ReviewItem(NamedTuple):
    id: int
    text: str
    showing: str | None = None
    before: str = ""
    after: str = ""


def with_neighbours(items: Iterable[ReviewItem]) -> Iterator[ReviewItem]:
    """Yields the items that are not fillers, each with the texts before and after it."""
    earlier, current = "", None
    for following in itertools.chain((item for item in items if not is_filler(item.text)), [None]):
        if current:
            later = following.text[:_CONTEXT_CHARS] if following else ""
            yield current._replace(before=earlier, after=later)
            earlier = current.text[:_CONTEXT_CHARS]
        current = following


def is_filler(text: str) -> bool:
    said = without_tags(text)
    has_emoji = any(unicodedata.category(sign) == "So" for sign in said)
    return not has_emoji and all(
        word in _SMALL_TALK or "".join(letter for letter, _ in itertools.groupby(word)) in _FILLERS
        for word in plain_words(said)
    )


def labelling(ranked: Sequence[Label], rationale: str, model: str | None) -> Labelling:
    """Builds a labelling whose primary label is the first of `ranked`."""
    primary, *others = (Label(label.category, round(label.confidence, 2)) for label in ranked)
    if primary.confidence < _DROPPED_BELOW:
        primary = Label(UNCATEGORIZED, primary.confidence)
    secondary: dict[str, Label] = {}
    for label in sorted(others, key=lambda label: -label.confidence):
        if label.confidence >= _DROPPED_BELOW and label.category != primary.category:
            secondary.setdefault(label.category, label)
    rationale = " ".join(rationale.split())
    if len(rationale) > MAX_RATIONALE_CHARS:
        rationale = rationale[: MAX_RATIONALE_CHARS - 1] + "…"
    return Labelling(
        primary=primary,
        secondary=tuple(secondary.values())[:MAX_SECONDARY],
        rationale=rationale,
        model=model,
    )
