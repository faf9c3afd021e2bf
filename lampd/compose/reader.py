"""The tolerant reader: from what a small model wrote to the program it plainly meant."""

import itertools
import re
from collections.abc import Iterator
from typing import Any

from lampd.compose.loose_json import candidates
from lampd.errors import BadInput
from lampd.light.commands import COMMAND_TYPES
from lampd.light.elements import ELEMENT_TYPES
from lampd.light.patterns import PATTERNS
from lampd.light.program import MAX_NAME_CHARS, Program, read_program
from lampd.light.values import number_or_none

_DEFAULT_STEP_MS = 3000
_DEFAULT_PULSE_MS = 500
_MAX_STEPS = 64
_NAME_FROM_REQUEST_CHARS = 30

_HOOKS = ("on_complete", "on_cancel")
_COLOR_KEYS = ("color", "color2", "bgColor")
_THREE_LEVELS = re.compile(r"(?:rgb)?[ (\[]*(\d{1,3})[ ,]+(\d{1,3})[ ,]+(\d{1,3})[ )\]]*", re.I)
_TIME = re.compile(r"(\d+(?:\.\d+)?) ?(ms|s|m|h)(?:ec(?:ond)?s?|in(?:ute)?s?|ours?)?")
_UNIT_MS = {"ms": 1, "s": 1000, "m": 60_000, "h": 3_600_000}

Json = dict[str, Any]


def read_answer(answer: str, request: str) -> Program:
    """Raises `BadInput` when no program can be made out."""
    for document in candidates(answer):
        try:
            if program := _program(document, request):
                return read_program(program)
        except BadInput:
            raise
        except ValueError as error:  # a number out of range
            raise BadInput(f"Not a valid program: {error}") from error
    raise BadInput("It holds no program that the lamp can show")


def _objects(value: Any) -> Iterator[Json]:
    """Every object in the value, in order, apart from those in hooks."""
    if isinstance(value, dict):
        yield value
        for key, child in value.items():
            if key not in _HOOKS:
                yield from _objects(child)
    elif isinstance(value, list):
        for child in value:
            yield from _objects(child)


def _find(value: Any, key: str) -> Any:
    """The first `key` that is set, at whatever depth it was put."""
    return next((found[key] for found in _objects(value) if found.get(key) is not None), None)


def _program(document: Any, request: str) -> Json | None:
    steps = _steps(document)
    if all(step["command"]["type"] == "stop" for step in steps):
        return None
    name = next((part.get("name") for part in _objects(document) if "steps" in part), None)
    if not isinstance(name, str) or not name.strip():
        name = request[:_NAME_FROM_REQUEST_CHARS]
    program: Json = {"name": " ".join(name.split())[:MAX_NAME_CHARS], "steps": steps}

    if loop := _loop(_find(document, "loop"), steps):
        program["loop"] = loop
    for key in _HOOKS:
        hook = _find(document, key)
        if isinstance(hook, dict) and (command := _command(hook.get("command", hook))):
            program[key] = {"command": command}
    _repeat_held_pulse(program)
    return program


def _steps(document: Any) -> list[Json]:
    listed = _find(document, "steps") or document
    written = [part for part in _objects(listed) if "command" in part]
    if not written:  # commands with no steps around them
        bare = listed.get("program", listed) if isinstance(listed, dict) else listed
        written = bare if isinstance(bare, list) else [bare]
    steps: list[Json] = []
    for number, part in enumerate(_without_repeats(written)[:_MAX_STEPS], start=1):
        if not isinstance(part, dict):
            continue
        inner = part.get("command")
        # Either the step holds a command, or it is one.
        command = _command(inner if isinstance(inner, dict) else {"type": inner} | part)
        if command is None:
            continue
        default_id = "main" if len(written) == 1 else f"s{number}"
        step = {
            "id": str(part.get("id") or default_id),
            "command": command,
            "duration": _duration_ms(part.get("duration") or _find(inner, "duration")),
        }
        _append(steps, step)
    return steps


def _append(steps: list[Json], step: Json) -> None:
    """Add a step, and see that the one before it does not hold for ever."""
    if steps and steps[-1]["duration"] is None:
        before, after = steps[-1]["command"], step["command"]
        if before["type"] == after["type"] == "render" and after["elements"][0]["type"] != "fill":
            before["elements"] += after["elements"]
            steps[-1]["duration"] = step["duration"]
            return
        steps[-1]["duration"] = _pulse_ms(before) or _DEFAULT_STEP_MS
    steps.append(step)


