"""Words that answer the lamp's question about a time, or go on from the last request."""

from typing import TypeVar

from lampd.lamp.moment import Moment
from lampd.lamp.reading import Situation
from lampd.lamp.resolver.timing.anchors import SHIFTS
from lampd.lamp.resolver.timing.clocks import (
    clock_in,
    clock_of,
    length_ms,
    names_a_day,
    nearest_minutes,
)
from lampd.lamp.resolver.timing.selection import Item, just_spoken_of, latest_in, selected
from lampd.lamp.timing.alarms import Alarm
from lampd.lamp.timing.timers import RING_MS, Timer
from lampd.looks.shuffles import is_shuffle
from lampd.understand.meaning import MeaningFrame
from lampd.understand.time_values import Clock, Days, Selector, Time, Value, event_named

_Value = TypeVar("_Value", bound=Value)
_Frames = tuple[MeaningFrame, ...]
_LATEST = Selector(rank="latest")
_CONFIRMED = Selector(is_confirmed=True)
_STARTING = ("timer", "remind", "countdown", "alarm")
_QUESTIONS = ("ask.timer", "ask.alarm", "ask.schedule")
_OPPOSITES = {operation: both[1] for operation, both in SHIFTS.items()}
_OPPOSITES |= {"timer.pause": "timer.resume", "timer.resume": "timer.pause"}
_UNDO_FIRST = 'Say "undo" to take that back, and then say which one you meant.'
_NEAR_MINUTES = 120
_SILENCING = ("stop", "cancel", "pause", "yes", "no", "off", "timer.cancel", "alarm.cancel")


def completed(asked: MeaningFrame, answer: MeaningFrame, wants: str) -> MeaningFrame | None:
    """The frame that was asked about, with the answer's time or choice. None if it has none."""
    known, time = asked.time or Time(), answer.time
    if known.is_doubtful and not time and answer.operation in ("yes", *_STARTING):
        sure = {"time": known.model_copy(update={"is_doubtful": False})}
        return (asked if answer.operation == "yes" else answer).model_copy(update=sure)
    if wants == "choice" and answer.operation == "yes":
        return asked.model_copy(update={"which": _merged(asked.which, _CONFIRMED)})
    # The parser may take "ten minutes" for a timer, and "ten" for a brightness.
    is_bare = time and (time.bare.is_level if time.bare and not time.is_alone else time.is_alone)
    is_bare = is_bare and answer.operation in (*_STARTING, "level", "another")
    naming = "rename" if asked.operation in _STARTING else None
    if answer.operation not in ("value", asked.operation, naming) and not is_bare:
        return None
    if answer.unreadable:
        return answer
    which = answer.which
    if wants == "choice":
        if known.is_doubtful or (answer.operation == asked.operation and time):
            return None  # it is a whole request
        which = which or (Selector(times=(time,)) if time else None)
        chosen = _merged(_merged(asked.which, which), _CONFIRMED) if which else None
        return asked.model_copy(update={"which": chosen}) if chosen else None
    time = time or (which.times[0] if which and which.times else None)
    if asked.operation in _STARTING and (name := answer.name or (which and " ".join(which.names))):
        asked = asked.model_copy(update={"name": name})
        if time is None and answer.operation != asked.operation:  # "for the eggs"
            return asked
    if time is None:
        return None
    is_wait = known.is_vague and not known.is_limit and asked.operation != "fade_out"
    if is_wait and time.bare and 12 < time.bare.number < 100 and not time.days:  # no hour
        time = Time(length_s=time.bare.number * 60)
    if time.bare:
        time = time.model_copy(update={"bare": time.bare.model_copy(update={"is_level": False})})
    if is_wait and time.length_s is not None and not time.is_limit:  # "later" was no limit
        time = time.model_copy(update={"after_s": time.length_s, "length_s": None})
    left = {"is_vague": False, "bare": None, "past_hour": None, "shift_s": None}
    whole = _merged(known.model_copy(update=left), time).model_copy(
        update={"days": _merged(known.days, time.days) if time.days else known.days}
    )
    update = {"time": whole, "name": answer.name or asked.name}
    return asked.model_copy(update=update | {"sunrise": answer.sunrise or asked.sunrise})


