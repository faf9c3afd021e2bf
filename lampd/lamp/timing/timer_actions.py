"""Starts, changes and reports on timers. A request that cannot be met raises `BadInput`."""

import math
from dataclasses import replace

from lampd.errors import BadInput
from lampd.lamp.moment import Moment, TimingResult
from lampd.lamp.state import MIN_BRIGHTNESS, Lamp
from lampd.lamp.timing import replies
from lampd.lamp.timing.actions import OnTimers, Snooze, StartPomodoro, StartTimer, Verb
from lampd.lamp.timing.timers import MAX_COUNTDOWN_MS, Kind, Timer
from lampd.lamp.timing.times import HOUR_MS, MINUTE_MS, SECOND_MS, duration_fault

MAX_ROUNDS = 12
_DONE = {Verb.PAUSE: "paused", Verb.RESUME: "resumed", Verb.RESTART: "restarted"}


def checked(duration_ms: float, least_ms: float = SECOND_MS) -> float:
    if fault := duration_fault(duration_ms, least_ms):
        raise BadInput(fault)
    return duration_ms


def start_timer(action: StartTimer, moment: Moment) -> TimingResult:
    lamp, duration_ms = moment.lamp, checked(action.duration_ms)
    timer = Timer(duration_ms, moment.now_ms + duration_ms, action.name, action.kind)
    timer, said = replace(timer, is_reminder=action.is_reminder), replies.duration(duration_ms)
    if timer.kind is Kind.FADE:
        if not lamp.on:
            raise BadInput("The lamp is already off.")
        said += replies.instead_of(_like(timer, lamp), moment.now_ms)
        lamp = lamp.fading_out(duration_ms, moment.now_ms)
        return moment.with_timers(lamp.timers.dismissed(), f"Fading out over {said}.", lamp)
    if action.times > 1:
        timer = replace(timer, parts_ms=(duration_ms,) * (action.times - 1))
        said = f"{replies.every(duration_ms)}, {action.times} times"
    elif timer.is_reminder or timer.is_waking:
        said += " from now"
    if timer.kind is Kind.COUNTDOWN and duration_ms <= MAX_COUNTDOWN_MS:
        lamp, reply = lamp.switched(on=True), f"counting down {said}"
    elif (timer := replace(timer, kind=Kind.TIMER)).is_waking:
        reply = f"alarm set for {said}"
    elif timer.is_reminder:
        reply = f"reminder set for {said}" + (f" ({timer.name})" if timer.name else "")
    else:
        reply = f"{timer.name or ''} timer set for {said}".strip()
    same = _like(timer, lamp)
    timer = replace(timer, signal=same[0].signal) if same else timer
    reply = replies.sentence(reply + replies.instead_of(same, moment.now_ms))
    return moment.with_timers(lamp.timers.without(*same).dismissed().added(timer), reply, lamp)


def _like(new: Timer, lamp: Lamp) -> list[Timer]:
    """The running timers that could not be told from this one."""
    kin = [old for old in lamp.timers.running if old.kind is new.kind and old.serial != new.serial]
    is_single = new.kind in (Kind.FADE, Kind.POMODORO)
    return [old for old in kin if is_single or (old.name and old.name == new.name)]


def start_pomodoro(action: StartPomodoro, moment: Moment) -> TimingResult:
    work_ms, break_ms = checked(action.work_ms), checked(action.break_ms)
    if not 1 <= action.rounds <= MAX_ROUNDS:
        raise BadInput(f"A pomodoro has 1 to {MAX_ROUNDS} rounds.")
    parts_ms = (break_ms, work_ms) * (action.rounds - 1)
    timer = Timer(work_ms, moment.now_ms + work_ms, "pomodoro", Kind.POMODORO, parts_ms=parts_ms)
    same = _like(timer, moment.lamp)
    timers = moment.lamp.timers.without(*same).added(timer)
    plan = f"{replies.duration(work_ms)} of work"
    if parts_ms:
        breaks = replies.duration(break_ms, plural=False)
        plan = f"{action.rounds} rounds of {replies.duration(work_ms)}, with {breaks} breaks"
    plan += replies.instead_of(same, moment.now_ms)
    return moment.with_timers(timers.dismissed(), f"Pomodoro started: {plan}.")


def snooze(action: Snooze, moment: Moment) -> TimingResult:
    timers, duration_ms = moment.lamp.timers, checked(action.ms)
    if timers.ring is None:
        raise BadInput("Nothing is ringing.")
    timer = Timer(duration_ms, moment.now_ms + duration_ms, "snooze", Kind.SNOOZE)
    if (ended := timers.ring.timer) and ended.kind is Kind.TIMER:
        timer = replace(timer, name=ended.name, kind=Kind.TIMER, is_reminder=ended.is_reminder)
    elif timers.ring.calls and all(call.kind == "reminder" for call in timers.ring.calls):
        words = " and ".join(call.name for call in timers.ring.calls if call.name)
        timer = replace(timer, name=words or None, kind=Kind.TIMER, is_reminder=True)
    reply = f"Ringing again in {replies.duration(duration_ms)}."
    if ended and ended.kind is Kind.TIMER and ended in timers.running:
        # A reminder that repeats goes on from the snooze, so that there is still only one of it.
        parts_ms = (ended.duration_ms, *ended.parts_ms)
        own = replace(ended, duration_ms=duration_ms, due_ms=timer.due_ms, parts_ms=parts_ms)
        return moment.with_timers(timers.dismissed().updated(own), reply)
    return moment.with_timers(timers.dismissed().added(timer), reply)


