"""Converts the lamp, its timers and its alarms to and from the JSON that is stored.

These keys are a released format: add one only with a default, and rename none. A time in ms is on
the lamp's own clock, which stood at `now_ms` when the wall clock stood at `wall_s`.
"""

from dataclasses import replace
from datetime import UTC, datetime
from typing import Annotated, Any, Self

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer

from lampd.lamp.limits import Ceiling, HeldBack
from lampd.lamp.moment import Moment
from lampd.lamp.preferences import Preferences
from lampd.lamp.state import MAX_BRIGHTNESS, MIN_BRIGHTNESS, BrightnessRamp, Lamp
from lampd.lamp.timing.alarms import Alarm, Alarms, MissedTimer, MovedDay
from lampd.lamp.timing.leaps import Leaps
from lampd.lamp.timing.stopwatches import Stopwatch
from lampd.lamp.timing.sun import SunTime
from lampd.lamp.timing.timers import Call, Cue, EndSignal, Kind, Timer, Timers
from lampd.light.commands import Command
from lampd.light.frame import LED_COUNT
from lampd.light.picture import Picture, effect_of
from lampd.light.program import Program
from lampd.light.scheduler import CompiledProgram, Playback
from lampd.light.signals import MAX_FLASHES, Signal

Percent = Annotated[int, Field(ge=MIN_BRIGHTNESS, le=MAX_BRIGHTNESS)]
_StoredColor = tuple[float, float, float]
_Canvas = Annotated[
    list[_StoredColor],
    Field(min_length=LED_COUNT, max_length=LED_COUNT),
    BeforeValidator(lambda canvas: canvas.tolist() if isinstance(canvas, np.ndarray) else canvas),
]
_AsGiven = PlainSerializer(lambda value: value.model_dump(mode="json", exclude_unset=True))
_StoredProgram = Annotated[Program, _AsGiven]


class _Stored(BaseModel):
    """The stored form of a live value, whose attributes of the same names fill its fields."""

    model_config = ConfigDict(from_attributes=True, allow_inf_nan=False)

    def _fields(self, **live: object) -> dict[str, Any]:
        return dict(self) | live


class _StoredOrigin(_Stored):
    command: Annotated[Command, _AsGiven]
    canvas: _Canvas


class _StoredPicture(_Stored):
    canvas: _Canvas
    pattern: str | None
    started_ms: float
    canvas_age_ms: float
    origin: _StoredOrigin | None

    def live(self) -> Picture:
        picture = Picture(np.array((self.origin or self).canvas))
        if self.origin:
            picture = effect_of(self.origin.command)(picture, self.started_ms)
        return replace(picture, **self._fields(canvas=np.array(self.canvas), origin=picture.origin))


class _StoredCompiledProgram(_Stored):
    program: _StoredProgram


class _StoredPlayback(_Stored, validate_by_name=True, serialize_by_alias=True):
    compiled: _StoredCompiledProgram = Field(alias="score")
    step_started_ms: float
    index: int
    passes_done: int
    paused_ms: float | None

    def live(self, showing: Program) -> Playback:
        program = self.compiled.program
        if not 0 <= self.index < len(program.steps):
            raise ValueError("the place is past the program's end")
        # Edits tell by identity whether the program that plays is the one that shows.
        return Playback(
            **self._fields(compiled=CompiledProgram(showing if program == showing else program))
        )


class _StoredRamp(_Stored):
    start: float
    end: Percent
    started_ms: float
    over_ms: float = Field(gt=0)


class _StoredSignal(_Stored):
    looks: tuple[Annotated[Command, _AsGiven], ...] = Field(min_length=1)
    times: int = Field(ge=1, le=MAX_FLASHES)
    lit_ms: float = Field(gt=0)

    def live(self) -> Signal:
        return Signal(**self._fields())


class _StoredCue(_Stored):
    on: bool | None
    brightness: Percent | None
    program: _StoredProgram | None
    began_ms: float | None
    fade_ms: float | None = Field(None, gt=0)
    from_brightness: Percent | None = None
    ends: int | None = None
    is_until: bool = False
    lasts_ms: float | None = Field(None, gt=0)
    signal: _StoredSignal | None = None
    routine: str | None = None
    then: "tuple[_StoredTimer, ...]" = ()

    def live(self) -> Cue:
        compiled = CompiledProgram(self.program) if self.program else None
        signal, then = self.signal and self.signal.live(), tuple(t.live() for t in self.then)
        return Cue(**self._fields(compiled=compiled, signal=signal, then=then))


