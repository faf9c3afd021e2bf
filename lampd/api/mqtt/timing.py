"""Presents the timers and alarms as sensors, and each ring as an event."""

import json
from collections import deque
from datetime import UTC, datetime

from lampd.api.mqtt.discovery import UNKNOWN, HomeAssistantDevice, on_or_off
from lampd.daemon.player import Player
from lampd.lamp.moment import Moment
from lampd.lamp.timing import calls
from lampd.lamp.timing.alarms import Alarm
from lampd.lamp.timing.timers import MAX_TIMERS, Call, Timer

# An automation that ran much later than the ring would be a surprise.
_EVENT_LASTS_MS = 60_000


class Timing:
    def __init__(self, player: Player, device: HomeAssistantDevice) -> None:
        self._player = player
        self._device = device
        self._clock_offset_s = 0.0
        self._ringing: set[tuple[Call, float]] = set()
        self._events: deque[tuple[float, str]] = deque(maxlen=MAX_TIMERS)

    def states(self) -> dict[str, str]:
        """Returns the payloads that may be retained, which hold times and no names."""
        moment, device = self._player.moment(), self._device
        timers = _timers_of(moment)
        # A snooze and "wake me in an hour" are alarms to their owner.
        wakings = [self._end_s(t, moment) for t in moment.lamp.timers.running if _wakes(t)]
        alarms = [alarm.due_s for alarm in moment.alarms.entries if _is_wake_up(alarm)]
        ends = [self._end_s(timer, moment) for timer in timers if not timer.is_paused]
        return {
            device.timers: str(len(timers)),
            device.next_timer: _timestamp(min(ends)) if ends else UNKNOWN,
            device.next_alarm: _timestamp(min(due)) if (due := alarms + wakings) else UNKNOWN,
            device.ringing: on_or_off(moment.lamp.timers.is_ringing),
        }

    def details(self) -> str:
        """Lists the timers with their names. Nothing in it changes while they only run."""
        moment = self._player.moment()
        listed = [
            {"name": timer.name, "duration_s": round(timer.duration_ms / 1000)}
            | (
                {"paused": True, "remaining_s": round(timer.remaining_ms(moment.now_ms) / 1000)}
                if timer.is_paused
                else {"paused": False, "ends": _timestamp(self._end_s(timer, moment))}
            )
            for timer in _timers_of(moment)
        ]
        return json.dumps({"timers": listed})

    def note_rings(self) -> None:
        """Queues an event for whatever has begun to ring, even if it is stopped at once."""
        lamp, now_ms = self._player.now()
        ringing = lamp.timers.ring.calls if lamp.timers.ring else ()
        for call in ringing:
            if (call, call.at_ms) not in self._ringing:
                event = {"event_type": call.kind, "name": call.name, "title": calls.title(call)}
                self._events.append((now_ms, json.dumps(event)))
        self._ringing = {(call, call.at_ms) for call in ringing}

    def take_event(self) -> str | None:
        now_ms = self._player.now()[1]
        while self._events:
            at_ms, event = self._events.popleft()
            if now_ms - at_ms < _EVENT_LASTS_MS:
                return event
        return None

    def _end_s(self, timer: Timer, moment: Moment) -> float:
        # The two clocks are never read at quite the same instant, which must not move an end.
        offset_s = moment.wall.timestamp() - moment.now_ms / 1000
        if abs(offset_s - self._clock_offset_s) > 1:
            self._clock_offset_s = offset_s
        return self._clock_offset_s + timer.due_ms / 1000


def _is_wake_up(alarm: Alarm) -> bool:
    """One with a name and no sunrise is a reminder, and one with a cue is a change of the light."""
    return not alarm.cue and bool(alarm.sunrise_ms or not alarm.name)


def _wakes(timer: Timer) -> bool:
    return timer.is_waking and not (timer.cue or timer.is_paused)


def _timers_of(moment: Moment) -> list[Timer]:
    """Leaves out alarms and the changes of the light that are set for later."""
    timers = (t for t in moment.lamp.timers.running if not (t.cue or t.is_waking))
    return sorted(timers, key=lambda timer: (timer.is_paused, timer.remaining_ms(moment.now_ms)))


def _timestamp(posix_s: float) -> str:
    return datetime.fromtimestamp(round(posix_s), UTC).isoformat()
