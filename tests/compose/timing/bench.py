"""A lamp with two clocks that are moved by hand."""

import functools
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from lampd.compose.timing import (
    Alarms,
    Moment,
    TimingAction,
    TimingReader,
    TimingResult,
    perform_timing,
    tick,
)
from lampd.language.words import request_words
from lampd.light.lamp import Lamp
from lampd.light.timers import Kind
from lampd.paths import MODELS

LONDON = ZoneInfo("Europe/London")
WEDNESDAY_AFTERNOON = datetime(2026, 6, 10, 14, 0, tzinfo=LONDON)


@functools.cache
def reader() -> TimingReader:
    return TimingReader(MODELS / "wording")


class Bench:
    def __init__(self, *requests: str, wall: datetime = WEDNESDAY_AFTERNOON) -> None:
        self.lamp, self.alarms, self.now_ms, self.wall = Lamp.new(), Alarms(), 0.0, wall
        self.after_timing = False
        for request in requests:
            assert self.say(request), request

    @property
    def moment(self) -> Moment:
        return Moment(self.lamp, self.alarms, self.now_ms, self.wall)

    def read(self, text: str) -> TimingAction | None:
        return reader().read(request_words(text), self.moment, after_timing=self.after_timing)

    def say(self, text: str) -> TimingResult | None:
        action = self.read(text)
        self.after_timing = action is not None
        return self.do(action) if action else None

    def do(self, action: TimingAction) -> TimingResult:
        result = perform_timing(action, self.moment)
        self.lamp, self.alarms = result.lamp, result.alarms
        return result

    def wait(self, seconds: float) -> None:
        self.now_ms += seconds * 1000
        self.lamp = self.lamp.advanced(self.now_ms)
        self.leap(seconds)

    def leap(self, seconds: float) -> None:
        """Move the wall clock alone."""
        utc = self.wall.astimezone(UTC) + timedelta(seconds=seconds)
        self.wall = utc.astimezone(self.wall.tzinfo)
        self.lamp, self.alarms = tick(self.moment)

    def state(self) -> str:
        """The timers and alarms, in the notation of the sentence files."""
        states = ["ringing"] if self.lamp.timers.is_ringing else []
        for timer in self.lamp.timers.running:
            name = timer.name or ("countdown" if timer.kind is Kind.COUNTDOWN else "")
            state = f"{name} {timer.remaining_ms(self.now_ms) / 1000:g}"
            if timer.parts_ms:
                state += f"/{timer.parts_ms[0] / 1000:g} x{len(timer.parts_ms) // 2 + 1}"
            states.append(state + " paused" * timer.is_paused)
        for alarm, listed in zip(self.alarms.entries, self.alarms.listed(), strict=True):
            due = datetime.fromtimestamp(alarm.due_s, self.wall.tzinfo)
            days = "".join(str(day + 1) for day in alarm.days) or f"{due:%a}".lower()
            sunrise = (
                "" if alarm.sunrise_ms == 1_200_000 else f" rise {alarm.sunrise_ms / 60_000:g}"
            )
            states.append(f"{listed['at']} {days}{sunrise}")
        return ", ".join(state.strip() for state in states) or "nothing"
