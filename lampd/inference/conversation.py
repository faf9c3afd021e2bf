"""Keeps the recent requests that a follow-up may refer to."""

import json
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Self

MAX_TURNS = 10
_BRIEF_CHARS = 120


def quoted(request: str) -> str:
    return json.dumps(request, ensure_ascii=False)


@dataclass(frozen=True)
class ConversationTurn:
    request: str
    shown: bool = True
    """False when the request was never turned into light."""
    at: datetime = field(default_factory=lambda: datetime.now(UTC), compare=False)

    def in_brief(self) -> str:
        quote = quoted(self.request[:_BRIEF_CHARS])
        return quote if self.shown else f"{quote} (not shown yet)"


@dataclass(frozen=True)
class Conversation:
    turns: tuple[ConversationTurn, ...] = ()

    def __len__(self) -> int:
        return len(self.turns)

    @property
    def requests(self) -> tuple[str, ...]:
        return tuple(turn.request for turn in self.turns)

    def joined_by(self, turn: ConversationTurn) -> Self:
        return type(self)(self._opening_and_latest((*self.turns, turn), MAX_TURNS))

    def after(self, time: datetime) -> Self:
        return type(self)(tuple(turn for turn in self.turns if turn.at > time))

    def summary(self, turns: int) -> str:
        """Returns up to `turns` requests as one line for a prompt, oldest first."""
        return ", ".join(turn.in_brief() for turn in self._opening_and_latest(self.turns, turns))

    @staticmethod
    def _opening_and_latest(
        turns: tuple[ConversationTurn, ...], most: int
    ) -> tuple[ConversationTurn, ...]:
        # The opening request names the scene that the others adjust, so it is never dropped.
        return turns[:1] + turns[1:][-(most - 1) :]
