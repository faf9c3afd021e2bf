"""A session whose timers and alarms are written out as in the sentence files."""

from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from lampd.lamp.actions import Dismiss
from lampd.lamp.timing.actions import TimingAction
from lampd.lamp.timing.timers import Kind
from tests.support.talk import Talk

SENTENCES = Path(__file__).parents[1] / "lamp" / "timing" / "sentences"
LONDON = ZoneInfo("Europe/London")
WEDNESDAY_AFTERNOON = datetime(2026, 6, 10, 14, 0, tzinfo=LONDON)


class TimerTalk(Talk):
    def __init__(self, composer, *requests, wall=WEDNESDAY_AFTERNOON):
        super().__init__(composer, brightness=100, wall=wall)
        for request in requests:
            assert self.say(request).is_about_time, request

    @property
    def is_about_time(self):
        actions = getattr(self.read, "actions", ())
        return any(isinstance(action, TimingAction | Dismiss) for action in actions)

    def change(self, change):
        self.player.change(lambda lamp, now_ms: change(lamp))

    def wait(self, seconds):
        self.now_ms += seconds * 1000
        return self.leap(seconds=seconds)

    def leap(self, *, seconds):
        """Moves the wall clock alone, and has the lamp look at it at once."""
        self.wall = datetime.fromtimestamp(self.wall.timestamp() + seconds, self.wall.tzinfo)
        self.change(lambda lamp: lamp)
        self.player.now()
        return self

    def state(self) -> str:
        """The timers and alarms, in the notation of the sentence files."""
        states = ["ringing"] if self.lamp.timers.is_ringing else []
        for timer in self.lamp.timers.running:
            name = timer.name or ("countdown" if timer.kind is Kind.COUNTDOWN else "")
            state = f"{name} {timer.remaining_ms(self.lamp_ms) / 1000:g}"
            if timer.parts_ms:
                state += f"/{timer.parts_ms[0] / 1000:g} x{len(timer.parts_ms) // 2 + 1}"
            states.append(state + " paused" * timer.is_paused)
        for alarm, listed in zip(self.player.moment().alarms.entries, self.alarms, strict=True):
            due = datetime.fromtimestamp(alarm.due_s, self.wall.tzinfo)
            days = "".join(str(day + 1) for day in alarm.days) or f"{due:%a}".lower()
            sunrise = (
                "" if alarm.sunrise_ms == 1_200_000 else f" rise {alarm.sunrise_ms / 60_000:g}"
            )
            states.append(f"{listed['at']} {days}{sunrise}")
        return ", ".join(state.strip() for state in states) or "nothing"