class _StoredTimer(_Stored):
    duration_ms: float
    due_ms: float
    name: str | None
    kind: Kind
    paused_ms: float | None
    cue: _StoredCue | None
    parts_ms: tuple[float, ...]
    serial: int
    color: int
    signal: _StoredSignal | None = None
    is_reminder: bool = False

    def live(self) -> Timer:
        cue, signal = self.cue and self.cue.live(), self.signal and self.signal.live()
        return Timer(**self._fields(cue=cue, signal=signal))


class _StoredEndSignal(_Stored):
    since_ms: float
    until_ms: float
    tint: _StoredColor
    timer: _StoredTimer | None
    calls: tuple[Call, ...] = ()

    def live(self) -> EndSignal:
        timer = self.timer.live() if self.timer else None
        calls = self.calls or (Call.of(timer, self.since_ms),)
        return EndSignal(**self._fields(timer=timer, calls=calls))


class _StoredTimers(_Stored):
    running: list[_StoredTimer]
    ring: _StoredEndSignal | None
    latest: int
    stopwatches: tuple[Stopwatch, ...] = ()

    def live(self) -> Timers:
        running = tuple(timer.live() for timer in self.running)
        return Timers(**self._fields(running=running, ring=self.ring and self.ring.live()))


class _StoredLamp(_Stored):
    on: bool
    brightness: Percent
    ramp: _StoredRamp | None
    program: _StoredProgram
    playback: _StoredPlayback | None
    last_step: int
    is_marked: bool
    began_ms: float
    leads_ms: tuple[float, ...] = ()
    frozen_ms: float | None
    picture: _StoredPicture
    timers: _StoredTimers
    preferences: Preferences = Preferences()
    ceiling: Ceiling | None = None
    held_back: HeldBack | None = None

    def live(self) -> Lamp:
        fields = self._fields(
            ramp=self.ramp and BrightnessRamp(**dict(self.ramp)),
            playback=self.playback and self.playback.live(self.program),
            picture=self.picture.live(),
            timers=self.timers.live(),
        )
        return Lamp(**fields)


class _StoredAlarm(_Stored):
    hour: int = Field(ge=0, le=23)
    minute: int = Field(ge=0, le=59)
    due_s: float
    days: tuple[Annotated[int, Field(ge=0, le=6)], ...]
    sunrise_ms: float
    name: str | None
    cue: _StoredCue | None
    risen_s: float | None
    done_s: tuple[float, ...]
    serial: int
    stands_for: MovedDay | None = None
    sun: SunTime | None = None

    def live(self) -> Alarm:
        return Alarm(**self._fields(cue=self.cue and self.cue.live()))


class _StoredMissedTimer(_Stored):
    timer: _StoredTimer
    due_s: float

    def live(self) -> MissedTimer:
        return MissedTimer(self.timer.live(), self.due_s)


class _StoredAlarms(_Stored):
    entries: list[_StoredAlarm]
    latest: int
    missed: list[_StoredAlarm | _StoredMissedTimer] = []

    def live(self) -> Alarms:
        entries = tuple(alarm.live() for alarm in self.entries)
        return Alarms(entries, self.latest, tuple(item.live() for item in self.missed))


class StoredMoment(_Stored):
    now_ms: float
    wall_s: float
    lamp: _StoredLamp
    alarms: _StoredAlarms
    leaps_s: tuple[tuple[float, float], ...] = ()

    @classmethod
    def of(cls, moment: Moment, leaps: Leaps) -> Self:
        clock = {"wall_s": moment.wall.timestamp(), "leaps_s": leaps.spans_s}
        return cls.model_validate(vars(moment) | clock)

    def live(self) -> Moment:
        wall = datetime.fromtimestamp(self.wall_s, UTC)
        return Moment(self.lamp.live(), self.alarms.live(), self.now_ms, wall)
