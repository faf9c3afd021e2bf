"""Opens a program's steps for editing as plain JSON, with every default written out."""

import copy
import json
from collections.abc import Iterator
from typing import Any, NamedTuple, Self

from lampd.light.commands import Pattern, PatternParams, Render
from lampd.light.figures import dot_counts
from lampd.light.patterns import PATTERNS, has_backdrop, with_defaults
from lampd.light.program import Program
from lampd.light.values import keyword

Json = dict[str, Any]

_HOOKS = ("on_complete", "on_cancel")
_ALWAYS_WRITTEN = {"color", "x", "y", "cx", "cy", "content", "rows", "palette"}


class ColorSlot(NamedTuple):
    """A place where a colour is written."""

    holder: Any
    key: str | int
    is_ground: bool = False
    weight: int = 1

    @property
    def color(self) -> str:
        return str(self.holder[self.key])

    def put(self, color: str) -> None:
        self.holder[self.key] = color


class ProgramDraft:
    def __init__(self, program: Program) -> None:
        self._original = _as_json(program)
        self._open()

    def untouched(self) -> Self:
        """Returns a second draft of the same program, without this one's changes."""
        twin = copy.copy(self)
        twin._open()
        return twin

    def _open(self) -> None:
        self.data: Json = json.loads(self._original)
        self.steps: list[Json] = self.data["steps"]
        holders = [*self.steps, *(self.data.get(key) or {} for key in _HOOKS)]
        self.commands: list[Json] = [part["command"] for part in holders if part.get("command")]

    @property
    def drawings(self) -> list[Json]:
        return [command for command in self.commands if command["type"] == "render"]

    @property
    def patterns(self) -> list[Json]:
        """Lists every known pattern in the program, including the backdrops of drawings."""
        listed = [*self.commands, *(drawing.get("backdrop") for drawing in self.drawings)]
        return [c for c in listed if c and c["type"] == "pattern" and c.get("name") in PATTERNS]

    def slots(self) -> list[ColorSlot]:
        """Lists every place where the program has a colour.

        A rainbow has no colours written, so this turns it into a spectrum, which has.
        """
        return [slot for command in self.commands for slot in slots_of(command)]


def _as_json(program: Program) -> str:
    """Writes the program as JSON. A command that many steps share is converted only once."""
    data = program.model_dump(
        mode="json", exclude_unset=True, exclude={"steps": {"__all__": {"command"}}}
    )
    holders = [*data["steps"], *(data.get(key) for key in _HOOKS)]
    parts = (*program.steps, program.on_complete, program.on_cancel)
    written: dict[int, Json] = {}
    for holder, part in zip(holders, parts, strict=True):
        if holder is not None and part and (command := part.command):
            if id(command) not in written:
                written[id(command)] = written_out(command)
            holder["command"] = written[id(command)]
    return json.dumps(data)


def written_out(command: Any) -> Json:
    written: Json = command.model_dump(mode="json", exclude_unset=True)
    if isinstance(command, Pattern) and (name := str(keyword(command.name))) in PATTERNS:
        written |= {"name": name, "params": _params(name, command.params)}
    elif isinstance(command, Render):
        written["elements"] = [
            element.model_dump(mode="json", exclude_unset=True)
            | element.model_dump(mode="json", include=_ALWAYS_WRITTEN)
            for element in command.elements
        ]
        if command.backdrop:
            written["backdrop"] = written_out(command.backdrop)
    return written


def _params(name: str, params: PatternParams) -> Json:
    written = with_defaults(name, params)
    return {key: list(v) if isinstance(v, tuple) else v for key, v in written.items()}


def slots_of(command: Json) -> Iterator[ColorSlot]:
    match command["type"]:
        case "pattern" if command.get("name") in PATTERNS:
            yield from _pattern_slots(command)
        case "render":
            for element in command["elements"]:
                yield from _element_slots(element)
            if command.get("halo"):
                yield ColorSlot(command, "halo", weight=0)
            if command.get("backdrop"):
                yield from (s._replace(is_ground=True) for s in slots_of(command["backdrop"]))
        case "gradient":
            yield from (
                ColorSlot(command["colors"], i) for i in range(len(command.get("colors", ())))
            )
        case "led" | "bulk":
            yield from (
                ColorSlot(led, "color") for led in command.get("leds", [command]) if "color" in led
            )


def _pattern_slots(pattern: Json) -> Iterator[ColorSlot]:
    if pattern["name"] == "rainbow":
        pattern["name"] = "spectrum"
        pattern["params"]["palette"] = list(PATTERNS["spectrum"].defaults["palette"])
    params = pattern["params"]
    palette = params.get("palette", ())
    for index in range(len(palette)):
        yield ColorSlot(
            palette, index, index == 0 and len(palette) > 1 and has_backdrop(pattern["name"])
        )
    for key in ("color", "color2", "bgColor"):
        if key in params:
            yield ColorSlot(params, key, key == "bgColor")


def _element_slots(element: Json) -> Iterator[ColorSlot]:
    if element["type"] != "sprite":
        yield ColorSlot(element, "color", element["type"] == "fill", _area(element))
        return
    palette = element.get("palette", ())
    for index, count in enumerate(dot_counts(element.get("rows", ()), palette)):
        yield ColorSlot(palette, index, weight=count)


def _area(element: Json) -> int:
    """Estimates the LEDs that an element covers, to tell a main colour from the details."""
    if element["type"] == "rect":
        return int(max(0, min(10, element.get("w", 1))) * max(0, min(14, element.get("h", 1))))
    return {"pixel": 1, "line": 5}.get(element["type"], 25)
