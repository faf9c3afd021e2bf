"""Takes the lamp's frame apart into a `View`, for LEDs of another shape.

It paints nothing itself. It asks the lamp for its frame with some parts left out, and compares.
What is a picture follows from the program, so nothing flickers between crisp and smooth.
"""

import functools
import itertools
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lampd.lamp.state import FADE_MS, Lamp
from lampd.lamp.timing.timers import Kind, Timer
from lampd.light import font
from lampd.light.color import rgb
from lampd.light.commands import Bulk, Command, Gradient, Led, Pattern, Render
from lampd.light.drawing import SCROLL_HOLD_MS
from lampd.light.elements import COLUMN_MS, Element, Fill, Line, Rect, Text
from lampd.light.frame import AMBIENT, BLACK, GRID, GRID_LEDS, HEIGHT, WIDTH, Frame, X, Y, dimmed
from lampd.light.layers import Layer
from lampd.light.patterns import with_defaults
from lampd.light.picture import Picture, effect_of
from lampd.light.program import Program, holding
from lampd.light.shapes import covered_by
from lampd.light.signals import RunningSignal
from lampd.light.signs import sign_brightness
from lampd.light.time_of_day import TimeOfDay
from lampd.light.timer_signs import SHADE, with_digits
from lampd.light.values import keyword
from lampd.outputs.view import Bar, Colors, Fade, Figure, View, Words, Writing

_EDGE = np.flatnonzero((X % (WIDTH - 1) == 0) | (Y % (HEIGHT - 1) == 0))
# No more of a drawing than this is drawn again, so that no step is costly.
_MOST_ELEMENTS = 16
# A figure that draws nothing still dims the scene as the real one does.
_NO_FIGURE = Layer.model_validate({"command": {"type": "render"}})
_NO_LAYER = Layer()
# This is too faint for any layer to dim it on account of its glare.
_FAINT = 1e-6
_ON_BLACK, _ON_FAINT = Picture(BLACK), Picture(BLACK + _FAINT)
# A sign is as bright as the ring, which is dim behind a picture. Here the two are side by side.
_SIGN_BESIDE_A_FIGURE = 2
_COUNTDOWN, _NOTICE = object(), object()
_width_of = functools.lru_cache(16)(font.width_of)


class _Backing(NamedTuple):
    """A step's picture without its figure."""

    picture: Picture
    command: Command | None = None
    has_figure: bool = False
    is_scenery: bool = False