def in_context(frame: MeaningFrame, situation: Situation) -> _Frames | None:
    """What `value`, `another`, `again` or a bare number stands for after the last request."""
    time, moment = frame.time, situation.moment
    timed = [earlier for earlier in situation.last if earlier.time] or situation.last
    last = timed[-1] if timed else None
    if frame.operation == "level":
        is_level = time and time.bare and time.bare.is_level
        return (frame.model_copy(update={"time": None}),) if is_level else None
    if frame.unreadable:
        return None
    if pace := _new_pace(frame, last, situation):
        return (frame.model_copy(update={"operation": "shuffle", "which": _LATEST, "time": pace}),)
    anew = _anew(frame, situation) if frame.operation != "value" and not time else None
    if anew or frame.operation == "again":
        return anew
    if last and (again := _of_sun_or_limit(last, frame, situation)):
        return again
    if day_off := _day_off(frame.which, situation):
        return (MeaningFrame(operation="alarm.skip", which=_LATEST, time=day_off),)
    is_days = time and time.days and not (clock_in(time) or length_ms(time) or time.shift_s)
    is_more = is_days and time and time.days and not time.days.excepted
    if last and last.operation in ("alarm.skip", "alarm.unskip") and time and is_more:
        return _skipped(last, time, frame, moment)
    is_extra = time and time.is_extra and not (is_days or frame.which or time.shift_s)
    if frame.operation == "another" or (
        is_extra and last and last.operation in (*_STARTING, "alarm.change")
    ):
        meant = _another(frame, last, moment)
        return (meant,) if meant else None
    if time is None:
        return _for_another(last, frame.which, situation) if last and frame.which else None
    if last and last.operation in _QUESTIONS and is_days and not frame.which:  # "and Saturday?"
        if time.is_alone or not (time.days and time.days.repeats and latest_in(moment)):
            return (frame.model_copy(update={"operation": last.operation}),)
        return (_changing(frame, _doubtful(time), moment),)
    if frame.which:
        return (_changing(frame, time, moment),)
    is_new_timer = time.is_alone and time.length_s is not None and not time.days
    if moment.lamp.timers.is_ringing and (is_new_timer or time.after_s):
        return (frame.model_copy(update={"operation": "snooze"}),)
    if is_new_timer and not time.is_limit:
        return (frame.model_copy(update={"operation": "timer"}),)
    is_going_on = last and (situation.is_last_fresh or not time.is_alone)
    corrected = _corrected(last, frame, time, moment) if last and is_going_on else ()
    return corrected or _by_itself(frame, time, situation)


def _of_sun_or_limit(last: MeaningFrame, frame: MeaningFrame, situation: Situation) -> _Frames:
    """Reads "and tomorrow?" after a question about the sun, and "no, from eleven" after a limit."""
    time, which = frame.time, frame.which
    if last.operation == "ask.sun" and time and time.at and time.at.sun:
        which = Selector(names=(time.at.sun.event,))
        time = Time(days=time.days) if time.days else None
    if last.operation == "ask.sun" and not (time and (clock_in(time) or length_ms(time))):
        if which and not any(map(event_named, which.names)):
            return ()
        return (last.model_copy(update={"time": time or last.time, "which": which or last.which}),)
    if last.operation != "limit" or not (time and situation.is_last_fresh) or which:
        return ()
    if time.is_alone and time.length_s and not time.is_limit:  # "five minutes" is a timer
        return ()
    if frame.operation == "another" or time.is_extra:
        return (last.model_copy(update={"time": time}),)
    if time.bare and time.bare.number > 12 and time.bare.number.is_integer() and not time.is_limit:
        return (MeaningFrame(operation="limit", which=_LATEST, percent=time.bare.number),)
    if last.which is not None and (last.percent is None or last.time is None):  # it was a change
        return (MeaningFrame(operation="limit", which=_LATEST, time=time),)
    old = last.time or Time()
    days = _merged(old.days, time.days) if time.days else old.days
    time = Time(at=time.bare.clock) if time.bare and not time.is_limit else time
    whole = time if length_ms(time) else _merged(old, time).model_copy(update={"days": days})
    cancel = MeaningFrame(operation="limit.cancel", which=_LATEST)
    return cancel, last.model_copy(update={"time": whole})


