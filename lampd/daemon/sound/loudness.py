"""Works out how loud each sound is, from the volume, the hour and how long a ring has lasted."""

from lampd.lamp.moment import Moment
from lampd.lamp.preferences import MAX_VOLUME
from lampd.lamp.timing.timers import EndSignal
from lampd.light.signs import is_day

_AT_NIGHT = 0.15
_FIRST_CHIME = 0.2
_DOUBLES_IN_MS = 10_000


def gain(moment: Moment, *, is_alarm: bool = False) -> float:
    """Returns the factor for a sound's samples, which is 0 if it must not sound."""
    preferences, wall = moment.lamp.preferences, moment.wall
    if preferences.silences_alarms if is_alarm else preferences.is_silent_at(wall.timestamp()):
        return 0
    # Squared, equal steps of the volume sound roughly equal.
    level = min(1, preferences.volume / MAX_VOLUME) ** 2
    return level if is_alarm or is_day(wall.hour * 3_600_000) else level * _AT_NIGHT


def is_alarm(ring: EndSignal) -> bool:
    """A reminder for a time of day counts, since it may be what wakes its owner."""
    return any(call.kind in ("alarm", "reminder") and not call.duration_ms for call in ring.calls)


def chime_gain(moment: Moment, ring: EndSignal) -> float:
    """A chime begins gently, and grows for as long as it is ignored."""
    doublings = min(3, (moment.now_ms - ring.since_ms) / _DOUBLES_IN_MS)
    return gain(moment, is_alarm=is_alarm(ring)) * min(1, _FIRST_CHIME * 2.0**doublings)
