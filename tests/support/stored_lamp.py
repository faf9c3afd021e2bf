"""The daemon's pipeline and store in this process, with clocks that are moved by hand."""

import asyncio
import contextlib
from datetime import UTC, datetime, timedelta

from lampd.daemon.assembly import build_ollama, build_pipeline
from lampd.daemon.health import Health
from lampd.daemon.player import Player
from lampd.daemon.supervisors.store import StoreSupervisor
from lampd.settings import load_settings


async def until(condition, timeout_s=30):
    async with asyncio.timeout(timeout_s):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


class StoredLamp:
    def __init__(self, settings, wall):
        self._now_ms, self._wall, self._health = 5.0, wall, Health()
        self.player = Player(lambda: self._now_ms, lambda: self._wall)
        self.store = StoreSupervisor(settings, self.player, self._health)
        self.ollama = build_ollama(settings)
        history = self.store.open_history()
        self.pipeline = build_pipeline(
            settings, self.ollama, history, self.player, self.store.saver
        )

    async def say(self, *requests):
        for request in requests:
            entry = await self.pipeline.ask(request)
        return entry.reply

    async def journal(self):
        return [request.text for request in await self.pipeline.history.read(list)]

    def part(self, name):
        return self._health.parts[name]

    def wait(self, time):
        self._now_ms += time.total_seconds() * 1000
        self._wall += time

    def leap(self, by):
        """The wall clock alone, after which a second passes."""
        self._wall += by
        self.wait(timedelta(seconds=1))


def booter(folder, ollama, parser):
    """Gives what starts a lamp on the folder, `later` than its first start."""
    first = datetime.now(UTC).replace(hour=12, minute=0, second=0, microsecond=0)

    @contextlib.asynccontextmanager
    async def boot(later=timedelta(0), **given):
        settings = load_settings({"LAMPD_STATE_DIR": folder, "OLLAMA_URL": ollama.url} | given)
        lamp = StoredLamp(settings, first + later)
        lamp.pipeline.composer.understander.parser, history = parser, lamp.pipeline.history
        async with (
            contextlib.aclosing(lamp.ollama),
            contextlib.aclosing(lamp.store),
            contextlib.aclosing(history),
            asyncio.TaskGroup() as group,
        ):
            tasks = [
                group.create_task(run) for run in (lamp.store.run(lamp.pipeline), history.run())
            ]
            yield lamp
            lamp.pipeline.stop()
            await lamp.pipeline.until_stored()
            for task in tasks:
                task.cancel()

    return boot
