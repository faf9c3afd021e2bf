"""Requests about the changes of the light that are set for later."""

from collections.abc import Sequence

from lampd.errors import BadInput
from lampd.lamp import actions as do
from lampd.lamp.limit_listing import what_is_limited
from lampd.lamp.moment import Moment
from lampd.lamp.reading import Reading, Situation, asking
from lampd.lamp.resolver.timing.alarms import days_in, on_days
from lampd.lamp.resolver.timing.selection import Item, due_ms, is_several, narrowed, selected
from lampd.lamp.resolver.timing.starting import doing
from lampd.lamp.timing import replies
from lampd.lamp.timing.actions import Mention, OnAlarms, OnTimers, TimingAction, Verb
from lampd.lamp.timing.alarms import Alarm
from lampd.lamp.timing.timers import Timer
from lampd.understand.meaning import MeaningFrame
from lampd.understand.time_values import Selector


def scheduled(moment: Moment) -> list[Item]:
    listed: tuple[Item, ...] = (*moment.lamp.timers.running, *moment.alarms.entries)
    return [item for item in listed if item.cue]


def cancel_schedule(frame: MeaningFrame, situation: Situation) -> Reading:
    moment, which = situation.moment, _which(frame)
    planned = scheduled(moment)
    found = selected(planned, which, moment)
    if not found and situation.is_ramping and not which.times:
        return Reading((do.SetBrightness(moment.lamp.brightness),), adjusts=True)
    if not planned:
        raise BadInput("No change is set for later.")
    if not found:
        raise BadInput(f"There is no such change, only {replies.plans(planned, moment)}.")
    # To leave out one day of each that repeats loses nothing.
    days = days_in(which)
    is_day_off = days and not days.repeats and all(isinstance(i, Alarm) and i.days for i in found)
    if len(found) > 1 and not (is_several(which) or is_day_off):
        return asking(f"Which one: {replies.plans(found, moment, 'or')}?", "choice")
    actions: list[TimingAction] = []
    if timers := tuple(item.serial for item in found if isinstance(item, Timer)):
        actions.append(OnTimers(Verb.CANCEL, timers))
    if alarms := [item for item in found if isinstance(item, Alarm)]:
        action = OnAlarms(Verb.CANCEL, tuple(alarm.serial for alarm in alarms))
        actions.append(on_days(action, which, alarms[0], moment.wall))
    return doing(*actions)


def tell_schedule(frame: MeaningFrame, situation: Situation, only: Sequence[Item] = ()) -> Reading:
    moment, which = situation.moment, _which(frame)
    ways = {word for name in which.names for word in name.split()} & {"on", "off"}
    planned = sorted(scheduled(moment), key=lambda item: due_ms(item, moment))
    found = only or selected(planned, which, moment)
    if len(ways) == 1:
        remark = replies.next_switch(moment, on="on" in ways)
    elif planned:
        remark = replies.sentence(replies.plans(found or planned, moment))
        remark += replies.skips(found or planned, moment.wall)
    else:
        remark = "No change is set for later."
    if len(ways) != 1 and not (found and which != Selector()):
        remark += what_is_limited(moment) + replies.what_rings(moment)
    if len(found) == 1:
        return doing(Mention(found[0].serial, isinstance(found[0], Alarm), remark))
    return Reading(remark=remark, is_answer=True)


def _which(frame: MeaningFrame) -> Selector:
    which = frame.which or Selector()
    return narrowed(which, frame.time) if frame.time and not frame.time.is_vague else which
