"""Applies the limits on the brightness as time passes, and to what is asked for."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from lampd.lamp import actions as do
from lampd.lamp.limits import HeldBack, ceiling_at, goal_of, held_down, lowered
from lampd.lamp.moment import Moment
from lampd.lamp.state import MAX_BRIGHTNESS, Lamp
from lampd.lamp.timing.actions import Schedule
from lampd.lamp.timing.timers import Kind


def limited(moment: Moment, *, is_gentle: bool = True) -> Lamp:
    """Dims the lamp when a limit begins, and sets the level at which a dark lamp will come on.

    If nothing changes, it returns the same lamp.
    """
    lamp = moment.lamp
    ceiling = ceiling_at(lamp.preferences.limits, moment.wall)
    if ceiling != lamp.ceiling:
        lamp = replace(lamp, ceiling=ceiling)
        if ceiling and lamp.on and not _is_waking(moment):
            present = MAX_BRIGHTNESS if is_gentle else ceiling.percent
            lamp = lowered(lamp, ceiling.percent, present, moment.now_ms)
    return lamp if lamp.on else _ready_to_come_on(lamp)


def _is_waking(moment: Moment) -> bool:
    is_rising = any(alarm.risen_s == alarm.due_s for alarm in moment.alarms.entries)
    return is_rising or moment.lamp.timers.is_alarm_ringing


def _ready_to_come_on(lamp: Lamp) -> Lamp:
    """What a limit took is given back only in the dark, so that the light never leaps up."""
    most, held = lamp.ceiling.percent if lamp.ceiling else MAX_BRIGHTNESS, lamp.held_back
    wanted = held.wanted if held and held.left == goal_of(lamp) else goal_of(lamp)
    if wanted > most:
        level, held = most, HeldBack(wanted, most)
    elif held or lamp.brightness > most:
        level, held = wanted, None
    else:
        return lamp
    is_same = (lamp.brightness, lamp.ramp, lamp.held_back) == (level, None, held)
    return lamp if is_same else replace(lamp, brightness=level, ramp=None, held_back=held)


def names_a_level(actions: Iterable[do.Action]) -> bool:
    """Whether they set a level for now that was said outright, which overrides a limit."""
    return any(
        names_a_level(action.actions)
        if isinstance(action, do.Briefly)
        else isinstance(action, do.SetBrightness | do.RampBrightness) and action.is_explicit
        for action in actions
    )


def within_limits(
    action: do.Action, before: Moment, after: Moment, reply: str, *, is_overridden: bool
) -> tuple[Moment, str]:
    """Keeps what an action did within the limits, and adds to its reply what they changed."""
    old, asked, said = before.lamp, after.lamp, reply.removesuffix(".")
    if not (asked.preferences.limits or asked.ceiling or asked.held_back):
        return after, reply
    lamp = limited(after)
    if names_a_level([action]):
        lamp = replace(lamp, brightness=asked.brightness, ramp=asked.ramp, held_back=None)
        if lamp.ceiling and goal_of(lamp) > lamp.ceiling.percent:
            reply = f"{said}, above the limit of {lamp.ceiling.percent}%."
        return replace(after, lamp=lamp), reply
    # An undo may go back to a level that overrode this very limit.
    is_back = isinstance(action, do.UndoOrRedo) and asked.ceiling == lamp.ceiling
    if not is_back:
        lamp = held_down(old, lamp, after.now_ms)
    level, is_cut = goal_of(lamp), lamp.on and goal_of(lamp) < goal_of(asked)
    most = lamp.ceiling.percent if lamp.ceiling else MAX_BRIGHTNESS
    comes_on_low = lamp.on and not old.on and lamp.held_back and level == most
    if is_cut and isinstance(action, do.Prefer):
        reply = f"{said}; dimming to {level}%."
    elif is_cut and isinstance(action, do.Brightness) and level > most:
        reply = f"It stays at {level}%, above the limit of {most}%, unless you say a number."
    elif is_cut and isinstance(action, do.Brightness):
        reply = f"The limit holds the brightness at {level}%, unless you say a number."
    elif (is_cut or comes_on_low) and not is_overridden:
        reply = f"{said}; the limit holds it at {level}%."
    elif isinstance(action, do.Later | Schedule) and (then := _limit_on_new_change(before, after)):
        reply = f"{said}; the limit will hold it at {then}%."
    return replace(after, lamp=lamp), reply


def _limit_on_new_change(before: Moment, after: Moment) -> int | None:
    """Returns the limit that will keep a newly scheduled change from its level, if one will."""
    wall, running = after.wall, before.lamp.timers.running
    changes = [(a.cue, a.due_s) for a in after.alarms.entries if a not in before.alarms.entries]
    changes += [
        (timer.cue, wall.timestamp() + timer.remaining_ms(after.now_ms) / 1000)
        for timer in after.lamp.timers.running
        if timer.kind is Kind.ACTION and timer not in running
    ]
    for cue, due_s in changes:
        due = datetime.fromtimestamp(due_s, wall.tzinfo)
        ceiling = ceiling_at(after.lamp.preferences.limits, due)
        if cue and ceiling and (cue.brightness or 0) > ceiling.percent:
            return ceiling.percent
    return None
