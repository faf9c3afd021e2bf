"""Tracks whether the lamp is listening, shows that on its ring, and reports it to clients."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from lampd.daemon.player import Player
from lampd.errors import Unavailable
from lampd.light.signs import SignKind
from lampd.speech.audio.level import SoundLevel

ListeningState = Literal["off", "waiting", "listening", "open", "not_understood"]
"""docs/speech.md explains each of these states."""

_SIGNS: dict[ListeningState, SignKind] = {
    "listening": "listening",
    "not_understood": "not_understood",
}


class ListeningStatus:
    def __init__(self, player: Player) -> None:
        self.state: ListeningState = "off"
        self.wake_word: str | None = None
        self.is_muted = False
        self.meter: Callable[[], SoundLevel] | None = None
        """Measures the sound level. It is None unless the microphone is open."""
        self.listeners: list[Callable[[], None]] = []
        self._player = player
        self._mute_file: Path | None = None
        self._mute_changed = asyncio.Event()

    def described(self) -> dict[str, object]:
        return {"state": self.state, "muted": self.is_muted, "wake_word": self.wake_word}

    def show(self, state: ListeningState) -> None:
        if state != self.state:
            had_sign, self.state = self.state in _SIGNS, state
            if had_sign or state in _SIGNS:
                self._player.change(lambda lamp, now_ms: lamp.signing(_SIGNS.get(state), now_ms))
            self._notify()

    def keep_mute_in(self, file: Path) -> None:
        """Stores the mute as that file's existence, so that a power cut does not undo it."""
        self._mute_file, self.is_muted = file, file.exists()

    async def set_muted(self, muted: bool) -> None:
        self.is_muted = muted
        self._mute_changed.set()
        self._notify()
        try:
            await asyncio.to_thread(self._store)
        except OSError as error:
            raise Unavailable(
                f"The microphone is {'muted' if muted else 'on'}, but only until a restart: "
                f"{self._mute_file} cannot be changed ({error.strerror}).",
                "Check LAMPD_STATE_DIR.",
            ) from error

    async def until_muted_is(self, muted: bool) -> None:
        while self.is_muted != muted:
            self._mute_changed.clear()
            await self._mute_changed.wait()

    def _store(self) -> None:
        if self._mute_file and self.is_muted:
            self._mute_file.parent.mkdir(parents=True, exist_ok=True)
            self._mute_file.touch()
        elif self._mute_file:
            self._mute_file.unlink(missing_ok=True)

    def _notify(self) -> None:
        for listener in self.listeners:
            listener()
