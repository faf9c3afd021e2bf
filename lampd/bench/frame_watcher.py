"""Watches a daemon's frames over WebSocket, as the page does."""

import contextlib
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from websockets.sync.client import ClientConnection

from lampd.errors import LampError

_BULK = '{"type":"bulk"'
_STILL_S = 0.1
_SETTLES_WITHIN_S = 10
_CHANGES_WITHIN_S = 1


class FrameWatcher:
    def __init__(self, connection: ClientConnection) -> None:
        self._connection = connection
        self._frame = ""

    def changes_within(self, span_s: float) -> bool:
        """Tells whether the light changes in that time.

        It returns at the first frame that differs.
        """
        until_s = time.perf_counter() + span_s
        with contextlib.suppress(TimeoutError):
            while (left_s := until_s - time.perf_counter()) > 0:
                message = str(self._connection.recv(left_s))
                if message.startswith(_BULK) and message != self._frame:
                    self._frame = message
                    return True
        return False

    def changes_during(self, span_s: float) -> list[float]:
        """Returns the time at which each changed frame arrived."""
        came_s, until_s = [], time.perf_counter() + span_s
        while self.changes_within(until_s - time.perf_counter()):
            came_s.append(time.perf_counter())
        return came_s

    def until_still(self) -> None:
        give_up_s = time.perf_counter() + _SETTLES_WITHIN_S
        while self.changes_within(_STILL_S):
            if time.perf_counter() > give_up_s:
                raise LampError("The light of the bench's daemon did not come to rest.")

    def time(self, ask: Callable[[], Any]) -> tuple[float | None, Any]:
        """Calls `ask`. Returns the milliseconds until the light changed, or None, and the reply."""
        self.until_still()
        with ThreadPoolExecutor(1) as asker:  # the reply may come after the frame
            started_s = time.perf_counter()
            reply = asker.submit(ask)
            changed = self.changes_within(_CHANGES_WITHIN_S)
            return (time.perf_counter() - started_s) * 1000 if changed else None, reply.result()
