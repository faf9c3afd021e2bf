"""Defines `Moment`, the lamp and its alarms at one time, and the result of a timing action."""

from dataclasses import dataclass, replace
from datetime import datetime

from lampd.lamp.state import Lamp
from lampd.lamp.timing.alarms import Alarms
from lampd.lamp.timing.timers import Timers


@dataclass(frozen=True)
class TimingResult:
    lamp: Lamp
    alarms: Alarms
    reply: str
    changed: bool = True
    """False when `lamp` and `alarms` are the ones that were given."""


@dataclass(frozen=True)
class Moment:
    lamp: Lamp
    """The lamp, advanced to `now_ms`."""
    alarms: Alarms
    now_ms: float
    wall: datetime
    """The wall-clock time, in a time zone that knows its daylight saving."""

    def unchanged(self, reply: str) -> TimingResult:
        return TimingResult(self.lamp, self.alarms, reply, changed=False)

    def with_timers(self, timers: Timers, reply: str, lamp: Lamp | None = None) -> TimingResult:
        alarms = replace(self.alarms, latest=0) if self.alarms.latest else self.alarms
        return TimingResult((lamp or self.lamp).with_timers(timers), alarms, reply)

    def with_alarms(self, alarms: Alarms, reply: str) -> TimingResult:
        return TimingResult(self.lamp, alarms, reply)
