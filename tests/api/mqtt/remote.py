"""Drives the light as Home Assistant does, with no broker."""

import json

from lampd.api.mqtt.light import Light
from lampd.api.mqtt.light_command import read_light_command
from lampd.api.mqtt.snapshots import Snapshots


class Remote:
    def __init__(self, pipeline, files=None):
        self.pipeline, self.snapshots, self.remarks = pipeline, Snapshots(files), []
        self.light = Light(pipeline, self.snapshots)
        self.light.on_remark = self.remarks.append

    async def command(self, **command):
        actions = await self.light.actions_for(read_light_command(json.dumps(command)))
        await self.pipeline.act(*actions)
        return await self.state()

    async def say(self, *requests):
        for request in requests:
            await self.pipeline.ask(request)
        return await self.state()

    async def state(self):
        state = json.loads(await self.light.state())
        await (self.snapshots._writing or self.pipeline.check_alive())
        return state

    async def restore(self, snapshot, **more):
        """Sends what `scene.turn_on` makes of a state."""
        given = {key: value for key, value in snapshot.items() if value and key != "color_mode"}
        return await self.command(**given, **more)
