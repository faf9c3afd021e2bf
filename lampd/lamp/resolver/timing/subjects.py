"""Finds the thing that a request is about, whatever the speaker called it.

People call a reminder at six a timer and "wake me in an hour" an alarm, and the parser cannot
know which the lamp holds.
"""

from collections.abc import Sequence

from lampd.lamp.moment import Moment
from lampd.lamp.reading import Reading, Situation, asking, joined
from lampd.lamp.resolver.timing.alarms import alarms_meant, on_alarms
from lampd.lamp.resolver.timing.clocks import clock_in
from lampd.lamp.resolver.timing.plans import cancel_schedule, scheduled, tell_schedule
from lampd.lamp.resolver.timing.selection import (
    Item,
    is_several,
    just_spoken_of,
    narrowed,
    selected,
)
from lampd.lamp.resolver.timing.timers import on_timers, timers_meant
from lampd.lamp.timing import replies
from lampd.lamp.timing.actions import Mention
from lampd.lamp.timing.timers import Kind, Timer
from lampd.understand.meaning import MeaningFrame
from lampd.understand.time_values import Selector, Time

_SAME_OPERATIONS = (
    ("timer.cancel", "alarm.cancel", "schedule.cancel"),
    ("timer.change", "alarm.change"),
    ("timer.add", "alarm.later"),
    ("timer.cut", "alarm.earlier"),
    ("timer.resume", "timer.resume"),
    ("ask.timer", "ask.alarm", "ask.schedule"),
    ("rename", "rename"),
)
"""Each row is said of a timer, of an alarm, and of a change that is set for later."""
_Found = tuple[list[Item], bool]
"""The things that may be meant, and whether they surely are."""
_ROWS = {operation: row for row in _SAME_OPERATIONS for operation in row}
_LATEST = Selector(rank="latest")
_NO_REMARKS = dict.fromkeys(("is_reminder", "is_extra"), False)


def on_its_subject(frame: MeaningFrame, situation: Situation) -> Reading:
    """Every operation on timers, alarms or changes that are already set."""
    moment, said, time = situation.moment, frame.which or Selector(), frame.time
    is_offered = said.is_all and said.is_confirmed  # "both" is only those that the lamp listed
    which = said.model_copy(update=_NO_REMARKS | {"is_confirmed": is_offered})
    is_any_named = frame.operation == "rename" and frame.which == Selector()  # "call the timer…"
    frame = frame.model_copy(update={"which": which if which != Selector() else None})
    is_ringing = moment.lamp.timers.is_ringing and which in (Selector(), _LATEST)
    if frame.operation not in _ROWS or which.id is not None or is_ringing:
        return _as_said(frame, situation, is_reminder=said.is_reminder)

    is_unknown = which.names and not selected(_everything(moment), which, moment)
    if frame.old_name and is_unknown and not frame.says_timer:
        return Reading(remark=f"No saved scene, timer or alarm is called {frame.old_name}.")
    is_question, is_picking = frame.operation.startswith("ask."), _is_picking(frame)
    if time and is_picking and (time.days or clock_in(time)):
        which = narrowed(which, time)
    own = _own(frame.operation, which, moment)
    found, is_sure = _reminders(which, moment) if said.is_reminder else ([], False)
    if found:
        if is_question and is_sure and not _is_picked(which):
            remark = replies.reminders(found, moment)
            if found[1:]:
                return Reading(remark=remark, is_answer=True)
            mention = Mention(found[0].serial, not isinstance(found[0], Timer), remark)
            return Reading((mention,))
        is_sure = is_sure or _is_picked(which) or not frame.operation.endswith(".cancel")
        own = own if own == found and is_sure else []
    elif said.is_reminder and not (_is_picked(which) or (is_question and moment.lamp.timers.ended)):
        return Reading(remark="No reminder is set.", is_answer=which.is_all or is_question)
    elif frame.operation == "rename" and not (frame.which or is_any_named):
        own, found, is_sure = [], selected(_everything(moment), _LATEST, moment), True
    elif is_question and not _is_picked(which):
        found, is_sure = [], False
    else:
        found, is_sure = _elsewhere(frame, which, situation)
    if own or not found:
        return _as_said(frame, situation, is_reminder=said.is_reminder)

    noun = "alarm" if "alarm" in frame.operation else "timer"
    reason = "No alarm is set. " * (noun == "alarm" and not alarms_meant(Selector(), moment))
    if which.names and not selected(_everything(moment), Selector(names=which.names), moment):
        noun = "change" if "schedule" in frame.operation else noun
        reason = f"There is no {which.names[0]} {'reminder' if said.is_reminder else noun}. "
    if len(found) > 1 and not (is_several(which) or is_question):
        latest = just_spoken_of(situation)
        if latest is None or latest not in found or is_picking or not is_sure:
            return asking(f"{reason}Which one: {_described(found, moment)}?", "choice")
        found = [latest]
    if not (is_sure or is_question or said.is_confirmed):
        return asking(f"{reason}Do you mean {_described(found, moment)}?", "choice")
    found.sort(key=lambda item: not (item.cue and item.cue.ends))  # an end goes with its start
    return joined([_on(item, frame, which, situation) for item in found])


