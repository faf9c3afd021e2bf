"""Repairs what a small model wrote into the program that it plainly meant."""

import contextlib
import itertools
import re
from collections.abc import Iterator
from typing import Any

from lampd.errors import BadInput
from lampd.light.commands import COMMAND_TYPES, MAX_PALETTE, read_command
from lampd.light.elements import ELEMENT_TYPES
from lampd.light.patterns import PATTERNS
from lampd.light.preview import preview
from lampd.light.program import MAX_NAME_CHARS, Program, holding, read_program
from lampd.light.values import keyword, number_or_none
from lampd.looks.compact import expand
from lampd.looks.model.loose_json import candidates, whole_part
from lampd.looks.model.sprites import Sprites
from lampd.looks.pictures import Pictures

_DEFAULT_STEP_MS = 3000
_DEFAULT_PULSE_MS = 500
_MAX_STEPS = 64
_LONGEST_MEANT_RUN = 5
_NAME_FROM_REQUEST_CHARS = 30
# A shorter step is a flash.
_SHORTEST_LOOK_MS = 500
_SAMPLE_TIMES_MS = (100, 1000, 5000, 30_000)

_HOOKS = ("on_complete", "on_cancel")
_RENDER_OPTIONS = ("backdrop", "movement", "halo")
_COLOR_KEYS = ("color", "color2", "bgColor")
_THREE_LEVELS = re.compile(r"(?:rgb)?[ (\[]*(\d{1,3})[ ,]+(\d{1,3})[ ,]+(\d{1,3})[ )\]]*", re.I)
_WITH_ALPHA = re.compile(r"#[0-9a-f]{8}", re.I)
_TIME = re.compile(r"(\d+(?:\.\d+)?) ?(ms|s|m|h)(?:ec(?:ond)?s?|in(?:ute)?s?|ours?)?")
_UNIT_MS = {"ms": 1, "s": 1000, "m": 60_000, "h": 3_600_000}

Json = dict[str, Any]


def read_answer(answer: str, request: str, sprites: Sprites | None = None) -> Program:
    """Reads an answer in the compact or the full form. Raises `BadInput` if it has no program."""
    sprites = sprites or Sprites(None)
    for document in candidates(answer):
        try:
            layers = _find(document, "layers")
            if compact := _compact(document, request, sprites.pictures):
                return sprites.with_layers(compact, layers)
            for element in _objects(document, into_hooks=True):
                sprites.fill_in(element)
            if program := _program(document, request):
                return sprites.with_layers(read_program(program), layers)
        except BadInput:
            raise
        except ValueError as error:  # a number out of range
            raise BadInput(f"Not a valid program: {error}") from error
    raise BadInput("It holds no program that the lamp can show")


def read_cut_off_answer(answer: str, request: str, sprites: Sprites | None = None) -> Program:
    """Reads the part of an answer that arrived whole. Raises `BadInput` if none is fit to show.

    A program's last picture stays, so steps that the model only meant to pass through are dropped
    from the end.
    """
    part = whole_part(answer)
    program = read_answer(answer if part is None else part, request, sprites)
    if part is None or program.on_complete or (program.loop and not program.loop.count):
        return program
    written = program.to_dict()
    while written["steps"] and not _is_fit_to_stay(written["steps"][-1]):
        written["steps"].pop()
        written.pop("loop", None)
    if not written["steps"]:
        raise BadInput("No part of it can be shown by itself")
    return read_program(written)


def is_lit(program: Program) -> bool:
    return any(frame.any() for frame in preview(program, _SAMPLE_TIMES_MS))


def _is_fit_to_stay(step: Json) -> bool:
    """Whether a step can be the last: it is not a flash, darkness or an empty background."""
    command, duration_ms = step["command"], step.get("duration")
    if duration_ms is None:
        elements = command.get("elements")
        return not (elements and all(element["type"] == "fill" for element in elements))
    is_flash = duration_ms < _SHORTEST_LOOK_MS or command.get("name") == "pulse"
    return not is_flash and is_lit(holding("", command))


def _compact(document: Any, request: str, pictures: Pictures | None) -> Program | None:
    """Reads an answer in the compact form, or returns None if it is not in that form.

    A line that cannot be read is left out, as a step of the full form is.
    """
    listed = _find(document, "steps") or document
    listed = [listed] if isinstance(listed, str) else listed
    lines = []
    for line in _without_runaways(listed)[:_MAX_STEPS] if isinstance(listed, list) else ():
        with contextlib.suppress(BadInput):
            if isinstance(line, str) and expand("", [line], pictures=pictures):
                lines.append(line)
    if not lines:
        return None
    is_looped = _find(document, "loop") not in (None, False, "false", "no")
    return expand(_name(document, request), lines, loop=is_looped, pictures=pictures)


def _name(document: Any, request: str) -> str:
    name = next((part.get("name") for part in _objects(document) if "steps" in part), None)
    if not isinstance(name, str) or not name.strip():
        name = request[:_NAME_FROM_REQUEST_CHARS]
    return " ".join(name.split())[:MAX_NAME_CHARS]


def _objects(value: Any, *, into_hooks: bool = False) -> Iterator[Json]:
    """Yields every JSON object in the value, in order."""
    if isinstance(value, dict):
        yield value
        for key, child in value.items():
            if into_hooks or key not in _HOOKS:
                yield from _objects(child, into_hooks=into_hooks)
    elif isinstance(value, list):
        for child in value:
            yield from _objects(child, into_hooks=into_hooks)


