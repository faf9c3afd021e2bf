"""Requests about stopwatches, which people pause, stop and ask about as they do timers."""

from lampd.errors import BadInput
from lampd.lamp.reading import Reading, Situation, asking, joined
from lampd.lamp.resolver.timing.clocks import length_ms
from lampd.lamp.resolver.timing.selection import best_matches, is_several
from lampd.lamp.resolver.timing.starting import doing, name_of
from lampd.lamp.resolver.timing.timers import on_timers
from lampd.lamp.timing import replies
from lampd.lamp.timing.actions import OnStopwatches, StartStopwatch, Verb
from lampd.lamp.timing.stopwatches import Stopwatch
from lampd.lamp.timing.timers import Timers
from lampd.understand.meaning import MeaningFrame
from lampd.understand.time_values import Selector

_VERBS = {
    "timer.cancel": Verb.CANCEL,
    "timer.pause": Verb.PAUSE,
    "timer.resume": Verb.RESUME,
    "timer.restart": Verb.RESTART,
    "rename": Verb.RENAME,
    "ask.timer": Verb.ASK,
}
_NO_TIME = "A stopwatch counts up from zero when you ask, so it takes no time."


def start_stopwatch(frame: MeaningFrame, situation: Situation) -> Reading:
    if frame.time:
        raise BadInput(_NO_TIME)
    return doing(StartStopwatch(name_of(frame)))


def on_stopwatches(frame: MeaningFrame, situation: Situation) -> Reading | None:
    """Returns None if the request is not about a stopwatch."""
    timers, which = situation.moment.lamp.timers, frame.which or Selector()
    verb = _VERBS.get(frame.operation)
    if not (which.is_stopwatch or (verb and _is_meant(frame, verb, situation))):
        return None
    if verb is None and frame.operation == "timer.change" and length_ms(frame.time) == 0:
        verb = Verb.RESTART  # "set the stopwatch to zero"
    elif verb is None or (frame.time and verb is not Verb.ASK and length_ms(frame.time) != 0):
        raise BadInput(_NO_TIME)
    found = _selected(timers, which)
    if not found:
        return _with_none(verb, which, situation)
    if verb is Verb.RENAME and not name_of(frame):
        return asking("What shall I call it?", "name")
    if verb in (Verb.PAUSE, Verb.RESUME):
        found = [watch for watch in found if watch.is_paused == (verb is Verb.RESUME)] or found[:1]
    if found[1:] and verb is not Verb.ASK and not is_several(which):
        latest = _just_spoken_of(situation)
        # To stop or restart the wrong one would lose its time.
        if latest is None or latest not in found or verb in (Verb.CANCEL, Verb.RESTART):
            return asking(f"Which one: {_listed(found, timers, 'or')}?", "choice")
        found = [latest]
    reading = doing(OnStopwatches(verb, tuple(watch.serial for watch in found), name_of(frame)))
    if _is_for_both(frame, verb) and _has_timers(timers):
        return joined([on_timers(frame, situation), reading])
    return reading


def bare_for_stopwatch(
    frame: MeaningFrame, situation: Situation, *, is_for_the_light: bool
) -> MeaningFrame | None:
    """A bare "stop", "pause" or "carry on" is for a stopwatch that was just spoken of.

    It is also for one when neither a timer nor the light has any use for it.
    """
    timers, operation = situation.moment.lamp.timers, frame.operation
    if not timers.stopwatches or timers.is_ringing or situation.is_pending:
        return None
    is_own = _just_spoken_of(situation) is not None
    is_new = situation.is_last_fresh and not any("." in last.operation for last in situation.last)
    can_act = operation == "stop" or any(
        watch.is_paused == (operation == "resume") for watch in timers.stopwatches
    )
    if operation == "cancel":  # straight after it is started, this is an undo
        is_meant = is_own and not is_new
    else:
        is_meant = is_own or (can_act and not (is_for_the_light or _has_timers(timers)))
    if not is_meant:
        return None
    which = Selector(is_stopwatch=True, rank="latest" if is_own else None)
    verb = "cancel" if operation == "stop" else operation
    return frame.model_copy(update={"operation": f"timer.{verb}", "which": which})


