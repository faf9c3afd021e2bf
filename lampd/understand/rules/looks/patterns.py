"""Colours with a pattern: "slow blue pulse", "red and gold stripes", "fade from pink to blue"."""

from dataclasses import replace

from lampd.light.edits.kinds import Decoration
from lampd.light.figures import INK
from lampd.light.named_colors import NamedColor
from lampd.light.palettes import Hsv, companion, shaded
from lampd.light.patterns import PATTERNS, dressed
from lampd.looks.compact import Json, pattern_of, program_of
from lampd.understand.rules.looks.manner import Look, Manner
from lampd.understand.rules.vocabulary import PhraseBag

_FADE_MS = 5000
_FLASH_MS = 500
_PERIODS_MS = {"breathing": 3000, "wave": 4000, "sparkle": 160}
_CYCLE_MS_A_COLOR = 3000


def read_pattern(bag: PhraseBag, showing: str, over_ms: float | None) -> Look | None:
    """`showing` is the colour that a fade with no first colour starts from."""
    kinds = set(bag.values("pattern"))
    is_between = bool(bag.take("between", "repeat"))
    is_journey = bool(bag.take("from")) or any(
        bag.after(color) == "to" and bag.after(color, ("to",)) == "color"
        for color in bag.all
        if color.meaning == "color"
    )
    if bag.drop("transition", "transitions") or over_ms or (is_journey and not kinds):
        kinds.add("fade")
    if bag.drop("wave") or (sum(p.meaning == "color" for p in bag.all) > 1 and bag.drop("waves")):
        kinds.add("wave")
    is_rainbow = bool(kinds or bag.has("decoration")) and bag.drop(
        "rainbow", "multicolor", "multicolour"
    )
    is_glow = bag.drop("glow", "glowing", "tones", "hues", "palette", "shades")
    manner = Manner.taken_from(bag)
    if is_rainbow:
        manner.colors = [
            NamedColor("Rainbow", color) for color in PATTERNS["spectrum"].defaults["palette"]
        ]
        is_between = not over_ms
    elif manner.decorations and not (manner.colors or kinds):
        manner.colors = [NamedColor("Gentle", showing if Hsv.of(showing).value > 0.3 else INK)]
    colors = [named.color for named in manner.colors]
    if not (colors and bag.is_spent) or [p.meaning for p in bag.all] == ["the", "color"]:
        return None

    kind = next((k for k in ("gradient", "wave", "stripes", "cycle", "fade") if k in kinds), None)
    if {"gradient", "cycle"} <= kinds:  # "a shifting gradient"
        kind = "glow"
    elif over_ms or (kind == "cycle" and is_journey):
        kind = "fade"
    if kind == "fade" and is_between:
        kind = "cycle"
    decoration = None if kind or not manner.decorations else manner.decorations[0]
    name = " and ".join(dict.fromkeys(named.name.lower() for named in manner.colors))
    ground = manner.background.color if manner.background else None
    steps: list[tuple[Json, float | None]]
    if kind == "fade":
        route = colors if len(colors) > 1 else [showing, *colors]
        name = f"Fade to {manner.colors[-1].name.lower()}"
        steps = [(pattern_of("fade", route, speed=round(over_ms or _FADE_MS)), None)]
    elif decoration:
        name += f" {decoration}"
        steps = _decorated(decoration, colors, ground)
    else:
        kind = kind or ("glow" if is_glow or len(colors) > 1 else "solid")
        name += f" {kind}" if kind != "solid" else ""
        steps = [(_plain(kind, [*colors, *([ground] if ground else [])]), None)]

    left = manner.decorations[1:] if decoration else manner.decorations
    rest = replace(manner, colors=[], background=None, decorations=left, steps=dict(manner.steps))
    if over_ms:
        rest.steps.pop("speed", None)
    program = rest.applied(program_of(name.capitalize(), steps, loop=True), None)
    return Look(program, "command" if kind in ("solid", "fade") else "scene", manner.level)


def _plain(kind: str, colors: list[str]) -> Json:
    if kind in ("gradient", "wave") and len(colors) > 2:
        kind = "glow" if kind == "gradient" else "spectrum"
    if kind == "solid" and len(colors) > 1:
        kind = "gradient"
    if len(colors) == 1 and kind in ("cycle", "stripes"):
        colors = [*colors, companion(colors[0])]
    if kind == "cycle":
        return pattern_of(kind, colors, speed=_CYCLE_MS_A_COLOR * len(colors))
    return pattern_of(kind, colors, **({"speed": _PERIODS_MS[kind]} if kind in _PERIODS_MS else {}))


def _decorated(
    decoration: Decoration, colors: list[str], ground: str | None
) -> list[tuple[Json, float | None]]:
    if decoration == "flash":
        turns = colors if len(colors) > 1 else [*colors, ground or shaded(colors[0], 0.06)]
        return [(pattern_of("solid", [color]), _FLASH_MS) for color in turns]
    if decoration == "sparkle":
        palette = dressed("twinkle", colors)
        return [(pattern_of("twinkle", [ground or palette[0], *palette[1:]], speed=2000), None)]
    period_ms = _PERIODS_MS["breathing"]
    length_ms = period_ms if len(colors) > 1 else None
    return [(pattern_of("breathing", [color], speed=period_ms), length_ms) for color in colors]
