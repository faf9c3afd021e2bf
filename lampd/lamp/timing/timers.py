"""Holds timers and scheduled changes as immutable values on the monotonic clock."""

import math
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Literal, Self

from lampd.errors import TooLarge
from lampd.lamp.timing.stopwatches import MAX_STOPWATCHES, Stopwatch
from lampd.light import timer_signs as signs
from lampd.light.frame import Frame
from lampd.light.program import Program
from lampd.light.scheduler import CompiledProgram
from lampd.light.signals import Signal
from lampd.light.signs import sign_brightness

MAX_TIMERS = 16
MAX_REPEATS = 48
RING_MS = 5 * 60_000
BRIEF_RING_MS = 8000
"""The signal's length when someone is watching for the end, or a pomodoro's next part follows."""
MAX_COUNTDOWN_MS = (99 * 60 + 59) * 1000
_WATCHED_MS = 60_000


@dataclass(frozen=True)
class Cue:
    """The state that the lamp takes at a set time: the program, the brightness, then the power."""

    on: bool | None = None
    brightness: int | None = None
    program: Program | None = None
    began_ms: float | None = None
    """When a program that comes back first began. It goes on as if it had played since then."""
    fade_ms: float | None = None
    """How long it takes to reach the brightness, or to fade out if it switches off."""
    from_brightness: int | None = None
    """Where that fade begins, if not at the brightness that the lamp has by then."""
    ends: int | None = None
    """The serial of the change that this one ends, as the off of "on at seven for an hour" does."""
    is_until: bool = False
    """That end was given as a time of day, and not as a length."""
    lasts_ms: float | None = None
    """After this long, the lamp goes back to how it was just before the cue."""
    signal: Signal | None = None
    """A cue with a signal only shows that, and changes nothing."""
    routine: str | None = None
    """The name of the routine that it runs. When that changes, so does the cue."""
    then: "tuple[Timer, ...]" = ()
    """The timers that start with it, such as a routine's "off in twenty minutes"."""
    compiled: CompiledProgram | None = field(default=None, compare=False)
    """The compiled program, if it was at hand, since compiling a long one takes a while."""


class Kind(StrEnum):
    TIMER = "timer"
    COUNTDOWN = "countdown"
    POMODORO = "pomodoro"
    SNOOZE = "snooze"
    ACTION = "action"  # "off in twenty minutes"
    FADE = "fade"  # the end of a sleep fade
    RETURN = "return"  # the end of "red for ten minutes"
    SIGNAL = "signal"  # "flash in five minutes"


@dataclass(frozen=True)
class Timer:
    duration_ms: float
    due_ms: float
    name: str | None = None
    kind: Kind = Kind.TIMER
    paused_ms: float | None = None
    cue: Cue | None = None
    """A timer with a cue changes the lamp, and neither shows nor rings."""
    parts_ms: tuple[float, ...] = ()
    """The parts that are still to come, if it repeats. The last of a pomodoro's is work."""
    serial: int = 0
    """A number that identifies the timer. `Timers.added` assigns it."""
    color: int = 0
    signal: Signal | None = None
    """What shows at its end. It takes the place of the ring, unless that is to wake someone."""
    is_reminder: bool = field(default=False, compare=False)
    """It was asked for as a reminder."""

    @property
    def is_paused(self) -> bool:
        return self.paused_ms is not None

    @property
    def is_break(self) -> bool:
        return self.kind is Kind.POMODORO and len(self.parts_ms) % 2 == 1

    @property
    def is_waking(self) -> bool:
        """Whether its owner knows it as an alarm: a snooze, or "wake me in an hour"."""
        return self.kind is Kind.SNOOZE or self.name == "alarm"

    @property
    def tint(self) -> signs.Tint:
        if self.kind is Kind.POMODORO:
            return signs.BREAK_COLOR if self.is_break else signs.WORK_COLOR
        return signs.ALARM_COLOR if self.kind is Kind.SNOOZE else signs.TIMER_COLORS[self.color]

    def remaining_ms(self, now_ms: float) -> float:
        return max(0, self.due_ms - (now_ms if self.paused_ms is None else self.paused_ms))


@dataclass(frozen=True)
class Call:
    """One of the things that a ring is for. A pomodoro calls to a break, or back to work."""

    kind: Literal["alarm", "timer", "reminder", "countdown", "pomodoro", "break", "work"] = "alarm"
    name: str | None = None
    duration_ms: float = 0
    at_ms: float = field(default=0, compare=False)

    @classmethod
    def of(cls, timer: Timer | None, at_ms: float) -> Self:
        """A pomodoro is given as it is after the part that has ended."""
        if timer is None or timer.is_waking:
            return cls(at_ms=at_ms)
        if timer.kind is Kind.POMODORO and timer.due_ms > at_ms:
            return cls("break" if timer.is_break else "work", at_ms=at_ms)
        if timer.kind is not Kind.TIMER and timer.name in (None, "pomodoro"):
            return cls("pomodoro" if timer.kind is Kind.POMODORO else "countdown", at_ms=at_ms)
        kind: Literal["reminder", "timer"] = "reminder" if timer.is_reminder else "timer"
        return cls(kind, timer.name, timer.duration_ms, at_ms)


