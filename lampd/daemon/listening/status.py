"""Tracks whether the lamp is listening, shows that on its ring, and reports it to clients."""

import asyncio
import contextlib
import math
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Literal

from lampd.daemon.listening.mute_file import MuteFile
from lampd.daemon.listening.own_sound import OwnSound
from lampd.daemon.player import Player
from lampd.errors import Unavailable
from lampd.lamp.state import Muted
from lampd.light.signs import SignKind
from lampd.speech.audio.level import SoundLevel

ListeningState = Literal["off", "waiting", "listening", "open", "not_understood"]
"""docs/reference/speech.md explains each of these states."""

_SIGNS: dict[ListeningState, SignKind] = {
    "listening": "listening",
    "not_understood": "not_understood",
}


class ListeningStatus:
    def __init__(self, player: Player) -> None:
        self.state: ListeningState = "off"
        self.wake_word: str | None = None
        self.meter: Callable[[], SoundLevel] | None = None
        """Measures the sound level. It is None unless the microphone is open."""
        self.listeners: list[Callable[[], None]] = []
        self.own_sound = OwnSound()
        self.on_wake: Callable[[], None] = lambda: None
        """The listener calls this at the wake word."""
        self.on_question: Callable[[], None] = lambda: None
        """This tells the listener that the lamp has finished asking a question."""
        self._request_ended = asyncio.Event()
        self._request_ended.set()
        self._player = player
        self._mute_file: MuteFile | None = None
        self._mute_changed = asyncio.Event()
        self._mute: Muted | None = None

    @property
    def is_muted(self) -> bool:
        return self._mute is not None

    def described(self) -> dict[str, object]:
        told: dict[str, object] = {
            "state": self.state,
            "muted": self.is_muted,
            "wake_word": self.wake_word,
        }
        if self._mute and self._mute.until_s < math.inf:
            until = datetime.fromtimestamp(self._mute.until_s, self._player.moment().wall.tzinfo)
            return told | {"muted_until": until.isoformat(timespec="seconds")}
        return told

    def show(self, state: ListeningState) -> None:
        if state != self.state:
            had_sign, self.state = self.state in _SIGNS, state
            if had_sign or state in _SIGNS:
                self._player.change(lambda lamp, now_ms: lamp.signing(_SIGNS.get(state), now_ms))
            self._notify()

    def note_request(self, *, is_being_spoken: bool) -> None:
        if is_being_spoken:
            self._request_ended.clear()
        else:
            self._request_ended.set()

    async def until_request_ends(self, most_s: float) -> None:
        """Waits while someone is speaking to the lamp, which must not talk over them."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(most_s):
                await self._request_ended.wait()

    def keep_mute_in(self, file: Path) -> None:
        """Takes up the mute that the file holds, and stores each change there."""
        self._mute_file = MuteFile(file)
        self._mute = mute = self._mute_file.stored
        if mute:
            self._player.change(lambda lamp, now_ms: replace(lamp, mute=mute))

    def follow_lamp(self) -> None:
        """Closes or opens the microphone if the lamp's mute has changed, and stores that."""
        mute = self._player.now()[0].mute
        if mute != self._mute:
            self._mute = mute
            self._mute_changed.set()
            self._start_storing()
            self._notify()

    async def set_mute(self, mute: Muted | None) -> None:
        self._player.change(lambda lamp, now_ms: replace(lamp, mute=mute), fade=True)
        self.follow_lamp()
        self._start_storing()  # an earlier try may have failed
        if cause := await self.until_stored():
            raise Unavailable(
                f"The microphone is {'muted' if mute else 'on'}, but only until a restart: {cause}",
                "Check LAMPD_STATE_DIR.",
            )

    async def until_stored(self) -> str | None:
        """Waits for a change of the mute to be stored. Returns the cause if it cannot be."""
        self.follow_lamp()
        return await self._mute_file.until_stored() if self._mute_file else None

    async def until_muted_is(self, muted: bool) -> None:
        while self.is_muted != muted:
            self._mute_changed.clear()
            await self._mute_changed.wait()

    def _start_storing(self) -> None:
        if self._mute_file:
            self._mute_file.store(self._mute)

    def _notify(self) -> None:
        for listener in self.listeners:
            listener()
