"""``lampd run``."""

import asyncio
import gc
import logging
from argparse import Namespace

from lampd.api.server_socket import open_server_socket
from lampd.cli.common import settings_for


def run(args: Namespace) -> None:
    logging.getLogger("lampd").setLevel(logging.INFO)
    gc.disable()  # until it serves: all that loads before then stays, and is slow to look through
    settings = settings_for(args)
    with open_server_socket(settings.host, settings.port) as server_socket:
        from lampd.cli.startup import start

        asyncio.run(start(settings, server_socket, mic=not args.no_mic))
