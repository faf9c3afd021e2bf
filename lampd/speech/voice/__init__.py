"""Turns text into speech, with Piper in a process of its own or with a Wyoming server."""

from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from lampd.speech.audio.clip import Clip


class Voice(Protocol):
    """Its coroutines raise `Unavailable` when it cannot speak."""

    def is_set_up(self) -> bool:
        """Whether it needs nothing installed or downloaded."""

    async def set_up(self) -> str:
        """Fetches or finds what it needs, and describes itself."""

    async def load(self) -> None:
        """Gets ready to speak at once."""

    async def synthesize(self, text: str) -> "Clip": ...

    async def unload_if_idle(self, idle_s: float) -> None: ...
