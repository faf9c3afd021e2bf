"""``lampd run`` opens the server's socket and starts the daemon."""

import asyncio
import gc
import logging
from argparse import Namespace

from lampd.api.server_socket import open_server_socket
from lampd.cli.common import settings_for
from lampd.speech.whisper import heap


def run(args: Namespace) -> None:
    logging.getLogger("lampd").setLevel(logging.INFO)
    # The collector stays off until the daemon serves. All that loads before then is kept, and is
    # slow to scan.
    gc.disable()
    heap.share_among_threads()
    settings = settings_for(args)
    with open_server_socket(settings.host, settings.port) as server_socket:
        from lampd.cli.startup import start

        asyncio.run(start(settings, server_socket, mic=not args.no_mic))