def _new_pace(frame: MeaningFrame, last: MeaningFrame | None, situation: Situation) -> Time | None:
    """Reads "every two minutes" and "no, two minutes" as the new pace of a shuffle."""
    time = frame.time
    if time is None or frame.which or not is_shuffle(situation.moment.lamp.program):
        return None
    if time.every_s is not None:
        return None if situation.is_after_timing and last and last.operation != "shuffle" else time
    is_corrected = last and last.operation == "shuffle" and situation.is_last_fresh
    is_length = not (time.is_alone or time.is_limit or time.after_s or time.days)
    ms = length_ms(time) if is_corrected and is_length and not situation.is_after_timing else None
    return Time(every_s=ms / 1000) if ms else None


def _anew(frame: MeaningFrame, situation: Situation) -> _Frames | None:
    """ "The same again" starts the timer that rings, or that has just been silenced."""
    timers, now_ms = situation.moment.lamp.timers, situation.moment.now_ms
    ended, is_silenced = timers.ended, any(last.operation in _SILENCING for last in situation.last)
    is_meant = timers.ring.timer == ended if timers.ring else is_silenced
    if not (ended and is_meant and 0 <= now_ms - ended.due_ms < 2 * RING_MS):
        return None
    said = {"name": frame.name or ended.name, "time": Time(length_s=ended.duration_ms / 1000)}
    return (frame.model_copy(update=said | {"operation": ended.kind.value}),)


def _day_off(which: Selector | None, situation: Situation) -> Time | None:
    """The day of "not tonight", if something that repeats was just spoken of."""
    latest = just_spoken_of(situation, is_fresh=False)
    times = which.excepted.times if which and which.excepted and not which.is_all else ()
    is_day = len(times) == 1 and times[0].days and not clock_in(times[0])
    return times[0] if is_day and isinstance(latest, Alarm) and latest.days else None


def _doubtful(time: Time) -> Time:
    return time.model_copy(update={"is_doubtful": True})


def _changing(frame: MeaningFrame, time: Time, moment: Moment) -> MeaningFrame:
    """Gives a new time to the one that the frame names, or else to the latest."""
    which = frame.which or _LATEST
    has_none = not (moment.lamp.timers.running or moment.alarms.entries)
    is_alarm = selected(moment.alarms.entries, which, moment) or (has_none and time.days)
    operation = "alarm.change" if is_alarm else "timer.change"
    return frame.model_copy(update={"operation": operation, "which": which, "time": time})


def _by_itself(frame: MeaningFrame, time: Time, situation: Situation) -> _Frames | None:
    """A time that the last request has no use for: it is for the latest timer or alarm, or new."""
    moment, clock = situation.moment, clock_in(time) or time.until
    clock = (
        clock if clock and (not time.bare or time.days or clock.minute) else None
    )  # "make it 15"
    latest = latest_in(moment)
    if isinstance(latest, Timer):
        is_length = time.length_s is not None and not (time.is_limit or time.is_alone)
        if (is_length or time.shift_s) and not time.days:
            return (_changing(frame, time, moment),)
    elif latest and clock and not (time.is_alone or time.days):
        minutes = (clock.hour - latest.hour) * 60 + clock.minute - latest.minute + _NEAR_MINUTES
        if minutes % (720 if clock.is_twelve_hour else 1440) <= 2 * _NEAR_MINUTES:
            return (_changing(frame, time, moment),)
    elif latest and not clock and (time.days or time.shift_s or time.past_hour):
        return (_changing(frame, _doubtful(time), moment),)
    if clock and not time.until:
        is_waking = time.days and (time.days.repeats or time.days.part == "am")
        is_waking = is_waking and not (situation.is_after_timing and situation.is_last_fresh)
        said = time if is_waking else _doubtful(time.model_copy(update={"at": clock, "bare": None}))
        return (frame.model_copy(update={"operation": "alarm", "time": said}),)
    if time.after_s:
        return (frame.model_copy(update={"operation": "timer", "time": _doubtful(time)}),)
    return None


