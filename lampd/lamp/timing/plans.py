"""Tells when the lamp will next switch itself."""

from lampd.compose.timing import replies
from lampd.compose.timing.moment import Moment


def next_switch(moment: Moment, *, on: bool) -> str:
    way, wall = "on" if on else "off", moment.wall
    plans = [
        (left_ms := timer.remaining_ms(moment.now_ms), f"in {replies.duration(left_ms)}")
        for timer in moment.lamp.timers.running
        if timer.cue and timer.cue.on is on and not timer.is_paused
    ]
    plans += [
        ((alarm.due_s - wall.timestamp()) * 1000, f"at {replies.alarm_time(alarm, wall)}")
        for alarm in moment.alarms.entries
        if (alarm.cue.on is on if alarm.cue else on)
    ]
    return f"It goes {way} {min(plans)[1]}." if plans else f"Nothing is set to switch it {way}."
