"""Reads colours with a pattern: "slow blue pulse", "red and gold stripes", "pink to blue"."""

from collections.abc import Sequence
from dataclasses import replace

from lampd.light.edits.kinds import Decoration
from lampd.light.figures import INK
from lampd.light.named_colors import NamedColor
from lampd.light.palettes import Hsv, companion, shaded
from lampd.light.patterns import PATTERNS, dressed
from lampd.looks.compact import Json, pattern_of, program_of
from lampd.looks.describe.manner import MANNER, Look, Manner
from lampd.looks.describe.phrases import Phrase, holds_only, values_of, words_of

OF_A_PATTERN = (*MANNER, "pattern", "between", "repeat", "from", "glow", "not")

_KINDS = ("gradient", "wave", "stripes", "cycle", "fade")
_RAINBOW = {"rainbow", "multicolor", "multicolour"}
_FADE_MS = 5000
_FLASH_MS = 500
_PERIODS_MS = {"breathing": 3000, "wave": 4000, "sparkle": 160}
_CYCLE_MS_A_COLOR = 3000


def read_pattern(phrases: Sequence[Phrase], showing: str) -> Look | None:
    """`showing` is the colour that is used where none is named, and that a fade starts from."""
    manner = Manner.of(phrases)
    words, meanings = set(words_of(phrases)), [phrase.meaning for phrase in phrases]
    kinds = set(values_of(phrases, "pattern"))
    # These words name scenes too, and are part of a pattern only in company.
    waves = words & ({"wave", "waves"} if len(manner.colors) > 1 else {"wave"})
    kinds |= {"wave"} if waves else set()
    rainbow = words & _RAINBOW if kinds or manner.decorations else set()
    if not holds_only((p for p in phrases if p.words[0] not in waves | rainbow), *OF_A_PATTERN):
        return None
    if rainbow:
        spectrum = PATTERNS["spectrum"].defaults["palette"]
        manner.colors = [NamedColor("Rainbow", color) for color in spectrum]
    elif manner.decorations and not (manner.colors or kinds):
        manner.colors = [NamedColor("Gentle", showing if Hsv.of(showing).value > 0.3 else INK)]
    if not manner.colors:
        return None

    is_journey = "from" in meanings or "color to color" in " ".join(meanings)
    kind = next((kind for kind in _KINDS if kind in kinds), None)
    if {"gradient", "cycle"} <= kinds:  # "a shifting gradient"
        kind = "glow"
    elif is_journey and kind in (None, "cycle"):
        kind = "fade"
    if kind == "fade" and (rainbow or {"between", "repeat"} & {*meanings}):
        kind = "cycle"
    if not (kind or manner.decorations):
        kind = "glow" if "glow" in meanings or len(manner.colors) > 1 else "solid"
    return _look(kind, manner, showing)


def _look(kind: str | None, manner: Manner, showing: str) -> Look:
    """With no kind, the first decoration is the pattern."""
    colors = [named.color for named in manner.colors]
    ground = manner.background.color if manner.background else None
    name = " and ".join(dict.fromkeys(named.name.lower() for named in manner.colors))
    steps: list[tuple[Json, float | None]]
    if kind is None:
        name += f" {manner.decorations[0]}"
        steps = _decorated(manner.decorations[0], colors, ground)
    elif kind == "fade":
        name = f"Fade to {manner.colors[-1].name.lower()}"
        route = colors if len(colors) > 1 else [showing, *colors]
        steps = [(pattern_of("fade", route, speed=_FADE_MS), None)]
    else:
        name += f" {kind}" if kind != "solid" else ""
        steps = [(_plain(kind, [*colors, *([ground] if ground else [])]), None)]
    left = manner.decorations[kind is None :]
    rest = replace(manner, colors=[], background=None, decorations=left)
    program = rest.applied(program_of(name.capitalize(), steps, loop=True))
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
