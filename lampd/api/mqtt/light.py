"""Presents the lamp as a Home Assistant light: it turns commands into actions, and gives state."""

import asyncio
import json

from lampd.api.mqtt.effects import EffectList
from lampd.api.mqtt.light_color import color_of_frame, color_of_program, is_still, kelvin_shown
from lampd.api.mqtt.light_command import FULL_LEVEL, LightCommand
from lampd.daemon.pipeline import Pipeline
from lampd.lamp.actions import Action, Play, SetBrightness, Switch
from lampd.lamp.saved_scenes import SavedLook
from lampd.lamp.state import MAX_BRIGHTNESS, MIN_BRIGHTNESS, Lamp
from lampd.light.color import read_color
from lampd.light.named_colors import NamedColor, named_white
from lampd.light.program import Program
from lampd.light.scheduler import CompiledProgram
from lampd.looks.compact import pattern_of, program_of


def _percent(level: float) -> int:
    return max(MIN_BRIGHTNESS, round(level * MAX_BRIGHTNESS / FULL_LEVEL))


class Light:
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._asked_level = FULL_LEVEL
        self._sampled: tuple[Program, str] | None = None

    def effects(self) -> EffectList:
        return EffectList(self._pipeline.composer.looks.scenes, self._pipeline.saved.values())

    async def actions_for(self, command: LightCommand) -> list[Action]:
        """Returns the actions that a command asks for. Raises `NotFound` for an unknown effect."""
        if command.is_off:
            return [Switch(on=False)]
        actions: list[Action] = []
        percent = None
        # A Home Assistant scene sends back the colour that we reported along with the effect.
        if command.scene_name:
            scene = self.effects().find(command.scene_name)
            percent = scene.brightness if isinstance(scene, SavedLook) else None
            compiled = await self._pipeline.prepare(
                lambda: CompiledProgram(scene.program), heavy=isinstance(scene, SavedLook)
            )
            actions.append(Play(compiled))
        elif plain := await self._plain_color(command):
            program = program_of(plain.name, [(pattern_of("solid", [plain.color]), None)])
            actions.append(Play(CompiledProgram(program)))
        if command.brightness:
            self._asked_level = max(1, round(command.brightness))
            percent = _percent(self._asked_level)
        if percent:
            actions.append(SetBrightness(percent))
        return actions or [Switch(on=True)]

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

    async def _plain_color(self, command: LightCommand) -> NamedColor | None:
        if command.kelvin:
            return named_white(round(command.kelvin))
        lamp, now_ms = self._pipeline.player.now()
        if command.color:
            color = read_color(command.color.model_dump())
        elif command.ends_effect and self._effect(lamp):
            color = await self._color(lamp, now_ms)
        else:
            return None
        return NamedColor(color, color)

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
        if lamp.is_marked or is_still(lamp, now_ms):
            return color_of_frame(lamp.picture.frame(now_ms))
        if not self._sampled or self._sampled[0] is not lamp.program:
            self._sampled = lamp.program, await asyncio.to_thread(color_of_program, lamp.program)
        return self._sampled[1]
