"""Renders the named patterns: the lamp protocol's seven, the spectrum, the clock and effects."""

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lampd.light.color import rgb
from lampd.light.commands import PatternParams
from lampd.light.effects import EFFECTS, Effect
from lampd.light.effects.music import MUSIC_EFFECTS
from lampd.light.effects.music.effect import USUAL_DENSITY, USUAL_PERIOD_MS, Dancing, MusicEffect
from lampd.light.frame import AMBIENT_LEDS, GRID, GRID_LEDS, HEIGHT, WIDTH, Frame, X, Y, frame_of
from lampd.light.motion import Motion
from lampd.light.palettes import blended, repainted
from lampd.light.signs import two_lines
from lampd.light.sound import Sound
from lampd.light.time_of_day import TimeOfDay

_CORAL = "#ff6b4a"
_CREAM = "#ffe4c4"
_WHITE = "#ffffff"
_RAINBOW = ("#eb4747", "#ebeb47", "#47eb47", "#47ebeb", "#4747eb", "#eb47eb")
_WHEEL_STEPS = 768
_SECOND_DOTS = (64, 75)
_LOOKS_KEPT = 32

_Floats = NDArray[np.float64]


def _mix(start: _Floats, end: _Floats, amount: _Floats) -> Frame:
    """Blends the grid from `start` to `end`, and sets the ambient LEDs halfway between them."""
    return frame_of(start + (end - start) * amount[:, None], (start + end) / 2)


def _hsl(hue: _Floats, saturation: float, lightness: float) -> _Floats:
    twelfths = (np.array([0, 8, 4]) + hue[:, None] * 12) % 12
    swing = saturation * min(lightness, 1 - lightness)
    levels: _Floats = lightness - swing * np.minimum(twelfths - 3, 9 - twelfths).clip(-1, 1)
    return levels * 255


def _period_ms(params: PatternParams) -> float:
    return max(1, abs(params.period_ms or 1))


def _rgb(color: str | None) -> _Floats:
    assert color is not None  # `with_defaults` has filled in all that a pattern takes
    return rgb(color)


def _cycles(params: PatternParams, elapsed_ms: float) -> float:
    return elapsed_ms / _period_ms(params) * (-1 if params.reverse else 1)


@dataclass(frozen=True)
class _Cycle:
    """Repaints every LED from a phase that runs from 0 to 1."""

    params: PatternParams
    at_phase: Callable[[float], Frame]
    uses_canvas = False

    def paint(self, canvas: Frame, since_ms: float, elapsed_ms: float, sound: Sound) -> Frame:
        return self.at_phase(_cycles(self.params, elapsed_ms) % 1)

    def next_change_ms(self, elapsed_ms: float) -> float:
        return elapsed_ms


def _solid(params: PatternParams) -> Frame:
    color = _rgb(params.color)
    return frame_of(color, color)


def _gradient(params: PatternParams) -> Frame:
    from_centre = np.hypot(X - 4.5, Y - 6.5) / math.sqrt(74)
    return _mix(_rgb(params.color), _rgb(params.color2), from_centre)


def _breathing(params: PatternParams) -> Motion:
    full = _solid(params)
    return _Cycle(params, lambda phase: full * (0.65 + 0.35 * math.sin(math.tau * phase)))


def _wave(params: PatternParams) -> Motion:
    trough, crest = _rgb(params.color), _rgb(params.color2)
    return _Cycle(
        params,
        lambda phase: _mix(trough, crest, (1 + np.sin(math.tau * phase + Y / 2)) / 2),
    )


def _rainbow(params: PatternParams) -> Motion:
    hue = 0.3 * Y / HEIGHT + 0.1 * X / WIDTH
    return _Cycle(
        params,
        lambda phase: frame_of(_hsl(hue + phase, 0.8, 0.6), _hsl(np.array([phase]), 0.7, 0.5)),
    )


class _Pulse:
    """A single flash. It ends on the protocol's last 30 ms tick, which is nearly black."""

    uses_canvas = True

    def __init__(self, params: PatternParams) -> None:
        color = _rgb(params.color)
        self._full = frame_of(color, color)
        self._length_ms = _period_ms(params)
        self._last_tick_ms = 30 * (math.ceil(self._length_ms / 30) - 1)

    def paint(self, canvas: Frame, since_ms: float, elapsed_ms: float, sound: Sound) -> Frame:
        if since_ms >= self._length_ms:
            return canvas
        progress = min(elapsed_ms, self._last_tick_ms) / self._length_ms
        return self._full * min(5 * progress, (1 - progress) / 0.8)

    def next_change_ms(self, elapsed_ms: float) -> float:
        return elapsed_ms if elapsed_ms < self._length_ms else math.inf


# One roll for each grid LED and tick. RandomState's stream is frozen across numpy releases.
_ROLLS = np.random.RandomState(172).random_sample((509, GRID_LEDS))
# An LED keeps its colour through a tick with chance 0.7 at most, so older ticks cannot show.
_TICKS_REMEMBERED = 48


class _Sparkle:
    uses_canvas = True

    def __init__(self, params: PatternParams) -> None:
        self._color = _rgb(params.color)
        self._background = _rgb(params.background)
        self._tick_ms = _period_ms(params)
        self._lit_below = min(1, max(0, params.density or 0))
        self._changed_below = self._lit_below + (1 - self._lit_below) * 0.3

    def paint(self, canvas: Frame, since_ms: float, elapsed_ms: float, sound: Sound) -> Frame:
        newest = math.floor(elapsed_ms / self._tick_ms)
        oldest = max(math.ceil(since_ms / self._tick_ms), newest - _TICKS_REMEMBERED)
        if oldest > newest:
            return canvas
        rolls = _ROLLS[np.arange(newest, oldest - 1, -1) % len(_ROLLS)]
        last_change = rolls[(rolls < self._changed_below).argmax(axis=0), np.arange(GRID_LEDS)]
        frame = canvas.copy()
        frame[GRID][last_change < self._changed_below] = self._background
        frame[GRID][last_change < self._lit_below] = self._color
        return frame

    def next_change_ms(self, elapsed_ms: float) -> float:
        return (math.floor(elapsed_ms / self._tick_ms) + 1) * self._tick_ms