def _find(value: Any, key: str) -> Any:
    """Returns the first value that is set for `key`, at any depth."""
    return next((found[key] for found in _objects(value) if found.get(key) is not None), None)


def _program(document: Any, request: str) -> Json | None:
    steps = _steps(document)
    if all(step["command"]["type"] == "stop" for step in steps):
        return None
    program: Json = {"name": _name(document, request), "steps": steps}
    if isinstance(overlay := _find(document, "overlay"), dict):
        program["overlay"] = overlay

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
        written = list(filter(None, bare)) if isinstance(bare, list) else [bare]
    steps: list[Json] = []
    for number, part in enumerate(_without_runaways(written)[:_MAX_STEPS], start=1):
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
            steps[-1].setdefault("merged_ids", []).append(step["id"])
            return
        steps[-1]["duration"] = _pulse_ms(before) or _DEFAULT_STEP_MS
    steps.append(step)


def _without_runaways(items: list[Any]) -> list[Any]:
    """Cuts a long run of equal items to one, since a model that runs away repeats itself.

    A few in a row may be meant, and are kept.
    """
    runs = (list(run) for _, run in itertools.groupby(items))
    return [item for run in runs for item in (run if len(run) <= _LONGEST_MEANT_RUN else run[:1])]


def _duration_ms(written: object) -> float | None:
    if isinstance(written, str) and (time := _TIME.fullmatch(written.strip().lower())):
        written = float(time[1]) * _UNIT_MS[time[2]]
    duration = number_or_none(written)
    return duration if duration and duration > 0 else None


def _command(written: Any) -> Json | None:
    """Returns the command that was meant, or None if it would show nothing."""
    if not isinstance(written, dict):
        return None
    kind = str(written.get("type") or "").lower()
    if not kind:
        kind = "render" if "elements" in written else "pattern"
    if kind == "pattern":
        return _pattern(str(written.get("name") or written.get("pattern")).lower(), written)
    if kind in PATTERNS and not (kind == "gradient" and "direction" in written):
        return _pattern(kind, written)
    if kind == "render":
        drawing = _render(_find(written, "elements"))
        return drawing and drawing | {
            key: written[key] for key in _RENDER_OPTIONS if key in written
        }
    if kind in ELEMENT_TYPES:
        return _render([written])
    return written | {"type": kind} if kind in COMMAND_TYPES else None


def _with_params(written: Json) -> Json:
    params = written.get("params")
    return written | params if isinstance(params, dict) else written


def _pattern(name: str, written: Json) -> Json | None:
    if name not in PATTERNS:
        return None
    params = _with_params(written)
    if isinstance(colors := params.get("colors"), list):
        listed = dict(zip(_COLOR_KEYS[:2], colors, strict=False))
        params = ({"palette": colors} if "palette" in PATTERNS[name].defaults else listed) | params
    if isinstance(palette := params.get("palette"), list):
        params = params | {"palette": [_color(color) for color in palette[:MAX_PALETTE]]}
    return {"type": "pattern", "name": name, "params": _with_colors_repaired(params)}


def _render(written: Any) -> Json | None:
    listed = _without_runaways(written if isinstance(written, list) else [])
    # If the list was left open, the next steps are inside it. They are read as steps elsewhere.
    read = [
        _elements(item) for item in listed if not (isinstance(item, dict) and "command" in item)
    ]
    elements = list(itertools.chain.from_iterable(read))
    only_background = all(element["type"] == "fill" for element in elements)
    if not elements or (only_background and not all(read)):  # the picture itself is lost
        return None
    return {"type": "render", "elements": elements}


def _elements(written: Any) -> list[Json]:
    """Returns the elements that a written one stands for, or none if it cannot be drawn."""
    kind = keyword(written.get("type")) if isinstance(written, dict) else None
    if kind not in ELEMENT_TYPES:
        return []
    element = _with_colors_repaired(_with_params(written)) | {"type": kind}
    elements = _segments(element) or [element]
    try:
        read_command({"type": "render", "elements": elements})
    except BadInput:
        return []
    return elements


def _segments(element: Json) -> list[Json]:
    """Splits a line that is given as ``points`` into one element for each segment."""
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
    return written | {key: _color(written[key]) for key in _COLOR_KEYS if key in written}


def _color(written: Any) -> Any:
    """Reads three levels in any brackets as a colour, and drops an alpha, which LEDs lack."""
    if levels := _THREE_LEVELS.fullmatch(str(written)):
        return f"rgb({','.join(levels.groups())})"
    return written[:7] if _WITH_ALPHA.fullmatch(str(written)) else written


def _loop(written: Any, steps: list[Json]) -> Json | None:
    if not written and written != {}:
        return None
    loop = written if isinstance(written, dict) else {"count": written}
    ids = {name: s["id"] for s in steps for name in (s["id"], *s.get("merged_ids", ()))}
    return {
        # A count that is no number is nearly always a word for "for ever".
        "count": max(0, number_or_none(loop.get("count")) or 0),
        "start_step": ids.get(str(loop.get("start_step")), steps[0]["id"]),
        "end_step": ids.get(str(loop.get("end_step"))),
    }


def _pulse_ms(command: Json) -> float | None:
    if command["type"] != "pattern" or command["name"] != "pulse":
        return None
    return number_or_none(command["params"].get("speed")) or _DEFAULT_PULSE_MS


def _repeat_held_pulse(program: Json) -> None:
    """Makes a held pulse repeat. It flashes only once, and would leave the lamp nearly dark."""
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
