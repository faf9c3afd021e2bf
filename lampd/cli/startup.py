"""Restores the light first, then starts the rest of the daemon. SIGINT or SIGTERM stops it."""

import asyncio
import importlib
import logging
import os
import signal
import socket
import threading

from lampd.daemon.core import Core
from lampd.errors import LampError
from lampd.settings import Settings

_STOP_WITHIN_S = 1.7


async def start(settings: Settings, server_socket: socket.socket, *, mic: bool) -> None:
    core = Core(settings.model_copy(update={"port": server_socket.getsockname()[1]}))
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, _stop, core.stopping)
    try:
        async with asyncio.TaskGroup() as group:
            group.create_task(core.run())
            # The libraries take seconds to load on a Pi, and the LEDs show the lamp meanwhile.
            server = await asyncio.to_thread(importlib.import_module, "lampd.api.server")
            if not core.stopping.is_set():
                await server.serve(core, server_socket, mic=mic)
    except* LampError as failures:
        raise failures.exceptions[0] from None
    _exit()


def _stop(stopping: asyncio.Event) -> None:
    stopping.set()
    threading.Timer(_STOP_WITHIN_S, _exit).start()


def _exit() -> None:
    """Ends the process at once.

    Python's own exit waits for every thread, and one that is loading a model cannot be stopped.
    """
    logging.shutdown()
    os._exit(0)
