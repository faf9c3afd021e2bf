"""Puts into words what a ring is for: the timers, alarms and reminders that share it."""

from collections.abc import Sequence

from lampd.lamp.timing import replies
from lampd.lamp.timing.timers import Call

_WITHOUT_A_NAME = {
    "reminder": "This is your reminder.",
    "pomodoro": "The pomodoro is over.",
    "break": "Time for a break.",
    "work": "Back to work.",
}


def title(call: Call) -> str:
    """Names a call, as in "pasta timer", "5 minute timer" or "alarm"."""
    if call.kind == "timer":
        return f"{call.name or replies.duration(call.duration_ms, plural=False)} timer"
    if call.kind in ("break", "work"):
        return "pomodoro"
    return f"{call.kind} ({call.name})" if call.name else call.kind


def announcement(calls: Sequence[Call]) -> str:
    """Returns the sentences for the voice. An alarm or a countdown with no name needs none."""
    said = [
        replies.sentence(f"{call.kind}: {call.name}")
        if call.name
        else _WITHOUT_A_NAME.get(call.kind)
        for call in calls
        if call.kind != "timer"
    ]
    if timers := [f"the {title(call)}" for call in calls if call.kind == "timer"]:
        verb = "are" if len(timers) > 1 else "is"
        said.insert(0, replies.sentence(f"{replies.listing(timers)} {verb} done"))
    return " ".join(filter(None, said))


def caption(calls: Sequence[Call]) -> str:
    """Returns the words for the panel. A single call with no name is plain from its ring."""
    if len(calls) == 1:
        return calls[0].name or ""
    return " + ".join(call.name or title(call).removesuffix(" timer") for call in calls)
