"""Expands the compact form, which has one short line for each step, into a program.

Scenes are written in this form. So is what a stock model writes, since every token costs a Pi a
quarter of a second.

    fire #200 #c20 #fd6 slow dense for 20s
    picture rocket rise over stars #002 #fff
    text 'GOOD LUCK' #0f0
"""

import math
import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, get_args

from lampd.errors import BadInput
from lampd.light.color import read_color
from lampd.light.commands import MAX_PALETTE, Move
from lampd.light.effects import EFFECTS
from lampd.light.elements import COLUMN_MS
from lampd.light.figures import INK, drawing_of, reading_ms, sprite_of, text_of
from lampd.light.moving_drawing import MOVES as MOVEMENTS
from lampd.light.palettes import Hsv, companion
from lampd.light.patterns import PATTERNS, dressed, has_backdrop
from lampd.light.program import MAX_NAME_CHARS, Program, read_program
from lampd.looks.pictures import Pictures
from lampd.words import request_words

Json = dict[str, Any]

SPEEDS = {"crawl": 4, "slow": 2, "fast": 0.5, "rapid": 0.25}
DENSITIES = {"sparse": 0.5, "dense": 1.7}
MOVES: tuple[Move, ...] = get_args(Move)
UNITS_MS = {"ms": 1, "s": 1000, "m": 60_000, "h": 3_600_000}
STEP_MS = 5000
_PULSE_MS = 900
_COLOR_KEYS = ("color", "color2", "bgColor")
_TIME = re.compile(r"\b(for|period) (\d{1,9}(?:\.\d+)?) ?(ms|s|m|h)[a-z]*\b")
_DENSITY = re.compile(r"\bdensity ([01]?\.?\d+)")
_QUOTED = re.compile(r"['\"](.*)['\"]")


class _CompactLine(NamedTuple):
    command: Json
    duration_ms: float | None
    overlay: Json


def expand(
    name: str, lines: Sequence[str], *, loop: bool = False, pictures: Pictures | None = None
) -> Program:
    """Makes a program from compact lines. Raises `BadInput` naming a line that cannot be read."""
    read = [_read_line(line, pictures) for line in lines]
    overlay = {key: value for line in read for key, value in line.overlay.items()}
    steps = [(line.command, line.duration_ms) for line in read]
    return program_of(name, steps, loop=loop, overlay=overlay)


def program_of(
    name: str,
    steps: Sequence[tuple[Json, float | None]],
    *,
    loop: bool = False,
    overlay: Json | None = None,
    layers: Sequence[Json] = (),
) -> Program:
    """Makes a program from pairs of a command and its duration.

    A step with no duration gets one that suits it. The last such step is held, unless they loop.
    """
    loop = loop and len(steps) > 1
    written = []
    for number, (command, duration_ms) in enumerate(steps, start=1):
        is_once = command.get("name") in EFFECTS and EFFECTS[command["name"]].once
        if is_once and duration_ms:
            command = command | {"params": command["params"] | {"speed": duration_ms}}
        if duration_ms is None and (loop or number < len(steps)):
            duration_ms = max(STEP_MS, reading_ms(command))
            if is_once:
                defaults = PATTERNS[command["name"]].defaults
                duration_ms = command["params"].get("speed", defaults["speed"])
        step_id = "main" if len(steps) == 1 else f"s{number}"
        written.append({"id": step_id, "command": command, "duration": duration_ms})
    program: Json = {"name": name[:MAX_NAME_CHARS], "steps": written}
    return read_program(
        program
        | ({"loop": {"count": 0}} if loop else {})
        | ({"overlay": overlay} if overlay else {})
        | ({"layers": list(layers)} if layers else {})
    )


def pattern_of(name: str, colors: Sequence[str] = (), **params: Any) -> Json:
    """Makes a pattern command, and puts the colours in whichever parameters the pattern takes."""
    if name == "rainbow" and colors:
        name = "spectrum"
    takes = PATTERNS[name].defaults
    if "palette" in takes and colors:
        params["palette"] = list(colors[:MAX_PALETTE])
    elif colors:
        slots = [key for key in _COLOR_KEYS if key in takes]
        params |= dict(zip(slots, colors, strict=False))
        if "color2" in takes and len(colors) == 1:
            params["color2"] = companion(colors[0])
    return {"type": "pattern", "name": name, "params": params}


