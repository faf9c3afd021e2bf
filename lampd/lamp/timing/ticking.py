"""Handles what falls due as the wall clock runs or jumps, and while the lamp has no power."""

import contextlib
import logging
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from lampd.errors import TooLarge
from lampd.lamp.daylight import in_daylight
from lampd.lamp.limiting import limited
from lampd.lamp.moment import Moment
from lampd.lamp.state import MAX_BRIGHTNESS, Lamp
from lampd.lamp.timing.alarms import Alarm, Alarms, MissedTimer
from lampd.lamp.timing.stopwatches import Stopwatch
from lampd.lamp.timing.timers import Call, Cue, Kind, Timer, Timers
from lampd.light.program import holding

MAX_LATE_S = 600
# Left undone, "red for ten minutes" or a sleep fade would last for ever.
_NEVER_MISSED = (Kind.RETURN, Kind.FADE)

_log = logging.getLogger(__name__)


def tick(moment: Moment) -> tuple[Lamp, Alarms]:
    """Starts sunrises, rings alarms, runs cues, aims repeating alarms and ends a timed mute.

    It also keeps the light within its limit, and the daylight's white in step with the sun.
    If nothing happened, it returns the same objects.
    """
    moment = _with_missed_back(moment)
    lamp, alarms = limited(moment), moment.alarms
    if lamp.mute and lamp.mute.until_s <= moment.wall.timestamp():
        lamp = replace(lamp, mute=None)
    for before in sorted(alarms.entries, key=lambda alarm: alarm.due_s):
        lamp, alarm = _ticked(before, lamp, moment)
        if alarm is None:
            alarms = alarms.without(before)
            if moment.wall.timestamp() - before.due_s > MAX_LATE_S:
                alarms = alarms.missing(before)
        elif alarm is not before:
            alarms = alarms.updated(alarm)
    return in_daylight(replace(moment, lamp=lamp)), alarms


def caught_up(moment: Moment) -> Moment:
    """Catches up after a restart. A timer that fell due takes effect now, unless too late."""
    timers, alarms, now_ms = moment.lamp.timers, moment.alarms, moment.now_ms
    if timers.ring:  # it must not come back at the level that it grew to with no power
        timers = replace(timers, ring=replace(timers.ring, since_ms=now_ms))
    for timer in timers.running:
        late_ms = now_ms - timer.due_ms - sum(timer.parts_ms)
        if late_ms > MAX_LATE_S * 1000 and not (timer.is_paused or timer.kind in _NEVER_MISSED):
            _log.warning("Missed a timer: it is over 10 minutes late.")
            due_s = moment.wall.timestamp() + (timer.due_ms - now_ms) / 1000
            timers, alarms = timers.without(timer), alarms.missing(MissedTimer(timer, due_s))
        elif late_ms >= 0 and not timer.is_paused and (not timer.cue or timer.cue.signal):
            # Nobody has seen its signal.
            timers = timers.updated(replace(timer, due_ms=now_ms, parts_ms=()))
    lamp = limited(moment, is_gentle=False).with_timers(timers).advanced(now_ms)
    return replace(moment, lamp=lamp, alarms=alarms)


def joined_by(
    moment: Moment,
    timers: Iterable[Timer],
    alarms: Iterable[Alarm],
    stopwatches: Iterable[Stopwatch] = (),
) -> Moment:
    """Adds timers and alarms from before, as far as there is room. Those that are set now stay."""
    all_timers, all_alarms = moment.lamp.timers, moment.alarms
    # Serials are given anew, so an end can no longer tell which is its start.
    with contextlib.suppress(TooLarge):
        for timer in timers:
            cue = timer.cue and replace(timer.cue, ends=None)
            all_timers = all_timers.added(replace(timer, cue=cue))
    with contextlib.suppress(TooLarge):
        for watch in stopwatches:
            all_timers = all_timers.with_stopwatch(watch)
    with contextlib.suppress(TooLarge):
        for alarm in alarms:
            if not all_alarms.has_time_of(alarm):
                cue = alarm.cue and replace(alarm.cue, ends=None)
                all_alarms = all_alarms.added(replace(alarm, cue=cue, stands_for=None))
    return replace(moment, lamp=moment.lamp.with_timers(all_timers), alarms=all_alarms)


