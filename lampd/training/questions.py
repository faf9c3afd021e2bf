"""Sends the offline tools' questions to a language model."""

import asyncio
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field
from pydantic_core import from_json

from lampd.errors import Unavailable
from lampd.inference.ollama import ChatAnswer, Ollama

# A Pi reads a long question and writes its answer in some minutes.
_DEADLINE_S = 900
# Tokenizers fit more English in a token than this, so the estimate is high and a budget is kept.
_BYTES_PER_TOKEN = 2.5

# Ollama enforces the bounds of integers only.
CONFIDENCE_SCHEMA = {"type": "integer", "minimum": 0, "maximum": 100}


def _as_share(given: object) -> object:
    is_percent = isinstance(given, int) or (isinstance(given, float) and given > 1)
    return given / 100 if isinstance(given, int | float) and is_percent else given


Confidence = Annotated[float, Field(ge=0, le=1), BeforeValidator(_as_share)]
"""A confidence from 0 to 1. The model may write that, or the percentage that it was asked for."""


def object_schema(**properties: object) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties)}


class OfflineQuestion(NamedTuple):
    system: str
    user: str
    schema: dict[str, Any]
    max_tokens: int
    temperature: float = 0

    @property
    def most_tokens(self) -> int:
        """Estimates the most tokens that the question and its answer can take together."""
        return round(len((self.system + self.user).encode()) / _BYTES_PER_TOKEN) + self.max_tokens


async def ask(ollama: Ollama, model: str, question: OfflineQuestion) -> ChatAnswer:
    messages = [
        {"role": "system", "content": question.system},
        {"role": "user", "content": question.user},
    ]
    try:
        async with asyncio.timeout(_DEADLINE_S):
            return await ollama.chat(
                model,
                messages,
                schema=question.schema,
                temperature=question.temperature,
                max_tokens=question.max_tokens,
            )
    except TimeoutError as error:
        cause = f"{model} took over {_DEADLINE_S} s to answer."
        raise Unavailable(cause, "Choose a smaller one with --model.") from error


def parsed(reply: str) -> object:
    """Parses as much of a cut-off reply as it can. Returns None if the reply is not JSON."""
    try:
        return from_json(reply, allow_partial=True)
    except ValueError:
        return None
