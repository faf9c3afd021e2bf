"""New timers, reminders, countdowns, pomodoros, alarms, and snoozes."""

from dataclasses import replace
from datetime import datetime

from lampd.errors import BadInput
from lampd.lamp.reading import Reading, Situation, asking
from lampd.lamp.resolver.timing.clocks import at_of, clock_in, in_days, length_ms, names_a_day
from lampd.lamp.resolver.timing.dates import times_of
from lampd.lamp.timing.actions import SetAlarm, Snooze, StartPomodoro, StartTimer, TimingAction
from lampd.lamp.timing.alarm_actions import alarm_at
from lampd.lamp.timing.alarms import SUNRISE_MS
from lampd.lamp.timing.timers import MAX_REPEATS, MAX_TIMERS, Kind
from lampd.lamp.timing.times import DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS, After, At
from lampd.understand.meaning import MeaningFrame
from lampd.understand.time_values import Clock, Sunrise, Time
from lampd.words import plain_words

WORK_MS = 25 * MINUTE_MS
BREAK_MS = 5 * MINUTE_MS
ROUNDS = 4
COUNTDOWN_MS = 10 * SECOND_MS
SLEEP_FADE_MS = 30 * MINUTE_MS
SNOOZE_MS = 9 * MINUTE_MS
UNHURRIED_MS = 10 * SECOND_MS
"""How long a change takes that is asked for "slowly"."""
MAX_NAME_CHARS = 60

_SMALL_HOURS = range(1, 6)
_WAKEFUL_MS = 6 * HOUR_MS

HOW_LONG = 'For how long? Say a length, such as "ten minutes".'
HOW_MUCH = 'By how much? Say a length, such as "five minutes".'


def doing(*actions: TimingAction) -> Reading:
    return Reading(actions, adjusts=all(action.adjusts for action in actions))


def name_of(frame: MeaningFrame) -> str | None:
    words = plain_words(frame.name or "")
    words = words[1:] if len(words) > 1 and words[0] in ("the", "my", "a", "our") else words
    return " ".join(words)[:MAX_NAME_CHARS].strip() or None


def asking_when(example: str) -> Reading:
    return asking(f"When? Say a time, such as {example}.", "time")


def start_timer(frame: MeaningFrame, situation: Situation) -> Reading:
    """A timer or a reminder. At a time of day, either is an alarm with no sunrise."""
    time = frame.time or Time()
    time = in_days(time) if time.at else time
    is_reminder = frame.operation == "remind"
    wall, ring = situation.moment.wall, situation.moment.lamp.timers.ring
    if is_reminder and ring and not frame.name:  # "remind me again in an hour"
        words = [call.name for call in ring.calls if call.kind == "reminder"]
        frame = frame.model_copy(update={"name": words[-1] if words else None})
    if time.every_s is not None:
        every_ms, times = repeats_of(frame, situation)
        return doing(StartTimer(every_ms, name_of(frame), times=times, is_reminder=True))
    is_hour = time.days is not None or (is_reminder and time.bare and time.bare.number % 1)
    if time.until or time.at or (is_hour and clock_in(time)):
        at, *others = [_by_day(at, wall) for at in _times(time, wall)]
        return doing(SetAlarm(at, 0, name_of(frame), is_waking=False, also_at=tuple(others)))
    duration_ms = length_ms(time, unit_going_on(time, situation))
    if duration_ms is None:
        if is_reminder:
            return asking_when('"in ten minutes" or "at 7:30 pm"')
        return asking(HOW_LONG, "time")
    if names_a_day(time.days):
        raise BadInput("A timer starts now and runs once; for other days, set an alarm.")
    if not 1 <= (count := frame.count or 1) <= MAX_TIMERS:
        raise BadInput(f"The lamp keeps at most {MAX_TIMERS} timers.")
    return doing(*[StartTimer(duration_ms, name_of(frame), is_reminder=is_reminder)] * count)


def unit_going_on(time: Time | None, situation: Situation) -> float:
    """After "thirty seconds more", "and another thirty" is in seconds too."""
    last = situation.last[-1].time if situation.last and situation.is_last_fresh else None
    is_short = last and last.length_s and last.length_s < 60
    is_many = time and time.bare and time.bare.number >= 15
    return SECOND_MS if is_short and is_many else MINUTE_MS


