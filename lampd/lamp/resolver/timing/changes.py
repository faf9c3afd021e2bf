"""Changes of the light that are put off, limited or made gradual."""

from dataclasses import replace
from datetime import datetime, timedelta
from types import UnionType
from typing import Literal

from lampd.errors import BadInput
from lampd.lamp import actions as do
from lampd.lamp.light_actions import lamp_after
from lampd.lamp.moment import Moment
from lampd.lamp.reading import Reading, Situation, asking
from lampd.lamp.resolver.timing.anchors import anchored
from lampd.lamp.resolver.timing.clocks import at_of, length_ms, names_a_day
from lampd.lamp.resolver.timing.dates import on_date, times_of
from lampd.lamp.resolver.timing.fades import fade_at, gradual
from lampd.lamp.resolver.timing.starting import HOW_LONG, SLEEP_FADE_MS, UNHURRIED_MS, asking_when
from lampd.lamp.timing import replies
from lampd.lamp.timing.actions import OnTimers, Schedule, StartTimer, TellTime, Verb
from lampd.lamp.timing.alarm_actions import alarm_at
from lampd.lamp.timing.timer_actions import checked
from lampd.lamp.timing.timers import Cue, Kind
from lampd.lamp.timing.times import MINUTE_MS, SECOND_MS, After, At, For, Until, at_bedtime
from lampd.light.edits.kinds import Recolor
from lampd.light.scheduler import CompiledProgram
from lampd.light.signals import Signal
from lampd.looks.compact import STEP_MS
from lampd.understand.meaning import MeaningFrame
from lampd.understand.time_values import TWO_TIMES, Clock, Days, Time

_OFF = do.Switch(on=False)
_Actions = tuple[do.Action, ...]


def timed(reading: Reading, frame: MeaningFrame, situation: Situation) -> Reading:
    """A change of the light, put off, limited or made gradual as the frame's time says."""
    moment, actions = situation.moment, reading.actions
    frame = anchored(frame, situation)
    time = _settled(frame.time or Time(), is_off=actions == (_OFF,))
    if time.also_at or time.every_s is not None:
        raise BadInput(
            "A change of the light takes one time, and repeats only on days of the week."
        )
    has_end = time.until or time.is_slow or (time.length_s, time.over_s) != (None, None)
    if has_end and _has(actions, do.Briefly):
        raise BadInput(TWO_TIMES)
    if not (_is_light(actions) or (len(actions) == 1 and _has(actions, do.Flash | do.Briefly))):
        raise BadInput("That cannot be given a time; only power, brightness and looks can.")
    if time.is_vague and time.is_limit:
        return asking(HOW_LONG, "time")
    is_day_alone = time.days and not (time.at or time.until)
    if is_day_alone and time.days and time.days.ahead == 0 and not names_a_day(time.days):
        is_day_alone = not (time.is_limit or length_ms(time))  # "for tonight" is now
    if time.is_vague or time.bare or time.past_hour or is_day_alone:
        return asking_when('"in ten minutes" or "at 7:30 pm"')
    for length_s in (time.after_s, time.length_s, time.over_s):
        checked(SECOND_MS if length_s is None else length_s * SECOND_MS, least_ms=1)

    if time.over_s is not None or time.is_slow or frame.from_percent is not None:
        return _fade(reading, frame, time, situation, UNHURRIED_MS)
    if (time.at and time.after_s is not None) or (time.until and time.length_s is not None):
        raise BadInput(TWO_TIMES)
    if time.at or time.after_s is not None:
        later = _put_off(actions, time, moment)
        return Reading(later, frames=(frame,))
    if time.until and time.days and time.days.repeats:
        raise BadInput('"Until" cannot repeat; say when it begins too.')
    if time.until and actions == (do.Switch(on=True),) and moment.lamp.on:
        # A lit lamp has only to go off then, whatever it is asked to show meanwhile.
        time = time.model_copy(update={"at": time.until, "until": None, "is_limit": False})
        off = frame.model_copy(update={"operation": "off", "time": time})
        return Reading(_put_off((_OFF,), time, moment), frames=(off,))
    if time.until or time.length_s is not None:
        end = Until(at_of(time.until, time.days)) if time.until else For(length_ms(time) or 0)
        return replace(reading, actions=(do.Briefly(end, actions),), frames=(frame,))
    return reading


def _settled(time: Time, *, is_off: bool) -> Time:
    """Settles what a number or a length is that came with no word to say so."""
    if bare := time.bare:
        if (
            bare.clock
            and (time.days or bare.clock.minute)
            and not (time.is_limit and not time.days)
        ):
            return time.model_copy(update={"bare": None, "at": bare.clock})
        if time.is_limit or time.is_slow or bare.number > 12:
            time = time.model_copy(update={"bare": None, "length_s": bare.number * 60})
    is_wait = is_off and not (time.is_limit or time.at or time.after_s or time.is_slow)
    return time.model_copy(update={"length_s": None, "after_s": time.length_s}) if is_wait else time


