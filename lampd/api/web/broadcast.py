"""Sends frames and messages to WebSocket clients, in the lamp protocol's format.

A client has no queue of frames, only a mark that it has not seen the newest. So one that stops
reading holds no memory, and nobody waits for it.
"""

import asyncio
import contextlib
import json
from collections import deque
from collections.abc import Iterator
from typing import Any

from lampd.errors import Busy
from lampd.light.frame import AMBIENT_LEDS, Frame, to_bytes
from lampd.outputs.messages import rgb_message

MAX_CLIENTS = 128
_MAX_WAITING_MESSAGES = 64

# The emulator's halo follows only a `solid` pattern, which also flashes its grid until the next
# frame. So it is tinted once the ambient colour has settled, and rarely while that keeps moving.
_HALO_SETTLED_S = 0.1
_HALO_MOVING_S = 5
_HALO_GAP_S = 1


def _encode(message: dict[str, Any]) -> str:
    return json.dumps(message, separators=(",", ":"))


class Client:
    def __init__(self, broadcast: "Broadcast") -> None:
        self._broadcast = broadcast
        self._messages: deque[str] = deque(maxlen=_MAX_WAITING_MESSAGES)
        self._halo: str | None = None
        self._owed_frame = True
        self._wake = asyncio.Event()

    def send(self, message: str) -> None:
        self._messages.append(message)
        self._wake.set()

    def owe_frame(self) -> None:
        self._owed_frame = True
        self._wake.set()

    async def next_messages(self) -> list[str]:
        await self._wake.wait()
        self._wake.clear()
        messages = list(self._messages)
        self._messages.clear()
        if self._owed_frame:
            self._owed_frame = False
            if self._halo != self._broadcast.halo:
                self._halo = self._broadcast.halo
                params = {"color": self._halo}
                messages.append(_encode({"type": "pattern", "name": "solid", "params": params}))
            messages.append(self._broadcast.bulk())
        return messages


class Broadcast:
    def __init__(self, frame: Frame) -> None:
        self._clients: set[Client] = set()
        self._shown = to_bytes(frame).tobytes()
        self._repeats = False
        self._bulk: str | None = None
        self.halo: str | None = None
        self._ambient = _ambient_color(self._shown)
        self._tint: asyncio.TimerHandle | None = None
        self._tint_due_s = self._tint_by_s = self._no_tint_before_s = 0.0

    @contextlib.contextmanager
    def client(self) -> Iterator[Client]:
        if len(self._clients) >= MAX_CLIENTS:
            raise Busy(f"There are already {MAX_CLIENTS} WebSocket clients.")
        client = Client(self)
        self._clients.add(client)
        try:
            yield client
        finally:
            self._clients.discard(client)

    def show(self, rgb: bytes) -> None:
        if rgb != self._shown or self._repeats:
            self._shown, self._repeats, self._bulk = rgb, False, None
            self._follow_ambient(_ambient_color(rgb))
            self._send_frame()

    def repeat_next_frame(self) -> None:
        """Has the next frame sent even if it is unchanged, for clients that await an echo."""
        self._repeats = True

    def announce(self, message: dict[str, Any] | str) -> None:
        encoded = message if isinstance(message, str) else _encode(message)
        for client in self._clients:
            client.send(encoded)

    def bulk(self) -> str:
        """Returns the newest frame as a message, which is encoded once for all clients."""
        if self._bulk is None:
            self._bulk = rgb_message("bulk", self._shown)
        return self._bulk

    def _send_frame(self) -> None:
        for client in self._clients:
            client.owe_frame()

    def _follow_ambient(self, ambient: str) -> None:
        if ambient == self._ambient:
            return
        self._ambient = ambient
        loop = asyncio.get_running_loop()
        now_s = loop.time()
        if not self._tint:
            self._tint_by_s = now_s + _HALO_MOVING_S
        due_s = min(now_s + _HALO_SETTLED_S, self._tint_by_s)
        self._tint_due_s = max(due_s, self._no_tint_before_s)
        # The timer is not set anew at every frame. It finds out for itself that it is early.
        self._tint = self._tint or loop.call_at(self._tint_due_s, self._retint, self._tint_due_s)

    def _retint(self, set_for_s: float) -> None:
        self._tint = None
        if (due_s := self._tint_due_s) > set_for_s:
            self._tint = asyncio.get_running_loop().call_at(due_s, self._retint, due_s)
        elif self.halo != self._ambient:
            self.halo = self._ambient
            self._no_tint_before_s = asyncio.get_running_loop().time() + _HALO_GAP_S
            self._send_frame()


def _ambient_color(rgb: bytes) -> str:
    """Returns the ring's mean colour. numpy would take several times as long for so few LEDs."""
    ring, half = rgb[-3 * AMBIENT_LEDS :], AMBIENT_LEDS // 2
    means = [(sum(ring[channel::3]) + half) // AMBIENT_LEDS for channel in range(3)]
    return "#" + bytes(means).hex()