def _skipped(last: MeaningFrame, time: Time, frame: MeaningFrame, moment: Moment) -> _Frames:
    """After "skip tomorrow", "no, Friday" lets tomorrow's ring after all."""
    skip = last.model_copy(update={"time": time})
    is_extra = frame.operation == "another" or time.is_extra
    if last.operation == "alarm.unskip" and not is_extra:
        return last.model_copy(update={"operation": "alarm.skip", "which": _LATEST}), skip
    if is_extra or not any(alarm.skipped_s(moment.wall) for alarm in moment.alarms.entries):
        return (skip,)
    return last.model_copy(update={"operation": "alarm.unskip", "which": _LATEST}), skip


def _for_another(last: MeaningFrame, which: Selector, situation: Situation) -> _Frames | None:
    """The last request, said of another one: "and the rice", or "no, the rice"."""
    operation, moment = last.operation, situation.moment
    again = last.model_copy(update={"which": which})
    if operation in _QUESTIONS:
        return (again.model_copy(update={"time": None}),)
    if "." not in operation or not situation.is_after_timing:
        return None
    if which.is_extra or (which.is_all and operation not in SHIFTS):
        return (again,)
    latest = latest_in(moment)
    everything: list[Item] = [*moment.lamp.timers.running, *moment.alarms.entries]
    if selected(everything, which, moment) == [latest]:
        return (MeaningFrame(operation="ask.timer", which=_LATEST),)  # it was that one already
    others = [item for item in selected(everything, which, moment) if item != latest]
    if operation not in _OPPOSITES or len(others) != 1:
        return (again.model_copy(update={"unreadable": _UNDO_FIRST}),)
    return last.model_copy(update={"operation": _OPPOSITES[operation], "which": _LATEST}), again


def _another(frame: MeaningFrame, last: MeaningFrame | None, moment: Moment) -> MeaningFrame | None:
    time, latest = frame.time or Time(), latest_in(moment)
    operation = last.operation if last else ""
    if operation == "stopwatch" and not frame.time:
        return frame.model_copy(update={"operation": operation})
    is_of_light = operation not in (*_STARTING, "snooze", "pomodoro") and "." not in operation
    if last and last.time and is_of_light and frame.time:
        return last.model_copy(update={"time": time, "name": frame.name})
    if operation not in _STARTING:
        is_hour = clock_in(time) or time.days or time.shift_s or time.past_hour
        is_alarm = "alarm" in operation or time.at or (isinstance(latest, Alarm) and is_hour)
        if not (is_alarm or "timer" in operation or length_ms(time) or latest or frame.name):
            return None
        operation = "alarm" if is_alarm else "timer"
        if is_alarm and isinstance(latest, Alarm) and not latest.sunrise_ms and not latest.cue:
            operation = "remind" if frame.name or latest.name else operation
    days = last.time.days if last and last.time else None
    if isinstance(latest, Alarm) and operation in ("alarm", "remind"):
        clock = clock_of(latest)
        days = days or (Days(weekdays=latest.days, repeats=True) if latest.days else None)
        if time.bare and time.bare.clock and operation == "remind":
            time = Time(at=time.bare.clock, days=time.days)
        elif time.past_hour is not None:  # "and another at ten past"
            minutes = latest.minute + nearest_minutes(latest.minute, time.past_hour)
            hour, minute = divmod(latest.hour * 60 + minutes, 60)
            time = Time(at=Clock(hour=hour % 24, minute=minute), days=time.days)
        elif (
            time.days and length_ms(time) is None and not (time.at or time.shift_s)
        ):  # "and another on Friday"
            time = Time(at=clock, days=time.days)
    if days and days.ahead == 0:  # the new time may have passed today
        days = Days(part=days.part)
    if days and clock_in(time) and not names_a_day(time.days):
        time = time.model_copy(update={"days": _merged(days, time.days or Days())})
    sunrise = frame.sunrise or (last.sunrise if last else None)
    is_same = operation == "remind" and isinstance(latest, Alarm) and (time.at or time.shift_s)
    name = frame.name or (latest.name if latest and is_same else None)
    update = {"operation": operation, "time": time, "sunrise": sunrise, "name": name}
    return frame.model_copy(update=update)