def fade_out(frame: MeaningFrame, situation: Situation) -> Reading:
    time = frame.time or Time()
    if time.bare and not time.days:
        time = time.model_copy(update={"bare": None, "length_s": time.bare.number * 60})
    time = _settled(time, is_off=False)
    if time.is_vague:
        return asking('Over how long? Say a length, such as "twenty minutes".', "time")
    if time.past_hour or (names_a_day(time.days) and not time.at):
        return asking_when('"at 10:30 pm"')
    usual_ms = UNHURRIED_MS if time.is_slow else SLEEP_FADE_MS
    return _fade(Reading((_OFF,)), frame, time, situation, usual_ms)


def _fade(
    reading: Reading, frame: MeaningFrame, time: Time, situation: Situation, usual_ms: float
) -> Reading:
    """ "Slowly in ten minutes" takes that long, but "in an hour, over ten minutes" waits first."""
    wall, starts = situation.moment.wall, list[After | At]()
    lengths_s = [s for s in (time.after_s, time.over_s, time.length_s) if s is not None]
    if time.at:
        starts += _starts(reading.actions, time, wall)
    elif time.after_s is not None and len(lengths_s) + bool(time.until) > 1:
        starts.append(After(lengths_s.pop(0) * SECOND_MS))
    if len(lengths_s) + bool(time.until) > 1 or (time.at and time.after_s is not None):
        raise BadInput(TWO_TIMES)
    over_ms = checked(lengths_s[0] * SECOND_MS, least_ms=1) if lengths_s else usual_ms
    if time.until:
        if (time.until.sun or (time.at and time.at.sun)) and time.days and time.days.repeats:
            raise BadInput("A fade that repeats needs a length, since the sun's times change.")
        begins = _begins(starts[0], wall) if starts else wall
        end = at_of(time.until, None if time.at else time.days)
        over_ms = (alarm_at(end, begins).due_s - begins.timestamp()) * SECOND_MS
    reading = gradual(reading, frame, round(over_ms), situation)
    return Reading(tuple(fade_at(start, reading, frame) for start in starts)) if starts else reading


def _starts(actions: _Actions, time: Time, wall: datetime) -> list[After | At]:
    if time.at is None:
        return [After(round((time.after_s or 0) * SECOND_MS))]
    times = times_of(_before(time.at, time.until), time.days, wall)
    return [at_bedtime(at) if _OFF in actions else at for at in times]


def _begins(start: After | At, wall: datetime) -> datetime:
    if isinstance(start, After):
        return datetime.fromtimestamp(wall.timestamp() + start.ms / SECOND_MS, wall.tzinfo)
    return datetime.fromtimestamp(alarm_at(start, wall).due_s, wall.tzinfo)


def _put_off(actions: _Actions, time: Time, moment: Moment) -> _Actions:
    later: list[do.Action] = []
    for start in _starts(actions, time, moment.wall):
        later.append(_later(start, actions, moment))
        if time.until or time.length_s is not None:
            end = do.Later(_end(start, time, moment.wall), _way_back(actions, moment))
            # A timer and an alarm are numbered apart, so one cannot refer to the other.
            is_tied = isinstance(getattr(later[-1], "when", None), type(end.when))
            later.append(replace(end, ends="until" if time.until else "for") if is_tied else end)
    return tuple(later)


def _later(start: After | At, actions: _Actions, moment: Moment) -> do.Action:
    edits = [a for a in actions if isinstance(a, do.Revise)]
    if all(isinstance(edit, Recolor) for revise in edits for edit in revise.edits):
        return do.Later(start, actions)
    if isinstance(start, At):
        if start.repeats:
            raise BadInput("An edit cannot repeat, since something else may show by then.")
        start = After((alarm_at(start, moment.wall).due_s - moment.wall.timestamp()) * SECOND_MS)
    # The edit keeps the look's place in time, and is dropped if another look is chosen first.
    compiled, lamp = edits[-1].compiled, moment.lamp
    level = lamp_after(actions, lamp, moment.now_ms).brightness
    level_set = None if level == lamp.brightness else level
    cue = Cue(None, level_set, compiled.program, lamp.began_ms, compiled=compiled)
    return Schedule(start, cue, edits[-1].remark.rstrip(".").lower())


def _before(start: Clock, end: Clock | None) -> Clock:
    """In "from 7 to 9 pm", the start is the last such hour before the end."""
    if end is None or end.is_twelve_hour or not start.is_twelve_hour:
        return start
    hour = min(
        (start.hour, start.hour + 12),
        key=lambda hour: ((end.hour - hour) * 60 + end.minute - start.minute - 1) % 1440,
    )
    return Clock(hour=hour, minute=start.minute)