@dataclass(frozen=True)
class EndSignal:
    """The signal that shows when a timer ends or an alarm rings."""

    since_ms: float
    until_ms: float
    tint: signs.Tint = signs.ALARM_COLOR
    timer: Timer | None = None
    """The timer that ran out, or None for an alarm."""
    calls: tuple[Call, ...] = ()
    """All that has fallen due since it began, in order."""


@dataclass(frozen=True)
class Timers:
    running: tuple[Timer, ...] = ()
    """The timers in the order in which they were set, including paused ones."""
    ring: EndSignal | None = None
    latest: int = 0
    """The serial of the timer that was last set or changed, which is what "it" means."""
    ended: Timer | None = field(default=None, compare=False)
    """The last timer that ran out, which "again" means. It is not stored."""
    stopwatches: tuple[Stopwatch, ...] = ()
    stopped: Stopwatch | None = field(default=None, compare=False)
    """The last stopwatch that was stopped, whose time can be asked for. It is not stored."""

    @property
    def next_due_ms(self) -> float:
        due_ms = [timer.due_ms for timer in self.running if not timer.is_paused]
        return min([*due_ms, self.ring.until_ms if self.ring else math.inf])

    @property
    def is_ringing(self) -> bool:
        return self.ring is not None

    @property
    def is_alarm_ringing(self) -> bool:
        return self.ring is not None and (not self.ring.timer or self.ring.timer.is_waking)

    def added(self, timer: Timer) -> Self:
        if len(self.running) >= MAX_TIMERS:
            raise TooLarge(f"The lamp keeps at most {MAX_TIMERS} timers; cancel one first.")
        serial = self._next_serial()
        taken = [other.color for other in self.running if other.kind is Kind.TIMER]
        color = min(range(len(signs.TIMER_COLORS)), key=taken.count)
        timer = replace(timer, serial=serial, color=color)
        return replace(self, running=(*self.running, timer), latest=serial)

    def with_stopwatch(self, new: Stopwatch) -> Self:
        if len(self.stopwatches) >= MAX_STOPWATCHES:
            raise TooLarge(f"The lamp keeps at most {MAX_STOPWATCHES} stopwatches; stop one first.")
        taken = [other.color for other in self.stopwatches]
        color = min(range(len(signs.TIMER_COLORS)), key=taken.count)
        new = replace(new, serial=self._next_serial(), color=color)
        return replace(self, stopwatches=(*self.stopwatches, new), latest=new.serial)

    def _next_serial(self) -> int:
        serials = [timer.serial for timer in self.running] + [w.serial for w in self.stopwatches]
        return max([self.latest, *serials]) + 1

    def updated(self, timer: Timer) -> Self:
        running = tuple(timer if old.serial == timer.serial else old for old in self.running)
        return replace(self, running=running, latest=timer.serial)

    def without(self, *timers: Timer) -> Self:
        if not timers:
            return self
        serials = {timer.serial for timer in timers}
        return replace(self, running=tuple(t for t in self.running if t.serial not in serials))

    def ends_of(self, *starts: Timer) -> list[Timer]:
        serials = {start.serial for start in starts}
        return [timer for timer in self.running if timer.cue and timer.cue.ends in serials]

    def without_returns(self) -> Self:
        return self.without(*(timer for timer in self.running if timer.kind is Kind.RETURN))

    def ringing(self, call: Call) -> Self:
        """Starts an alarm's signal."""
        since_ms, calls = self._ignored_since(call.at_ms), self._calls_with(call)
        return replace(self, ring=EndSignal(since_ms, call.at_ms + RING_MS, calls=calls))

    def _calls_with(self, call: Call) -> tuple[Call, ...]:
        unanswered = self.ring.calls if self.ring and call.at_ms < self.ring.until_ms else ()
        return (*(other for other in unanswered if other != call), call)[-MAX_TIMERS:]

    def _ignored_since(self, at_ms: float) -> float:
        """Returns when a new signal counts as begun.

        One that follows an unanswered signal keeps that one's start, and so goes on from its level.
        """
        return self.ring.since_ms if self.ring and at_ms < self.ring.until_ms else at_ms

    def dismissed(self) -> Self:
        return replace(self, ring=None) if self.ring else self

    def advanced(self, now_ms: float) -> tuple[Self, list[tuple[float, Cue]]]:
        """Returns the timers at `now_ms`, and the cues that fell due, in order with their times."""
        timers, cues = self, list[tuple[float, Cue]]()
        while due := [t for t in timers.running if not t.is_paused and t.due_ms <= now_ms]:
            timer = min(due, key=lambda timer: timer.due_ms)
            if timer.cue:
                cues.append((timer.due_ms, timer.cue))
            if timer.signal:
                cues.append((timer.due_ms, Cue(signal=timer.signal)))
            timers = timers._run_out(timer)
        if timers.ring and timers.ring.until_ms <= now_ms:
            timers = timers.dismissed()
        return timers, cues

    def _run_out(self, timer: Timer) -> Self:
        at_ms, parts_ms = timer.due_ms, timer.parts_ms
        if parts_ms:
            timer = replace(
                timer, duration_ms=parts_ms[0], due_ms=at_ms + parts_ms[0], parts_ms=parts_ms[1:]
            )
        watched = timer.kind is Kind.COUNTDOWN and timer.duration_ms <= _WATCHED_MS
        is_brief = watched or (parts_ms and timer.kind is Kind.POMODORO)
        until_ms = at_ms + (BRIEF_RING_MS if is_brief else RING_MS)
        ring = EndSignal(self._ignored_since(at_ms), until_ms, timer.tint, timer)
        is_silent = timer.cue or (timer.signal and not timer.is_waking)
        timers = self.updated(timer) if parts_ms else self.without(timer)
        # A brief signal must not cut short one that nobody has seen yet.
        longest = self.ring if is_silent or (self.ring and self.ring.until_ms > until_ms) else ring
        if longest and not is_silent:
            longest = replace(longest, calls=self._calls_with(Call.of(timer, at_ms)))
        ended = timer if timer.kind in (Kind.TIMER, Kind.COUNTDOWN) else self.ended
        return replace(timers, ring=longest, latest=self.latest, ended=ended)

    def listed(self, now_ms: float) -> list[dict[str, Any]]:
        return [
            {
                "name": f"{timer.name} break" if timer.is_break else timer.name,
                "duration_s": _seconds(timer.duration_ms),
                "remaining_s": _seconds(timer.remaining_ms(now_ms)),
                "paused": timer.is_paused,
            }
            for timer in self.running
        ]

    def listed_stopwatches(self, now_ms: float) -> list[dict[str, Any]]:
        return [
            {
                "id": watch.serial,
                "name": watch.name,
                "elapsed_s": _seconds(watch.elapsed_ms(now_ms)),
                "paused": watch.is_paused,
                "color": f"#{bytes(watch.tint).hex()}",
            }
            for watch in self.stopwatches
        ]

    def paint(self, frame: Frame, now_ms: float, *, on: bool, brightness: int) -> Frame:
        """Draws the timers' signs on a frame that is already dimmed to the lamp's brightness."""
        if ring := self.ring:
            elapsed_ms, length_ms = now_ms - ring.since_ms, ring.until_ms - ring.since_ms
            return signs.signal(frame, elapsed_ms, length_ms, ring.tint)
        shown = self.shown(now_ms) if on else []
        percent = sign_brightness(frame, brightness) if shown else brightness
        for place, timer in enumerate(shown):
            steps, paused = _steps_left(timer, now_ms), timer.is_paused
            if timer.kind is Kind.COUNTDOWN:
                frame = signs.with_digits(frame, steps, paused=paused, brightness=percent)
            else:
                frame = signs.with_bar(
                    frame, place, steps, timer.tint, paused=paused, brightness=percent
                )
        return frame

    def next_change_ms(self, now_ms: float, *, on: bool) -> float:
        """Returns the earliest time at which `paint` or `advanced` can change, or infinity."""
        if self.ring:
            return now_ms
        steps_ms = [
            timer.due_ms - (_steps_left(timer, now_ms) - 1) * _step_ms(timer)
            for timer in (self.shown(now_ms) if on else ())
            if not timer.is_paused
        ]
        steps_ms += [watch.next_step_ms(now_ms) for watch in self.stopwatches if on]
        return max(now_ms, min([self.next_due_ms, *steps_ms]))

    def shown(self, now_ms: float) -> list[Timer]:
        """Picks what to show: a countdown, which needs the whole grid, or else the next to end."""
        if not self.running:
            return []
        nearest = sorted(
            (timer for timer in self.running if not timer.cue),
            key=lambda timer: (timer.is_paused, timer.remaining_ms(now_ms)),
        )
        countdowns = [timer for timer in nearest if timer.kind is Kind.COUNTDOWN]
        return countdowns[:1] or sorted(nearest[: signs.MAX_BARS], key=lambda timer: timer.serial)


def _seconds(ms: float) -> float:
    seconds = round(ms / 1000, 1)
    return int(seconds) if seconds % 1 == 0 else seconds


def _step_ms(timer: Timer) -> float:
    return 1000 if timer.kind is Kind.COUNTDOWN else timer.duration_ms / signs.BAR_STEPS


def _steps_left(timer: Timer, now_ms: float) -> int:
    # Rounded first, so that the time which `next_change_ms` names is always past the step.
    return math.ceil(round(timer.remaining_ms(now_ms) / _step_ms(timer), 4))