def _as_said(frame: MeaningFrame, situation: Situation, *, is_reminder: bool) -> Reading:
    if frame.operation == "schedule.cancel":
        return cancel_schedule(frame, situation)
    if frame.operation == "ask.schedule":
        return tell_schedule(frame, situation)
    if "alarm" in frame.operation:
        return on_alarms(frame, situation, is_reminder=is_reminder)
    return on_timers(frame, situation)


def _own(operation: str, which: Selector, moment: Moment) -> Sequence[Item]:
    if "schedule" in operation:
        return selected(scheduled(moment), which, moment)
    if "alarm" not in operation:
        return timers_meant(which, moment)
    # After a snooze, "turn off the alarm" is not about tomorrow's.
    is_snoozing = any(timer.kind is Kind.SNOOZE for timer in moment.lamp.timers.running)
    return [] if is_snoozing and which == Selector() else alarms_meant(which, moment)


def _everything(moment: Moment) -> list[Item]:
    return [*moment.lamp.timers.running, *moment.alarms.entries]


def _reminders(which: Selector, moment: Moment) -> _Found:
    """Any timer may be one, if nothing that was asked for as a reminder fits."""
    timers = [t for t in moment.lamp.timers.running if t.kind is Kind.TIMER and not t.is_waking]
    alarms = [a for a in moment.alarms.entries if not a.cue and (a.name or not a.sunrise_ms)]
    known: list[Item] = [*(timer for timer in timers if timer.is_reminder), *alarms]
    found = selected(known, which, moment)
    return (found, True) if found else ([*selected(timers, which, moment)], False)


def _elsewhere(frame: MeaningFrame, which: Selector, situation: Situation) -> _Found:
    """What may be meant when nothing of the kind that was named fits."""
    moment, time, is_of_alarm = situation.moment, frame.time or Time(), "alarm" in frame.operation
    if is_of_alarm and (frame.sunrise or (time.days and not _is_picked(which))):
        return [], False
    waking = [timer for timer in moment.lamp.timers.running if timer.is_waking]
    if is_of_alarm and waking and which in (Selector(), Selector(is_all=True)):
        return [waking[-1]], True
    if which.is_all or which.excepted:
        return [], False
    if "schedule" in frame.operation and situation.is_ramping and not which.times:
        return selected(_everything(moment), which, moment) if which.names else [], True
    if which != Selector():
        return _picked(frame, which, moment)

    latest, is_cancel = just_spoken_of(situation, is_fresh=False), _is_picking(frame)
    was_timer = any(last.operation.startswith(("timer", "remind")) for last in situation.last)
    if latest and not is_of_alarm and (was_timer or not is_cancel):
        return [latest], True
    # "Set my alarm to seven" and "five more minutes" start one.
    if frame.operation.endswith(".change") and (clock_in(time) if is_of_alarm else not time.at):
        return [], False
    if frame.operation == "timer.add" and (time.is_alone or moment.lamp.timers.ended):
        return [], False
    shown: list[Item] = [timer for timer in moment.lamp.timers.running if not timer.cue]
    return (shown, is_cancel) if is_of_alarm and shown else (_everything(moment), False)


def _picked(frame: MeaningFrame, which: Selector, moment: Moment) -> _Found:
    operation = frame.operation
    is_harmless = not operation.endswith(".cancel")
    is_apart = _is_picked(which) or not (
        _own(operation, Selector(), moment) or "alarm" in operation
    )
    if is_apart and (found := selected(_everything(moment), which, moment)):
        # A day, a length or a place may fit one of another kind by chance.
        is_plain = which.names or which == _LATEST or any(map(clock_in, which.times))
        return found, is_harmless or bool(is_plain)
    ended = moment.lamp.timers.ended
    if len(which.names) + (which.rank == "other") != 1 or (
        ended and selected([ended], which, moment)
    ):
        return [], False
    # The owner may call it what the lamp was never told.
    own = [*_own(operation, which.model_copy(update={"names": (), "rank": None}), moment)]
    if nameless := [item for item in own if not item.name]:
        return nameless, is_harmless and not operation.endswith(".change") and len(own) == 1
    return [] if operation.startswith("ask.") else own, False


def _on(item: Item, frame: MeaningFrame, which: Selector, situation: Situation) -> Reading:
    """Asks the same of this one alone."""
    row = _ROWS[frame.operation]
    is_timer = isinstance(item, Timer)
    # The days stay, since "Friday's" may mean one day of an alarm that repeats.
    only = Selector(id=item.serial, times=() if is_timer else which.times)
    update = {"operation": row[not is_timer], "which": only}
    frame = frame.model_copy(update=update | ({"time": None} if _is_picking(frame) else {}))
    if row[0] == "ask.timer" and item.cue:
        return tell_schedule(frame, situation, [item])
    return (on_timers if is_timer else on_alarms)(frame, situation)


def _is_picked(which: Selector) -> bool:
    return bool(which.names or which.times) or which.rank == "latest"


def _is_picking(frame: MeaningFrame) -> bool:
    """Whether its time, if it has one, picks one out and is not a new one."""
    return frame.operation.startswith("ask.") or frame.operation.endswith(".cancel")


def _described(items: Sequence[Item], moment: Moment) -> str:
    return replies.listing([f"the {replies.item(item, moment.wall)}" for item in items], "or")
