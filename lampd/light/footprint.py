"""Estimates the memory that programs take, by counting their parts.

The sizes were measured with tracemalloc and rounded up, and a test holds them to it.
"""

import sys
import unicodedata
from collections.abc import Collection

from lampd.light.commands import Bulk, Command, Gradient, Pattern, Render
from lampd.light.elements import Sprite, Text
from lampd.light.program import Program

# A step, command, element or LED is a model. One with over four keys is a large model, since it
# needs a larger set to list them.
_MODEL_BYTES = 520
_LARGE_MODEL_BYTES = 1300
_COLOR_BYTES = 70
_PREPARED_STEP_BYTES = 250
_EFFECT_BYTES = 500
_LAYER_BYTES = 1400
_SCROLLING_TEXT_BYTES = 2200
_SCROLLING_CHARACTER_BYTES = 24


def program_bytes(program: Program) -> int:
    steps = sum(_MODEL_BYTES + sys.getsizeof(step.id) for step in program.steps)
    return (
        steps
        + 2 * _LARGE_MODEL_BYTES * len(program.layers)
        + sum(map(_command_bytes, _commands(program)))
    )


def compiled_bytes(program: Program) -> int:
    """Estimates the bytes of a compiled program, including the program itself."""
    effects = sum(map(_effect_bytes, _commands(program)))
    return program_bytes(program) + _PREPARED_STEP_BYTES * len(program.steps) + effects


def _commands(program: Program) -> Collection[Command]:
    holders = (*program.steps, *program.layers, program.on_complete, program.on_cancel)
    return {id(part.command): part.command for part in holders if part and part.command}.values()


def _model_bytes(keys: Collection[str]) -> int:
    return _LARGE_MODEL_BYTES if len(keys) > 4 else _MODEL_BYTES


def _command_bytes(command: Command) -> int:
    size = _model_bytes(command.model_fields_set)
    match command:
        case Pattern(params=params):
            size += sys.getsizeof(command.name) + _model_bytes(params.model_fields_set)
            size += _COLOR_BYTES * (3 + len(params.palette))
        case Gradient():
            size += _COLOR_BYTES * len(command.colors) + sys.getsizeof(command.direction)
        case Bulk():
            size += (_MODEL_BYTES + _COLOR_BYTES) * len(command.leds)
        case Render():
            size += _command_bytes(command.backdrop) if command.backdrop else 0
            size += _MODEL_BYTES if command.movement else 0
            for element in command.elements:
                size += _model_bytes(element.model_fields_set) + 2 * _COLOR_BYTES
                if isinstance(element, Text):
                    size += _MODEL_BYTES // 2 + sys.getsizeof(element.content)
                elif isinstance(element, Sprite):
                    size += _COLOR_BYTES * len(element.palette) + sum(
                        map(sys.getsizeof, element.rows)
                    )
    return size


def _effect_bytes(command: Command) -> int:
    if isinstance(command, Pattern):
        return _EFFECT_BYTES
    if not isinstance(command, Render):
        return _EFFECT_BYTES + _LAYER_BYTES
    texts = (
        unicodedata.normalize("NFKD", e.content) for e in command.elements if isinstance(e, Text)
    )
    layers = 2 if command.backdrop or command.movement else 1
    scrolling = sum(
        _SCROLLING_TEXT_BYTES + _SCROLLING_CHARACTER_BYTES * len(text) for text in texts
    )
    return _EFFECT_BYTES + layers * _LAYER_BYTES + scrolling
