"""Holds the parts that start first, so that the lamp is lit before the models have loaded."""

import asyncio

from lampd.daemon.health import Health
from lampd.daemon.player import Player
from lampd.daemon.supervisors.outputs import OutputSupervisor
from lampd.daemon.supervisors.store import StoreSupervisor
from lampd.daemon.whereabouts import sun_state
from lampd.settings import Settings


class Core:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.health = Health()
        self.player = Player(flash_limit=settings.flash_limit, place=settings.location)
        sun = sun_state(settings)
        self.health.report("sun", sun.state, sun.detail, sun.cure)
        self.stopping = asyncio.Event()
        self._outputs = OutputSupervisor(settings, self.player, self.health)
        self.store = StoreSupervisor(settings, self.player, self.health)
        self.saver = self.store.saver

    async def run(self) -> None:
        """Drives the LEDs until `stopping` is set."""
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(part.run()) for part in (self.player, self._outputs)]
            await self.stopping.wait()
            for task in tasks:
                task.cancel()