def _read_line(line: str, pictures: Pictures | None) -> _CompactLine:
    quoted = _QUOTED.search(line)
    plain = _QUOTED.sub(" ", line).lower()
    times_ms = {kind: float(n) * UNITS_MS[unit] for kind, n, unit in _TIME.findall(plain)}
    own, _, backdrop = _TIME.sub(" ", plain).replace(",", " ").partition(" over ")
    kind, *words = own.split() or [""]
    overlay: Json = {}
    if "+sparkle" in plain:
        overlay["sparkle"] = "#ffffff"
    if "+pulse" in plain:
        overlay["pulse"] = 3000
    if "+music" in plain:
        overlay["music"] = True

    if kind == "pulse":  # one flash would leave the lamp dark for the rest of its step
        command = _pattern("breathing", own, times_ms.get("period", _PULSE_MS))
    elif kind in PATTERNS:
        command = _pattern(kind, own, times_ms.get("period"))
    elif kind == "text" and (content := quoted[1] if quoted else " ".join(_plain_words(words))):
        colors = _colors(words)
        text = text_of(content, colors[0] if colors else INK)
        command = drawing_of(text, background=colors[1] if colors[1:] else "#000000")
    elif kind == "picture" and pictures:
        command = _picture(request_words(quoted[1]) if quoted else None, words, pictures)
    else:
        raise BadInput(f"No pattern, picture or text in {line[:60]!r}")

    if command["type"] == "render":
        _set_moving(command, words, times_ms.get("period"))
        if (behind := (backdrop.split() or [""])[0]) in PATTERNS:
            command["backdrop"] = _pattern(behind, backdrop, None)
    return _CompactLine(command, times_ms.get("for") or None, overlay)


def _set_moving(drawing: Json, words: list[str], period_ms: float | None) -> None:
    figure = drawing["elements"][1]
    ratio = next((SPEEDS[word] for word in words if word in SPEEDS), 1)
    moves = [move for move in MOVES if move in words and move not in figure.get("name", "").split()]
    if moves:
        usual_ms = MOVEMENTS[moves[0]][0]
        speed = {"speed": round(period_ms or usual_ms * ratio)} if period_ms or ratio != 1 else {}
        drawing["movement"] = (
            {"name": moves[0]} | speed | ({"reverse": True} if "reverse" in words else {})
        )
    elif figure["type"] == "text" and ratio != 1:
        figure["column_ms"] = round(COLUMN_MS * ratio)


def _color(word: str) -> str | None:
    try:
        return read_color(word)
    except ValueError:
        return None


def _colors(words: Iterable[str]) -> list[str]:
    return [color for word in words if (color := _color(word))]


def _plain_words(words: Iterable[str]) -> list[str]:
    return [w for w in words if not w.startswith(("#", "+")) and w not in SPEEDS]


def _pattern(name: str, line: str, period_ms: float | None) -> Json:
    words = _DENSITY.sub(" ", line).split()[1:]
    defaults = PATTERNS[name].defaults
    params: Json = {}
    speeds = [SPEEDS[word] for word in words if word in SPEEDS]
    if "speed" in defaults and (period_ms or speeds):
        params["speed"] = round(period_ms or defaults["speed"] * speeds[0])
    densities = [defaults.get("density", 0) * DENSITIES[w] for w in words if w in DENSITIES]
    if "density" in defaults and (densities := [*map(float, _DENSITY.findall(line)), *densities]):
        params["density"] = round(min(1, densities[0]), 3)
    if "reverse" in words:
        params["reverse"] = True
    colors = _colors(words)
    if has_backdrop(name) and colors and math.isclose(Hsv.of(colors[0]).value, 1):
        colors = dressed(name, colors)  # so bright a colour was not meant as the background
    return pattern_of(name, colors, **params)


def _picture(quoted: list[str] | None, words: list[str], pictures: Pictures) -> Json:
    plain = quoted or request_words(" ".join(_plain_words(words)))
    # The longest name wins, so that "arrow left" is an arrow that does not move.
    spans = [
        (start, start + n) for n in range(len(plain), 0, -1) for start in range(len(plain) - n + 1)
    ]
    spans.sort(key=lambda span: span[1] - span[0] == 1 and _color(plain[span[0]]) is not None)
    for start, end in spans:
        name = pictures.find(plain[start:end])
        # "Heart beat" is a heart that beats, though "heartbeat" is a picture too.
        if name and (
            end - start == 1 or plain[end - 1] not in MOVES or plain[end - 1] in name.split()
        ):
            colors = _colors(word for word in words if word not in plain[start:end])
            sprite = sprite_of(pictures, name, color=colors[0] if colors else None)
            return drawing_of(sprite, background=colors[1] if colors[1:] else "#000000")
    raise BadInput(f"There is no picture of {' '.join(plain)[:60]!r}")
