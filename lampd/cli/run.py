"""``lampd run`` opens the server's socket and starts the daemon."""

import asyncio
import ctypes
import gc
import logging
import platform
from argparse import Namespace

from lampd.api.server_socket import open_server_socket
from lampd.cli.common import settings_for

_M_ARENA_MAX = -8


def run(args: Namespace) -> None:
    logging.getLogger("lampd").setLevel(logging.INFO)
    # The collector stays off until the daemon serves. All that loads before then is kept, and is
    # slow to scan.
    gc.disable()
    # glibc would give each thread a heap of its own, and each keeps what its thread has freed.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    settings = settings_for(args)
    with open_server_socket(settings.host, settings.port) as server_socket:
        from lampd.cli.startup import start

        asyncio.run(start(settings, server_socket, mic=not args.no_mic))
