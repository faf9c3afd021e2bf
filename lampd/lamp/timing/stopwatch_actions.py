"""Starts, stops and reports on stopwatches. A request that cannot be met raises `BadInput`."""

from dataclasses import replace

from lampd.errors import BadInput
from lampd.lamp.moment import Moment, TimingResult
from lampd.lamp.timing import replies
from lampd.lamp.timing.actions import OnStopwatches, StartStopwatch, Verb
from lampd.lamp.timing.stopwatches import Stopwatch
from lampd.lamp.timing.times import HOUR_MS, MINUTE_MS, SECOND_MS

_SAID = {
    Verb.CANCEL: "{name} stopped at {time}",
    Verb.PAUSE: "{name} paused at {time}",
    Verb.RESUME: "{name} going on from {time}",
    Verb.RESTART: "{name} restarted; it was at {time}",
    Verb.ASK: "{time} on the {name}",
}


def start_stopwatch(action: StartStopwatch, moment: Moment) -> TimingResult:
    """One of that name goes on if it is paused, and otherwise starts again."""
    timers = moment.lamp.timers
    for old in timers.stopwatches:
        if old.name == action.name and (old.name or old.is_paused):
            verb = Verb.RESUME if old.is_paused else Verb.RESTART
            return on_stopwatches(OnStopwatches(verb, (old.serial,)), moment)
    timers = timers.with_stopwatch(Stopwatch(moment.now_ms, action.name))
    name = replies.stopwatch(timers.stopwatches[-1], timers.stopwatches)
    return moment.with_timers(timers, replies.sentence(f"{name} started"))


def on_stopwatches(action: OnStopwatches, moment: Moment) -> TimingResult:
    verb, lamp, now_ms = action.verb, moment.lamp, moment.now_ms
    every = lamp.timers.stopwatches
    found = [watch for watch in every if watch.serial in action.serials]
    if not found:
        raise BadInput("That stopwatch is no longer running.")
    if verb in (Verb.PAUSE, Verb.RESUME):
        found = [watch for watch in found if watch.is_paused == (verb is Verb.RESUME)]
        if not found:
            raise BadInput(f"It is already {'paused' if verb is Verb.PAUSE else 'running'}.")
    if verb is Verb.RENAME:
        if found[1:] or any(watch.name == action.name for watch in every if watch not in found):
            raise BadInput(f"Only one stopwatch can be called {action.name}.")
        reply = f"It is now the {action.name} stopwatch."
    else:
        said = (_said(watch, verb, moment) for watch in found)
        reply = replies.sentence(replies.listing([*said]) if verb is Verb.ASK else "; ".join(said))
    if verb in (Verb.ASK, Verb.CANCEL, Verb.PAUSE):
        lamp = lamp.noticing(_digits(found[0].elapsed_ms(now_ms)), now_ms)
    changed = (_changed(watch, action, now_ms) if watch in found else watch for watch in every)
    timers = replace(lamp.timers, stopwatches=tuple(filter(None, changed)), latest=found[-1].serial)
    if verb is Verb.CANCEL:
        last = found[-1]
        timers = replace(
            timers, stopped=last if last.is_paused else replace(last, paused_ms=now_ms)
        )
    return moment.with_timers(timers, reply, lamp)


def _changed(watch: Stopwatch, action: OnStopwatches, now_ms: float) -> Stopwatch | None:
    match action.verb:
        case Verb.CANCEL:
            return None
        case Verb.PAUSE:
            return replace(watch, paused_ms=now_ms)
        case Verb.RESUME:
            return replace(watch, started_ms=now_ms - watch.elapsed_ms(now_ms), paused_ms=None)
        case Verb.RESTART:
            return replace(watch, started_ms=now_ms, paused_ms=None)
        case Verb.RENAME:
            return replace(watch, name=action.name)
    return watch


def _said(watch: Stopwatch, verb: Verb, moment: Moment) -> str:
    name = replies.stopwatch(watch, moment.lamp.timers.stopwatches)
    said = _SAID[verb].format(name=name, time=replies.elapsed(watch, moment.now_ms))
    return f"{said} (paused)" if verb is Verb.ASK and watch.is_paused else said


def _digits(elapsed_ms: float) -> str:
    """Gives minutes and seconds, or from an hour on, hours and minutes."""
    units = int(round(elapsed_ms) // (SECOND_MS if elapsed_ms < HOUR_MS else MINUTE_MS))
    return f"{units // 60}:{units % 60:02}"
