"""Finds the runs of routines that are set for later, and keeps them in step with the routines."""

from collections.abc import Mapping
from dataclasses import replace

from lampd.lamp.moment import Moment
from lampd.lamp.timing.alarms import Alarm
from lampd.lamp.timing.timers import Cue, Timer


def runs_of(moment: Moment, name: str) -> list[Timer | Alarm]:
    entries: list[Timer | Alarm] = [*moment.lamp.timers.running, *moment.alarms.entries]
    return [entry for entry in entries if entry.cue and entry.cue.routine == name]


def with_cues(moment: Moment, cues: Mapping[str, Cue | None]) -> Moment:
    """Gives the runs of each named routine their new cue, or cancels them if there is none."""
    timers, alarms = moment.lamp.timers, moment.alarms
    for name, cue in cues.items():
        for run in runs_of(moment, name):
            if isinstance(run, Timer) and cue:
                timers = timers.updated(replace(run, cue=cue, name=cue.routine))
            elif isinstance(run, Timer):
                timers = timers.without(run, *timers.ends_of(run))
            elif cue:
                alarms = alarms.updated(replace(run, cue=cue, name=cue.routine))
            else:
                alarms = alarms.without(run, *alarms.ends_of(run))
    return replace(moment, lamp=moment.lamp.with_timers(timers), alarms=alarms)
