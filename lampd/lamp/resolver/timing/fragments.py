"""Words that answer the lamp's question about a time, or go on from the last request."""

from typing import TypeVar

from lampd.lamp.reading import Situation
from lampd.lamp.resolver.timing.clocks import clock_in, length_ms, names_a_day, past_the_hour
from lampd.understand.meaning import MeaningFrame
from lampd.understand.time_values import Days, Selector, Time, Value

_Value = TypeVar("_Value", bound=Value)
_LATEST = Selector(rank="latest")
_STARTING = ("timer", "remind", "countdown", "alarm")
_SHIFTS = {
    "timer.add": ("timer.add", "timer.cut"),
    "timer.cut": ("timer.cut", "timer.add"),
    "alarm.later": ("alarm.later", "alarm.earlier"),
    "alarm.earlier": ("alarm.earlier", "alarm.later"),
}


def completed(asked: MeaningFrame, answer: MeaningFrame, wants: str) -> MeaningFrame | None:
    """The frame that was asked about, with the answer's time or choice. None if it has none."""
    is_number = answer.time and answer.time.bare and answer.time.bare.is_level
    if answer.operation not in ("value", asked.operation) and not is_number:
        return None
    if answer.unreadable:
        return answer
    which, time = answer.which, answer.time
    if wants == "choice":
        if answer.operation == asked.operation and time:
            return None  # it is a whole request
        which = which or (Selector(times=(time,)) if time else None)
        return asked.model_copy(update={"which": _merged(asked.which, which)}) if which else None
    time = time or (which.times[0] if which and which.times else None)
    if time is None:
        return None
    known = asked.time or Time()
    is_wait = known.is_vague and not known.is_limit and asked.operation != "fade_out"
    if is_wait and time.bare and 12 < time.bare.number < 100 and not time.days:  # no hour
        time = Time(length_s=time.bare.number * 60)
    if time.bare:
        time = time.model_copy(update={"bare": time.bare.model_copy(update={"is_level": False})})
    if is_wait and time.length_s is not None and not time.is_limit:  # "later" was no limit
        time = time.model_copy(update={"after_s": time.length_s, "length_s": None})
    left = {"is_vague": False, "sun": None, "bare": None, "past_hour": None}
    whole = _merged(known.model_copy(update=left), time).model_copy(
        update={"days": _merged(known.days, time.days) if time.days else known.days}
    )
    update = {"time": whole, "name": answer.name or asked.name}
    return asked.model_copy(update=update | {"sunrise": answer.sunrise or asked.sunrise})


def in_context(frame: MeaningFrame, situation: Situation) -> tuple[MeaningFrame, ...] | None:
    """What `value`, `another` or a bare number stands for after `situation.last`, or None."""
    time, last = frame.time, situation.last[-1] if situation.last else None
    if frame.operation == "level":
        is_level = time and time.bare and time.bare.is_level
        return (frame.model_copy(update={"time": None}),) if is_level else None
    if frame.unreadable:
        return None
    if frame.operation == "another":
        meant = _another(frame, last)
        return (meant,) if meant else None
    is_choice = (frame.which and not time) or (time and time.days and not clock_in(time))
    if last and last.operation in ("ask.timer", "ask.alarm") and is_choice:  # "and the rice?"
        return (frame.model_copy(update={"operation": last.operation}),)
    if time is None:
        return None
    is_new_timer = time.is_alone and time.length_s is not None and not time.days
    if situation.moment.lamp.timers.is_ringing and (is_new_timer or time.after_s):
        return (frame.model_copy(update={"operation": "snooze"}),)
    if is_new_timer and not time.is_limit:
        return (frame.model_copy(update={"operation": "timer"}),)
    if last is None or (time.is_alone and not situation.is_last_fresh):
        return None
    return _corrected(last, frame, time) or None


def _another(frame: MeaningFrame, last: MeaningFrame | None) -> MeaningFrame | None:
    time = frame.time or Time()
    operation = last.operation if last else ""
    if last and last.time and not (operation in _STARTING or "." in operation) and frame.time:
        return last.model_copy(update={"time": time, "name": frame.name})
    if operation not in _STARTING:
        is_alarm = "alarm" in operation or time.at
        if not (is_alarm or "timer" in operation or length_ms(time)):
            return None
        operation = "alarm" if is_alarm else "timer"
    days = last.time.days if last and last.time else None
    if last and last.time and (clock := clock_in(last.time)) and operation == "alarm":
        if time.past_hour is not None:  # "and another at ten past"
            time = Time(at=past_the_hour(clock, time.past_hour), days=time.days)
        elif time.days and length_ms(time) is None and not time.at:  # "and another on Friday"
            time = Time(at=clock, days=time.days)
    if days and clock_in(time) and not names_a_day(time.days):
        time = time.model_copy(update={"days": _merged(days, time.days or Days())})
    sunrise = frame.sunrise or (last.sunrise if last else None)
    return frame.model_copy(update={"operation": operation, "time": time, "sunrise": sunrise})


def _corrected(last: MeaningFrame, frame: MeaningFrame, time: Time) -> tuple[MeaningFrame, ...]:
    """The request that puts the new time in the place of the last one's."""

    def on_latest(operation: str, time: Time | None = None) -> MeaningFrame:
        which = frame.which or _LATEST
        return frame.model_copy(update={"operation": operation, "which": which, "time": time})

    operation, old = last.operation, last.time
    if operation in _SHIFTS and (old_ms := length_ms(old)) and (ms := length_ms(time)):
        is_alarm_time = operation.startswith("alarm") and time.bare and time.bare.number % 1
        if ms != old_ms and not is_alarm_time:  # "add two minutes", and then "no, three"
            by = Time(length_s=abs(ms - old_ms) / 1000)
            return (on_latest(_SHIFTS[operation][ms < old_ms], by),)
    if operation in ("pomodoro", "alarm.skip"):
        return (last.model_copy(update={"time": time}),)
    if operation.endswith(".cancel") or operation in ("ask.time", "ask.date", "ask.schedule"):
        return ()
    if "." in operation or operation in (*_STARTING, "fade_out", "snooze", "rename"):
        return (on_latest("timer.change", time),)
    if old is None:
        is_stay = operation == "on" and time.is_limit  # "on", and then "just for ten minutes"
        return (last.model_copy(update={"time": time}),) if is_stay else ()
    if old.over_s is not None or old.is_slow:
        ms = length_ms(time)
        return (last.model_copy(update={"time": Time(over_s=ms / 1000)}),) if ms else ()
    has_start, has_end = old.at or old.after_s is not None, old.until or old.length_s is not None
    if has_start and has_end:
        return ()
    is_length = length_ms(time) is not None and not (old.at and clock_in(time))
    if (old.at is None) == is_length and not (old.until and time.bare):
        return (on_latest("timer.change", time),)
    if has_end:
        until = time.until or clock_in(time)
        return (last.model_copy(update={"time": Time(until=until)}),) if until else ()
    return on_latest("schedule.cancel"), last.model_copy(update={"time": time})


def _merged(earlier: _Value | None, later: _Value) -> _Value:
    """The later value, with what it leaves unsaid taken from the earlier."""
    defaults = type(later)()
    said = {key: value for key, value in later if value != getattr(defaults, key)}
    return earlier.model_copy(update=said) if earlier else later
