"""Puts an edit, and the layers of a look, into a few words for a reply."""

from collections import Counter
from dataclasses import replace
from typing import assert_never

from lampd.light.commands import Pattern
from lampd.light.edits import kinds
from lampd.light.edits.kinds import Edit, Part
from lampd.light.elements import Text
from lampd.light.layers import Layer
from lampd.light.named_colors import plain_name
from lampd.light.program import Program

_COMPARATIVES: dict[kinds.Axis, tuple[str, str]] = {
    "speed": ("slower", "faster"),
    "warmth": ("cooler", "warmer"),
    "saturation": ("paler", "more vivid"),
    "energy": ("calmer", "livelier"),
    "size": ("smaller", "bigger"),
    "density": ("sparser", "denser"),
    "level": ("dimmer", "brighter"),
}
_DECORATIONS = {"sparkle": "sparkle", "pulse": "pulsing", "flash": "flashing"}
_NUMBERS = {2: "two", 3: "three", 4: "four"}
_VOWEL_SOUNDS = ("a", "e", "i", "o", "um", "up")
_LONGEST_QUOTE = 30


def title_of(program: Program) -> str:
    """Names a look and its layers, as in "Ocean with snow and a boat"."""
    name = program.name or "a program with no name"
    told = Counter(filter(None, map(_layer_told, program.layers)))
    things = [_several(thing, count) for thing, count in told.items()]
    for one, several in zip(told, things, strict=True):
        if several != one and one.partition(" ")[2] == name.lower():
            name = several.capitalize()  # "Three hearts", and not "Heart with three hearts"
    # A look that is called after one of its figures need not name it twice.
    untold = [t for t in things if not _is_in(t.removeprefix("the "), name)]
    *others, last = untold or [""]
    return f"{name} with {', '.join(others)}{' and ' * bool(others)}{last}" if last else name


def _is_in(thing: str, name: str) -> bool:
    bare = thing.removeprefix("a ").removeprefix("an ").strip('"')
    return f" {bare.lower()} " in f" {name.lower()} "


def _several(thing: str, count: int) -> str:
    if count == 1 or not thing.startswith(("a ", "an ")):
        return thing
    noun = thing.partition(" ")[2]
    plural = noun[:-1] + "ies" if noun[-1] == "y" and noun[-2:-1] not in "aeou" else noun + "s"
    return f"{_NUMBERS.get(count, count)} {noun if noun.endswith(('s', 'sh', 'eep')) else plural}"


def _layer_told(layer: Layer) -> str | None:
    command = layer.command
    if command is None:
        return f"the {layer.zone} {f'at {layer.level:.0%}' if layer.level else 'off'}"
    if layer.pattern == "clock":
        return "the clock"
    if isinstance(command, Pattern) and layer.opaque:
        color = plain_name(command.params.color) if command.params.color else None
        return f"the {layer.zone or 'lamp'} in {layer.name or color or layer.pattern}"
    if isinstance(command, Pattern):
        return layer.name and layer.name + " on the ring" * (layer.zone == "ring")
    if texts := [element.content for element in command.elements if isinstance(element, Text)]:
        return f'"{" ".join(texts)[:_LONGEST_QUOTE]}"'
    name = layer.name or "picture"
    is_plural = name.endswith("s") and not name.endswith(("ss", "us"))
    article = "an" if name.startswith(_VOWEL_SOUNDS) else "a"
    return name if is_plural else f"{'the' if name in ('sun', 'moon') else article} {name}"


def described(edit: Edit) -> str:
    if isinstance(edit, kinds.StackEdit):
        return _restacking(edit, edit.part or kinds.BACKGROUND)
    if edit.part:
        return f"{edit.part.name} {described(replace(edit, part=None))}"
    match edit:
        case kinds.Adjust(steps, axis):
            return _COMPARATIVES[axis][steps > 0]
        case kinds.ShiftColor(steps, named):
            return f"{'more' if steps > 0 else 'less'} {named.name.lower()}"
        case kinds.RemoveColor(named):
            return f"without the {named.name.lower()}"
        case kinds.Recolor(colors):
            return "in " + " and ".join(named.name.lower() for named in colors)
        case kinds.Background(named):
            return f"on {named.name.lower()}"
        case kinds.ReplaceColor(old, new, both_ways):
            return f"{new.name} {'and' if both_ways else 'for'} {old.name}".lower() + (
                " swapped" if both_ways else ""
            )
        case kinds.SwapColors():
            return "colours swapped"
        case kinds.Decorate(steps, decoration):
            return f"with {'added' if steps > 0 else 'less'} {_DECORATIONS[decoration]}"
        case kinds.Undecorate(decoration):
            return f"no {_DECORATIONS[decoration]}"
        case kinds.Reverse():
            return "the other way"
        case kinds.Animate(move):
            return "moving" if move else "still"
        case kinds.Nudge(_, way):
            return f"further {way}"
        case kinds.Place(spot):
            return "centred" if spot == "centre" else f"at the {spot}"
        case kinds.Flip(way):
            return "upside down" if way == "down" else "mirrored"
        case _:
            assert_never(edit)


def _restacking(edit: kinds.StackEdit, part: Part) -> str:
    match edit:
        case kinds.Fill(zone, look):
            return f"{zone or 'background'} in {(look.name or 'a new light').lower()}"
        case kinds.AddScene(look):
            return f"with {(look.name or 'a scene').lower()}"
        case kinds.AddLayer(layer):
            thing = _several(_layer_told(layer) or "a layer", edit.count)
            return f"{thing} in place of the {part.name}" if edit.part else f"with {thing}"
        case kinds.Remove():
            return f"{part.name} off" if part.zone else f"without the {part.name}"
        case kinds.Only():
            return f"only the {part.name}"
        case kinds.SetLevel(level):
            return f"{part.name} {'on' if level == 1 else f'at {level:.0%}' if level else 'off'}"
        case kinds.Exchange():
            return "swapped"
        case _:
            assert_never(edit)