def _end(start: After | At, time: Time, wall: datetime) -> After | At:
    if isinstance(start, After) and time.length_s is not None:
        return After(start.ms + time.length_s * SECOND_MS)
    begins = _begins(start, wall)
    if time.until:
        return _until(start, at_of(time.until, Days()), wall)
    if (length_s := time.length_s or 0) * SECOND_MS < MINUTE_MS:
        raise BadInput("A change at a time of day lasts a minute or more.")
    if isinstance(start, At) and start.sun:
        end = At(start.hour, sun=start.sun.later_by(length_s))
        return _days_on(end, 0, start, wall)
    return _on_day_of(begins + timedelta(seconds=length_s), begins, start, wall)


def _until(start: After | At, end: At, wall: datetime) -> At:
    """Gives an end, which has only its time of day, the hour and the days that follow a start."""
    begins = _begins(start, wall)
    if isinstance(start, After) or not (start.sun or end.sun):
        ends = datetime.fromtimestamp(alarm_at(end, begins).due_s, wall.tzinfo)
        return _on_day_of(ends, begins, start, wall)
    if start.sun and end.is_twelve_hour:
        # "From sunset until nine" is of that evening, even in a season when the sun sets later.
        is_same_half = end.hour >= (7 if start.sun.is_morning else 8)
        hour = end.hours[not start.sun.is_morning] if is_same_half else alarm_at(end, begins).hour
        end = At(hour, end.minute)
    first = alarm_at(start, wall)
    days_on = first.days_until(end)
    ends_s = end.nearest_s(first.day_of(first.due_s, wall) + timedelta(days_on), wall)
    if ends_s <= first.due_s and not start.repeats:
        times = replies.instant(ends_s, wall), replies.instant(first.due_s, wall)
        raise BadInput(f"That would end at {times[0]}, before it began at {times[1]}.")
    return _days_on(end, days_on, start, wall)


def _days_on(end: At, days_on: int, start: At, wall: datetime) -> At:
    """Puts an end that many days after the day of its start, or after each of its days."""
    if start.repeats:
        days = tuple(sorted((day + days_on) % 7 for day in start.days))
        ahead = start.days_ahead and start.days_ahead + days_on
        return replace(end, days=days, repeats=True, days_ahead=ahead)
    first = alarm_at(start, wall)
    return on_date(end, first.day_of(first.due_s, wall) + timedelta(days_on), wall)


def _on_day_of(ends: datetime, begins: datetime, start: After | At, wall: datetime) -> At:
    """The time of an end, which repeats if its start does."""
    if isinstance(start, At) and start.repeats:
        days = sorted((day + (ends.date() - begins.date()).days) % 7 for day in start.days)
        return At(ends.hour, ends.minute, days=tuple(days), repeats=True)
    return on_date(At(ends.hour, ends.minute), ends.date(), wall)


def _way_back(actions: _Actions, moment: Moment) -> _Actions:
    """What ends a change that has not begun: the light as it is now."""
    lamp = moment.lamp
    if _has(actions, do.Switch) or not lamp.on:
        return (do.Switch(on=_OFF in actions),)
    back: list[do.Action] = []
    if _has(actions, do.Play | do.Revise):
        back.append(
            do.Play(lamp.playback.compiled if lamp.playback else CompiledProgram(lamp.program))
        )
    if _has(actions, do.Brightness):
        back.append(do.SetBrightness(lamp.brightness))
    return tuple(back)


def in_turn(readings: list[Reading], wall: datetime) -> list[Reading]:
    """Lets the parts of a request share a time, or wait for each other's end."""
    done: list[Reading] = []
    for reading in readings:
        pair = _together(done[-1], reading, wall) if done else None
        done[-1 if pair else len(done) :] = pair or [reading]
    return done


