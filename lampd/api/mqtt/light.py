"""Presents the lamp as a Home Assistant light: it turns commands into actions, and gives state."""

import asyncio
import json
import operator
from collections.abc import Callable, Sequence

from lampd.api.mqtt.effects import EffectList
from lampd.api.mqtt.light_color import (
    color_of_frame,
    color_of_program,
    is_as_its_picture,
    is_still,
    kelvin_shown,
)
from lampd.api.mqtt.light_command import FULL_LEVEL, LightCommand
from lampd.api.mqtt.snapshots import NamedLook, Snapshots, name_of, split_effect
from lampd.api.mqtt.transition import LEAST_MS, gradually
from lampd.daemon.pipeline import Pipeline
from lampd.lamp.actions import Action, Brightness, Play, Seek, SetBrightness
from lampd.lamp.saved_scenes import SavedLook
from lampd.lamp.state import MAX_BRIGHTNESS, MIN_BRIGHTNESS, Lamp
from lampd.lamp.timing.timers import Kind
from lampd.light.color import read_color
from lampd.light.named_colors import MAX_KELVIN, MIN_KELVIN, white
from lampd.light.program import Program, holding
from lampd.light.scheduler import CompiledProgram
from lampd.light.signals import DARK_MS, LIT_MS
from lampd.looks.compact import pattern_of
from lampd.looks.notification import Notification
from lampd.understand.meaning import MeaningFrame

_FORGOTTEN = "The lamp no longer has that look, so it shows the nearest scene or colour."
# Single LEDs, and a drawing with no fill, would lie over whatever showed before them.
_DARK = CompiledProgram(holding("Dark", pattern_of("solid", ["#000000"])))


def _percent(level: float) -> int:
    return max(MIN_BRIGHTNESS, round(level * MAX_BRIGHTNESS / FULL_LEVEL))


def _kelvin(given: float) -> int:
    return min(MAX_KELVIN, max(MIN_KELVIN, round(given)))