def _spectrum(params: PatternParams) -> Motion:
    """Shows the rainbow's bands in any colours. An edited rainbow becomes this pattern."""
    wheel = blended((*params.palette, params.palette[0]), _WHEEL_STEPS + 1)
    place = np.append(0.3 * Y / HEIGHT + 0.1 * X / WIDTH, np.zeros(AMBIENT_LEDS))
    return _Cycle(params, lambda phase: wheel[((place + phase) % 1 * _WHEEL_STEPS).astype(int)])


@dataclass(frozen=True, eq=False)
class ClockFace:
    """Shows the time of day. `program_frame` makes this motion start at midnight."""

    color: NDArray[np.float64]
    is_twelve_hour: bool = False
    uses_canvas = False

    def paint(self, canvas: Frame, since_ms: float, elapsed_ms: float, sound: Sound) -> Frame:
        time = TimeOfDay(elapsed_ms, self.is_twelve_hour)
        frame = two_lines(*time.digits, self.color)
        frame[_SECOND_DOTS[time.tick]] = self.color * 0.4
        return frame

    def next_change_ms(self, elapsed_ms: float) -> float:
        return (elapsed_ms // 1000 + 1) * 1000


class _Playing:
    uses_canvas = False

    def __init__(self, effect: Effect, params: PatternParams) -> None:
        self._params = params
        self._once = effect.once
        self._at = effect.prepare(params.palette, min(1, max(0, params.density or 0)))

    def paint(self, canvas: Frame, since_ms: float, elapsed_ms: float, sound: Sound) -> Frame:
        cycles = _cycles(self._params, elapsed_ms)
        return self._at(cycles + 1 if self._once and self._params.reverse else cycles)

    def next_change_ms(self, elapsed_ms: float) -> float:
        return math.inf if self._once and elapsed_ms >= _period_ms(self._params) else elapsed_ms


class PatternKind(NamedTuple):
    look: Callable[[PatternParams], Frame | Motion]
    defaults: dict[str, Any]
    """The default of every parameter that it takes, by the parameter's key in a program."""


def _kind_of(effect: Effect) -> PatternKind:
    defaults = {"palette": effect.colors, "speed": effect.period_ms, "density": effect.density}
    return PatternKind(functools.partial(_Playing, effect), defaults)


def _music_kind_of(effect: MusicEffect) -> PatternKind:
    defaults = {"palette": effect.colors, "speed": USUAL_PERIOD_MS, "density": USUAL_DENSITY}
    return PatternKind(functools.partial(Dancing, effect), defaults)


PATTERNS: dict[str, PatternKind] = {
    "solid": PatternKind(_solid, {"color": _CORAL}),
    "gradient": PatternKind(_gradient, {"color": _CORAL, "color2": _CREAM}),
    "breathing": PatternKind(_breathing, {"color": _CORAL, "speed": 2000}),
    "wave": PatternKind(_wave, {"color": _CORAL, "color2": _CREAM, "speed": 2000}),
    "rainbow": PatternKind(_rainbow, {"speed": 3000}),
    "pulse": PatternKind(_Pulse, {"color": _WHITE, "speed": 500}),
    "sparkle": PatternKind(
        _Sparkle, {"color": _WHITE, "bgColor": "#1a1a1a", "speed": 100, "density": 0.1}
    ),
    "spectrum": PatternKind(_spectrum, {"palette": _RAINBOW, "speed": 3000}),
    "clock": PatternKind(lambda params: ClockFace(_rgb(params.color)), {"color": _CREAM}),
    **{name: _kind_of(effect) for name, effect in EFFECTS.items()},
    **{name: _music_kind_of(effect) for name, effect in MUSIC_EFFECTS.items()},
}


def has_backdrop(name: str) -> bool:
    """Whether the first colour of the pattern's palette is its background."""
    effect = EFFECTS.get(name) or MUSIC_EFFECTS.get(name)
    return effect is not None and effect.backdrop


def with_defaults(name: str, params: PatternParams) -> dict[str, Any]:
    """Returns the parameters that the pattern takes, with defaults for those not given."""
    defaults = PATTERNS[name].defaults
    given = params.model_dump(exclude_defaults=True)
    named = [color for color in (params.color, params.color2) if color]
    if "palette" in defaults and named and not params.palette:
        given["palette"] = dressed(name, named)
    return {key: given.get(key) or default for key, default in defaults.items()} | (
        {"reverse": True} if params.reverse else {}
    )


def dressed(name: str, colors: Sequence[str]) -> list[str]:
    """Makes a palette in the given colours, with the light and shade of the pattern's own."""
    return repainted(PATTERNS[name].defaults["palette"], colors, backdrop=has_backdrop(name))


@functools.lru_cache(_LOOKS_KEPT)
def look_of(name: str, params: PatternParams) -> Frame | Motion:
    """Returns a pattern's still frame or its motion.

    An effect's tables take some 100 kB. So call this when the pattern is about to show, and do not
    keep the result for later.
    """
    return PATTERNS[name].look(PatternParams.model_validate(with_defaults(name, params)))
