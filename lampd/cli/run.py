"""``lampd run``."""

import asyncio
import logging
from argparse import Namespace

from lampd.cli.common import settings_for
from lampd.daemon.listener import listen


def run(args: Namespace) -> None:
    logging.getLogger("lampd").setLevel(logging.INFO)
    settings = settings_for(args)
    with listen(settings.host, settings.port) as listener:
        from lampd.daemon.server import serve

        asyncio.run(serve(settings, listener, mic=not args.no_mic))
