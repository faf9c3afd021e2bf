"""Runs the outputs to real LEDs."""

from lampd.health import Health
from lampd.player import Player
from lampd.settings import Settings


class OutputParts:
    def __init__(self, settings: Settings, player: Player, health: Health) -> None:
        pass

    async def run(self) -> None:
        pass
