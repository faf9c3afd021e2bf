"""Draws many steps at once, leaving out those that later steps hide.

Steps are drawn in runs. A run is one command that replaces the picture or its motion, and the marks
(single LEDs) that follow while that motion goes on. A run is drawn only if it is the last to set
some LED, so there are at most as many to draw as there are LEDs, however many steps fell due.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lampd.light.frame import BLACK, LED_COUNT
from lampd.light.picture import CommandEffect, Picture, effect_of, is_mark, is_opaque
from lampd.light.program import Step

MAX_BLENDS = 64
"""The most runs to draw that only blend with the picture, as a moving figure's soft edge does.

Any number of them could show through each other. The oldest, which show least, are left out.
"""

# A set of LEDs is an integer with one bit for each, which is far quicker than an array.
_ALL_LEDS = (1 << LED_COUNT) - 1
# This level is far above any colour. What is left of it after drawing over it tells how much of the
# earlier picture shows through.
_GLARE = 1e30
_NEGLIGIBLE = 1e-9

Due = tuple[int, float]
"""The index of a step, and when it begins."""


class _Reach(NamedTuple):
    covers: int
    """The LEDs on which nothing of the earlier picture is left."""
    touches: int
    """The LEDs that it changes at all."""


_UNKNOWN = _Reach(0, _ALL_LEDS)
_OPAQUE = _Reach(_ALL_LEDS, _ALL_LEDS)


class PreparedSteps:
    """A program's steps, each with its effect and with the LEDs that it hides."""

    def __init__(self, steps: Sequence[Step], orders: Iterable[Sequence[int]]) -> None:
        """Between them, the sequences of indices in `orders` hold every run that can play."""
        commands = {id(step.command): step.command for step in steps}
        effects = {key: effect_of(command) for key, command in commands.items()}
        marks = {
            key: _reach(effects[key](_glare_picture(), 0), 0).covers
            for key, command in commands.items()
            if is_mark(command)
        }
        self.effects: list[CommandEffect] = [effects[id(step.command)] for step in steps]
        self.lengths_ms = [step.length_ms for step in steps]
        self.marks = [marks.get(id(step.command)) for step in steps]
        """The LEDs that each step marks, or None for a step that begins a run."""
        self._is_opaque = [is_opaque(step.command) for step in steps]
        self._reaches = self._measure_reaches(orders)

    def drawn(self, due: Sequence[Due], picture: Picture, until_ms: float) -> Picture:
        """Returns the picture once the `due` steps have begun over `picture`.

        The step that made `picture` ends at `until_ms`.
        """
        showing, blends = _ALL_LEDS, 0
        chosen: list[tuple[Sequence[Due], int]] = []
        for run in self._runs_backwards(due):
            reach = self._reach_of(run, is_over=bool(chosen))
            if not reach.touches & showing:
                continue
            if not reach.covers & showing and reach is not _UNKNOWN:
                blends += 1
                if blends > MAX_BLENDS:
                    continue
            chosen.append((run, reach.touches & showing))
            showing &= ~reach.covers
            if not showing:
                picture = Picture(BLACK)
                break

        if showing and self.marks[due[0][0]] is None:
            picture = Picture(picture.frame(until_ms))
        for run, leds in chosen[:0:-1]:
            picture = Picture(self._after_run(run, picture, leds).frame(self._end_ms(run)))
        return self._after_run(chosen[0][0], picture, _ALL_LEDS)

    def _runs_backwards(self, due: Sequence[Due]) -> Iterator[Sequence[Due]]:
        """Yields the runs, latest first.

        The earliest may hold only marks, which belong to the picture that was already showing.
        """
        end = len(due)
        for start in reversed(range(end)):
            if start == 0 or self.marks[due[start][0]] is None:
                yield due[start:end]
                end = start

    def _reach_of(self, run: Sequence[Due], *, is_over: bool) -> _Reach:
        if self._is_opaque[run[0][0]]:
            return _OPAQUE
        indices = tuple(index for index, _ in run)
        return self._reaches.get(indices, _UNKNOWN) if is_over else _UNKNOWN

    def _after_run(self, run: Sequence[Due], picture: Picture, leds: int) -> Picture:
        """Returns the picture after a run's steps. Only the given LEDs need to be right."""
        needed = []
        for index, at_ms in reversed(run):
            marked = self.marks[index]
            if marked is None or marked & leds:
                needed.append((index, at_ms))
                leds &= ~(marked or 0)
        for index, at_ms in reversed(needed):
            picture = self.effects[index](picture, at_ms)
        return picture

    def _end_ms(self, run: Sequence[Due]) -> float:
        index, at_ms = run[-1]
        return at_ms + self.lengths_ms[index]

    def timed(self, order: Iterable[int]) -> list[Due]:
        """Gives each step its start time, from 0 and as far as the first that holds for ever."""
        due, at_ms = [], 0.0
        for index in order:
            due.append((index, at_ms))
            if (at_ms := at_ms + self.lengths_ms[index]) == math.inf:
                break
        return due

    def _measure_reaches(self, orders: Iterable[Sequence[int]]) -> dict[tuple[int, ...], _Reach]:
        """Draw each run once, to see what it leaves of the picture before it."""
        reaches: dict[tuple[int, ...], _Reach] = {}
        alike: dict[object, _Reach] = {}
        for order in orders:
            for steps in self._runs_backwards([(index, 0) for index in order]):
                indices = tuple(index for index, _ in steps)
                if self._is_opaque[indices[0]] or self.marks[indices[0]] is not None:
                    continue
                run = self.timed(indices)
                if (end_ms := self._end_ms(run)) == math.inf:
                    continue
                key = tuple((self.effects[index], self.lengths_ms[index]) for index in indices)
                if key not in alike:
                    alike[key] = _reach(self._after_run(run, _glare_picture(), _ALL_LEDS), end_ms)
                reaches[indices] = alike[key]
        return reaches


def _glare_picture() -> Picture:
    return Picture(np.full((LED_COUNT, 3), _GLARE))


def _reach(over_glare: Picture, at_ms: float) -> _Reach:
    left = over_glare.frame(at_ms)[:, 0] / _GLARE
    return _Reach(_as_set(left < _NEGLIGIBLE), _as_set(left < 1 - _NEGLIGIBLE))


def _as_set(leds: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(leds, bitorder="little").tobytes(), "little")
