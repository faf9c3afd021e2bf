"""Takes back the skip or the move of single days of an alarm that repeats."""

from dataclasses import replace

from lampd.lamp.moment import Moment
from lampd.lamp.reading import Reading, Situation, asking
from lampd.lamp.resolver.timing.alarms import alarms_meant, days_in, on_days
from lampd.lamp.resolver.timing.clocks import clock_in, in_days, length_ms
from lampd.lamp.resolver.timing.selection import is_several, just_spoken_of, narrowed, selected
from lampd.lamp.resolver.timing.starting import doing, set_alarm
from lampd.lamp.timing import replies
from lampd.lamp.timing.actions import OnAlarms, Verb
from lampd.lamp.timing.alarms import Alarm
from lampd.lamp.timing.dispatch import perform_timing
from lampd.understand.meaning import MeaningFrame
from lampd.understand.time_values import Selector, Time


def unskip(frame: MeaningFrame, situation: Situation) -> Reading:
    moment, said = situation.moment, frame.which or Selector()
    time = in_days(frame.time) if frame.time else Time()
    which = narrowed(said, time) if time.days or clock_in(time) else said
    found = {} if days_in(which) else _taking_back(_just_skipped(which, situation), moment)
    found = found or _taking_back(which, moment)
    if not found:
        return _with_nothing_skipped(frame, which, situation)
    is_alike = len({(*alarm.skipped_days(moment.wall),) for alarm, _ in found.values()}) == 1
    if not (is_alike or days_in(which) or is_several(which)):
        latest = just_spoken_of(situation)
        if not (isinstance(latest, Alarm) and latest.serial in found):
            choices = replies.alarms([alarm for alarm, _ in found.values()], moment.wall, "or")
            return asking(f"Which alarm: {choices}?", "choice")
        found = {latest.serial: found[latest.serial]}
    return doing(*(action for _, action in found.values()))


def back_on(frame: MeaningFrame, moment: Moment) -> Reading | None:
    """After "skip tomorrow", "wake me tomorrow" needs no time."""
    time = frame.time or Time()
    if not time.days or clock_in(time) or time.until or length_ms(time) is not None:
        return None
    found = _taking_back(Selector(times=(time,)), moment).values()
    actions = [action for alarm, action in found if not alarm.cue]
    return doing(*actions) if actions else None


def _just_skipped(which: Selector, situation: Situation) -> Selector:
    """Straight after a skip, "unskip it" means those days, and leaves a holiday skipped."""
    for last in situation.last if situation.is_last_fresh else ():
        if last.operation.startswith("alarm.") and last.time and last.time.days:
            return narrowed(which, Time(days=last.time.days))
    return which


def _taking_back(which: Selector, moment: Moment) -> dict[int, tuple[Alarm, OnAlarms]]:
    """Returns, by serial, each alarm that has such a day to take back, and the action for it."""
    alarms, wall = moment.alarms, moment.wall
    found: dict[int, tuple[Alarm, OnAlarms]] = {}
    for alarm in selected(alarms.entries, which, moment):
        if (usual := alarms.usual_of(alarm, wall)) and alarm.stands_for:
            dates = (alarm.stands_for.day,)
            action = OnAlarms(Verb.RESUME, (usual.serial,), dates=dates, is_once=True)
            found.setdefault(usual.serial, (usual, action))
        elif alarm.skipped_s(wall):
            action = on_days(OnAlarms(Verb.RESUME, (alarm.serial,)), which, alarm, wall)
            if perform_timing(action, moment).changed:
                found[alarm.serial] = alarm, action
    # An end comes back with its start, and a change of the light only if no alarm was skipped.
    ends = alarms.ends_of(*(alarm for alarm, _ in found.values()))
    ringing = {serial: pair for serial, pair in found.items() if not pair[0].cue}
    return ringing or {serial: pair for serial, pair in found.items() if pair[0] not in ends}


def _with_nothing_skipped(frame: MeaningFrame, which: Selector, situation: Situation) -> Reading:
    moment = situation.moment
    if as_ever := alarms_meant(which, moment):
        today = moment.wall.date()
        if late := [a for a in as_ever if a.stands_for and a.stands_for.day <= today]:
            stays = replies.alarms(late, moment.wall)
            return Reading(remark=f"Its usual time has passed, so it stays at {stays}.")
        alarms = replies.alarms(as_ever, moment.wall)
        if not days_in(which):
            return Reading(remark=f"No day is skipped or moved for {alarms}.", is_answer=True)
        return Reading(remark=f"That is not skipped: it is set for {alarms}.", is_answer=True)
    if frame.time and (frame.time.days or clock_in(frame.time)):
        # A single alarm is gone once it is skipped, so "wake me after all" sets it anew.
        read = set_alarm(frame, situation)
        return replace(read, remark=f"No alarm is set for then. {read.remark}")
    return Reading(remark="No such alarm is skipped or moved.")
