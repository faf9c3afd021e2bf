"""Works out the end of something that begins now, such as a mute or a silence."""

from datetime import datetime
from typing import NamedTuple

from lampd.errors import BadInput
from lampd.lamp.resolver.timing.clocks import at_of, is_dated, length_ms, names_a_day
from lampd.lamp.timing import replies
from lampd.lamp.timing.alarm_actions import alarm_at
from lampd.lamp.timing.timer_actions import checked
from lampd.lamp.timing.times import SECOND_MS
from lampd.understand.time_values import Clock, Time

HOW_LONG = 'For how long? Say a length, such as "an hour".'
_MORNING = Clock(hour=7)


class End(NamedTuple):
    until_s: float
    said: str
    """As in "for 1 hour" or "until 07:00 tomorrow"."""


def end_of(time: Time, wall: datetime, subject: str) -> End | None:
    """Returns None if the lamp has to ask. `subject` opens a refusal, as in "Sounds can be off"."""
    is_later = time.at or time.after_s is not None or time.every_s is not None
    if is_later or (time.is_vague and not time.is_limit) or (time.days and time.days.repeats):
        raise BadInput(f'{subject} from now, "for an hour" or "until seven".')
    if time.until or (time.days and length_ms(time) is None):
        days = time.days.until if time.days and time.days.until else time.days
        if days and is_dated(days):
            raise BadInput(f'{subject} for up to 7 days, as in "until Friday".')
        # With no time of day, as in "for tonight" or "until Monday", it ends in the morning.
        days = days if time.until or names_a_day(days) else None
        end = alarm_at(at_of(time.until or _MORNING, days), wall)
        return End(end.due_s, f"until {replies.alarm_time(end, wall)}")
    if (duration_ms := length_ms(time)) is None:
        return None
    until_s = wall.timestamp() + checked(duration_ms) / SECOND_MS
    return End(until_s, f"for {replies.duration(duration_ms)}")
