"""The lamp's whole state as one immutable value. A frame is a function of it and a time."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from lampd.errors import BadInput
from lampd.light import scheduler
from lampd.light.commands import Command, Gradient, Pattern, Render
from lampd.light.frame import BLACK, Frame, dimmed
from lampd.light.picture import Effect, Picture, effect_of
from lampd.light.program import Program, holding
from lampd.light.scheduler import Event, Playback, Score
from lampd.light.values import MAX_NUMBER

FADE_MS = 350
MIN_BRIGHTNESS = 1
MAX_BRIGHTNESS = 100


class WrongState(BadInput):
    """There is nothing to pause, or nothing to resume."""


class _Fade(NamedTuple):
    origin: Frame
    started_ms: float


@dataclass(frozen=True, eq=False)
class Lamp:
    """Methods other than `advanced` expect a lamp that was advanced to the time they are given."""

    picture: Picture
    program: Program
    """What made the picture. It outlives its playback, as the picture does."""
    playback: Playback | None = None
    on: bool = True
    brightness: int = MAX_BRIGHTNESS
    fade: _Fade | None = None
    events: tuple[Event, ...] = ()
    """What has happened since `announced`."""

    @classmethod
    def new(cls) -> Self:
        program = holding("Glow", {"type": "pattern", "name": "gradient"})
        picture = effect_of(program.steps[0].command)(Picture(BLACK), 0)
        return cls(Picture(picture.canvas), program)

    def frame(self, now_ms: float) -> Frame:
        target = dimmed(self.picture.frame(now_ms), self.brightness) if self.on else BLACK
        if self.fade is None:
            return target
        # Quick at first, so that the very first frame already answers.
        left = max(0, 1 - (now_ms - self.fade.started_ms) / FADE_MS) ** 2
        return target + (self.fade.origin - target) * left

    def next_change_ms(self, now_ms: float) -> float:
        """The earliest time at which the frame or the step can differ; infinity at rest."""
        if self.fade and now_ms < self.fade.started_ms + FADE_MS:
            return now_ms
        return min(
            self.picture.next_change_ms(now_ms) if self.on else math.inf,
            self.playback.step_ends_ms if self.playback else math.inf,
        )

    def advanced(self, now_ms: float) -> Self:
        if self.playback is None or self.playback.step_ends_ms > now_ms:
            return self
        playback, picture, events = scheduler.advance(self.playback, self.picture, now_ms)
        return replace(
            self,
            playback=playback,
            picture=picture,
            program=self.playback.score.program,  # its step has painted over any direct command
            events=(*self.events, *events),
        )

    def announced(self) -> Self:
        return replace(self, events=())

    def fading_from(self, origin: Frame, now_ms: float) -> Self:
        return replace(self, fade=_Fade(origin, now_ms))

    def switched(self, *, on: bool) -> Self:
        return replace(self, on=on)

    def at_brightness(self, percent: int) -> Self:
        return replace(self, on=True, brightness=min(MAX_BRIGHTNESS, max(MIN_BRIGHTNESS, percent)))

    def commanded(self, command: Command, effect: Effect, now_ms: float) -> Self:
        """Run a direct command. A program plays on, and its next step paints over it."""
        program = self.program
        if isinstance(command, Pattern | Render | Gradient):
            name = command.name if isinstance(command, Pattern) else command.type
            program = holding(name.capitalize(), command)
        picture = effect(self.picture, now_ms)
        return replace(self, picture=picture, program=program, on=True, fade=None)

    def playing(self, score: Score, now_ms: float) -> Self:
        lamp = self.cancelled(now_ms)
        playback = Playback(score, now_ms)
        picture = playback.run_step(lamp.picture, now_ms)
        lamp = replace(lamp, picture=picture, program=score.program, on=True, fade=None)
        return lamp._moved(playback, now_ms, "program_started", "step_started")

    def paused(self, now_ms: float) -> Self:
        """Stop the step clock. An animation goes on."""
        if self.playback is None or self.playback.paused_ms is not None:
            raise WrongState("No program is running.")
        return self._moved(replace(self.playback, paused_ms=now_ms), now_ms, "program_paused")

    def resumed(self, now_ms: float) -> Self:
        """Run the step's command again, and wait out the rest of its duration."""
        if self.playback is None or self.playback.paused_ms is None:
            raise WrongState("No program is paused.")
        picture = self.playback.run_step(self.picture, now_ms)
        lamp = replace(self, picture=picture, program=self.playback.score.program)
        return lamp._moved(self.playback.resumed(now_ms), now_ms, "program_resumed")

    def cancelled(self, now_ms: float) -> Self:
        if self.playback is None:
            return self
        lamp = replace(self, picture=self.playback.score.on_cancel(self.picture, now_ms))
        return lamp._moved(None, now_ms, "program_cancelled")

    def _moved(self, playback: Playback | None, now_ms: float, *event_names: str) -> Self:
        events = (Event(name, playback, now_ms) for name in event_names)
        return replace(self, playback=playback, events=(*self.events, *events))


def preview(program: Program, times_ms: Iterable[float]) -> Iterator[Frame]:
    """The program's frames at full brightness, begun on a black lamp at time 0."""
    start = lamp = Lamp(Picture(BLACK), program).playing(Score(program), 0)
    previous_ms = 0.0
    for at_ms in times_ms:
        if not 0 <= at_ms <= MAX_NUMBER:
            raise BadInput(f"Times must be from 0 to {MAX_NUMBER:.0e} ms.")
        lamp = (lamp if at_ms >= previous_ms else start).advanced(at_ms).announced()
        previous_ms = at_ms
        yield lamp.frame(at_ms)
