"""Requests about the timers that are running or ringing."""

from lampd.errors import BadInput
from lampd.lamp import actions as do
from lampd.lamp.moment import Moment
from lampd.lamp.reading import Reading, Situation, asking
from lampd.lamp.resolver.timing.clocks import clock_in, length_ms, names_a_day
from lampd.lamp.resolver.timing.selection import best_matches, is_several, selected
from lampd.lamp.resolver.timing.starting import (
    HOW_LONG,
    HOW_MUCH,
    doing,
    length_or,
    name_of,
    set_alarm,
    start_timer,
    unit_going_on,
)
from lampd.lamp.timing import calls, replies
from lampd.lamp.timing.actions import OnTimers, Snooze, StartTimer, Verb
from lampd.lamp.timing.timers import EndSignal, Kind, Timer
from lampd.lamp.timing.times import HOUR_MS, MINUTE_MS, SECOND_MS
from lampd.understand.meaning import MeaningFrame
from lampd.understand.time_values import Selector, Time

_VERBS = {
    "timer.cancel": Verb.CANCEL,
    "timer.pause": Verb.PAUSE,
    "timer.resume": Verb.RESUME,
    "timer.restart": Verb.RESTART,
    "timer.add": Verb.SHIFT,
    "timer.cut": Verb.SHIFT,
    "timer.change": Verb.CHANGE,
    "rename": Verb.RENAME,
    "ask.timer": Verb.ASK,
}
_WITH_LENGTH = (Verb.SHIFT, Verb.CHANGE)


def timers_meant(which: Selector, moment: Moment) -> list[Timer]:
    """ "The timer" is one that shows, where there is one, and not a change set for later."""
    running = moment.lamp.timers.running
    shown = [timer for timer in running if not timer.cue]
    is_any = which.is_all and not (which.excepted or which.is_confirmed)
    return (not is_any and selected(shown, which, moment)) or selected(running, which, moment)


def on_timers(frame: MeaningFrame, situation: Situation) -> Reading:
    moment, time = situation.moment, frame.time
    verb, which = _VERBS[frame.operation], frame.which or Selector()
    if time and verb in (Verb.RESTART, Verb.RESUME) and time.after_s is None:
        verb = Verb.CHANGE
    elif time and verb not in (*_WITH_LENGTH, Verb.ASK):
        if time.after_s is not None or time.at or time.until or verb is Verb.PAUSE:
            raise BadInput("That cannot be given a time; say it when you want it done.")
        which = which if which.times else which.model_copy(update={"times": (time,)})
    if verb is Verb.RENAME and not name_of(frame):
        return asking("What shall I call it?", "name")

    found = timers_meant(which, moment)
    if reading := _on_ring(frame, verb, which, found, moment):
        return reading
    if not found and verb is Verb.ASK and which.rank == "other":
        found = timers_meant(Selector(), moment)
    if not found:
        return _with_none(frame, verb, which, moment)
    if time and time.bare and verb is Verb.CHANGE and _was_until(found[0]):
        time = (
            time.model_copy(update={"bare": None, "at": time.bare.clock})
            if time.bare.clock
            else time
        )
    is_of_clock = time and (time.at or time.until or time.every_s or names_a_day(time.days))
    if verb in _WITH_LENGTH and length_ms(time) is None and not is_of_clock:
        return asking(HOW_MUCH if verb is Verb.SHIFT else HOW_LONG, "time")
    if verb in (Verb.PAUSE, Verb.RESUME):
        found = [timer for timer in found if timer.is_paused == (verb is Verb.RESUME)] or found[:1]
    if len(found) > 1 and verb is not Verb.ASK and not is_several(which):
        is_going_on = situation.is_after_timing and verb in (*_WITH_LENGTH, Verb.RENAME)
        latest = selected(found, Selector(rank="latest"), moment) if is_going_on else []
        names = [f"the {replies.timer(timer)}" for timer in found]
        if len(set(names)) > 1 and not latest:
            in_full = replies.timers_left(found, moment.now_ms, "or")
            choices = replies.listing(names, "or") if len(set(names)) == len(names) else in_full
            return asking(f"Which one: {choices}?", "choice")
        found = latest or found[-1:]

    if time and is_of_clock and verb in _WITH_LENGTH:
        return _set_anew(frame.model_copy(update={"time": time}), time, found, situation)
    unit_ms = _unit_ms(found[0], time) if verb is Verb.CHANGE else unit_going_on(time, situation)
    ms = length_ms(time, unit_ms) or 0
    ms *= -1 if frame.operation == "timer.cut" else 1
    action = OnTimers(verb, tuple(timer.serial for timer in found), ms, name_of(frame))
    ring = moment.lamp.timers.ring
    rings = ring and (which.is_all or (ring.timer and ring.timer.serial in action.serials))
    if verb is Verb.CANCEL and rings:
        return Reading((do.Dismiss(), action), adjusts=True)
    return doing(action)


def _was_until(timer: Timer) -> bool:
    """Whether a change seems to have been set by the time of its end, and not by its length."""
    return bool(timer.cue and timer.duration_ms > HOUR_MS and timer.duration_ms % (15 * MINUTE_MS))


