"""Requests for the lamp model, each with what its program must do."""

from typing import Literal

from pydantic import BaseModel

from lampd.files import BENCHMARKS

_QUICK = 3


class GeneratorCase(BaseModel, frozen=True, extra="forbid"):
    text: str
    running: str | None = None
    """For a follow-up: the step that is showing, in the compact form."""
    after: str = ""
    """The request that made it."""
    colors: tuple[str, ...] = ()
    moves: bool = False
    seconds: float | None = None
    """Until the last stage begins."""
    pace: Literal["faster", "slower"] | None = None
    keeps: tuple[Literal["colors", "effect", "pace"], ...] = ()


def read_cases(*, quick: bool = False) -> list[GeneratorCase]:
    """The kinds take turns in the file, so its first few are one of each."""
    lines = (BENCHMARKS / "generator" / "cases.jsonl").read_bytes().splitlines()
    return [GeneratorCase.model_validate_json(line) for line in lines[: _QUICK if quick else None]]
