"""Writes the question to the model about a few requests, and reads its answer."""

import contextlib
import json
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, ValidationError

from lampd.inference.prompts import Prompt
from lampd.store.labels import Label, Labelling
from lampd.training.questions import (
    CONFIDENCE_SCHEMA,
    Confidence,
    OfflineQuestion,
    object_schema,
    parsed,
)
from lampd.training.review.examples import Examples
from lampd.training.review.items import MAX_RATIONALE_CHARS, MAX_SECONDARY, ReviewItem, labelling

_TOKENS_PER_ITEM = 150
_TEXT_CHARS = 1000
_EXAMPLE_CHARS = 80


class _Choice(BaseModel):
    category: str
    confidence: Confidence


class _ReviewAnswer(_Choice):
    id: int
    rationale: str
    secondary: list[Any] | None = None


def question_on(batch: Sequence[ReviewItem], examples: Examples, prompt: Prompt) -> OfflineQuestion:
    """The requests are numbered from 1, since long numbers cost tokens and get miscopied."""
    choice = {
        "category": {"type": "string", "enum": examples.categories},
        "confidence": CONFIDENCE_SCHEMA,
    }
    answer = object_schema(
        id={"type": "integer", "minimum": 1, "maximum": len(batch)},
        **choice,
        secondary={"type": "array", "items": object_schema(**choice), "maxItems": MAX_SECONDARY},
        rationale={"type": "string", "maxLength": MAX_RATIONALE_CHARS},
    )
    size = {"minItems": len(batch), "maxItems": len(batch)}
    return OfflineQuestion(
        prompt.fill(categories=json.dumps(examples.categories, ensure_ascii=False)),
        "\n".join(_described(number, item, examples) for number, item in enumerate(batch, 1)),
        object_schema(items={"type": "array", "items": answer, **size}),
        _TOKENS_PER_ITEM * len(batch),
    )


def _described(number: int, item: ReviewItem, examples: Examples) -> str:
    candidates: dict[str, str] = {}
    for neighbour in examples.nearest(item.text):
        candidates.setdefault(neighbour.category, neighbour.text[:_EXAMPLE_CHARS])
    described = {
        "id": number,
        "request": item.text[:_TEXT_CHARS],
        "before": item.before,
        "after": item.after,
        "showing": item.showing and item.showing[:_EXAMPLE_CHARS],
        "candidates": candidates,
    }
    return json.dumps({key: value for key, value in described.items() if value}, ensure_ascii=False)


def labellings_in(
    reply: str, batch: Sequence[ReviewItem], categories: Sequence[str], model: str
) -> dict[int, Labelling]:
    """Returns the labellings by the ids of their requests.

    Items that are extra, repeated, cut off or of no known category are left out.
    """
    known = {category.casefold(): category for category in categories}

    def label(given: object) -> Label | None:
        with contextlib.suppress(ValidationError, KeyError):
            choice = _Choice.model_validate(given)
            return Label(known[choice.category.strip().casefold()], choice.confidence)
        return None

    whole = parsed(reply)
    listed = whole.get("items") if isinstance(whole, dict) else whole
    found: dict[int, Labelling] = {}
    for given in listed if isinstance(listed, list) else ():
        with contextlib.suppress(ValidationError):
            answer = _ReviewAnswer.model_validate(given)
            if (primary := label(given)) and 1 <= answer.id <= len(batch):
                ranked = [primary, *filter(None, map(label, answer.secondary or ()))]
                found.setdefault(
                    batch[answer.id - 1].id, labelling(ranked, answer.rationale, model)
                )
    return found
