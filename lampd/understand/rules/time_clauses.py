"""Gives what was read the time that came with it."""

from collections.abc import Sequence
from dataclasses import replace

from lampd.lamp import actions as do
from lampd.lamp.reading import Reading
from lampd.lamp.timing.times import After, At, For, Over, Unreadable, Until, When
from lampd.light.edits.kinds import Recolor

NO_TIME_FOR_THE_MODEL = "That change needs the model, so it cannot be given a time."
_TWO_TIMES = "That has more times than the lamp can keep apart; ask for one change at a time."


def at_times(reading: Reading, whens: Sequence[When]) -> Reading | None:
    """The reading, put off or limited as the time clauses say."""
    for when in whens:
        if isinstance(when, Unreadable):
            return Reading(remark=when.reason)
    if not whens:
        return reading
    if any(isinstance(when, Over) for when in whens):
        return None
    is_plain = all(
        isinstance(a, do.Switch | do.Brightness | do.Play | do.Revise) for a in reading.actions
    )
    starts = [when for when in whens if isinstance(when, After | At)]
    ends = [when for when in whens if isinstance(when, For | Until)]
    if not is_plain:
        return Reading(remark="That cannot be given a time; only power, brightness and looks can.")
    if len(whens) > 1:
        return Reading(remark=_TWO_TIMES)
    edits = [edit for a in reading.actions if isinstance(a, do.Revise) for edit in a.edits]
    if starts and not all(isinstance(edit, Recolor) for edit in edits):
        return Reading(remark="An edit cannot be put off, since something else may show by then.")
    if starts:
        return Reading((do.Later(starts[0], reading.actions),), is_doubtful=reading.is_doubtful)
    return replace(reading, actions=(do.Briefly(ends[0], reading.actions),))
