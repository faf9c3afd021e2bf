"""``lampd run``."""

import asyncio
import gc
import logging
from argparse import Namespace

from lampd.cli.common import settings_for
from lampd.daemon.listener import listen


def run(args: Namespace) -> None:
    logging.getLogger("lampd").setLevel(logging.INFO)
    gc.disable()  # until it serves: all that loads before then stays, and is slow to look through
    settings = settings_for(args)
    with listen(settings.host, settings.port) as listener:
        from lampd.daemon.start import start

        asyncio.run(start(settings, listener, mic=not args.no_mic))