def _is_meant(frame: MeaningFrame, verb: Verb, situation: Situation) -> bool:
    """Whether a request that does not say "stopwatch" means one all the same."""
    moment, which = situation.moment, frame.which or Selector()
    timers = moment.lamp.timers
    if which.is_reminder or which.times or which.id is not None:
        return False
    if not timers.stopwatches:  # "what was my time?"
        is_last = timers.stopped and timers.stopped.serial == timers.latest
        return bool(is_last) and verb is Verb.ASK and not (frame.which or timers.running)
    if which.names:
        others = [timer.name for timer in timers.running] + [a.name for a in moment.alarms.entries]
        others += [call.name for call in timers.ring.calls] if timers.ring else []
        own = {watch.name for watch in timers.stopwatches if watch.name}
        names = [*own, *filter(None, others)]
        best = [match for name in which.names for match in best_matches(name, names)]
        return bool(best) and own.issuperset(best) and not set(best) & set(others)
    if timers.is_ringing:
        return False
    if _is_for_both(frame, verb):
        return not (frame.says_timer and not which.is_all and _has_timers(timers))
    if frame.says_timer and (which.is_all or _has_timers(timers)):
        return False
    if _just_spoken_of(situation):
        return True
    is_of_another = which.rank == "latest" or (verb is Verb.RENAME and not frame.says_timer)
    is_alone = not any(not timer.cue or situation.is_after_timing for timer in timers.running)
    return is_alone and not is_of_another


def _is_for_both(frame: MeaningFrame, verb: Verb) -> bool:
    """An open question is about timers and stopwatches alike, and so is "pause everything"."""
    if verb is Verb.ASK:
        return frame.which in (None, Selector(is_all=True))
    return frame.which == Selector(is_all=True) and not frame.says_timer


def _has_timers(timers: Timers) -> bool:
    return any(not timer.cue for timer in timers.running)


def _just_spoken_of(situation: Situation) -> Stopwatch | None:
    moment = situation.moment
    if not situation.is_after_timing or moment.alarms.latest:
        return None
    timers = moment.lamp.timers
    return next((watch for watch in timers.stopwatches if watch.serial == timers.latest), None)


def _selected(timers: Timers, which: Selector) -> list[Stopwatch]:
    """There are none if any of several names fits nothing."""
    found = [watch for watch in timers.stopwatches if which.id in (None, watch.serial)]
    if which.times:
        return []
    if which.names:
        groups = [best_matches(name, [w.name or "unnamed" for w in found]) for name in which.names]
        found = [
            w for w in found if all(groups) and any((w.name or "unnamed") in g for g in groups)
        ]
    if which.ordinal is not None:
        found = found[-1:] if which.ordinal < 0 else found[which.ordinal - 1 : which.ordinal]
    if which.rank in ("latest", "other"):
        found = [w for w in found if (w.serial == timers.latest) == (which.rank == "latest")]
    if which.excepted:
        spared = _selected(timers, which.excepted)
        found = [watch for watch in found if watch not in spared] if spared else []
    return found


def _with_none(verb: Verb, which: Selector, situation: Situation) -> Reading:
    timers = situation.moment.lamp.timers
    if verb in (Verb.RESUME, Verb.RESTART) and not timers.stopwatches:  # "start the stopwatch"
        return doing(StartStopwatch(next(iter(which.names), None)))
    if timers.stopwatches:
        only = _listed([*timers.stopwatches], timers, "and")
        return Reading(remark=f"There is no such stopwatch, only {only}.")
    if verb is Verb.ASK and (last := timers.stopped):
        time = replies.elapsed(last, situation.moment.now_ms)
        remark = f"The {replies.stopwatch(last, ())} was stopped at {time}."
        return Reading(remark=remark, is_answer=True)
    return Reading(remark="No stopwatch is running.", is_answer=verb in (Verb.ASK, Verb.CANCEL))


def _listed(watches: list[Stopwatch], timers: Timers, joint: str) -> str:
    names = [f"the {replies.stopwatch(watch, timers.stopwatches)}" for watch in watches]
    return replies.listing(names, joint)
