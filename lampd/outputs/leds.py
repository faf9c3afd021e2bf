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
from lampd.outputs.view import View

MAX_TEST_S = 600
_BLACK_WITHIN_S = 0.6
_WLED_OFF_WITHIN_S = 2
_TRIED_WITHIN_S = 8
_POLL_S = 0.02


class LedOutputs:
    def __init__(
        self, targets: Iterable[OutputTarget] = (), flash_limit: float | None = None
    ) -> None:
        self.strips = [Strip(target, device_for(target), flash_limit) for target in targets]
        self._test_ends_ms = -math.inf
        self.is_handed_back = False
        """Whether the DDP controllers are left to play their own effects."""

    @property
    def need_view(self) -> bool:
        return any(strip.target.shape for strip in self.strips)

    def show(
        self, frame: Frame, now_ms: float, view: View | None = None, *, is_urgent: bool = False
    ) -> float:
        """Shows a frame, and returns when to call again even if it is unchanged, or infinity.

        An urgent frame shows even on LEDs that are handed back.
        """
        if now_ms < self._test_ends_ms:
            return min([self._test_ends_ms, *(strip.show_card(now_ms) for strip in self.strips)])
        again_ms = math.inf
        for strip in self.strips:
            if self.is_handed_back and not is_urgent and strip.target.scheme == "ddp":
                strip.pause()
            else:
                again_ms = min(again_ms, strip.show(frame, view, now_ms))
        return again_ms

    @property
    def can_hand_back(self) -> bool:
        return any(strip.target.scheme == "ddp" for strip in self.strips)

    def listed(self) -> dict[str, Any]:
        outputs = [
            {
                "name": target.name,
                "address": target.address,
                "leds": target.led_count,
                "size": str(target.shape) if target.shape else None,
                "order": target.wiring.order,
            }
            for target in (strip.target for strip in self.strips)
        ]
        return {"success": True, "handed_back": self.is_handed_back, "outputs": outputs}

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
                "expected": wiring_card.expected(strip.target.shape),
                "cures": [
                    cure._asdict()
                    for cure in wiring_card.cures(strip.target.wiring, strip.target.shape)
                ],
            }
            for strip in self.strips
        ]
        return {"success": True, "expected": outputs[0]["expected"], "outputs": outputs}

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
            has_wled = any(strip.target.wled_port for strip in self.strips)
            await _wait_while(
                lambda: any(strip.is_running for strip in self.strips),
                _WLED_OFF_WITHIN_S if has_wled else _BLACK_WITHIN_S,
            )


async def _wait_while(holds: Callable[[], bool], at_most_s: float) -> None:
    for _ in range(round(at_most_s / _POLL_S)):
        if not holds():
            return
        await asyncio.sleep(_POLL_S)
