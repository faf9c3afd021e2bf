"""Tells systemd that the lamp is ready, and alive. The protocol is that of sd_notify(3)."""

import asyncio
import logging
import os
import socket

from lampd.daemon.health import Health
from lampd.daemon.pipeline import Pipeline
from lampd.daemon.player import FRAME_MS
from lampd.settings import Settings

log = logging.getLogger(__name__)

_STATUS_EVERY_S = 1
# systemd advises two beats. With four, a check may take most of the period on a busy machine.
_BEATS_PER_PERIOD = 4


class SystemdSupervisor:
    def __init__(self, settings: Settings, pipeline: Pipeline, health: Health) -> None:
        self._url = settings.url
        self._pipeline = pipeline
        self._health = health
        # These are taken out of the environment, so that no child process speaks for the daemon.
        address, period_us, pid = (
            os.environ.pop(name, "") for name in ("NOTIFY_SOCKET", "WATCHDOG_USEC", "WATCHDOG_PID")
        )
        self._address = "\0" + address[1:] if address.startswith("@") else address
        is_watched = period_us.isdecimal() and pid in ("", str(os.getpid()))
        self._period_s = int(period_us) / 1e6 if is_watched else 0
        self._last_send_worked = True

    async def run(self) -> None:
        if not self._address:
            return
        try:
            await self._prove_alive()
            # No model is waited for: a download may take longer than systemd allows a start.
            while not self._send("READY=1"):  # noqa: ASYNC110 (a retry)
                await asyncio.sleep(_STATUS_EVERY_S)
            async with asyncio.TaskGroup() as group:
                group.create_task(self._report_status())
                if self._period_s:
                    group.create_task(self._feed_watchdog())
        finally:
            self._send("STOPPING=1\nSTATUS=Stopping.")

    async def _prove_alive(self) -> None:
        """Returns once a request could be read and a new frame has gone out.

        If either is stuck, it never returns.
        """
        await self._pipeline.check_alive()
        player = self._pipeline.player
        sent = player.frames_sent
        player.wake()
        while player.frames_sent == sent:  # noqa: ASYNC110 (a frame or two, if all is well)
            await asyncio.sleep(FRAME_MS / 1000)

    async def _feed_watchdog(self) -> None:
        while True:
            await self._prove_alive()
            self._send("WATCHDOG=1")
            await asyncio.sleep(self._period_s / _BEATS_PER_PERIOD)

    async def _report_status(self) -> None:
        told = ""
        while True:
            if (status := self._status()) != told and self._send(f"STATUS={status}"):
                told = status
            await asyncio.sleep(_STATUS_EVERY_S)

    def _status(self) -> str:
        sentences = [f"The lamp is at {self._url}."]
        for state in ("loading", "missing"):
            if names := [name for name, part in self._health.parts.items() if part.state == state]:
                sentences.append(f"{state.capitalize()}: {', '.join(names)}.")
        return " ".join(" ".join(sentences).split())  # a new line would begin a new message

    def _send(self, message: str) -> bool:
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK) as sender:
                sender.sendto(message.encode(errors="replace"), self._address)
        except OSError as error:
            if self._last_send_worked:
                log.warning("systemd cannot be told how the lamp is: %s.", error.strerror or error)
            self._last_send_worked = False
        else:
            self._last_send_worked = True
        return self._last_send_worked
