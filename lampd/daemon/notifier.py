"""Shows a notification over the light.

It is no request: it is not journalled, cannot be undone, and leaves the conversation and a wish
that waits for the model as they are.
"""

import asyncio
from typing import NamedTuple

from lampd.daemon.pipeline import Pipeline
from lampd.daemon.work_limit import WorkLimit
from lampd.errors import Busy
from lampd.lamp.state import MAX_SIGNALS
from lampd.looks.notification import Notification, prepared


class Notified(NamedTuple):
    reply: str
    starts_in_s: float
    duration_s: float


class Notifier:
    def __init__(self, pipeline: Pipeline) -> None:
        self._looks, self._player = pipeline.composer.looks, pipeline.player
        self._preparing = WorkLimit(MAX_SIGNALS, "notifications")

    async def show(self, notification: Notification) -> Notified:
        """Shows it after the signals that are already there. Raises `BadInput` or `Busy`."""
        with self._preparing.slot():
            signal, label, is_cut_off = await asyncio.to_thread(prepared, notification, self._looks)
        lamp, now_ms = self._player.now()
        if len(lamp.signals) >= MAX_SIGNALS:
            raise Busy(f"{MAX_SIGNALS} signals are already showing or waiting. Try again shortly.")
        wait_s = round((lamp.signals[-1].ends_ms - now_ms) / 1000, 1) if lamp.signals else 0
        self._player.change(lambda lamp, now_ms: lamp.signalling(signal, now_ms))
        duration_s = round(signal.length_ms / 1000, 1)
        reply = f"Showing {label} over {duration_s:g} s"
        reply += f", in {wait_s:g} s." if wait_s else "."
        reply += " That is too short for all of the text." if is_cut_off else ""
        return Notified(reply, wait_s, duration_s)
