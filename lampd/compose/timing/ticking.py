"""What falls due as the wall clock moves, however it moves, and while the lamp has no power."""

import logging
from dataclasses import replace
from datetime import datetime

from lampd.compose.timing.alarms import Alarm, Alarms
from lampd.compose.timing.moment import Moment
from lampd.light.lamp import MAX_BRIGHTNESS, Lamp
from lampd.light.program import holding
from lampd.light.timers import Cue, Kind

MAX_LATE_S = 600
# Left undone, "red for ten minutes" or a sleep fade would last for ever.
_NEVER_MISSED = (Kind.RETURN, Kind.FADE)

_log = logging.getLogger(__name__)


def tick(moment: Moment) -> tuple[Lamp, Alarms]:
    """Start sunrises, ring, run cues and re-aim. The same objects come back if nothing happened."""
    lamp, alarms = moment.lamp, moment.alarms
    for before in sorted(alarms.entries, key=lambda alarm: alarm.due_s):
        lamp, alarm = _ticked(before, lamp, moment)
        if alarm is None:
            alarms = alarms.without(before)
        elif alarm is not before:
            alarms = alarms.updated(alarm)
    return lamp, alarms


def caught_up(lamp: Lamp, now_ms: float) -> Lamp:
    """After a restart: a timer that fell due meanwhile takes effect now, unless it is too late."""
    timers = lamp.timers
    for timer in timers.running:
        late_ms = now_ms - timer.due_ms - sum(timer.parts_ms)
        if late_ms > MAX_LATE_S * 1000 and not (timer.is_paused or timer.kind in _NEVER_MISSED):
            _log.warning("Missed the timer %r: it is over 10 minutes late.", timer.name or "timer")
            timers = timers.without(timer)
        elif late_ms >= 0 and not (timer.is_paused or timer.cue):  # nobody has seen its signal
            timers = timers.updated(replace(timer, due_ms=now_ms, parts_ms=()))
    return lamp.with_timers(timers).advanced(now_ms)


def dismiss(moment: Moment) -> tuple[Lamp, Alarms] | None:
    """End the signal of a timer or an alarm; None if nothing rings."""
    timers = moment.lamp.timers
    if not timers.is_ringing:
        return None
    return moment.lamp.with_timers(timers.dismissed()), moment.alarms


def _ticked(alarm: Alarm, lamp: Lamp, moment: Moment) -> tuple[Lamp, Alarm | None]:
    wall, now_ms = moment.wall, moment.now_ms
    now_s = wall.timestamp()
    if now_s - alarm.due_s > MAX_LATE_S:
        due = datetime.fromtimestamp(alarm.due_s, wall.tzinfo)
        _log.warning("Missed the alarm of %s: it is over 10 minutes late.", f"{due:%Y-%m-%d %H:%M}")
        if not alarm.days:
            return lamp, None
        alarm = alarm.aimed_after(datetime.fromtimestamp(now_s - MAX_LATE_S, wall.tzinfo))

    if alarm.due_s <= now_s:
        if alarm.cue:
            lamp = lamp.cued(alarm.cue, now_ms)
        else:
            lamp = lamp.with_timers(lamp.timers.ringing(now_ms))
        return lamp, alarm.done(wall) if alarm.days else None

    if alarm.days:  # the clock may have been set back, or the zone changed
        alarm = alarm.aimed_after(wall)
    left_ms = (alarm.due_s - now_s) * 1000
    if left_ms <= alarm.sunrise_ms and alarm.risen_s != alarm.due_s:
        return _rising(lamp, left_ms, now_ms), replace(alarm, risen_s=alarm.due_s)
    return lamp, alarm


def _rising(lamp: Lamp, length_ms: float, now_ms: float) -> Lamp:
    command = {"type": "pattern", "name": "sunrise", "params": {"speed": max(1, round(length_ms))}}
    lamp = lamp.with_timers(lamp.timers.without_returns())
    return lamp.cued(Cue(brightness=MAX_BRIGHTNESS, program=holding("Sunrise", command)), now_ms)
