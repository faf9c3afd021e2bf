"""Edits how a program moves: its speed, direction and density."""

from lampd.light import font
from lampd.light.commands import Move
from lampd.light.edits.draft import Json, ProgramDraft, slots_of
from lampd.light.edits.kinds import (
    STEP_FACTORS,
    Decoration,
    UnsupportedEdit,
)
from lampd.light.effects import EFFECTS
from lampd.light.elements import COLUMN_MS
from lampd.light.frame import WIDTH
from lampd.light.moving_drawing import MOVES
from lampd.light.palettes import Hsv, companion, mixed
from lampd.light.patterns import PATTERNS
from lampd.light.program import MusicPulse

_SHORTEST_MS = 30
_SHORTEST_PERIOD_MS = 200
_LONGEST_MS = 24 * 3_600_000
# Shorter steps are the frames of an animation. Longer ones keep time, as a timer does.
_ANIMATION_STEP_MS = 15_000
_SPIN_MS = 5000
_SWELL: Json = {"speed": 4000}
_PULSING_MOVES = ("beat", "pulse", "blink")


def _stretched(length_ms: float, ratio: float, shortest_ms: float = _SHORTEST_PERIOD_MS) -> int:
    return round(min(_LONGEST_MS, max(min(shortest_ms, abs(length_ms)), abs(length_ms) * ratio)))


def _scrolling(draft: ProgramDraft) -> list[Json]:
    return [
        element
        for drawing in draft.drawings
        for element in drawing["elements"]
        if element["type"] == "text"
        and element["x"] + font.width_of(element.get("content", ""), element.get("zoom", 1)) > WIDTH
    ]


def hasten(draft: ProgramDraft, steps: float) -> None:
    ratio = STEP_FACTORS["speed"] ** -steps
    animated = [pattern for pattern in draft.patterns if "speed" in pattern["params"]]
    for pattern in animated:
        shortest_ms = _SHORTEST_MS if pattern["name"] == "sparkle" else _SHORTEST_PERIOD_MS
        pattern["params"]["speed"] = _stretched(pattern["params"]["speed"], ratio, shortest_ms)
    movements = [drawing["movement"] for drawing in draft.drawings if drawing.get("movement")]
    for movement in movements:
        movement["speed"] = _stretched(movement.get("speed") or MOVES[movement["name"]][0], ratio)
    for text in (texts := _scrolling(draft)):
        text["column_ms"] = _stretched(text.get("column_ms", COLUMN_MS), ratio, _SHORTEST_MS)
    if is_musical := isinstance(music := (draft.data.get("overlay") or {}).get("music"), dict):
        music["speed"] = _stretched(music.get("speed", MusicPulse().fall_ms), ratio, 100)

    moves = bool(animated or movements or texts or is_musical)
    timed = [step for step in draft.steps if step.get("duration")]
    if moves:
        timed = [
            s for s in timed if s["duration"] <= _ANIMATION_STEP_MS or _plays_once(s["command"])
        ]
    for step in timed:
        step["duration"] = _stretched(step["duration"], ratio, _SHORTEST_MS)
    if not (moves or timed):
        raise UnsupportedEdit


def _plays_once(command: Json) -> bool:
    name = command.get("name")
    return name == "pulse" or (name in EFFECTS and EFFECTS[name].once)


def thicken(draft: ProgramDraft, steps: float) -> None:
    dense = [pattern["params"] for pattern in draft.patterns if "density" in pattern["params"]]
    if not dense:
        raise UnsupportedEdit
    for params in dense:
        params["density"] = _denser(params["density"], steps)


def _denser(density: float, steps: float) -> float:
    return round(min(1, max(0.02, density * STEP_FACTORS["density"] ** steps)), 3)


def reverse(draft: ProgramDraft) -> None:
    turned = [d["movement"] for d in draft.drawings if d.get("movement")] + [
        pattern["params"]
        for pattern in draft.patterns
        if "speed" in pattern["params"] and pattern["name"] not in ("sparkle", "pulse", "breathing")
    ]
    for params in turned:
        if not params.pop("reverse", False):
            params["reverse"] = True
    if len(draft.steps) > 1:
        # The ids and a hold at the end stay in place, so the loop is as it was.
        commands = [step["command"] for step in draft.steps]
        durations = [step.get("duration") for step in draft.steps]
        for step, command, duration in zip(
            draft.steps, commands[::-1], durations[::-1], strict=True
        ):
            step["command"] = command
            if all(durations):
                step["duration"] = duration
    elif not turned:
        raise UnsupportedEdit


def plain_color(command: Json) -> str | None:
    """Returns the colour of a still light that has no picture. Any other command has none."""
    if command.get("name") not in ("solid", "gradient"):
        return None
    params = PATTERNS[command["name"]].defaults | command.get("params", {})
    return mixed(params["color"], params.get("color2", params["color"]), 0.5)


def animate(draft: ProgramDraft, move: Move | None) -> None:
    color = plain_color(draft.commands[0]) if len(draft.commands) == 1 else None
    if (
        color and move and move != "spin"
    ):  # a plain light has no figure to move, so it sways as a wave
        colors = {"color": color, "color2": companion(color)}
        draft.steps[0]["command"] = {"type": "pattern", "name": "wave", "params": colors | _SWELL}
        return
    if move == "spin" and draft.patterns and not draft.drawings:
        for pattern in draft.patterns:  # a scene has no figure to turn, so its colours swirl
            palette = [slot.color for slot in slots_of(pattern)]
            pattern |= {"name": "swirl", "params": {"palette": palette, "speed": _SPIN_MS}}
        return
    if not draft.drawings:
        raise UnsupportedEdit
    for drawing in draft.drawings:
        drawing.pop("movement", None)
        drawing |= {"movement": {"name": move}} if move else {}


def undecorate(draft: ProgramDraft, decoration: Decoration) -> None:
    """Stops the steps' own sparkle or pulsing. Asking to stop "flash" stops both."""
    overlay = draft.data.get("overlay") or {}
    if found := decoration != "sparkle" and isinstance(overlay.get("music"), dict):
        del overlay["music"]
    for drawing in draft.drawings if decoration != "sparkle" else ():
        if (drawing.get("movement") or {}).get("name") in _PULSING_MOVES:
            found |= bool(drawing.pop("movement"))
    for pattern in [] if found else draft.patterns:
        params = pattern["params"]
        if pattern["name"] == "lightning" and decoration == "flash":
            pattern |= {"name": "rain", "params": {}}
            return
        if pattern["name"] in ("breathing", "pulse") and decoration != "sparkle":
            color = params["color"]
        elif pattern["name"] == "sparkle" and decoration != "pulse":
            color = params["bgColor" if Hsv.of(params["bgColor"]).value > 0.2 else "color"]
        else:
            continue
        pattern |= {"name": "solid", "params": {"color": color}}
        found = True
    if not found:
        raise UnsupportedEdit
