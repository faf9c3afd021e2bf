"""Lays a program's layers over a frame. Each is prepared once, and then costs a few operations."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from lampd.light import font
from lampd.light.color import rgb
from lampd.light.commands import Pattern, PatternParams, Render
from lampd.light.elements import Text
from lampd.light.figures import reading_ms
from lampd.light.frame import AMBIENT, BLACK, GRID, LED_COUNT, WIDTH, Frame
from lampd.light.layer_figures import figure_of
from lampd.light.layers import Layer
from lampd.light.oklab import Floats
from lampd.light.patterns import PATTERNS, look_of, with_defaults
from lampd.light.sound import Sound
from lampd.light.time_of_day import TimeOfDay

TURN_MS = 4000
_TURN_FADE_MS = 250
_STACKS_KEPT = 8

# A glint lasts this many of the sparkle pattern's ticks.
_TICKS_A_GLINT = 7
_ROLLS = np.random.RandomState(32).random_sample((251, LED_COUNT))
_LEDS = np.arange(LED_COUNT)

# The brighter an LED of the background is, the more it is dimmed for what lies over it. These are
# what each channel adds to the divisor. Snow shows well on a vivid fire, and only white hides it.
_DIMMING_FOR_FIGURES = (0.6, 0.6, 0.55)
_DIMMING_FOR_EFFECTS = (0.05, 0.3, 0.55)


class _Now(NamedTuple):
    day: TimeOfDay
    sound: Sound


_Paint = Callable[[Frame, float, _Now], Frame]
"""Takes the frame under a layer and the layer's own time, and gives the frame with the layer."""


