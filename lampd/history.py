"""The latest requests and what came of each, kept in memory."""

import itertools
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal

from lampd.intent.decision import UNDECIDED, Intent, Tier

MAX_ENTRIES = 500

Via = Literal["text", "audio", "microphone"]
Source = Literal["command", "edit", "cache", "scene", "picture", "model", "none"]


@dataclass(kw_only=True)
class Entry:
    """One request. It is filled in as the request is answered."""

    id: int
    via: Via
    text: str = ""
    at: datetime = field(default_factory=lambda: datetime.now(UTC))
    intent: Intent = UNDECIDED.intent
    tier: Tier = UNDECIDED.tier
    source: Source = "none"
    final: bool = True
    reply: str = ""
    turn: int = 1
    raw: str = ""
    timings_ms: dict[str, float] = field(default_factory=dict)


class History:
    def __init__(self) -> None:
        self._entries: deque[Entry] = deque(maxlen=MAX_ENTRIES)
        self.listeners: list[Callable[[Entry], None]] = []

    def record(self, entry: Entry) -> None:
        """Add an entry, or announce that it changed."""
        if all(known is not entry for known in self._entries):
            self._entries.append(entry)
        for listener in self.listeners:
            listener(entry)

    def page(self, limit: int, before: int | None) -> list[Entry]:
        """Newest first."""
        newest_first = sorted(self._entries, key=lambda entry: -entry.id)
        older = (entry for entry in newest_first if before is None or entry.id < before)
        return list(itertools.islice(older, limit))