def _corrected(last: MeaningFrame, frame: MeaningFrame, time: Time, moment: Moment) -> _Frames:
    """The request that puts the new time in the place of the last one's."""

    def on_latest(operation: str, time: Time | None = None) -> MeaningFrame:
        return frame.model_copy(update={"operation": operation, "which": _LATEST, "time": time})

    operation, old, latest = last.operation, last.time, latest_in(moment)
    if operation in SHIFTS and (old_ms := length_ms(old)) and (ms := length_ms(time)):
        is_alarm_time = operation.startswith("alarm") and time.bare and time.bare.number % 1
        if ms != old_ms and not is_alarm_time:  # "add two minutes", and then "no, three"
            by = Time(length_s=abs(ms - old_ms) / 1000)
            return (on_latest(SHIFTS[operation][ms < old_ms], by),)
    is_days = time.days and not (clock_in(time) or time.days.repeats or time.days.part)
    if "." in operation and is_days and isinstance(latest, Alarm) and latest.moved_from:
        # "Just for tomorrow" puts the other days back.
        hour, minute = latest.moved_from
        new = Time(at=clock_of(latest), days=time.days)
        back = on_latest("alarm.change", Time(at=Clock(hour=hour, minute=minute)))
        return back, on_latest("alarm.change", new)
    if operation in ("pomodoro", "mute"):
        return (last.model_copy(update={"time": time}),)
    if operation.endswith(".cancel") or operation in ("ask.time", "ask.date", "alarm.skip"):
        return ()
    if (
        "." in operation
        or operation in (*_STARTING, "fade_out", "snooze", "rename")
        or (time.shift_s and old)
    ):
        return (_changing(frame, time, moment),) if latest else ()
    if old is None:
        is_stay = operation == "on" and time.is_limit  # "on", and then "just for ten minutes"
        return (last.model_copy(update={"time": time}),) if is_stay else ()
    if old.over_s is not None or old.is_slow:
        ms = length_ms(time)
        return (last.model_copy(update={"time": Time(over_s=ms / 1000)}),) if ms else ()
    has_end = old.until or old.length_s is not None
    if has_end and (clock_in(old) or old.after_s is not None):  # it was set as two changes
        if time.days and time.days.repeats and not (clock_in(time) or time.until):
            return (last.model_copy(update={"time": old.model_copy(update={"days": time.days})}),)
        return (_changing(frame, time, moment),) if time.until else ()
    is_length = length_ms(time) is not None and not clock_in(time)
    if isinstance(latest, Alarm) and (not is_length or time.after_s):
        return (_changing(frame, time, moment),)
    if isinstance(latest, Timer) and length_ms(time) is not None and not (old.until and time.bare):
        return (_changing(frame, time, moment),)
    if has_end:
        until = time.until or clock_in(time)
        return (last.model_copy(update={"time": Time(until=until)}),) if until else ()
    return on_latest("schedule.cancel"), last.model_copy(update={"time": time})


def _merged(earlier: _Value | None, later: _Value) -> _Value:
    """The later value, with what it leaves unsaid taken from the earlier."""
    defaults = type(later)()
    said = {key: value for key, value in later if value != getattr(defaults, key)}
    return earlier.model_copy(update=said) if earlier else later
