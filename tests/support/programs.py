"""Short ways to write programs and look at frames."""

import json

from lampd.light.frame import to_hex
from lampd.light.preview import preview
from lampd.light.program import read_program


def pattern(name, **params):
    return {"type": "pattern", "name": name, "params": params}


def solid(color):
    return pattern("solid", color=color)


def render(*elements):
    return {"type": "render", "elements": list(elements)}


def step(name, command, duration=None):
    return {"id": name, "command": command, "duration": duration}


def held(command, name="Test"):
    return {"name": name, "steps": [step("a", command)]}


def answer(program):
    """As a well-behaved model writes it."""
    return json.dumps({"program": program})


def colors(program, at_ms=0):
    return to_hex(next(preview(read_program(program), [at_ms])))


def lit(*elements, at_ms=0):
    """The (x, y) of every grid LED that the elements light."""
    shown = colors(held(render(*elements)), at_ms)
    return {(led % 10, led // 10) for led in range(140) if shown[led] != "#000000"}
