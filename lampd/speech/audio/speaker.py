"""Plays clips on a speaker, which is opened only while there is something to play."""

import asyncio
import time

from lampd.errors import Unavailable
from lampd.speech.audio.clip import Clip
from lampd.speech.worker_process import WorkerProcess

_STUCK_AFTER_S = 5


class Speaker:
    def __init__(self, name: str) -> None:
        """`name` is part of a device's name, or "auto"."""
        self.worker = WorkerProcess(
            "lampd.speech.audio.playback",
            "" if name.lower() == "auto" else name,
            cause="The speaker stopped taking sound.",
            cure="Check its plug.",
        )

    async def open(self) -> str:
        """Returns the device's name and rate. Raises `Unavailable`."""
        device = await self.worker.start()
        return f"{device['name']} at {device['rate_hz']} Hz"

    async def play(self, clip: Clip, gain: float) -> None:
        """Returns once the clip has been played. Cancelling it silences the speaker."""
        try:
            await self._play(clip, gain)
        except Unavailable:  # it may have been pulled out and put back since it was opened
            await self._play(clip, gain)

    async def _play(self, clip: Clip, gain: float) -> None:
        device = await self.worker.start()
        pcm = await asyncio.to_thread(clip.pcm, device["rate_hz"], device["channels"], gain)
        ends_s = time.monotonic() + clip.length_s
        try:
            await self.worker.ask(pcm, clip.length_s + _STUCK_AFTER_S)
        except asyncio.CancelledError:
            self.worker.tell(b"")
            raise
        # A sound server may take a whole clip at once, and play it afterwards.
        await asyncio.sleep(ends_s - time.monotonic())