class Light:
    def __init__(self, pipeline: Pipeline, snapshots: Snapshots) -> None:
        self._pipeline = pipeline
        self._snapshots = snapshots
        self._asked_level = FULL_LEVEL
        self._fade_out_ms: float | None = None
        self._sampled: tuple[Program, str] | None = None
        self._named: tuple[tuple[object, ...], NamedLook | None] | None = None
        self.on_remark: Callable[[str], None] = lambda remark: None
        """This is told when a command cannot be done quite as it was given."""

    def effects(self) -> EffectList:
        return EffectList(self._pipeline.composer.looks.scenes, self._pipeline.saved.values())

    async def actions_for(self, command: LightCommand) -> Sequence[Action]:
        """Returns the actions that a command asks for. Raises `NotFound` for an unknown effect."""
        over_ms = command.transition_s * 1000
        if command.is_off:
            self._fade_out_ms = over_ms
            actions = await self._pipeline.actions_for(MeaningFrame(operation="off"))
        else:
            actions = self._without_fading_out(await self._switching_on(command))
        if over_ms < LEAST_MS:
            return actions
        return gradually(actions, over_ms, *self._pipeline.player.now())

    async def flash_for(self, command: LightCommand) -> Notification:
        """The flashes have the colour that was given, or else that of a lamp that is on."""
        lamp, now_ms = self._pipeline.player.now()
        color = await self._color(lamp, now_ms) if lamp.on else None
        color = read_color(command.color.model_dump()) if command.color else color
        color = white(_kelvin(command.kelvin)) if command.kelvin else color
        times = max(1, round(command.flash_s * 1000 / (DARK_MS + LIT_MS)))
        return Notification(color=None if color == "#000000" else color, times=times)

    async def state(self) -> str:
        lamp, now_ms = self._pipeline.player.now()
        look = await self._look(lamp, now_ms)
        # A direct command or a change of speed gives a lone animation a start of its own.
        is_lone = lamp.picture.motion and len(lamp.program.steps) == 1
        self._snapshots.note(look, lamp.picture.started_ms if is_lone else lamp.began_ms, now_ms)
        state: dict[str, object] = {
            "state": "ON" if lamp.on else "OFF",
            "brightness": self._level(lamp.brightness),
            "effect": look and look.effect,  # even if null: a key left out keeps its old value
        }
        color = await self._color(lamp, now_ms)
        if kelvin := kelvin_shown(color, lamp.program.name or ""):
            return json.dumps(state | {"color_mode": "color_temp", "color_temp": kelvin})
        channels = dict(zip("rgb", bytes.fromhex(color[1:]), strict=True))
        return json.dumps(state | {"color_mode": "rgb", "color": channels})

    async def _switching_on(self, command: LightCommand) -> Sequence[Action]:
        # A snapshot sends back the colour that we reported along with the effect.
        effect = command.scene_name
        actions = list(await (self._showing(effect, command) if effect else self._plain(command)))
        play = next((action for action in reversed(actions) if isinstance(action, Play)), None)
        if play and effect and (command.color or command.kelvin):
            into_ms = self._snapshots.into_ms(effect, self._pipeline.player.now()[1])
            actions += [Seek(play.compiled, into_ms, "Going on.")] if into_ms > 0 else []
        if command.brightness:
            self._asked_level = max(1, round(command.brightness))
            level = MeaningFrame(operation="level", percent=_percent(self._asked_level))
            actions = [action for action in actions if not isinstance(action, Brightness)]
            actions += await self._pipeline.actions_for(level)
        return actions or await self._pipeline.actions_for(MeaningFrame(operation="on"))

    async def _showing(self, effect: str, command: LightCommand) -> Sequence[Action]:
        effects, (name, digest) = self.effects(), split_effect(effect)
        if digest and not effects.listed_as(effect):
            if program := await self._snapshots.program_of(digest):
                compiled = await self._pipeline.prepare(
                    lambda: CompiledProgram(program), heavy=True
                )
                return [Play(_DARK), Play(compiled)]
            if effects.listed_as(name) or command.color or command.kelvin:
                self.on_remark(_FORGOTTEN)
                if not effects.listed_as(name):
                    return await self._plain(command)
                effect = name
        scene = effects.find(effect)
        return await self._pipeline.actions_for(
            MeaningFrame(operation="show", look=scene.name),
            is_built_in=not isinstance(scene, SavedLook),
        )

    async def _plain(self, command: LightCommand) -> Sequence[Action]:
        lamp, now_ms = self._pipeline.player.now()
        if command.kelvin:
            color = f"{_kelvin(command.kelvin)}K"
        elif command.color:
            color = read_color(command.color.model_dump())
        elif command.ends_effect and await self._look(lamp, now_ms):
            color = await self._color(lamp, now_ms)
        else:
            return ()
        frame = MeaningFrame(operation="color", colors=(color,))
        return await self._pipeline.actions_for(frame, is_built_in=True)

    def _without_fading_out(self, actions: Sequence[Action]) -> Sequence[Action]:
        """Ends our own transition to off, if one is under way. A sleep fade is left to run."""
        over_ms, self._fade_out_ms = self._fade_out_ms, None
        for timer in self._pipeline.player.now()[0].timers.running:
            is_ours = timer.kind is Kind.FADE and timer.duration_ms == over_ms
            level = timer.cue.brightness if is_ours and timer.cue else None
            if level and not any(isinstance(action, Brightness) for action in actions):
                return [*actions, SetBrightness(level)]
        return actions

    def _level(self, percent: int) -> int:
        """Converts a percentage to one of Home Assistant's 255 levels.

        Several levels make one percent, so the one that was asked for is the one that reads back.
        """
        if _percent(self._asked_level) == percent:
            return self._asked_level
        return round(percent * FULL_LEVEL / MAX_BRIGHTNESS)

    async def _look(self, lamp: Lamp, now_ms: float) -> NamedLook | None:
        # Naming a look is slow, so the name is kept until something that it depends on changes.
        # A moving look keeps its name from step to step, so only a still picture counts.
        still = lamp.picture if is_still(lamp, now_ms) else None
        basis = lamp.program, still, lamp.frozen_ms, self._pipeline.saved
        if not (self._named and all(map(operator.is_, self._named[0], basis))):
            self._named = basis, await asyncio.to_thread(name_of, lamp, now_ms, self.effects())
        return self._named[1]

    async def _color(self, lamp: Lamp, now_ms: float) -> str:
        if lamp.is_marked or (is_still(lamp, now_ms) and is_as_its_picture(lamp)):
            return color_of_frame(lamp.picture.frame(now_ms))
        if not self._sampled or self._sampled[0] is not lamp.program:
            self._sampled = lamp.program, await asyncio.to_thread(color_of_program, lamp.program)
        return self._sampled[1]