class Viewer:
    """Makes views of one lamp, and keeps what it has worked out about the present look."""

    def __init__(self) -> None:
        self._picture: Picture | None = None
        self._program: Program | None = None
        self._backing = _Backing(_ON_BLACK)
        self._of_pictures: Viewer | None = None
        self._flash: Lamp | None = None

    def view(self, lamp: Lamp, frame: Frame, now_ms: float) -> View:
        """`frame` is the lamp's own frame at that time."""
        fade = None
        if lamp.fade and now_ms < lamp.fade.started_ms + FADE_MS:
            fade = Fade(lamp.fade.started_ms, lamp.fade.share_left(now_ms))
            lamp = replace(lamp, fade=None)
            frame = lamp.frame(now_ms)
        has_sign = lamp.sign is not None or lamp.thinking_ms is not None
        sign = frame[AMBIENT] if has_sign else None
        timers = lamp.timers.shown(now_ms) if lamp.on and not lamp.timers.is_ringing else []
        dots = lamp.dots(frame, now_ms)
        if timers or has_sign or dots:
            no_bars = replace(lamp.timers, running=(), stopwatches=())
            lamp = replace(lamp, sign=None, thinking_ms=None, timers=no_bars, mute=None)
            frame = lamp.frame(now_ms)

        if signal := lamp.signal_at(now_ms):
            view, timers = self._signal_view(signal, frame, now_ms), []
        elif notice := lamp.notice_at(now_ms):
            view = _notice_view(notice.text, frame, now_ms - notice.started_ms)
        elif lamp.timers.is_ringing:
            view = View(ground=frame)
        else:
            view = self._look_view(lamp, frame, now_ms) if lamp.on else View(ground=frame)
        if timers:
            view = _with_timers(view, timers, sign_brightness(frame, lamp.brightness), now_ms)
        view = replace(view, dots=dots) if dots else view
        if sign is not None and view.figure:
            sign = sign * min(_SIGN_BESIDE_A_FIGURE, 255 / max(1, sign.max()))
        return replace(view, sign=sign, fade=fade) if fade or sign is not None else view

    def _signal_view(self, running: RunningSignal, frame: Frame, now_ms: float) -> View:
        """A flash may be a picture or a text, so it is viewed as a lamp that shows only that."""
        if not frame.any():
            return View(ground=frame)
        index, lit_ms = running.signal.flash_at(now_ms - running.started_ms)
        lit_ms += running.started_ms
        if self._flash is None or self._flash.began_ms != lit_ms:
            look = running.signal.looks[index]
            picture = effect_of(look)(_ON_BLACK, lit_ms)
            self._flash = Lamp(picture, holding("Signal", look), began_ms=lit_ms)
        percent = 100 * frame.max() / max(1, self._flash.frame(now_ms).max())
        lamp = self._flash.at_brightness(round(percent))
        return self._look_view(lamp, lamp.frame(now_ms), now_ms)

    def _look_view(self, lamp: Lamp, frame: Frame, now_ms: float) -> View:
        self._follow(lamp)
        backing, layers = self._backing, lamp.program.layers
        view = View(
            ground=frame, look=lamp.program, patterns=self._patterns, is_scenery=backing.is_scenery
        )
        has_ring = any(layer.zone in ("ring", "panel") and layer.command for layer in layers)
        if backing.has_figure or self._figure_count:
            if lamp.blend_at(now_ms):  # a figure cannot be told from the look that it comes out of
                return view
            ground = replace(lamp, picture=backing.picture, program=self._without_figures)
            view = replace(view, ground=ground.frame(now_ms))
            figure = self._figure(lamp, frame, view.ground, now_ms)
            view = replace(view, figure=figure, words=self._words(lamp, now_ms))
            if self._writer and self._figure_count + backing.has_figure > 1:
                view = replace(view, without_words=functools.partial(self._pictures, lamp, now_ms))
        else:
            has_halo = isinstance(backing.command, Render) and backing.command.halo is not None
            has_ring |= has_halo or lamp.is_marked or not frame[GRID].any()
        return replace(view, ring=frame[AMBIENT]) if has_ring and frame[AMBIENT].any() else view

    def _follow(self, lamp: Lamp) -> None:
        program, layers = lamp.program, lamp.program.layers
        if lamp.picture is self._picture and program is self._program:
            return
        if program is not self._program:
            figures = [layer for layer in layers if layer.is_figure]
            writers = [x for x in figures if x.pattern == "clock" or _texts_of(x.command)]
            self._figure_count = len(figures)
            self._writer = writers[0] if len(writers) == 1 else None
            self._without_figures = _swapped(program, figures, _NO_FIGURE)
            self._without_words = _swapped(program, writers, _NO_FIGURE)
            others = [layer for layer in layers if not layer.is_figure]
            alone = _swapped(program, others, _NO_LAYER)
            self._figures_alone = alone.model_copy(update={"overlay": None})
            parts = filter(None, (*program.steps, program.on_complete, program.on_cancel))
            self._draws = any(isinstance(part.command, Render | Led | Bulk) for part in parts)
        self._picture, self._program = lamp.picture, program
        self._backing = _backing_of(lamp, draws=self._draws)
        command = self._backing.command
        self._texts = _texts_of(self._writer.command if self._writer else command)
        backdrop = command.backdrop if isinstance(command, Render) else None
        names = [str(keyword(backdrop.name)) if backdrop else self._backing.picture.pattern]
        on_panel = (x for x in layers if not x.is_figure and x.zone != "ring")
        # A zone gives the ground a shape as a whole, whatever fills it.
        names += (x.pattern if x.zone in (None, "panel") else x.zone for x in on_panel)
        self._patterns = frozenset(filter(None, names))

    def _figure(self, lamp: Lamp, frame: Frame, ground: Frame, now_ms: float) -> Figure:
        kept = np.ones((GRID_LEDS, 1))
        if self._figure_count:
            at_ms = lamp.program_ms(now_ms)
            on_black, on_faint = (
                replace(lamp, picture=picture, program=self._figures_alone).program_frame(at_ms)
                for picture in (_ON_BLACK, _ON_FAINT)
            )
            kept = ((on_faint - on_black)[GRID, :1] / _FAINT).round(3)
        if self._backing.has_figure:
            kept[(kept[:, 0] == 1) & (frame[GRID] != ground[GRID]).any(axis=1)] = 0
        light = np.maximum(frame[GRID] - kept * ground[GRID], 0) * (kept < 1)
        return Figure(light, kept)

    def _pictures(self, lamp: Lamp, now_ms: float) -> View:
        viewer = self._of_pictures = self._of_pictures or Viewer()
        lamp = replace(lamp, program=self._without_words)
        return viewer.view(lamp, lamp.frame(now_ms), now_ms)

    def _words(self, lamp: Lamp, now_ms: float) -> Words | None:
        """Returns what the one layer of text or the clock says, or else a step that is alone."""
        if self._figure_count and not self._writer:
            return None
        at_ms = lamp.program_ms(now_ms)
        percent = lamp.ramp.level(now_ms) if lamp.ramp else lamp.brightness
        command, started_ms = self._backing.command, lamp.picture.started_ms
        if self._writer:
            command, started_ms = self._writer.command, lamp.began_ms
            percent *= min(1, self._writer.level)
        if isinstance(command, Pattern) and keyword(command.name) == "clock":
            ink = _ink(with_defaults("clock", command.params)["color"], percent)
            digits = TimeOfDay(at_ms - lamp.midnight_ms, lamp.preferences.twelve_hour).digits
            return Words(tuple(Writing(line, ink) for line in digits), ":")
        return _words_of(self._texts, percent, at_ms - started_ms) if self._texts else None


