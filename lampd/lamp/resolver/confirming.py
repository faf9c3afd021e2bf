"""The lamp's own question, for when it is only nearly sure what was meant.

The request is rehearsed, and the question is worded from the reply that it would get.
"""

import re
from collections.abc import Sequence

from lampd.lamp import actions as do
from lampd.lamp.performer import rehearsed
from lampd.lamp.reading import NeedsModel, OpenQuestion, Reading, Situation
from lampd.lamp.timing.replies import listing
from lampd.lamp.undo import differs
from lampd.understand.meaning import MeaningFrame
from lampd.understand.operations import EDITS

_LONGEST_WISH = 100
# How a reply opens, and the same after "Shall I". A reply that is not here is quoted as it is.
_VERBS = {
    r"(?:switched |(?=\w+ (?:in|at|for|until) ))(on|off)\b": r"switch \1",
    r"showing ": "show ",
    r"brightness |going to ": "go to ",
    r"fading out ": "fade out ",
    r"paused$": "pause the light",
    r"going on$": "let the light move again",
    r"stopped$": "stop",
    r"(un|re)done\b": r"\1do the last change",
    r"muted\..*": "mute the microphone",
    r"muted ": "mute the microphone ",
    r"(.*stopwatch) started$": r"start a \1",
    r"(.*stopwatch) stopped at .*": r"stop the \1",
    r"now using ([^:]*).*": r"use \1",
    r"volume ": "set the volume to ",
    r"sounds are on\b.*": "switch the sounds on",
    r"sounds are off([^.]*).*": r"switch the sounds off\1",
    r"the (.*) will not ring ": r"skip the \1 ",
    r"saved as ": "save this as ",
    r"forgot (.*)\. Cancelled ": r"forget \1, and cancel ",
    r"forgot ": "forget ",
    r"learnt that ": "learn that ",
    r"cancelled ": "cancel ",
    r"limit set: ": "keep the brightness to ",
    r"removed ": "remove ",
    r"dimming to ": "dim to ",
    r"alarm set for ": "set an alarm for ",
    r"(.*(?:timer|reminder)) set for ": r"set a \1 for ",
    r"(\S+) changed to ": r"change the \1 to ",
    r"(?=ask the )": "",
}


def asked_first(question: OpenQuestion, read: Reading | NeedsModel, now: Situation) -> Reading:
    """Asks whether to do what was read. Where a yes would change nothing, it says why instead."""
    actions = tuple(action for action in read.at_once if not isinstance(action, do.Tell))
    said = []
    if actions:
        outcome = rehearsed(actions, now)
        is_light = isinstance(read, Reading) and all(isinstance(a, do.LightAction) for a in actions)
        is_same = not (differs(now.moment, outcome.moment) or now.moment.lamp.timers.is_ringing)
        if not outcome.changed or (is_light and is_same):
            return Reading(remark=outcome.reply)
        said.append(outcome.reply.removesuffix("."))
    if isinstance(read, NeedsModel):
        said.append(f'ask the language model for "{read.wish.text[:_LONGEST_WISH]}"')
    reply = "; ".join(said)
    if read.wish and read.wish.kind in ("surprise", "any_color"):  # a yes picks afresh
        for action in (inner for a in actions for inner in getattr(a, "actions", (a,))):
            if isinstance(action, do.Play):
                reply = reply.replace(action.compiled.program.name or "", "a surprise", 1)
    return Reading(remark=_as_question(reply, question.frames), question=question)


def _as_question(reply: str, frames: Sequence[MeaningFrame]) -> str:
    """Gives "Shall I switch off?" for the reply "Switched off"."""
    parts = [part[:1].lower() + part[1:] for part in reply.split("; ")]
    if all(deeds := [*map(_deed, parts)]):
        return f"Shall I {listing(deeds)}?"
    is_edit = all((one.part or one.operation in EDITS) and not one.time for one in frames)
    return f"Shall I {'change the light' if is_edit else 'do this'}: {'; '.join(parts)}?"


def _deed(reply: str) -> str:
    for opening, verb in _VERBS.items():
        if found := re.match(opening, reply):
            return found.expand(verb) + reply[found.end() :]
    return ""
