"""Lists timers and alarms with all that a remote control needs: ids, kinds, and what rings."""

from datetime import datetime

from lampd.api.web.schemas import ListedAlarm, ListedTimer, Ringing, TimersReply
from lampd.lamp.moment import Moment
from lampd.lamp.timing import calls, replies
from lampd.lamp.timing.timers import EndSignal


def timers_listed(moment: Moment) -> TimersReply:
    timers, alarms, wall = moment.lamp.timers, moment.alarms, moment.wall
    return TimersReply(
        timers=[
            ListedTimer(
                id=timer.serial,
                kind=timer.kind,
                scheduled=timer.cue is not None,
                color=f"#{bytes(timer.tint).hex()}",
                **brief,
            )
            for timer, brief in zip(timers.running, timers.listed(moment.now_ms), strict=True)
        ],
        alarms=[
            ListedAlarm(
                id=alarm.serial,
                name=alarm.name,
                kind=("signal" if alarm.cue.signal else "action") if alarm.cue else "alarm",
                scheduled=alarm.cue is not None,
                sunrise_s=alarm.sunrise_ms / 1000,
                next=datetime.fromtimestamp(alarm.due_s, wall.tzinfo),
                remaining_s=round(max(0, alarm.due_s - wall.timestamp()), 1),
                **brief,
            )
            for alarm, brief in zip(
                alarms.entries, alarms.listed_with_exceptions(wall), strict=True
            )
        ],
        stopwatches=timers.listed_stopwatches(moment.now_ms),
        ringing=Ringing(name=_name_of(timers.ring)) if timers.ring else None,
    )


def _name_of(ring: EndSignal) -> str:
    return replies.listing([calls.title(call) for call in ring.calls])
