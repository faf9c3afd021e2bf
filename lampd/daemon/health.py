"""Records the state of each part that may be missing, with the cure for its absence."""

import logging
from dataclasses import dataclass
from typing import Literal

from lampd.errors import Unavailable

log = logging.getLogger(__name__)

PartState = Literal["ready", "loading", "missing", "off"]


@dataclass(frozen=True)
class Part:
    state: PartState
    detail: str
    cure: str | None = None

    def __str__(self) -> str:
        return " ".join(filter(None, (f"{self.state}.", self.detail, self.cure)))


class Health:
    def __init__(self) -> None:
        self.parts: dict[str, Part] = {}

    def report(self, name: str, state: PartState, detail: str, cure: str | None = None) -> None:
        """Records a part's state, and logs it if it has changed."""
        part = Part(state, detail, cure)
        if self.parts.get(name) != part:
            self.parts[name] = part
            log.log(logging.WARNING if state == "missing" else logging.INFO, "%s: %s", name, part)

    def report_missing(self, name: str, failure: Unavailable) -> None:
        self.report(name, "missing", failure.cause, failure.cure)

    def forget(self, *names: str) -> None:
        """Drops parts whose state cannot be known."""
        for name in names:
            self.parts.pop(name, None)