def shifted(timers: Timers, by_ms: float) -> Timers:
    """Returns the same timers for a clock that is `by_ms` ahead."""

    def later(at_ms: float | None) -> float | None:
        return None if at_ms is None else at_ms + by_ms

    running = tuple(
        replace(
            timer,
            due_ms=timer.due_ms + by_ms,
            paused_ms=later(timer.paused_ms),
            cue=timer.cue and replace(timer.cue, began_ms=later(timer.cue.began_ms)),
        )
        for timer in timers.running
    )
    if ring := timers.ring:
        ring = replace(ring, since_ms=ring.since_ms + by_ms, until_ms=ring.until_ms + by_ms)
    stopwatches = tuple(
        replace(watch, started_ms=watch.started_ms + by_ms, paused_ms=later(watch.paused_ms))
        for watch in timers.stopwatches
    )
    return replace(timers, running=running, ring=ring, stopwatches=stopwatches)


def _with_missed_back(moment: Moment) -> Moment:
    """Restores missed timers and alarms that are still to come, since the clock was set back."""
    now_s, missed = moment.wall.timestamp(), moment.alarms.missed
    back = [item for item in missed if _is_to_come(item, now_s)]
    if not back:
        return moment
    _log.info("The clock has gone back, so %d timers or alarms are set again.", len(back))
    timers = [
        replace(item.timer, due_ms=moment.now_ms + (item.due_s - now_s) * 1000)
        for item in back
        if isinstance(item, MissedTimer)
    ]
    left = replace(moment.alarms, missed=tuple(item for item in missed if item not in back))
    alarms = [item for item in back if isinstance(item, Alarm)]
    return caught_up(joined_by(replace(moment, alarms=left), timers, alarms))


def _is_to_come(missed: Alarm | MissedTimer, now_s: float) -> bool:
    late_s = now_s - missed.due_s
    if isinstance(missed, Alarm):
        return late_s <= MAX_LATE_S
    # A clock that stands before the timer was even set is stale, and tells nothing.
    earliest_s = -missed.timer.duration_ms / 1000 - MAX_LATE_S
    return earliest_s <= late_s <= sum(missed.timer.parts_ms) / 1000 + MAX_LATE_S


def dismiss(moment: Moment) -> tuple[Lamp, Alarms] | None:
    """Ends the signal of a timer or an alarm. Returns None if nothing is ringing."""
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
            is_left_out = moment.alarms.is_left_out(alarm, wall)
            lamp = lamp if is_left_out else lamp.cued(alarm.cue, now_ms)
        else:
            call = Call("reminder" if alarm.is_reminder else "alarm", alarm.name, at_ms=now_ms)
            lamp = lamp.with_timers(lamp.timers.ringing(call))
        return lamp, alarm.done(wall) if alarm.days else None

    if alarm.days:  # the clock may have been set back, or the zone changed
        alarm = alarm.aimed_after(wall)
    left_ms = (alarm.due_s - now_s) * 1000
    if left_ms <= alarm.sunrise_ms and alarm.risen_s != alarm.due_s:
        return _with_sunrise(lamp, left_ms, now_ms), replace(alarm, risen_s=alarm.due_s)
    return lamp, alarm


def _with_sunrise(lamp: Lamp, length_ms: float, now_ms: float) -> Lamp:
    command = {"type": "pattern", "name": "sunrise", "params": {"speed": max(1, round(length_ms))}}
    lamp = lamp.with_timers(lamp.timers.without_returns())
    # A cue's brightness is held by a limit, and this one has to wake someone.
    return lamp.cued(Cue(program=holding("Sunrise", command)), now_ms).at_brightness(MAX_BRIGHTNESS)
