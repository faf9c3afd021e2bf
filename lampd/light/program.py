"""Defines and checks a light program: its steps, its one loop, and what runs when it ends."""

import functools
import math
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationError, field_validator, model_validator

from lampd.errors import BadInput, describe_invalid
from lampd.light.color import Color
from lampd.light.commands import MAX_ELEMENTS, Bulk, Command, Gradient, Pattern, Render
from lampd.light.effects.music import MUSIC_EFFECTS
from lampd.light.elements import Sprite
from lampd.light.layers import MAX_LAYERS, Layer
from lampd.light.values import Number, OrIgnored, Value, WithDefaults, keyword, number_or_none

MAX_STEPS = 1000
MAX_NAME_CHARS = 200


class Step(Value):
    id: str = Field(min_length=1, max_length=MAX_NAME_CHARS)
    command: Command
    duration_ms: int | float | None = Field(None, alias="duration")

    @field_validator("duration_ms", mode="before")
    @classmethod
    def _read_duration(cls, duration: object) -> float | None:
        try:
            return number_or_none(duration)
        except ValueError:  # too long to wait out
            return None

    @property
    def length_ms(self) -> float:
        """How long the step really lasts: for ever with no duration, and never under 1 ms."""
        return math.inf if self.duration_ms is None else max(1, self.duration_ms)


class Loop(Value):
    count: int | float | None = None
    start_step: str | None = None
    end_step: str | None = None

    @field_validator("count", mode="before")
    @classmethod
    def _read_count(cls, count: object) -> float | None:
        if count is None or count == "":
            return None
        number = number_or_none(count)
        return 1 if number is None else number

    @property
    def passes(self) -> float:
        # Models write -1 for "for ever".
        return math.ceil(self.count) if self.count and self.count > 0 else math.inf


class Hook(Value):
    command: Command | None = None

    @field_validator("command", mode="before")
    @classmethod
    def _empty_is_absent(cls, command: object) -> object:
        return command or None


class MusicPulse(WithDefaults):
    """How a look pulses to the music."""

    depth: Number = 0.7
    """How far the light sinks between two beats, from 0 to 1."""
    fall_ms: Number = Field(260, alias="speed")
    zone: Literal["ring", "panel"] | None = None


class Overlay(WithDefaults):
    """What is done to the whole of a look, layers and all."""

    music: Annotated[MusicPulse | Literal[False] | None, OrIgnored] = None
    """False keeps even a music effect from following the sound."""

    @field_validator("music", mode="before")
    @classmethod
    def _true_is_usual(cls, music: object) -> object:
        return {} if music is True else music


class _Decorations(WithDefaults):
    """The keys of an ``overlay`` that are a short way to write two layers."""

    sparkle: Color | None = None
    density: Number = 0.1
    pulse: Number | None = None

    def layers(self) -> list[dict[str, Any]]:
        patterns = {
            "breathing": self.pulse and {"speed": self.pulse},
            "sparkle": self.sparkle and {"color": self.sparkle, "density": self.density},
        }
        return [
            {"command": {"type": "pattern", "name": name, "params": params}}
            for name, params in patterns.items()
            if params
        ]


def _with_decorations_as_layers(data: dict[str, Any]) -> dict[str, Any]:
    overlay, layers = data.get("overlay"), data.get("layers")
    if not (isinstance(overlay, dict) and overlay.keys() & _Decorations.model_fields):
        return data
    others = {key: value for key, value in data.items() if key != "overlay"}
    try:
        added = _Decorations.model_validate(overlay).layers()
    except ValidationError:
        return others
    rest = {key: overlay[key] for key in overlay.keys() & Overlay.model_fields}
    others |= {"layers": [*(layers if isinstance(layers, list) else ()), *added]} if added else {}
    return others | ({"overlay": rest} if rest else {})


