"""Joins the lamp to the broker, for one connection at a time."""

import asyncio
from collections.abc import Callable

from lampd.api.mqtt.broker import Broker
from lampd.api.mqtt.commands import CommandHandler
from lampd.api.mqtt.connection import connected
from lampd.api.mqtt.discovery import HomeAssistantDevice
from lampd.api.mqtt.light import Light
from lampd.api.mqtt.reporter import Reporter
from lampd.api.mqtt.routines import RoutineButtons
from lampd.api.mqtt.snapshots import Snapshots
from lampd.daemon.pipeline import Pipeline
from lampd.store.shown_looks import ShownLooks


class Bridge:
    def __init__(
        self,
        broker: Broker,
        device: HomeAssistantDevice,
        pipeline: Pipeline,
        looks: ShownLooks | None,
    ) -> None:
        self._broker = broker
        self._device = device
        snapshots = Snapshots(looks)
        pipeline.forgetters.append(snapshots.forget)
        light, routines = Light(pipeline, snapshots), RoutineButtons(pipeline, device)
        self._reporter = Reporter(pipeline, device, light, routines)
        light.on_remark = self._reporter.tell
        self._commands = CommandHandler(pipeline, device, light, routines, self._reporter)

    async def serve(self, on_connected: Callable[[], None]) -> None:
        """Serves one connection until it fails, and then raises `Unavailable`."""
        # The client id is always the same, so that a session left by a power cut ends now. That
        # session's will would otherwise say "offline" after our "online".
        async with connected(self._broker, self._device.id, self._device.status) as connection:
            await connection.listen_to(self._commands.topics)
            on_connected()
            async with asyncio.TaskGroup() as group:
                group.create_task(self._reporter.run(connection))
                async for message in connection.messages:
                    await self._commands.receive(
                        message.topic.value, message.payload, is_retained=message.retain
                    )
