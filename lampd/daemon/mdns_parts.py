"""Announces the lamp on the network."""

from lampd.health import Health
from lampd.settings import Settings


class MdnsParts:
    def __init__(self, settings: Settings, health: Health) -> None:
        pass

    async def run(self) -> None:
        pass
