"""New timers, reminders, countdowns, pomodoros, alarms, and snoozes."""

from lampd.errors import BadInput
from lampd.lamp.reading import Reading, Situation, asking
from lampd.lamp.resolver.timing.clocks import at_of, clock_in, each_day, length_ms, names_a_day
from lampd.lamp.timing.actions import SetAlarm, Snooze, StartPomodoro, StartTimer, TimingAction
from lampd.lamp.timing.alarm_actions import alarm_at
from lampd.lamp.timing.alarms import SUNRISE_MS
from lampd.lamp.timing.timers import MAX_TIMERS, Kind
from lampd.lamp.timing.times import MINUTE_MS, SECOND_MS, After, At
from lampd.understand.meaning import MeaningFrame
from lampd.understand.time_values import Sunrise, Time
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

HOW_LONG = 'Say how long, such as "timer for ten minutes".'
NO_SUN = "I cannot tell when the sun rises or sets here."


def doing(*actions: TimingAction) -> Reading:
    return Reading(actions, adjusts=all(action.adjusts for action in actions))


def name_of(frame: MeaningFrame) -> str | None:
    words = plain_words(frame.name or "")
    words = words[1:] if len(words) > 1 and words[0] in ("the", "my", "a", "our") else words
    return " ".join(words)[:MAX_NAME_CHARS].strip() or None


def asking_when(time: Time, example: str) -> Reading:
    reason = f"{NO_SUN} " if time.sun else ""
    return asking(f"{reason}Say when, such as {example}.", "time")


def start_timer(frame: MeaningFrame, situation: Situation) -> Reading:
    """A timer or a reminder. At a time of day, either is an alarm with no sunrise."""
    time = frame.time or Time()
    is_reminder = frame.operation == "remind"
    is_hour = time.days is not None or (is_reminder and time.bare and time.bare.number % 1)
    if time.until or time.at or (is_hour and clock_in(time)):
        times = each_day(_at(time))
        return doing(*(SetAlarm(at, 0, name_of(frame), is_waking=False) for at in times))
    duration_ms = length_ms(time)
    if duration_ms is None:
        if is_reminder or time.sun:
            return asking_when(time, '"in ten minutes" or "at 7:30 pm"')
        return asking(HOW_LONG, "time")
    if names_a_day(time.days):
        raise BadInput("A timer starts now and runs once; for other days, set an alarm.")
    if not 1 <= (count := frame.count or 1) <= MAX_TIMERS:
        raise BadInput(f"The lamp keeps at most {MAX_TIMERS} timers.")
    return doing(*[StartTimer(duration_ms, name_of(frame))] * count)


def set_alarm(frame: MeaningFrame, situation: Situation) -> Reading:
    time = frame.time or Time()
    if time.over_s is not None and clock_in(time):  # "wake me at seven over half an hour"
        frame = frame.model_copy(update={"sunrise": Sunrise(length_s=time.over_s)})
        time = time.model_copy(update={"over_s": None})
    sunrise_ms = SUNRISE_MS if frame.sunrise is None else sunrise_length_ms(frame.sunrise)
    if clock_in(time) or time.until:
        return doing(*(SetAlarm(at, sunrise_ms, name_of(frame)) for at in each_day(_at(time))))
    if time.bare:
        raise BadInput('That is not a time of day; try one such as "7:30 am".')
    wait_ms = length_ms(time)
    if wait_ms is None or names_a_day(time.days):
        return asking_when(time, '"wake me at 7:30"')
    if frame.sunrise and sunrise_ms:
        return doing(SetAlarm(After(wait_ms), sunrise_ms, name_of(frame)))
    return doing(StartTimer(wait_ms, name_of(frame) or "alarm"))


def sunrise_length_ms(sunrise: Sunrise) -> float:
    if sunrise.length_s is not None:
        return sunrise.length_s * SECOND_MS
    return max(0, SUNRISE_MS + (sunrise.by_s or 0) * SECOND_MS)


def start_countdown(frame: MeaningFrame, situation: Situation) -> Reading:
    if frame.time and frame.time.is_vague:
        return asking('Say how long, such as "count down from ten".', "time")
    duration_ms = _length_or(COUNTDOWN_MS, frame, situation, SECOND_MS)
    return doing(StartTimer(duration_ms, name_of(frame), Kind.COUNTDOWN))


def start_pomodoro(frame: MeaningFrame, situation: Situation) -> Reading:
    time = frame.time or Time()
    if time.at or time.until or time.after_s is not None:
        raise BadInput("A pomodoro starts at once; ask for it when you are ready.")
    break_ms = BREAK_MS if frame.rest_s is None else frame.rest_s * SECOND_MS
    rounds = ROUNDS if frame.count is None else frame.count
    return doing(StartPomodoro(_length_or(WORK_MS, frame, situation), break_ms, rounds))


def snooze(frame: MeaningFrame, situation: Situation) -> Reading:
    if not situation.moment.lamp.timers.is_ringing:
        raise BadInput("Nothing is ringing.")
    if frame.time and frame.time.past_hour:  # "until half past"
        wall = situation.moment.wall
        left_s = (frame.time.past_hour * 60 - wall.minute * 60 - wall.second) % 3600
        return doing(Snooze(left_s * SECOND_MS))
    is_unsaid = frame.time is None or frame.time.is_vague
    return doing(Snooze(SNOOZE_MS if is_unsaid else _length_or(SNOOZE_MS, frame, situation)))


def _length_or(
    usual_ms: float, frame: MeaningFrame, situation: Situation, unit_ms: float = MINUTE_MS
) -> float:
    """How long something that starts now lasts. It may be given as the time of its end."""
    time, wall = frame.time or Time(), situation.moment.wall
    if (time.until or time.at) and not _at(time).repeats:
        return (alarm_at(_at(time), wall).due_s - wall.timestamp()) * SECOND_MS
    duration_ms = length_ms(time, unit_ms)
    is_unused = duration_ms is None and (time.length_s or time.over_s or time.past_hour)
    if names_a_day(time.days) or time.sun or is_unused:
        raise BadInput("That starts now and runs once, so it takes only a length.")
    return usual_ms if duration_ms is None else duration_ms


def _at(time: Time) -> At:
    """The one time of day that was said, with its days."""
    clock = time.until or clock_in(time)
    has_length = (time.length_s, time.after_s, time.over_s) != (None, None, None)
    if clock is None or has_length or time.sun or (time.until and clock_in(time)):
        raise BadInput("That has more times than it can use; give one length or one time of day.")
    return at_of(clock, time.days)