def _together(first: Reading, second: Reading, wall: datetime) -> list[Reading] | None:
    """The two readings as they are to be done, or None if neither bears on the other."""

    def only(*actions: do.Action) -> list[Reading]:
        is_now = not isinstance(actions[0], do.Later)
        main = second if second.source != "command" else first
        return [replace(main, actions=actions) if is_now else Reading(actions)]

    time = second.frames[0].time if second.frames else None
    match first.actions, second.actions:
        case (TellTime() as one,), (TellTime() as other,):
            return only(TellTime(one.time or other.time, one.date or other.date))
        case (StartTimer(ms, kind=Kind.COUNTDOWN) as countdown,), added if _is_end(added):
            return only(countdown, do.Later(After(ms), added))
        case (do.Later(when, (do.Flash(),)),), added if _is_end(added):
            return [first, Reading((do.Later(when, added),))]
        case (do.Later(when, own), *_), (do.Flash(),) if _OFF not in own:
            return [first, Reading((do.Later(when, second.actions),))]
        case (OnTimers(Verb.SIGNAL, signal=Signal()),), added if _is_end(added):
            raise BadInput("Only a signal can wait for a timer's end; ask for the rest by itself.")
        case (do.Later(At() as one, own),), (do.Later(At() as other, added),):
            one, other = _as_a_pair(one, other, own, wall)
            tie: Literal["until"] | None = None
            if added == (_OFF,) and _may_cross(one, other):
                other, tie = at_bedtime(other), "until"
            return [Reading((do.Later(one, own),)), Reading((do.Later(other, added, tie),))]
        case (do.Briefly(end, own),), (StartTimer(kind=Kind.FADE),):
            return only(*own, fade_at(_when_over(end), second, MeaningFrame(operation="off")))
        case (do.Later(when, own),), (do.RampBrightness(),) if _OFF not in own:
            fade = fade_at(when, second, MeaningFrame(operation="brighter"))
            return [Reading((fade,) if own == (do.Switch(on=True),) else (fade, *first.actions))]
        case (do.Later(when, own), *ends), added if _can_join(own, added):
            return only(do.Later(when, own + added), *ends)
        case (do.Later(when, (do.Briefly() as own,)),), added if _can_join(own.actions, added):
            return only(do.Later(when, (replace(own, actions=own.actions + added),)))
        case (*_, do.Play(compiled)), added if added == (_OFF,) and compiled.program.steps[1:]:
            # In "red, green and blue, and then off", the sequence plays first.
            whole_ms = sum(step.duration_ms or STEP_MS for step in compiled.program.steps)
            return only(*first.actions, do.Later(After(whole_ms), added))
        case (do.Briefly(end, own),), added if _can_join(own, added) and _is_level(added):
            return only(do.Briefly(end, own + added))
        case (do.Briefly(end, own), *steps), added if _is_light(added):
            # "Dim for ten minutes, then off" has no need of a way back.
            return only(*own, *steps, do.Later(_when_over(end), added))
        case (do.Briefly(For(ms), own), *steps), (do.Briefly(For(more_ms), added),) if not (
            time and time.is_shared and _can_join(own, added)
        ):
            return only(do.Briefly(For(ms + more_ms), own), *steps, do.Later(After(ms), added))
        case own, (do.Later() | do.Briefly() as one, *ends) if time and time.is_shared:
            is_step = _has(one.actions, do.ScaleBrightness | do.ShiftBrightness)
            if _can_join(own, one.actions) and not (is_step and isinstance(one, do.Later)):
                return only(replace(one, actions=own + one.actions), *ends)
    return None


def _as_a_pair(first: At, second: At, actions: _Actions, wall: datetime) -> tuple[At, At]:
    """In "on at seven and off at nine", nine follows seven, and any days are for both."""
    if second.repeats and not first.days and first.days_ahead is None:
        first = replace(first, days=second.days, repeats=True)
    if second.days or second.days_ahead is not None:
        return first, second
    if not (second.is_twelve_hour or first.days or first.days_ahead):
        return first, second
    return first, _until(at_bedtime(first) if _OFF in actions else first, second, wall)


def _may_cross(start: At, end: At) -> bool:
    """Whether the sun may come to put the off before the on, which only a tied pair allows for."""
    days_on = start.days_until(at_bedtime(end))
    has_same_days = {(day + days_on) % 7 for day in start.days} == {*end.days}
    is_mixed = bool(start.sun) != bool(end.sun) and not start.is_twelve_hour
    return is_mixed and start.repeats and end.repeats and has_same_days


def _is_end(actions: _Actions) -> bool:
    return _is_light(actions) and (_OFF in actions or _has(actions, do.Play))


def _when_over(end: For | Until) -> After | At:
    return After(end.ms) if isinstance(end, For) else end.at


def _can_join(first: _Actions, second: _Actions) -> bool:
    """Whether they can be one change: a look and its brightness can, and two looks cannot."""
    clash = any(_has(first, kind) and _has(second, kind) for kind in (do.Play, do.Brightness))
    return _is_light(first) and _is_light(second) and not clash and _OFF not in first + second


def _is_light(actions: _Actions) -> bool:
    kinds = do.Switch | do.Brightness | do.Play | do.Revise
    return bool(actions) and all(isinstance(action, kinds) for action in actions)


def _is_level(actions: _Actions) -> bool:
    return not _has(actions, do.Play)


def _has(actions: _Actions, kind: type | UnionType) -> bool:
    return any(isinstance(action, kind) for action in actions)