class Stack:
    """A program's layers, ready to draw. `stack_of` keeps the latest few."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        self._painters: list[tuple[int, _Paint]] = []
        dimming = _DIMMING_FOR_FIGURES if any(x.is_figure for x in layers) else _DIMMING_FOR_EFFECTS
        first = next((layer for layer in layers if _must_stand_out(layer)), None)
        for index, layer in enumerate(layers):
            if layer is first:
                self._painters.append((index, _dimming(dimming)))
            peers = [x for x in layers if x.is_figure and layer.turn and x.turn == layer.turn]
            if not (layer.is_figure and peers[1:]):
                self._painters.append((index, _painter(layer)))
            elif layer is peers[-1]:
                self._painters.append((index, _in_turns(peers)))

    def over(
        self,
        frame: Frame,
        elapsed_ms: float,
        leads_ms: Sequence[float],
        day: TimeOfDay,
        sound: Sound,
    ) -> Frame:
        """`leads_ms` says how far each layer's time is ahead of the program's, if any is."""
        now = _Now(day, sound)
        for index, paint in self._painters:
            frame = paint(frame, elapsed_ms + (leads_ms[index] if leads_ms else 0), now)
        return frame


class _Same:
    """Tells layers apart by identity, since hashing every sprite at each frame would be slow."""

    def __init__(self, layers: tuple[Layer, ...]) -> None:
        self.layers = layers

    def __hash__(self) -> int:
        return id(self.layers)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.layers is self.layers


def stack_of(layers: tuple[Layer, ...]) -> Stack:
    return _stack_of(_Same(layers))


def layers_move(layers: tuple[Layer, ...]) -> bool:
    """Whether any layer changes with time."""
    return bool(layers) and _any_moves(_Same(layers))


@functools.lru_cache(_STACKS_KEPT)
def _stack_of(same: _Same) -> Stack:
    return Stack(same.layers)


@functools.lru_cache(_STACKS_KEPT)
def _any_moves(same: _Same) -> bool:
    return any(map(_moves, same.layers))


def _moves(layer: Layer) -> bool:
    if not isinstance(layer.command, Render):
        return layer.pattern in PATTERNS and layer.pattern not in ("solid", "gradient")
    texts = (e for e in layer.command.elements if isinstance(e, Text))
    scrolls = any(not 0 <= e.x <= WIDTH - font.width_of(e.content, e.zoom) for e in texts)
    return bool(layer.command.movement or layer.turn or scrolls)


def _must_stand_out(layer: Layer) -> bool:
    is_things = layer.pattern in PATTERNS and layer.pattern not in ("sparkle", "breathing")
    return layer.is_figure or (is_things and not layer.opaque and layer.zone != "ring")


def _dimming(weights: Sequence[float]) -> _Paint:
    glare, on_panel = np.array(weights)[:, None] / 255, np.zeros((LED_COUNT, 1))
    on_panel[GRID] = 1
    return lambda frame, at_ms, now: frame / (1 + frame @ glare * on_panel)


def _painter(layer: Layer) -> _Paint:
    if layer.is_figure:
        return _figure(layer)
    shares = layer.shares()[:, None]
    if layer.command is None:
        return _levelled(1 + (layer.level - 1) * shares)
    if not isinstance(layer.command, Pattern) or layer.pattern not in PATTERNS:
        return lambda frame, at_ms, now: frame
    name, shares = str(layer.pattern), shares * min(1, layer.level)
    if layer.opaque:
        return _covering(name, layer.command.params, shares)
    params = with_defaults(name, layer.command.params)
    if name == "sparkle":
        glint_ms = _TICKS_A_GLINT * max(1, abs(params["speed"]))
        return _glinting(rgb(params["color"]), params["density"], glint_ms, shares[:, 0])
    if name == "breathing":
        return _pulsing(max(1, abs(params["speed"])), shares)
    return _things(name, params, shares)


def _peaks(frame: Frame) -> Floats:
    # This is several times as fast as `max(axis=1)`, because the axis is so short.
    return np.maximum(np.maximum(frame[:, :1], frame[:, 1:2]), frame[:, 2:])


def _levelled(gains: Floats) -> _Paint:
    if gains.max() <= 1:
        return lambda frame, at_ms, now: frame * gains
    # An LED is raised only until one channel is full, so that its hue stays.
    return lambda frame, at_ms, now: frame * np.minimum(gains, 255 / np.maximum(_peaks(frame), 1))


def _source(name: str, params: PatternParams) -> Callable[[float, _Now], Frame]:
    look = look_of(name, params)
    if isinstance(look, np.ndarray):
        return lambda at_ms, now: look
    return lambda at_ms, now: look.paint(BLACK, min(0, at_ms), at_ms, now.sound)


def _covering(name: str, params: PatternParams, shares: Floats) -> _Paint:
    source, kept = _source(name, params), 1 - shares
    return lambda frame, at_ms, now: frame * kept + source(at_ms, now) * shares


def _things(name: str, params: dict[str, object], shares: Floats) -> _Paint:
    """Draws an effect with black for its first colour. The darker an LED, the clearer it is."""
    palette = params.get("palette") or (params.get("color") or "#ffffff",)
    assert isinstance(palette, Sequence)
    colors = palette[1:] or palette
    source = _source(name, PatternParams.model_validate(params | {"palette": ("#000", *colors)}))
    opacities = shares / max(1, *(rgb(color).max() for color in colors))

    def paint(frame: Frame, at_ms: float, now: _Now) -> Frame:
        things = source(at_ms, now)
        laid = frame * np.maximum(1 - _peaks(things) * opacities, 0) + things * shares
        return np.minimum(laid, 255)

    return paint


def _glinting(color: Floats, density: float, glint_ms: float, shares: Floats) -> _Paint:
    # Each LED has its own beat, and on some beats it glints.
    glints = (_ROLLS[1:] < density).ravel()

    def paint(frame: Frame, at_ms: float, now: _Now) -> Frame:
        beats = at_ms / glint_ms + _ROLLS[0]
        beat = np.floor(beats)
        is_lit = glints.take(beat.astype(np.intp) % (len(_ROLLS) - 1) * LED_COUNT + _LEDS)
        glow = is_lit * shares * np.sin(np.pi * (beats - beat))
        glinted: Frame = frame + (color - frame) * glow[:, None]
        return glinted

    return paint


def _pulsing(period_ms: float, shares: Floats) -> _Paint:
    def paint(frame: Frame, at_ms: float, now: _Now) -> Frame:
        level = 0.68 + 0.32 * math.cos(math.tau * at_ms / period_ms)
        return frame * (level * shares + (1 - shares))

    return paint


def _figure(layer: Layer) -> _Paint:
    figure = figure_of(layer)

    def paint(frame: Frame, at_ms: float, now: _Now) -> Frame:
        kept, light = figure.at(at_ms, now.day)
        laid = frame * kept + light
        if not np.count_nonzero(laid[AMBIENT]):
            laid[AMBIENT] = figure.glow
        return laid

    return paint


def _in_turns(layers: Sequence[Layer]) -> _Paint:
    """The last comes first, since it is the one that was just added."""
    painters = [_figure(layer) for layer in (layers[-1], *layers[:-1])]
    commands = (layer.command.model_dump() for layer in layers if layer.command)
    turn_ms = max(TURN_MS, *map(reading_ms, commands))

    def paint(frame: Frame, at_ms: float, now: _Now) -> Frame:
        turn, into_ms = divmod(at_ms, turn_ms)
        laid = painters[int(turn) % len(painters)](frame, into_ms, now)
        shown = min(into_ms if turn else math.inf, turn_ms - into_ms) / _TURN_FADE_MS
        if shown < 1:  # the ring stays lit, or the room would blink at every turn
            laid[GRID] = frame[GRID] + (laid[GRID] - frame[GRID]) * shown
        return laid

    return paint