class Program(Value):
    """A checked, immutable light program. Make one with `read_program`."""

    name: str | None = Field(None, max_length=MAX_NAME_CHARS)
    steps: tuple[Step, ...] = Field(min_length=1, max_length=MAX_STEPS)
    loop: Loop | None = None
    on_complete: Hook | None = None
    on_cancel: Hook | None = None
    layers: tuple[Layer, ...] = ()
    """They lie over every step, the hindmost first."""
    overlay: Annotated[Overlay | None, OrIgnored] = None

    @model_validator(mode="before")
    @classmethod
    def _unwrap(cls, data: Any) -> Any:
        data = data.get("program") or data if isinstance(data, dict) else data
        return _with_decorations_as_layers(data) if isinstance(data, dict) else data

    @field_validator("steps")
    @classmethod
    def _share_commands(cls, steps: tuple[Step, ...]) -> tuple[Step, ...]:
        """Makes equal commands one object, so that a long program keeps and prepares each once."""
        known: dict[str, Command] = {}

        def sharing(step: Step) -> Step:
            first = known.setdefault(step.command.model_dump_json(exclude_unset=True), step.command)
            return step if first is step.command else step.model_copy(update={"command": first})

        return tuple(map(sharing, steps)) if len(steps) > 1 else steps

    @field_validator("layers", mode="before")
    @classmethod
    def _count_layers(cls, layers: object) -> object:
        """The lamp protocol ignores unknown keys, so whatever is no list of layers is ignored."""
        listed = layers if isinstance(layers, list | tuple) else ()
        kept = [x for x in listed if isinstance(x, dict) and x.keys() & {"command", "zone"}]
        if len(kept) > MAX_LAYERS:
            raise ValueError(f"a program may have at most {MAX_LAYERS} layers")
        return kept

    @field_validator("loop", "on_complete", "on_cancel", mode="before")
    @classmethod
    def _false_is_absent(cls, value: object) -> object:
        return None if value in (False, "") else value

    @model_validator(mode="after")
    def _check_whole(self) -> Self:
        ids = {step.id for step in self.steps}
        for bound in (self.loop.start_step, self.loop.end_step) if self.loop else ():
            if bound and bound not in ids:
                raise ValueError(f"the loop names the step {bound[:40]!r}, which does not exist")
        if sum(map(_size, self.commands)) > MAX_ELEMENTS:
            raise ValueError(f"a program may hold at most {MAX_ELEMENTS} elements and LEDs")
        return self

    @functools.cached_property
    def has_music_effect(self) -> bool:
        return _has_music_effect(self)

    @property
    def commands(self) -> list[Command]:
        """The commands of its steps and of its layers."""
        layered = (layer.command for layer in self.layers if layer.command)
        return [*(step.command for step in self.steps), *layered]

    @property
    def follows_music(self) -> bool:
        music = self.overlay.music if self.overlay else None
        return self.has_music_effect if music is None else bool(music)

    def to_dict(self) -> dict[str, Any]:
        """The program as JSON values, with only the keys it was given."""
        return self.model_dump(mode="json", exclude_unset=True)


def _size(command: Command) -> int:
    if isinstance(command, Render):  # a sprite's row costs about as much to draw as an element
        return sum(max(1, len(e.rows)) if isinstance(e, Sprite) else 1 for e in command.elements)
    return len(command.leds) if isinstance(command, Bulk) else 0


def _has_music_effect(part: object) -> bool:
    match part:
        case Pattern(name=name):
            return keyword(name) in MUSIC_EFFECTS
        case Render(backdrop=backdrop):
            return _has_music_effect(backdrop)
        case Bulk() | Gradient():
            return False
        case Value():
            return any(_has_music_effect(value) for _, value in part)
    return isinstance(part, tuple) and any(map(_has_music_effect, part))


def read_program(data: object) -> Program:
    """Check a program, bare or wrapped in ``{"program": ...}``, given as parsed JSON.

    Raises `LampError` naming the first field that is wrong.
    """
    try:
        return Program.model_validate(data)
    except ValidationError as error:
        raise BadInput(f"Not a valid program: {describe_invalid(error.errors())}") from error


def holding(name: str, command: object) -> Program:
    """Makes a program that runs one command and then holds it."""
    return read_program(
        {"name": name, "steps": [{"id": "main", "command": command, "duration": None}]}
    )