def _set_anew(frame: MeaningFrame, time: Time, found: list[Timer], situation: Situation) -> Reading:
    """ "Make it six o'clock" turns a timer into a reminder at that time."""
    timer, *others = found
    if timer.parts_ms and timer.kind is Kind.TIMER and time.until and not time.every_s:
        time = time.model_copy(update={"every_s": timer.duration_ms / SECOND_MS})
    if others or (names_a_day(time.days) and (timer.cue or not clock_in(time))):
        raise BadInput("A timer takes a length; for a time of day, set an alarm.")
    if timer.kind is not Kind.TIMER or timer.signal:  # an alarm would lose its signal
        if time.every_s:
            raise BadInput("Only a timer or a reminder can repeat so.")
        return doing(OnTimers(Verb.CHANGE, (timer.serial,), length_or(0, frame, situation)))
    start = set_alarm if timer.is_waking else start_timer
    name = None if timer.is_waking else timer.name
    new = start(frame.model_copy(update={"name": name, "time": time}), situation)
    if not new.actions or (name and time.every_s):  # it replaces the one of its name
        return new
    return Reading((OnTimers(Verb.CANCEL, (timer.serial,)), *new.actions), adjusts=True)


def _on_ring(
    frame: MeaningFrame, verb: Verb, which: Selector, found: list[Timer], moment: Moment
) -> Reading | None:
    """The timer that rings is no longer among the running ones, but is the first that is meant."""
    ring = moment.lamp.timers.ring
    is_unsaid = which in (Selector(), Selector(rank="latest"))
    if ring is None or (found and not is_unsaid):
        return None
    ended = ring.timer
    is_last = is_unsaid or (ended and selected([ended], which, moment))
    ringing = [call.name for call in ring.calls if call.name]
    is_among = which.names and all(best_matches(name, ringing) for name in which.names)
    if not (is_last or is_among):
        return None
    if verb is Verb.CANCEL:
        return Reading((do.Dismiss(),), adjusts=True)
    if not (is_last or verb is Verb.ASK):
        return _once_more(frame, verb, which, ring)
    if ended and any(timer.serial == ended.serial for timer in found):  # a pomodoro goes on
        return None
    if frame.operation == "timer.add" or (verb is Verb.CHANGE and not found):
        ms = length_ms(frame.time)
        return asking(HOW_MUCH, "time") if ms is None else doing(Snooze(ms))
    if verb is Verb.RESTART and ended:
        return doing(Snooze(ended.duration_ms))
    if verb is not Verb.ASK:
        return None
    remark = f"Time is up on the {replies.timer(ended)}." if ended else "Time is up."
    if ring.calls[1:] or any(call.kind == "reminder" for call in ring.calls) or not ended:
        remark = calls.announcement(ring.calls) or remark
    if not found:
        return Reading(remark=remark, is_answer=True)
    return Reading((do.Tell(remark), OnTimers(verb, tuple(timer.serial for timer in found))))


def _once_more(frame: MeaningFrame, verb: Verb, which: Selector, ring: EndSignal) -> Reading | None:
    """Gives more time to one of several timers that ring together."""
    names = best_matches(which.names[0], [call.name for call in ring.calls if call.name])
    call = next(call for call in ring.calls if call.name in names)
    is_again = frame.operation in ("timer.add", "timer.change", "timer.restart")
    ms = call.duration_ms if verb is Verb.RESTART else length_ms(frame.time)
    if not (is_again and ms):
        return None
    again = StartTimer(ms, call.name, is_reminder=call.kind == "reminder")
    return Reading((do.Dismiss(), again), adjusts=True)


def _with_none(frame: MeaningFrame, verb: Verb, which: Selector, moment: Moment) -> Reading:
    """ "Set the egg timer to four minutes" and "five more minutes" start one if there is none."""
    running, time = moment.lamp.timers.running, frame.time
    is_named = len(which.names) < 2 and which == Selector(names=which.names)
    is_start = verb is Verb.CHANGE or (frame.operation == "timer.add" and time and time.is_alone)
    ended = moment.lamp.timers.ended
    ended = ended if ended and selected([ended], which, moment) else None
    if ended and verb is Verb.RESTART:
        return doing(StartTimer(ended.duration_ms, ended.name, ended.kind))
    if ended and frame.operation == "timer.add" and (ms := length_ms(time)):
        return doing(StartTimer(ms, ended.name))
    if is_named and is_start and not running and (ms := length_ms(time)):
        return doing(StartTimer(ms, next(iter(which.names), None)))
    if is_named and verb is Verb.RESUME and not running:
        return asking(f"No timer is running. {HOW_LONG}", "time")
    remark = "No timer is running."
    if running:
        remark = f"There is no such timer, only {replies.timers_left(running, moment.now_ms)}."
    elif verb is Verb.ASK and ended and 0 <= (ago_ms := moment.now_ms - ended.due_ms) < HOUR_MS:
        ago = replies.duration(ago_ms // MINUTE_MS * MINUTE_MS or ago_ms)
        remark += f" The {replies.timer(ended)} ended {ago} ago."
    elif verb is Verb.ASK and moment.alarms.entries:
        remark += f" Set for later: {replies.alarms(moment.alarms.entries, moment.wall)}."
    # "Cancel all timers and alarms" holds where there are only alarms.
    is_harmless = which == Selector(is_all=True) or (
        verb in (Verb.ASK, Verb.CANCEL) and not running
    )
    return Reading(remark=remark, is_answer=is_harmless)


def _unit_ms(timer: Timer, time: Time | None) -> float:
    """ "Make that fifteen" keeps the unit that the timer was set in."""
    if timer.duration_ms % HOUR_MS == 0 and time and time.bare and time.bare.number < 10:
        return HOUR_MS
    is_short = timer.duration_ms < 2 * MINUTE_MS and timer.duration_ms % MINUTE_MS
    return SECOND_MS if is_short else MINUTE_MS
