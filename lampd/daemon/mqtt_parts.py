"""Keeps the connection to the MQTT broker."""

from lampd.health import Health
from lampd.pipeline import Pipeline
from lampd.settings import Settings


class MqttParts:
    def __init__(self, settings: Settings, pipeline: Pipeline, health: Health) -> None:
        pass

    async def run(self) -> None:
        pass