def _swapped(program: Program, layers: Sequence[Layer], stand_in: Layer) -> Program:
    """Puts a stand-in in those layers' places, so that the others keep their own times."""
    kept = tuple(stand_in if layer in layers else layer for layer in program.layers)
    return program.model_copy(update={"layers": kept})


def _backing_of(lamp: Lamp, *, draws: bool) -> _Backing:
    """Finds what is behind a step's figure. A wrong guess shows only beyond the lamp's own grid."""
    picture = lamp.picture
    step = lamp.playback.step if lamp.playback else lamp.program.steps[lamp.last_step]
    command = picture.origin.command if picture.origin else step.command
    if picture.pattern == "clock":
        return _Backing(_ON_BLACK, command, has_figure=True)
    is_marked = lamp.is_marked or isinstance(step.command, Led | Bulk)
    if picture.motion and not isinstance(command, Render):
        return _Backing(picture, command)
    if not is_marked and (picture.pattern or isinstance(command, Gradient) or not draws):
        return _Backing(picture)

    under = plain = _plain_like(picture.canvas)
    is_scenery = False
    if isinstance(command, Render):
        scenery = _scenery_of(command)
        bare = command.model_copy(update={"elements": scenery, "movement": None})
        under = effect_of(bare)(plain, picture.started_ms)
        is_scenery = not all(isinstance(element, Fill) for element in scenery)
        if picture.motion:
            return _Backing(under, command, len(scenery) < len(command.elements), is_scenery)
    elif isinstance(command, Pattern) and picture.pattern:
        under = effect_of(command)(_ON_BLACK, 0)
    if is_marked and _likeness(plain, picture) > _likeness(under, picture):
        under, is_scenery = plain, False
    is_as_drawn = not is_marked and _is_drawn_by(command, under, picture)
    has_figure = _likeness(under, picture) < GRID_LEDS
    return _Backing(under, command if is_as_drawn else None, has_figure, is_scenery)


def _is_drawn_by(command: Command, under: Picture, picture: Picture) -> bool:
    """Whether the command accounts for the whole picture, and nothing earlier shows in it."""
    is_quick = isinstance(command, Render) and len(command.elements) <= _MOST_ELEMENTS
    return is_quick and _likeness(effect_of(command)(under, 0), picture) == GRID_LEDS


def _likeness(one: Picture, other: Picture) -> int:
    return int((one.canvas[GRID] == other.canvas[GRID]).all(axis=1).sum())


