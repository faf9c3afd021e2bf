"""Opens a look for editing as a background and a list of layers.

A program that only draws one picture, text or the clock keeps it in its step. While it is edited
that figure is lifted out as a layer, and it goes back if nothing has come to lie behind it.
"""

import copy
import itertools

from lampd.errors import BadInput
from lampd.light.commands import Render
from lampd.light.edits.draft import Json, written_out
from lampd.light.edits.kinds import NoRoom, UnsupportedEdit
from lampd.light.edits.moving import plain_color
from lampd.light.edits.placing import figure_in
from lampd.light.figures import INK, PictureSource, drawing_of, halo_color
from lampd.light.layers import MAX_LAYERS, Layer, Zone
from lampd.light.named_colors import plain_name
from lampd.light.palettes import Hsv
from lampd.light.patterns import PATTERNS
from lampd.light.program import Program, read_program

BLACK = "#000000"
_TOO_MANY = f"There is room for only {MAX_LAYERS} layers, so take one away first."
_COVER_ALL: tuple[set[Zone], ...] = ({"panel", "ring"}, {"top", "bottom"}, {"left", "right"})


def solid(color: str) -> Json:
    return {"type": "pattern", "name": "solid", "params": {"color": color}}


def pattern_in(layer: Json) -> str | None:
    name: str | None = (layer.get("command") or {}).get("name")
    return name


def is_figure(layer: Json) -> bool:
    return (layer.get("command") or {}).get("type") == "render" or pattern_in(layer) == "clock"


def is_fill(layer: Json) -> bool:
    """Whether it is a zone's own light."""
    return bool(layer.get("opaque") and layer.get("command")) and not is_figure(layer)


def is_effect(layer: Json) -> bool:
    return bool(layer.get("command")) and not (is_figure(layer) or is_fill(layer))


def _depth(layer: Json) -> int:
    """Says where a layer belongs. Snow falls behind a boat, so that the boat can be read."""
    if not layer.get("command"):
        return 6
    if is_figure(layer):
        return 3
    if is_fill(layer):
        return {"ring": 4, "middle": 1}.get(layer.get("zone", ""), 0)
    return 5 if layer.get("zone") == "ring" or pattern_in(layer) == "breathing" else 2


def layers_of(program: Program) -> tuple[Layer, ...]:
    """Returns the layers that an edit can name, with a figure that the only step draws first."""
    lifted = _lifted(program)
    return (Layer.model_validate(lifted[0]), *program.layers) if lifted else program.layers


def _lifted(program: Program) -> tuple[Json, Json] | None:
    """Cuts a program's only step into a figure's layer and the command behind it."""
    step, *others = program.steps
    if others or not (
        isinstance(step.command, Render) or getattr(step.command, "name", "") == "clock"
    ):
        return None
    command = written_out(step.command)
    if command["type"] == "pattern":
        return {"name": "clock", "command": command}, solid(BLACK)
    fills = list(itertools.takewhile(lambda e: e["type"] == "fill", command["elements"]))
    elements = command["elements"][len(fills) :]
    if not elements or any(element["type"] == "fill" for element in elements):
        return None
    names = {element.get("name") or element["type"] for element in elements}
    is_named = len(names) == 1 and names.isdisjoint(("pixel", "rect", "line", "sprite"))
    figure = {"type": "render", "elements": elements}
    figure |= {"movement": command["movement"]} if command.get("movement") else {}
    behind = command.get("backdrop") or solid(fills[-1]["color"] if fills else BLACK)
    name = names.pop() if is_named else (program.name or "drawing").lower()
    return {"name": name, "command": figure}, behind


