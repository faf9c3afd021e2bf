"""Presents the lamp as a Home Assistant light: it turns commands into actions, and gives state."""

import asyncio
import json
from collections.abc import Sequence

from lampd.api.mqtt.effects import EffectList
from lampd.api.mqtt.light_color import (
    color_of_frame,
    color_of_program,
    is_as_its_picture,
    is_still,
    kelvin_shown,
)
from lampd.api.mqtt.light_command import FULL_LEVEL, LightCommand
from lampd.daemon.pipeline import Pipeline
from lampd.lamp.actions import Action
from lampd.lamp.saved_scenes import SavedLook
from lampd.lamp.state import MAX_BRIGHTNESS, MIN_BRIGHTNESS, Lamp
from lampd.light.color import read_color
from lampd.light.named_colors import MAX_KELVIN, MIN_KELVIN
from lampd.light.program import Program
from lampd.understand.meaning import MeaningFrame


def _percent(level: float) -> int:
    return max(MIN_BRIGHTNESS, round(level * MAX_BRIGHTNESS / FULL_LEVEL))


class Light:
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._asked_level = FULL_LEVEL
        self._sampled: tuple[Program, str] | None = None

    def effects(self) -> EffectList:
        return EffectList(self._pipeline.composer.looks.scenes, self._pipeline.saved.values())

    async def actions_for(self, command: LightCommand) -> Sequence[Action]:
        """Returns the actions that a command asks for. Raises `NotFound` for an unknown effect."""
        if command.is_off:
            return await self._pipeline.actions_for(MeaningFrame(operation="off"))
        frames, is_saved = [], False
        # A Home Assistant scene sends back the colour that we reported along with the effect.
        if command.scene_name:
            scene = self.effects().find(command.scene_name)
            is_saved = isinstance(scene, SavedLook)
            frames.append(MeaningFrame(operation="show", look=scene.name))
        elif color := await self._plain_color(command):
            frames.append(MeaningFrame(operation="color", colors=(color,)))
        if command.brightness:
            self._asked_level = max(1, round(command.brightness))
            frames.append(MeaningFrame(operation="level", percent=_percent(self._asked_level)))
        frames = frames or [MeaningFrame(operation="on")]
        return await self._pipeline.actions_for(*frames, is_built_in=not is_saved)

    async def state(self) -> str:
        lamp, now_ms = self._pipeline.player.now()
        state: dict[str, object] = {
            "state": "ON" if lamp.on else "OFF",
            "brightness": self._level(lamp.brightness),
            "effect": self._effect(lamp),  # even if null: a key left out keeps its old value
        }
        color = await self._color(lamp, now_ms)
        if kelvin := kelvin_shown(color, lamp.program.name or ""):
            return json.dumps(state | {"color_mode": "color_temp", "color_temp": kelvin})
        channels = dict(zip("rgb", bytes.fromhex(color[1:]), strict=True))
        return json.dumps(state | {"color_mode": "rgb", "color": channels})

    async def _plain_color(self, command: LightCommand) -> str | None:
        if command.kelvin:
            return f"{min(MAX_KELVIN, max(MIN_KELVIN, round(command.kelvin)))}K"
        if command.color:
            return read_color(command.color.model_dump())
        lamp, now_ms = self._pipeline.player.now()
        is_ending = command.ends_effect and self._effect(lamp)
        return await self._color(lamp, now_ms) if is_ending else None

    def _level(self, percent: int) -> int:
        """Converts a percentage to one of Home Assistant's 255 levels.

        Several levels make one percent, so the one that was asked for is the one that reads back.
        """
        if _percent(self._asked_level) == percent:
            return self._asked_level
        return round(percent * FULL_LEVEL / MAX_BRIGHTNESS)

    def _effect(self, lamp: Lamp) -> str | None:
        """Returns the listed name of the scene that shows, if one does.

        An edit keeps the scene's name, so a slower campfire is still Campfire.
        """
        return None if lamp.is_marked else self.effects().listed_as(lamp.program.name)

    async def _color(self, lamp: Lamp, now_ms: float) -> str:
        if lamp.is_marked or (is_still(lamp, now_ms) and is_as_its_picture(lamp)):
            return color_of_frame(lamp.picture.frame(now_ms))
        if not self._sampled or self._sampled[0] is not lamp.program:
            self._sampled = lamp.program, await asyncio.to_thread(color_of_program, lamp.program)
        return self._sampled[1]
