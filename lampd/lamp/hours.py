"""Tells the times in a reply by the clock that the owner prefers.

All replies are worded with the 24-hour clock, and pass through here on their way out.
"""

import re
from collections.abc import Iterable

from lampd.lamp.moment import Moment
from lampd.lamp.saved_scenes import SavedLook
from lampd.understand.meaning import MeaningFrame

_TIME = r"(?<![\w:.])(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)(?!\w|:\d| ?[ap]\.?m\b)"
_QUOTED = r'"[^"]*"|`[^`]*`'


def in_own_hours(reply: str, moment: Moment, names: Iterable[str | None] = ()) -> str:
    """Gives "7:30 pm" for "19:30". What is quoted, and what is one of the `names`, stays."""
    if not moment.lamp.preferences.twelve_hour or ":" not in reply:
        return reply
    kept = sorted({name for name in names if name and ":" in name}, key=len, reverse=True)
    pattern = "|".join([_QUOTED, *map(re.escape, kept), _TIME])
    return re.sub(pattern, _with_half_of_day, reply, flags=re.IGNORECASE)


def owners_words(
    frames: Iterable[MeaningFrame], saved: Iterable[SavedLook], *moments: Moment
) -> Iterable[str | None]:
    """Yields the names and texts that a reply may repeat, such as the name "Psalm 23:10"."""
    for frame in frames:
        yield from (frame.text, frame.name)
    yield from (scene.name for scene in saved)
    for moment in moments:
        yield moment.lamp.program.name
        yield from (timer.name for timer in moment.lamp.timers.running)
        yield from (alarm.name for alarm in moment.alarms.entries)


def on_the_panel(hour: int, minute: int, moment: Moment) -> str:
    """Words a time for a notice, which has no room for am or pm."""
    return f"{(hour % 12 or 12) if moment.lamp.preferences.twelve_hour else hour}:{minute:02}"


def _with_half_of_day(found: re.Match[str]) -> str:
    if found["hour"] is None:
        return found[0]
    hour = int(found["hour"])
    return f"{hour % 12 or 12}:{found['minute']} {'am' if hour < 12 else 'pm'}"
