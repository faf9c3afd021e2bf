"""Looks after the parser. Without it, the exact table and the scenes' names still work."""

import asyncio
import logging
import sys
from pathlib import Path

from lampd.daemon.health import Health
from lampd.daemon.pipeline import Pipeline
from lampd.daemon.supervisors.retry import wait_for_other_files
from lampd.errors import Unavailable
from lampd.inference.downloads import run_in_subprocess
from lampd.settings import Settings
from lampd.understand.parser import CURE, Parser, ParserWeights

log = logging.getLogger(__name__)


class ParserSupervisor:
    def __init__(self, settings: Settings, pipeline: Pipeline, health: Health) -> None:
        self._weights = ParserWeights(settings.cache_dir)
        self._pipeline = pipeline
        self._health = health
        health.report("parser", "loading", "Until then, only the commonest commands are known.")
        # A download may take minutes, so requests wait only for files that are here.
        if self._weights.are_downloaded():
            pipeline.parser_settled.clear()

    async def run(self) -> None:
        weights, understander = self._weights, self._pipeline.composer.understander
        while understander.parser is None:
            try:
                if not await asyncio.to_thread(weights.are_ready):
                    log.info("Preparing the parser. This happens once.")
                    what = "Preparing the parser"
                    await run_in_subprocess(__name__, weights.cache, what=what, cure=CURE)
                understander.parser = await asyncio.to_thread(Parser, weights)
            except Unavailable as failure:
                instead = "Only the commonest commands and the scenes' names are understood."
                self._health.report("parser", "missing", f"{failure.cause} {instead}", failure.cure)
                self._pipeline.parser_settled.set()
                await wait_for_other_files(weights.are_ready)
        self._pipeline.parser_settled.set()
        self._health.report("parser", "ready", "MiniLM, tuned for the lamp.")


if __name__ == "__main__":
    try:
        ParserWeights(Path(sys.argv[1])).fetch()
    except Unavailable as failure:
        print(failure.cause)
        sys.exit(1)
