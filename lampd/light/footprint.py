"""Estimates the memory that programs take, by counting their parts.

The sizes were measured with tracemalloc and rounded up, and a test holds them to it.
"""

import sys
import unicodedata
from collections.abc import Collection

from lampd.light.commands import Bulk, Command, Gradient, Pattern, Render
from lampd.light.elements import Sprite, Text
from lampd.light.program import Program

_MODEL = 520
"""A step, command, element or LED. One with over four keys takes a larger set to list them."""
_LARGE_MODEL = 1300
_COLOR = 70
_PREPARED_STEP = 250
_EFFECT = 500
_LAYER = 1400
_SCROLLING_TEXT = 2200
_SCROLLING_CHARACTER = 24


def program_bytes(program: Program) -> int:
    steps = sum(_MODEL + sys.getsizeof(step.id) for step in program.steps)
    return steps + sum(map(_command_bytes, _commands(program)))


def score_bytes(program: Program) -> int:
    """What the program takes once it is ready to play, itself included."""
    effects = sum(map(_effect_bytes, _commands(program)))
    return program_bytes(program) + _PREPARED_STEP * len(program.steps) + effects


def _commands(program: Program) -> Collection[Command]:
    holders = (*program.steps, program.on_complete, program.on_cancel)
    return {id(part.command): part.command for part in holders if part and part.command}.values()


def _model_bytes(keys: Collection[str]) -> int:
    return _LARGE_MODEL if len(keys) > 4 else _MODEL


def _command_bytes(command: Command) -> int:
    size = _model_bytes(command.model_fields_set)
    match command:
        case Pattern(params=params):
            size += sys.getsizeof(command.name) + _model_bytes(params.model_fields_set)
            size += _COLOR * (3 + len(params.palette))
        case Gradient():
            size += _COLOR * len(command.colors) + sys.getsizeof(command.direction)
        case Bulk():
            size += (_MODEL + _COLOR) * len(command.leds)
        case Render():
            size += _command_bytes(command.backdrop) if command.backdrop else 0
            size += _MODEL if command.movement else 0
            for element in command.elements:
                size += _model_bytes(element.model_fields_set) + 2 * _COLOR
                if isinstance(element, Text):
                    size += _MODEL // 2 + sys.getsizeof(element.content)
                elif isinstance(element, Sprite):
                    size += _COLOR * len(element.palette) + sum(map(sys.getsizeof, element.rows))
    return size


def _effect_bytes(command: Command) -> int:
    if isinstance(command, Pattern):
        return _EFFECT
    if not isinstance(command, Render):
        return _EFFECT + _LAYER
    texts = (
        unicodedata.normalize("NFKD", e.content) for e in command.elements if isinstance(e, Text)
    )
    layers = 2 if command.backdrop or command.movement else 1
    scrolling = sum(_SCROLLING_TEXT + _SCROLLING_CHARACTER * len(text) for text in texts)
    return _EFFECT + layers * _LAYER + scrolling
