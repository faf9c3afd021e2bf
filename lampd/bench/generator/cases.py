"""Reads the requests for the lamp model, each with what its program must do."""

from typing import Literal

from pydantic import BaseModel

from lampd.files import BENCHMARKS

_QUICK_CASES = 3


class GeneratorCase(BaseModel, frozen=True, extra="forbid"):
    text: str
    running: str | None = None
    """For a follow-up, this is the step that is showing, in the compact form."""
    after: str = ""
    """The earlier request that made the running step."""
    colors: tuple[str, ...] = ()
    moves: bool = False
    seconds: float | None = None
    """How long the program must run before its last stage begins."""
    pace: Literal["faster", "slower"] | None = None
    keeps: tuple[Literal["colors", "effect", "pace"], ...] = ()


def read_cases(*, quick: bool = False) -> list[GeneratorCase]:
    """Reads the cases. Their kinds alternate in the file, so the first few are one of each."""
    lines = (BENCHMARKS / "generator" / "cases.jsonl").read_bytes().splitlines()
    return [
        GeneratorCase.model_validate_json(line) for line in lines[: _QUICK_CASES if quick else None]
    ]
