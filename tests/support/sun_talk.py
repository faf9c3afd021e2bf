"""A session for annotated lines in a city and on a date, whose days can be played through."""

from datetime import datetime
from zoneinfo import ZoneInfo

from tests.support.marked import MarkedTalk


class SunTalk(MarkedTalk):
    def __init__(self, composer, *lines, zone="Europe/London", at="2027-03-01 12:00", **state):
        wall = datetime.fromisoformat(at).replace(tzinfo=ZoneInfo(zone))
        super().__init__(composer, wall=wall, **state)
        self.say(*lines)

    def until(self, at):
        """Waits for a local time, and is there for each alarm and sunrise on the way."""
        end_s = datetime.fromisoformat(at).replace(tzinfo=self.wall.tzinfo).timestamp()
        self.switches = []
        while (now_s := self.wall.timestamp()) < end_s:
            alarms, was_on = self.player.moment().alarms.entries, self.lamp.on
            due_s = [a.due_s - lead_ms / 1000 for a in alarms for lead_ms in (0, a.sunrise_ms)]
            self.wait(max(1, min([end_s, *(s for s in due_s if s > now_s)]) - now_s))
            if self.lamp.on != was_on:
                self.switches.append(f"{'off' if was_on else 'on'} {self.wall:%a %H:%M}")
        return self

    @property
    def times(self):
        return [alarm["at"] for alarm in self.alarms]
