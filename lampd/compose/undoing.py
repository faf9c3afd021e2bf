"""The changes made so far, for undo and redo."""

from collections import deque
from dataclasses import replace
from typing import NamedTuple

from lampd.compose.timing import Moment

MAX_CHANGES = 50


class Made(NamedTuple):
    before: Moment
    after: Moment
    answers: str | None = None
    """The request whose answer from the model it shows."""
    is_direct: bool = False


class Changes:
    def __init__(self) -> None:
        self._done: deque[Made] = deque(maxlen=MAX_CHANGES)
        self._undone: deque[Made] = deque(maxlen=MAX_CHANGES)

    def __copy__(self) -> "Changes":
        twin = Changes()
        twin._done, twin._undone = self._done.copy(), self._undone.copy()
        return twin

    def add(self, made: Made, *, amends: bool = False) -> None:
        """A run of direct commands is one change, and so are a stand-in and what replaces it."""
        if not differs(made.before, made.after):
            return
        if self._done and (amends or (made.is_direct and self._done[-1].is_direct)):
            made = made._replace(before=self._done.pop().before)
        self._done.append(made)
        self._undone.clear()

    def step(self, now: Moment, *, back: bool) -> tuple[Moment, Made] | None:
        source, sink = (self._done, self._undone) if back else (self._undone, self._done)
        if not source:
            return None
        made = source.pop()
        sink.append(made._replace(is_direct=False))
        start, end = (made.after, made.before) if back else (made.before, made.after)
        return _moved(now, start, end), made


def _showing(moment: Moment) -> tuple[int, int, float | None]:
    return id(moment.lamp.program), id(moment.lamp.picture), moment.lamp.frozen_ms


def differs(before: Moment, after: Moment) -> bool:
    def state(moment: Moment) -> object:
        lamp = moment.lamp
        timing = lamp.timers.running, moment.alarms.entries
        return lamp.on, lamp.brightness, lamp.ramp, _showing(moment), timing

    return state(before) != state(after)


def _moved(now: Moment, start: Moment, end: Moment) -> Moment:
    """Only what differs between the two is touched, so a timer set since runs on."""
    lamp, old, new = now.lamp, start.lamp, end.lamp
    if _showing(start) != _showing(end):
        lamp = lamp.restored(new, now.now_ms)
    if (old.brightness, old.ramp) != (new.brightness, new.ramp):
        lamp = replace(lamp, brightness=new.brightness, ramp=new.ramp)
    if old.on != new.on:
        lamp = lamp.switched(on=new.on)

    gone = [timer for timer in old.timers.running if timer not in new.timers.running]
    timers = lamp.timers.without(*(timer for timer in lamp.timers.running if timer in gone))
    come = [
        timer
        for timer in new.timers.running
        if timer not in (*old.timers.running, *timers.running) and timer.remaining_ms(now.now_ms)
    ]
    lamp = lamp.with_timers(replace(timers, running=(*timers.running, *come)))
    alarms = now.alarms.without(*(a for a in start.alarms.entries if a not in end.alarms.entries))
    # An alarm whose one time has passed must not come back.
    back = [
        alarm.aimed_after(now.wall) if alarm.days else alarm
        for alarm in end.alarms.entries
        if alarm not in start.alarms.entries and (alarm.days or alarm.due_s > now.wall.timestamp())
    ]
    return replace(now, lamp=lamp, alarms=replace(alarms, entries=(*alarms.entries, *back)))
