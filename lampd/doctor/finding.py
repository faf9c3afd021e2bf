"""The outcome of one check."""

from dataclasses import dataclass
from typing import Literal, Self

from lampd.errors import Unavailable


@dataclass(frozen=True)
class Finding:
    name: str
    state: Literal["ok", "fault", "skipped"]
    detail: str
    cure: str | None = None

    @classmethod
    def fault(cls, name: str, failure: Unavailable) -> Self:
        return cls(name, "fault", failure.cause, failure.cure)

    def __str__(self) -> str:
        return " ".join(filter(None, (f"{self.name}: {self.state}.", self.detail, self.cure)))
