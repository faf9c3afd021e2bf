"""Tells systemd that the lamp is ready, and alive."""

from lampd.health import Health
from lampd.pipeline import Pipeline
from lampd.settings import Settings


class SystemdParts:
    def __init__(self, settings: Settings, pipeline: Pipeline, health: Health) -> None:
        pass

    async def run(self) -> None:
        pass