def _plain_like(canvas: Frame) -> Picture:
    """Returns a picture in the colour of most of the canvas's edge, or black if none has most."""
    middle = np.sort(canvas[_EDGE], axis=0)[len(_EDGE) // 2]
    is_most = 2 * (canvas[_EDGE] == middle).all(axis=1).sum() > len(_EDGE)
    return Picture(BLACK + middle * is_most)


def _scenery_of(command: Render) -> tuple[Element, ...]:
    """Returns the opening fills, and the bands after them that cross the whole grid."""

    def is_scenery(element: Element) -> bool:
        if isinstance(element, Rect | Line) and not command.movement:
            covered = covered_by(element).reshape(HEIGHT, WIDTH)
            return bool(covered.all(axis=0).any() or covered.all(axis=1).any())
        return isinstance(element, Fill)

    return tuple(itertools.takewhile(is_scenery, command.elements[:_MOST_ELEMENTS]))


def _texts_of(command: Command | None) -> list[Text]:
    """Returns a drawing's texts from the top down, if they stand still and are all its figure."""
    if not isinstance(command, Render) or command.movement:
        return []
    elements = command.elements[len(_scenery_of(command)) :]
    texts = [element for element in elements[:_MOST_ELEMENTS] if isinstance(element, Text)]
    return sorted(texts, key=lambda text: (text.y, text.x)) if len(texts) == len(elements) else []


def _ink(color: str, percent: float) -> Colors:
    ink: Colors = dimmed(rgb(color)[None], percent)[0]
    return ink


def _words_of(texts: Sequence[Text], percent: float, elapsed_ms: float) -> Words:
    words = Words(tuple(Writing(text.content, _ink(text.color, percent)) for text in texts))
    first = texts[0]
    lowered = min(1, max(0, first.y / (HEIGHT - font.ROWS * first.zoom)))
    if len(texts) == 1 and abs(lowered - 0.5) > 0.15:
        words = words._replace(lowered=lowered)
    if all(0 <= text.x <= WIDTH - _width_of(text.content, text.zoom) for text in texts):
        return words
    moved = max(0, (elapsed_ms - SCROLL_HOLD_MS) // max(1, abs(first.column_ms)) + 1)
    return words._replace(columns_moved=int(moved + max(0, -first.x)) // first.zoom)


def _cut_out(frame: Frame) -> Figure:
    """Makes a figure of what is lit in a frame."""
    return Figure(frame[GRID], np.where(frame[GRID].any(axis=1, keepdims=True), 0.0, 1.0))


def _notice_view(text: str, frame: Frame, elapsed_ms: float) -> View:
    ink, lines = frame[GRID].max(axis=0), text.split(":")
    if len(lines) == 2 and all(line.isdecimal() for line in lines):
        words = Words(tuple(Writing(line, ink) for line in lines), ":")
    else:
        moved = max(0, int(elapsed_ms // COLUMN_MS) - WIDTH // 2)
        scrolls = _width_of(text) > WIDTH
        words = Words((Writing(text, ink),), columns_moved=moved if scrolls else None)
    return View(ground=BLACK, look=_NOTICE, figure=_cut_out(frame), words=words)


def _with_timers(view: View, timers: Sequence[Timer], percent: float, now_ms: float) -> View:
    bars = tuple(
        Bar(
            timer.remaining_ms(now_ms) / timer.duration_ms,
            timer.remaining_ms(now_ms),
            np.array(timer.tint, dtype=float),
            percent,
            timer.is_paused,
        )
        for timer in timers
    )
    if timers[0].kind is not Kind.COUNTDOWN:
        return replace(view, bars=bars)
    seconds = math.ceil(round(timers[0].remaining_ms(now_ms) / 1000, 4))
    digits = with_digits(BLACK, seconds, paused=timers[0].is_paused, brightness=percent)
    lines = [str(seconds)] if seconds < 100 else [str(seconds // 60), f"{seconds % 60:02}"]
    words = Words(tuple(Writing(line, digits.max(axis=0)) for line in lines), ":")
    view = replace(view, ground=view.ground * SHADE, look=_COUNTDOWN)
    return replace(view, figure=_cut_out(digits), words=words, countdown=bars[0])