def repeats_of(frame: MeaningFrame, situation: Situation) -> tuple[float, int]:
    """Returns the wait between repeats, and their number. With no end, they go on for a day."""
    time = frame.time or Time()
    every_ms = (time.every_s or 0) * SECOND_MS
    if clock_in(time) or time.after_s or names_a_day(time.days) or not 0 < every_ms < DAY_MS:
        raise BadInput("That can repeat on days of the week, or from now on for up to a day.")
    count = min(int(length_or(DAY_MS, frame, situation) // every_ms), MAX_REPEATS)
    if not count:
        raise BadInput("That would end before it first rang.")
    return every_ms, count


def _by_day(at: At, wall: datetime) -> At:
    """Asked for in the evening, a reminder "at three" is not for the middle of the night."""
    if not at.is_twelve_hour or at.days or at.days_ahead is not None or at.hour not in _SMALL_HOURS:
        return at
    is_far = (alarm_at(at, wall).due_s - wall.timestamp()) * SECOND_MS > _WAKEFUL_MS
    return replace(at, hour=at.hour + 12, is_twelve_hour=False) if is_far else at


def set_alarm(frame: MeaningFrame, situation: Situation) -> Reading:
    time = frame.time or Time()
    time = in_days(time) if time.at else time
    if time.every_s is not None:
        return start_timer(frame, situation)
    if time.over_s is not None and clock_in(time):  # "wake me at seven over half an hour"
        frame = frame.model_copy(update={"sunrise": Sunrise(length_s=time.over_s)})
        time = time.model_copy(update={"over_s": None})
    sunrise_ms = SUNRISE_MS if frame.sunrise is None else sunrise_length_ms(frame.sunrise)
    if clock_in(time) or time.until:
        at, *others = _times(time, situation.moment.wall)
        return doing(SetAlarm(at, sunrise_ms, name_of(frame), also_at=tuple(others)))
    if time.bare:
        raise BadInput('That is not a time of day; try one such as "7:30 am".')
    wait_ms = length_ms(time)
    if wait_ms is None or names_a_day(time.days):
        return asking_when('"7:30"')
    if frame.sunrise and sunrise_ms:
        return doing(SetAlarm(After(wait_ms), sunrise_ms, name_of(frame)))
    return doing(StartTimer(wait_ms, name_of(frame) or "alarm"))


def sunrise_length_ms(sunrise: Sunrise) -> float:
    if sunrise.length_s is not None:
        return sunrise.length_s * SECOND_MS
    return max(0, SUNRISE_MS + (sunrise.by_s or 0) * SECOND_MS)


def start_countdown(frame: MeaningFrame, situation: Situation) -> Reading:
    if frame.time and frame.time.is_vague:
        return asking('From what? Say a number, such as "ten".', "time")
    duration_ms = length_or(COUNTDOWN_MS, frame, situation, SECOND_MS)
    return doing(StartTimer(duration_ms, name_of(frame), Kind.COUNTDOWN))


def start_pomodoro(frame: MeaningFrame, situation: Situation) -> Reading:
    time = frame.time or Time()
    if time.at or time.until or time.after_s is not None:
        raise BadInput("A pomodoro starts at once; ask for it when you are ready.")
    break_ms = BREAK_MS if frame.rest_s is None else frame.rest_s * SECOND_MS
    rounds = ROUNDS if frame.count is None else frame.count
    return doing(StartPomodoro(length_or(WORK_MS, frame, situation), break_ms, rounds))


def snooze(frame: MeaningFrame, situation: Situation) -> Reading:
    is_unsaid = frame.time is None or frame.time.is_vague
    return doing(Snooze(SNOOZE_MS if is_unsaid else length_or(SNOOZE_MS, frame, situation)))


def length_or(
    usual_ms: float, frame: MeaningFrame, situation: Situation, unit_ms: float = MINUTE_MS
) -> float:
    """How long something that starts now lasts. It may be given as the time of its end."""
    time, wall = frame.time or Time(), situation.moment.wall
    if (time.until or time.at) and not (at := at_of(_clock(time), time.days)).repeats:
        return (alarm_at(at, wall).due_s - wall.timestamp()) * SECOND_MS
    duration_ms = length_ms(time, unit_ms)
    is_unused = duration_ms is None and (time.length_s or time.over_s)
    if names_a_day(time.days) or is_unused:
        raise BadInput("That starts now and runs once, so it takes only a length.")
    return usual_ms if duration_ms is None else duration_ms


def _times(time: Time, wall: datetime) -> list[At]:
    """Each time of day that was said, with its days. Each of a list follows the one before."""
    times = times_of(_clock(time), time.days, wall)
    for clock in time.also_at:
        before = alarm_at(times[-1], wall)
        hours = [
            h for h in at_of(clock, None).hours if (h, clock.minute) > (before.hour, before.minute)
        ]
        later = Clock(hour=hours[0], minute=clock.minute) if hours and not clock.sun else clock
        times += times_of(later, time.days, wall)
    return times


def _clock(time: Time) -> Clock:
    clock = time.until or clock_in(time)
    has_length = (time.length_s, time.after_s, time.over_s) != (None, None, None)
    if clock is None or has_length or (time.until and clock_in(time)):
        raise BadInput("That has more times than it can use; give one length or one time of day.")
    return clock
