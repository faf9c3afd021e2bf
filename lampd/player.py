"""Gives the lamp a clock: holds its state, and runs the one render loop."""

import asyncio
import contextlib
import math
import time
from collections.abc import Callable

from lampd.light.frame import Frame
from lampd.light.lamp import Lamp
from lampd.light.scheduler import Event
from lampd.outputs.output import Output

FRAME_MS = 1000 / 60


def _monotonic_ms() -> float:
    return time.monotonic() * 1000


class Player:
    def __init__(self, clock_ms: Callable[[], float] = _monotonic_ms) -> None:
        self._clock_ms = clock_ms
        self._lamp = Lamp.new()
        self._changed = asyncio.Event()
        self.outputs: list[Output] = []
        self.listeners: list[Callable[[Event], None]] = []

    def now(self) -> tuple[Lamp, float]:
        """The lamp as it stands, and the time."""
        now_ms = self._clock_ms()
        self._keep(self._lamp.advanced(now_ms))
        return self._lamp, now_ms

    def frame(self) -> Frame:
        lamp, now_ms = self.now()
        return lamp.frame(now_ms)

    def change(self, change: Callable[[Lamp, float], Lamp], *, fade: bool = False) -> None:
        before, now_ms = self.now()
        after = change(before, now_ms)
        self._keep(after.fading_from(before.frame(now_ms), now_ms) if fade else after)
        self._changed.set()

    async def run(self) -> None:
        """Send frames to the outputs, at most 60 a second and only while something changes."""
        due_ms = self._clock_ms()
        while True:
            self._changed.clear()
            lamp, now_ms = self.now()
            frame = lamp.frame(now_ms)
            for output in self.outputs:
                output.show(frame)
            next_change_ms = lamp.next_change_ms(now_ms)

            # Counting from when the frame was due keeps the rate at 60; a late one is not made up.
            due_ms = (due_ms if now_ms - due_ms < FRAME_MS else now_ms) + FRAME_MS
            await asyncio.sleep((due_ms - self._clock_ms()) / 1000)
            await self._rest(next_change_ms - self._clock_ms())

    async def _rest(self, for_ms: float) -> None:
        if for_ms > 0:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(None if for_ms == math.inf else for_ms / 1000):
                    await self._changed.wait()

    def _keep(self, lamp: Lamp) -> None:
        self._lamp = lamp.announced() if lamp.events else lamp
        for event in lamp.events:
            for listener in self.listeners:
                listener(event)