def _without_repeats(items: list[Any]) -> list[Any]:
    """A model that runs away writes one thing over and over."""
    return [item for item, _ in itertools.groupby(items)]


def _duration_ms(written: object) -> float | None:
    if isinstance(written, str) and (time := _TIME.fullmatch(written.strip().lower())):
        written = float(time[1]) * _UNIT_MS[time[2]]
    duration = number_or_none(written)
    return duration if duration and duration > 0 else None


def _command(written: Any) -> Json | None:
    """The command that was meant, or None when it would show nothing."""
    if not isinstance(written, dict):
        return None
    kind = str(written.get("type") or "").lower()
    if not kind:
        kind = "render" if "elements" in written else "pattern"
    if kind == "pattern":
        return _pattern(str(written.get("name") or written.get("pattern")).lower(), written)
    if kind in PATTERNS and "colors" not in written:
        return _pattern(kind, written)
    if kind == "render":
        return _render(_find(written, "elements"))
    if kind in ELEMENT_TYPES:
        return _render([_with_params(written)])
    return written | {"type": kind} if kind in COMMAND_TYPES else None


def _with_params(written: Json) -> Json:
    params = written.get("params")
    return written | params if isinstance(params, dict) else written


def _pattern(name: str, written: Json) -> Json | None:
    if name not in PATTERNS:
        return None
    params = _with_params(written)
    if isinstance(colors := params.get("colors"), list):
        params = dict(zip(_COLOR_KEYS[:2], colors, strict=False)) | params
    return {"type": "pattern", "name": name, "params": _with_colors_repaired(params)}


def _render(written: Any) -> Json | None:
    elements: list[Json] = []
    for element in _without_repeats(written if isinstance(written, list) else []):
        kind = str(element.get("type")).lower() if isinstance(element, dict) else None
        if kind in ELEMENT_TYPES:
            element = _with_colors_repaired(element) | {"type": kind}
            elements += _segments(element) or [element]
    return {"type": "render", "elements": elements} if elements else None


def _segments(element: Json) -> list[Json]:
    """A line given as ``points``, one element for each stretch."""
    points = element.get("points")
    if element["type"] != "line" or not isinstance(points, list):
        return []
    pairs = [[p.get("x"), p.get("y")] if isinstance(p, dict) else p for p in points]
    pairs = [pair for pair in pairs if isinstance(pair, list) and len(pair) == 2]
    return [
        element | dict(zip(("x1", "y1", "x2", "y2"), start + end, strict=True))
        for start, end in itertools.pairwise(pairs)
    ]


def _with_colors_repaired(written: Json) -> Json:
    """Three levels are a colour, whatever brackets they came in."""
    levels = {key: _THREE_LEVELS.fullmatch(str(written.get(key))) for key in _COLOR_KEYS}
    return written | {key: f"rgb({','.join(m.groups())})" for key, m in levels.items() if m}


def _loop(written: Any, steps: list[Json]) -> Json | None:
    if not written:
        return None
    loop = written if isinstance(written, dict) else {"count": written}
    ids = [step["id"] for step in steps]
    start, end = str(loop.get("start_step")), str(loop.get("end_step"))
    return {
        "count": max(0, number_or_none(loop.get("count")) or 0),
        "start_step": start if start in ids else ids[0],
        "end_step": end if end in ids else None,
    }


def _pulse_ms(command: Json) -> float | None:
    if command["type"] != "pattern" or command["name"] != "pulse":
        return None
    return number_or_none(command["params"].get("speed")) or _DEFAULT_PULSE_MS


def _repeat_held_pulse(program: Json) -> None:
    """A pulse flashes once, so holding it would leave the lamp nearly dark."""
    last = program["steps"][-1]
    length_ms = _pulse_ms(last["command"])
    if length_ms is None or last["duration"] is not None:
        return
    loop = program.get("loop")
    if loop is None:
        last["duration"] = length_ms
        last["id"] = _unused_id(last["id"], program["steps"][:-1])
        program["loop"] = {"count": 0, "start_step": last["id"], "end_step": last["id"]}
    elif loop["count"] == 0:
        last["duration"] = length_ms
    else:  # the program's one loop is taken, and will end
        last["command"]["name"] = "breathing"


def _unused_id(wanted: str, steps: list[Json]) -> str:
    return wanted if all(step["id"] != wanted for step in steps) else f"{wanted}-held"