def on_timers(action: OnTimers, moment: Moment) -> TimingResult:
    verb = action.verb
    found = [timer for timer in moment.lamp.timers.running if timer.serial in action.serials]
    if not found:
        raise BadInput("That timer is no longer running.")
    if verb is Verb.ASK:
        return _report(found, moment)
    if verb is Verb.SIGNAL:
        return _with_signal(found, action, moment)
    if verb in (Verb.PAUSE, Verb.RESUME):
        found = [timer for timer in found if timer.is_paused == (verb is Verb.RESUME)]
        if not found:
            raise BadInput(f"It is already {'paused' if verb is Verb.PAUSE else 'running'}.")

    lamp, timers, now_ms = moment.lamp, moment.lamp.timers, moment.now_ms
    ends = [end for end in timers.ends_of(*found) if end not in found]
    if verb is Verb.CANCEL:
        named = replies.listing([f"the {replies.timer(timer)}" for timer in found + ends])
        for timer in found:
            if timer.kind is Kind.FADE and timer.cue and timer.cue.brightness:
                lamp = lamp.at_brightness(timer.cue.brightness).switched(on=lamp.on)
        return moment.with_timers(timers.without(*found, *ends), f"Cancelled {named}.", lamp)

    subject = replies.timer(found[0]) if len(found) == 1 else f"{len(found)} timers"
    for old in found:
        timer = _changed(old, action, now_ms)
        if verb is Verb.RENAME and _like(timer, lamp.with_timers(timers)):
            raise BadInput(f"Another timer is already called {timer.name}, so nothing has changed.")
        for end in (end for end in timers.ends_of(old) if end in ends):
            due_ms = end.due_ms + timer.due_ms - old.due_ms
            timers = timers.updated(replace(end, due_ms=due_ms, paused_ms=timer.paused_ms))
        timers, lamp = timers.updated(timer), following(lamp, timer, now_ms)
    if verb is Verb.RENAME:
        return moment.with_timers(timers, f"It is now the {replies.timer(timer)}.")
    if len(found) > 1:
        return moment.with_timers(timers, f"{subject} {_DONE.get(verb, 'changed')}.", lamp)
    subject = subject if timer.name or verb in _DONE else "timer"
    left = replies.duration(timer.remaining_ms(now_ms))
    reply = replies.sentence(f"{subject} {_DONE.get(verb, 'changed')}: {left} left")
    return moment.with_timers(timers, reply, lamp)


def _with_signal(found: list[Timer], action: OnTimers, moment: Moment) -> TimingResult:
    timers = moment.lamp.timers
    for timer in found:
        timers = timers.updated(replace(timer, signal=action.signal))
    named = replies.listing([f"the {replies.timer(timer)}" for timer in found])
    if action.signal is None:
        return moment.with_timers(timers, f"Cancelled the flash at the end of {named}.")
    reply = f"{action.name} at {'each' if found[0].parts_ms else 'the'} end of {named}"
    if not (found[0].cue or found[0].is_waking):
        reply += ", in place of its ring"
    return moment.with_timers(timers, replies.sentence(reply))


def _changed(timer: Timer, action: OnTimers, now_ms: float) -> Timer:
    left_ms, duration_ms, paused = timer.remaining_ms(now_ms), timer.duration_ms, timer.is_paused
    match action.verb:
        case Verb.RENAME:
            return replace(timer, name=action.name)
        case Verb.PAUSE | Verb.RESUME:
            paused = action.verb is Verb.PAUSE
        case Verb.RESTART:
            left_ms, paused = duration_ms, False
        case Verb.CHANGE:
            left_ms = duration_ms = checked(action.ms)
            if timer.kind in (Kind.TIMER, Kind.SIGNAL):  # it may repeat
                timer = replace(timer, parts_ms=(duration_ms,) * len(timer.parts_ms))
        case _:
            checked(abs(action.ms))
            if left_ms + action.ms <= 0:
                has = f"The {replies.timer(timer)} has only {replies.duration(left_ms)} left"
                raise BadInput(f"{has}, so nothing has changed.")
            left_ms, duration_ms = left_ms + action.ms, checked(duration_ms + action.ms, 0)
    fits_digits = timer.kind is not Kind.COUNTDOWN or duration_ms <= MAX_COUNTDOWN_MS
    return replace(
        timer,
        duration_ms=duration_ms,
        due_ms=now_ms + left_ms,
        paused_ms=now_ms if paused else None,
        kind=timer.kind if fits_digits else Kind.TIMER,
    )


def following(lamp: Lamp, timer: Timer, now_ms: float) -> Lamp:
    """Keeps the brightness ramp of a sleep fade in step with its timer."""
    if timer.kind is not Kind.FADE or not lamp.on:
        return lamp
    if timer.is_paused:
        return lamp.at_brightness(lamp.brightness)
    return lamp.ramping(MIN_BRIGHTNESS, timer.remaining_ms(now_ms), now_ms)


def _report(found: list[Timer], moment: Moment) -> TimingResult:
    """Says what is left of the timers.

    The lamp also shows what is left of the one that ends first.
    """
    now_ms, timers = moment.now_ms, moment.lamp.timers
    states = [
        f"{replies.duration(timer.remaining_ms(now_ms))} left on the {replies.timer(timer)}"
        + (" (paused)" if timer.is_paused else "")
        for timer in found
    ]
    left_ms = min(timer.remaining_ms(now_ms) for timer in found)
    units = math.ceil(left_ms / (MINUTE_MS if left_ms > HOUR_MS - SECOND_MS else SECOND_MS))
    lamp = moment.lamp.noticing(f"{units // 60}:{units % 60:02}", now_ms)
    if len(found) == 1:
        timers = timers.updated(found[0])
    return moment.with_timers(timers, replies.sentence(replies.listing(states)), lamp)
