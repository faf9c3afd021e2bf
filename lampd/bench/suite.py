"""Defines what a suite is given and what it returns, with helpers for writing one."""

import importlib.util
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import ModuleType
from typing import TypeVar

from tqdm import tqdm

from lampd.errors import LampError
from lampd.files import BENCHMARKS
from lampd.settings import Settings

_Step = TypeVar("_Step")


@dataclass(frozen=True, kw_only=True)
class Options:
    settings: Settings
    clips: int | None
    """How many of the spoken clips to play. None means all of them."""
    models: tuple[str, ...] = ()
    """The Ollama models that were named."""
    quick: bool = False
    """Whether to take only a small sample, to see that a suite runs."""


@dataclass(frozen=True)
class Estimate:
    """A value and the ends of its confidence interval."""

    value: float
    low: float
    high: float


Cell = str | float | Estimate | None
"""One cell of a table. None means that it was not measured."""


@dataclass(frozen=True)
class Table:
    """The first cell of a row names it. A column's heading ends in its unit: "Median, ms"."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    chart: Sequence[str] = ()
    """The columns that the report draws as bars, on one scale."""
    note: str = ""


@dataclass(kw_only=True)
class Findings:
    figures: dict[str, float] = field(default_factory=dict)
    """The figures by name, such as "speech.ours_ms".

    A name ends in its unit, unless it is a count or a ratio.
    """
    tables: list[Table] = field(default_factory=list)
    models: dict[str, str] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)
    """The reason, for each suite or part of one that could not run."""

    def add(self, other: "Findings") -> None:
        self.figures |= other.figures
        self.tables += other.tables
        self.models |= other.models
        self.skipped |= other.skipped


Suite = Callable[[Options], Findings | Iterable[Findings]]
"""A suite raises `Unavailable` to be skipped.

What it has yielded is kept, whatever happens next.
"""


def reason_for(failure: BaseException) -> str:
    """Says in one line why something was skipped."""
    while isinstance(failure, BaseExceptionGroup):
        failure = failure.exceptions[0]
    told = " ".join(str(failure).split())
    if isinstance(failure, LampError):
        return told
    return f"It failed with {type(failure).__name__}{told and ': '}{told.rstrip('.')}."


def each_part(parts: Mapping[str, Callable[[], Findings]]) -> Iterator[Findings]:
    """Measures each part in turn.

    One that fails is skipped under its name, such as "latency.speech", and the others go on.
    """
    for name, measure in parts.items():
        try:
            yield measure()
        except Exception as failure:
            yield Findings(skipped={name: reason_for(failure)})


def named(suite: str, figures: Mapping[str, float]) -> dict[str, float]:
    return {f"{suite}.{name}": round(value, 2) for name, value in figures.items()}


def progress(steps: Iterable[_Step], what: str, unit: str = "step") -> Iterable[_Step]:
    """Yields the steps, and shows a progress bar on standard error."""
    return tqdm(steps, what, unit=unit, mininterval=1)


def import_benchmark(name: str) -> ModuleType:
    """Imports a module of benchmarks/, which is not on Python's path."""
    if "benchmarks" not in sys.modules:
        spec = importlib.util.spec_from_file_location("benchmarks", BENCHMARKS / "__init__.py")
        assert spec
        sys.modules["benchmarks"] = importlib.util.module_from_spec(spec)
    return importlib.import_module(f"benchmarks.{name}")
