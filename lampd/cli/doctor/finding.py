"""The outcome of one check."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, Self

from lampd.errors import Unavailable

FindingState = Literal["ok", "warning", "fault", "skipped"]
"""A warning is for what works badly, or may be as the owner meant it."""


@dataclass(frozen=True)
class Finding:
    name: str
    state: FindingState
    detail: str
    cure: str | None = None
    figures: Mapping[str, float] = field(default_factory=dict)

    @classmethod
    def fault(cls, name: str, failure: Unavailable) -> Self:
        return cls(name, "fault", failure.cause, failure.cure)

    def __str__(self) -> str:
        return " ".join(filter(None, (f"{self.name}: {self.state}.", self.detail, self.cure)))
