"""Runs all the outputs to real LEDs, and shows the test pattern on them."""

import asyncio
import contextlib
import math
from collections.abc import AsyncIterator, Callable, Iterable
from typing import Any

from lampd.errors import Unavailable
from lampd.light.frame import Frame
from lampd.outputs import wiring_card
from lampd.outputs.device import device_for
from lampd.outputs.strip import Strip
from lampd.outputs.target import OutputTarget

MAX_TEST_S = 600
_BLACK_WITHIN_S = 0.6
_TRIED_WITHIN_S = 8
_POLL_S = 0.02


class LedOutputs:
    def __init__(
        self, targets: Iterable[OutputTarget] = (), flash_limit: float | None = None
    ) -> None:
        self.strips = [Strip(target, device_for(target), flash_limit) for target in targets]
        self._test_ends_ms = -math.inf

    def show(self, frame: Frame, now_ms: float) -> float:
        """Shows a frame, and returns when to call again even if it is unchanged, or infinity."""
        if not self.strips:
            return math.inf
        is_testing = now_ms < self._test_ends_ms
        frame = wiring_card.CARD if is_testing else frame
        are_shown = [strip.show(frame, now_ms) for strip in self.strips]
        if not all(are_shown):
            return now_ms
        return self._test_ends_ms if is_testing else math.inf

    def begin_test(self, until_ms: float) -> None:
        """Show the test pattern in the frames' place."""
        if not self.strips:
            raise Unavailable("No LEDs are set up.", "Name them in LAMPD_OUTPUTS.")
        self._test_ends_ms = until_ms

    def test_guide(self) -> dict[str, Any]:
        """Describes the test pattern, and each output's cures if it looks wrong."""
        outputs = [
            {
                "name": strip.target.name,
                "address": strip.target.address,
                "fault": str(status) if isinstance(status := strip.status, Unavailable) else None,
                "cures": [cure._asdict() for cure in wiring_card.cures(strip.target.wiring)],
            }
            for strip in self.strips
        ]
        return {"success": True, "expected": wiring_card.EXPECTED, "outputs": outputs}

    def end_test(self) -> None:
        self._test_ends_ms = -math.inf

    async def until_tried(self) -> None:
        """Waits until each output works or has failed. One that stalls fails within seconds."""
        await _wait_while(
            lambda: any(strip.status is None for strip in self.strips), _TRIED_WITHIN_S
        )

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Runs the outputs, and turns the LEDs black at the end.

        It does not wait long for a device that is stalled.
        """
        for strip in self.strips:
            strip.start()
        try:
            yield
        finally:
            for strip in self.strips:
                strip.stop()
            await _wait_while(
                lambda: any(strip.is_running for strip in self.strips), _BLACK_WITHIN_S
            )


async def _wait_while(holds: Callable[[], bool], at_most_s: float) -> None:
    for _ in range(round(at_most_s / _POLL_S)):
        if not holds():
            return
        await asyncio.sleep(_POLL_S)
