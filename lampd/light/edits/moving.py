"""Edits how a program moves: its speed, direction, density, sparkle and pulsing."""

from lampd.light import font
from lampd.light.commands import Move
from lampd.light.edits.draft import Json, ProgramDraft
from lampd.light.edits.kinds import (
    STEP_FACTORS,
    Decorate,
    Decoration,
    NothingToChange,
    UnsupportedEdit,
)
from lampd.light.edits.staging import zone_colors
from lampd.light.effects import EFFECTS
from lampd.light.elements import COLUMN_MS
from lampd.light.frame import WIDTH
from lampd.light.moving_drawing import MOVES
from lampd.light.palettes import Hsv, companion
from lampd.light.program import MusicPulse

_SHORTEST_MS = 30
_SHORTEST_PERIOD_MS = 200
_LONGEST_MS = 24 * 3_600_000
# Shorter steps are the frames of an animation. Longer ones keep time, as a timer does.
_ANIMATION_STEP_MS = 15_000
_PULSE_MS: dict[Decoration, int] = {"pulse": 3000, "flash": 800}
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
    if pulse_ms := draft.overlay.get("pulse"):
        draft.overlay["pulse"] = _stretched(pulse_ms, ratio)
    if is_musical := isinstance(music := draft.overlay.get("music"), dict):
        music["speed"] = _stretched(music.get("speed", MusicPulse().fall_ms), ratio, 100)

    moves = bool(animated or movements or texts or pulse_ms or is_musical)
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


def animate(draft: ProgramDraft, move: Move | None) -> None:
    zones = zone_colors(draft.commands[0]) if len(draft.commands) == 1 else None
    if zones and move:  # a plain light has no figure to move, so it sways as a wave
        colors = {"color": zones["panel"], "color2": companion(zones["panel"])}
        draft.steps[0]["command"] = {"type": "pattern", "name": "wave", "params": colors | _SWELL}
        return
    if not draft.drawings:
        raise UnsupportedEdit
    for drawing in draft.drawings:
        drawing.pop("movement", None)
        drawing |= {"movement": {"name": move}} if move else {}


def decorate(draft: ProgramDraft, edit: Decorate) -> None:
    overlay = draft.overlay
    if edit.decoration != "sparkle":
        _pulse(draft, edit)
    elif own := [
        p["params"] for p in draft.patterns if p["name"] in ("sparkle", "twinkle", "stars")
    ]:
        for params in own:
            params["density"] = _denser(params["density"], edit.steps)
    elif overlay.get("sparkle"):
        overlay["density"] = _denser(overlay.get("density", 0.1), edit.steps)
        overlay["sparkle"] = edit.color or overlay["sparkle"]
    elif edit.steps < 0:
        raise NothingToChange("It has no sparkles.")
    else:
        colors = [Hsv.of(p["params"].get("color", "#000000")) for p in draft.patterns]
        on_white = bool(colors) and all(c.saturation < 0.3 and c.value > 0.8 for c in colors)
        overlay["sparkle"] = edit.color or ("#ffb020" if on_white else "#ffffff")
        overlay["density"] = _denser(0.12, edit.steps - 1)


def _pulse(draft: ProgramDraft, edit: Decorate) -> None:
    if edit.steps < 0:  # fewer flashes, or less flicker
        hasten(draft, edit.steps)
    elif pulse_ms := draft.overlay.get("pulse"):
        faster_ms = _stretched(pulse_ms, STEP_FACTORS["speed"] ** -edit.steps, 400)
        draft.overlay["pulse"] = min(faster_ms, _PULSE_MS[edit.decoration])
    else:
        draft.overlay["pulse"] = _PULSE_MS[edit.decoration]


def undecorate(draft: ProgramDraft, decoration: Decoration) -> None:
    """Removes a decoration. Asking to remove "flash" removes both sparkle and pulsing."""
    found = False
    if decoration != "pulse":
        found |= bool(draft.overlay.pop("sparkle", None))
        draft.overlay.pop("density", None)
    if decoration != "sparkle":
        found |= bool(draft.overlay.pop("pulse", None))
        for drawing in draft.drawings:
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