class StackDraft:
    def __init__(self, program: Program, pictures: PictureSource | None) -> None:
        self.pictures = pictures
        self.background: Json = program.to_dict()
        """The program without its layers."""
        self.layers: list[Json] = self.background.pop("layers", [])
        for written, layer in zip(self.layers, program.layers, strict=True):
            if isinstance(layer.command, Render):
                written["command"] = written_out(layer.command)
                written["command"]["elements"] = figure_in(written["command"])
            elif layer.command:
                written["command"]["name"] = layer.pattern
        self._unlifted: tuple[Json, Json, Json] | None = None
        if lifted := _lifted(program):
            step = self.background["steps"][0]
            self._unlifted = copy.deepcopy((step["command"], *lifted))
            self.layers.insert(0, lifted[0])
            step["command"] = lifted[1]
        self._names = {layer["name"].lower() for layer in self.figures if layer.get("name")}
        self._names |= {text.lower() for layer in self.figures for text in _texts(layer)}

    @property
    def figures(self) -> list[Json]:
        return [layer for layer in self.layers if is_figure(layer)]

    @property
    def command(self) -> Json | None:
        """The background's command, if it has only one step."""
        step, *others = self.background["steps"]
        return None if others else dict(step["command"])

    @property
    def color(self) -> str | None:
        """The background's colour, if it is a plain light."""
        return plain_color(self.command or {})

    @property
    def is_black(self) -> bool:
        return Hsv.of(self.color or "#ffffff").is_black

    @property
    def glow(self) -> str:
        """The colour that the first figure gives a black ring."""
        command = self.figures[0]["command"]
        clock = {"color": INK} | command.get("params", {})
        return halo_color(next(iter(command.get("elements", ())), clock))

    def fill_of(self, zone: Zone | None) -> Json | None:
        return next(
            (x for x in reversed(self.layers) if is_fill(x) and x.get("zone") == zone), None
        )

    def level_of(self, zone: Zone | None) -> Json | None:
        return next(
            (x for x in self.layers if not x.get("command") and x.get("zone") == zone), None
        )

    def add(self, layer: Json) -> None:
        before = (i for i, other in enumerate(self.layers) if _depth(other) > _depth(layer))
        self.layers.insert(next(before, len(self.layers)), layer)

    def drop(self, *layers: Json | None) -> None:
        self.layers = [layer for layer in self.layers if all(layer is not x for x in layers)]

    def set_background(self, command: Json, name: str | None = None) -> None:
        """With no name, it is called by its colour or its pattern."""
        self.set_steps({"steps": [{"id": "main", "command": command, "duration": None}]})
        self.background["name"] = (name or self.background_name).capitalize()

    def set_steps(self, program: Json) -> None:
        """Layers with no name came with the old background, as a scene's sparkle does."""
        self.drop(*(x for x in self.layers if is_effect(x) and not x.get("name")))
        for layer in program.pop("layers", ()):
            self.add(layer)
        self.background = {k: v for k, v in self.background.items() if k == "overlay"} | program

    @property
    def background_name(self) -> str:
        name = (self.command or {}).get("name")
        return plain_name(self.color) if self.color else name if name in PATTERNS else "light"

    def closed(self) -> Program:
        self._drop_hidden_background()
        self._rename()
        self._lower_lone_figure()
        if len(self.layers) > MAX_LAYERS:
            raise NoRoom(_TOO_MANY)
        try:
            return read_program(self.background | ({"layers": self.layers} if self.layers else {}))
        except BadInput as error:  # the edited program is over a size limit
            raise UnsupportedEdit from error

    def _drop_hidden_background(self) -> None:
        """Where two zones cover the lamp between them, the hindmost becomes the background."""
        for zones in _COVER_ALL:
            fills = [
                layer for layer in self.layers if is_fill(layer) and layer.get("zone") in zones
            ]
            if {layer["zone"] for layer in fills} == zones:
                hidden = self.layers[: self.layers.index(fills[0]) + 1]
                self.drop(*(layer for layer in hidden if is_fill(layer)))
                self.drop(*(layer for layer in fills if layer["command"] == fills[0]["command"]))
                self.set_background(fills[0]["command"], fills[0].get("name"))

    def _rename(self) -> None:
        """A look is called after its first figure if all else is dark, and never after one gone."""
        name, figures = str(self.background.get("name") or "").lower(), self.figures
        showing = {word.lower() for x in figures for word in (x.get("name", ""), *_texts(x))}
        is_stale = any(f" {gone} " in f" {name} " for gone in self._names - showing)
        if not (is_stale or name == "black"):
            return
        named = [layer for layer in figures or self.layers if layer.get("name") and self.is_black]
        first = named[0] if named and not is_fill(named[0]) else {"name": self.background_name}
        self.background["name"] = " ".join(_texts(first)) or first["name"].capitalize()

    def _lower_lone_figure(self) -> None:
        figure, *others = self.figures or [{}]
        is_plain_figure = figure.keys() == {"name", "command"}
        behind = (
            x for x in self.layers if _depth(x) < _depth(figure) and pattern_in(x) != "sparkle"
        )
        if others or not is_plain_figure or any(behind) or self.command is None:
            return
        command = figure["command"]
        if self._unlifted and self._unlifted[1:] == (figure, self.command):
            command = self._unlifted[0]
        elif not self.is_black or figure["name"] not in _names_in(command):
            return
        elif command["type"] == "render":
            command = command | drawing_of(*command["elements"])
        self.background["steps"][0]["command"] = command
        self.drop(figure)


def _texts(layer: Json) -> list[str]:
    elements = (layer.get("command") or {}).get("elements", ())
    return [element.get("content", "") for element in elements if element["type"] == "text"]


def _names_in(command: Json) -> set[str | None]:
    """What the figure would be called if it were lifted again."""
    return {part.get("name") or part["type"] for part in command.get("elements", [command])}
