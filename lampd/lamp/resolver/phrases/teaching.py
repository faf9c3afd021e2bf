"""Teaches a phrase, once it is clear that the lamp could do what the phrase is to mean."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, get_args

from lampd.errors import BadInput, TooLarge
from lampd.lamp import actions as do
from lampd.lamp.performer import rehearsed
from lampd.lamp.phrases.matching import called
from lampd.lamp.phrases.phrase import (
    MAX_LEARNT,
    MAX_TAUGHT,
    MAX_TEXT_CHARS,
    Phrase,
    Phrases,
    changed,
    if_taught,
    only_taught,
    phrase_key,
)
from lampd.lamp.phrases.scheduled import runs_of
from lampd.lamp.reading import NeedsModel, OpenQuestion, Reading, Situation
from lampd.lamp.resolver.conversation import Frames
from lampd.lamp.resolver.looks import saved_called
from lampd.lamp.resolver.phrases import routines
from lampd.lamp.timing import replies
from lampd.lamp.timing.timers import Cue
from lampd.understand import operations as kinds
from lampd.understand.meaning import MAX_FRAMES, Meaning, MeaningFrame

if TYPE_CHECKING:
    from lampd.lamp.resolver import Resolver

NEEDS_CONTEXT = ("again", "overshot", "back", "value", "another", "yes", "no", "keep")
"""These mean nothing without the request before them."""
_NEVER_BY_PHRASE = ("teach", "teach.add", "unlearn", "save", "forget", "rename", "erase")
_OF_WHAT_SHOWS = (
    *kinds.EDITS,
    *("undo", "redo", "retry", "stop", "pause", "resume", "cancel", "dimmer", "brighter"),
)
_QUESTIONS = get_args(kinds.QuestionOperation)


def teach(frame: MeaningFrame, now: Situation, resolver: "Resolver") -> Reading:
    is_addition = frame.operation == "teach.add"
    if not (name := frame.name):
        return _asking("To which routine?" if is_addition else "What will you say?")
    old = if_taught(called(name, now.phrases) if is_addition else now.phrases.get(phrase_key(name)))
    if frame.text and not frame.body:
        return Reading(remark=f'I did not understand "{frame.text}", so I have learnt nothing.')
    if is_addition and not (old or frame.body):
        return routines.unknown(name, now.phrases)
    if not frame.body:
        return _asking(f'What should "{name}" {"also " * is_addition}do?')
    name, text, frames = old.name if old else name, frame.text or "", frame.body
    if old and is_addition:
        text, frames = _joined(old.text, text), _added(old.frames, frames)
    text = text or ", ".join(step.look or step.operation for step in frames)
    if len(frames) > MAX_FRAMES or len(text) > MAX_TEXT_CHARS:
        raise BadInput(routines.TOO_LONG)
    phrase = Phrase(name=name, text=text, meaning=Meaning(frames=frames))
    note = checked(phrase, changed(now.phrases, {phrase.key: phrase}), now, resolver)
    replaced = None if is_addition and old else now.phrases.get(phrase.key)
    instead = f', in place of "{replaced.text}"' if replaced else ""
    if not replaced and not old and saved_called(name, now):
        note += f', though "show {name}" still gives the saved scene'
    remark = f'Learnt that "{name}" means "{text}"{note}{instead}.'
    return changing({phrase.key: phrase}, remark, now, resolver)


def _asking(question: str) -> Reading:
    """Any request would pass for the answer, so the question must not linger."""
    return Reading(remark=question, question=OpenQuestion("name", is_strict=True))


def _joined(old: str, added: str) -> str:
    return f"{old}, and {added.removeprefix('and ')}" if added else old


def _added(old: Frames, added: Frames) -> Frames:
    """A step that is added has a time of its own or none, whatever stands before it."""
    first = added[0]
    if first.time:
        first = first.model_copy(
            update={"time": first.time.model_copy(update={"is_shared": False})}
        )
    return (*old, first, *added[1:])


def checked(phrase: Phrase, phrases: Phrases, now: Situation, resolver: "Resolver") -> str:
    """Raises `BadInput` if the phrase could never be done. Returns a note for the reply."""
    operations = {frame.operation for frame in phrase.frames}
    if not operations.isdisjoint(_NEVER_BY_PHRASE):
        raise BadInput("A phrase cannot teach, save, rename, forget or erase anything.")
    if not operations.isdisjoint(NEEDS_CONTEXT):
        raise BadInput(
            f'"{phrase.text}" depends on what came just before it, so it cannot be kept. Say the '
            'whole request, or first give the light a name with "save this as".'
        )
    for frame in phrase.frames:
        if frame.unreadable:
            raise BadInput(frame.unreadable)
        if frame.operation == "routine" and not called(frame.name or "", phrases):
            raise BadInput(routines.unknown(frame.name or "that", phrases).remark)
    steps = routines.steps_of(phrase.frames, phrases, (phrase.key,))
    then = routines.out_of_context(now.with_phrases(phrases))
    fixed = tuple(step for step in steps if not _depends_on_the_moment(step))
    if fixed:
        read = resolver.read(fixed, then, phrase.text)
        if isinstance(read, NeedsModel):
            return ", which needs the language model and may take a while"
        if read.question:
            raise BadInput(f'"{phrase.text}" leaves something open, so say it all. {read.remark}')
        outcome = rehearsed(read.actions, then) if read.actions else None
        if not (outcome and outcome.changed):
            reason = outcome.reply if outcome else read.remark
            raise BadInput(f'I cannot learn "{phrase.text}". {reason}')
    has_own_look = any(step.operation in get_args(kinds.LookOperation) for step in steps)
    is_open = any(
        routines.needs_something_set(step)
        or (step.operation in _OF_WHAT_SHOWS and not has_own_look)
        for step in steps
    )
    return ", which depends on how the lamp is at the time" if is_open else ""


def _depends_on_the_moment(step: MeaningFrame) -> bool:
    return routines.needs_something_set(step) or step.operation in (*_OF_WHAT_SHOWS, *_QUESTIONS)


def changing(
    changes: Mapping[str, Phrase | None],
    remark: str,
    now: Situation,
    resolver: "Resolver",
    renamed: Mapping[str, str] | None = None,
) -> Reading:
    """Changes the phrases, and with them the runs that are set for later.

    `renamed` gives the new key for an old one.
    """
    phrases = changed(now.phrases, changes)
    taught = only_taught(phrases)
    if len(taught) > MAX_TAUGHT:
        raise TooLarge(f"The lamp keeps at most {MAX_TAUGHT} taught phrases; forget one first.")
    if surplus := [key for key in phrases if key not in taught][:-MAX_LEARNT]:
        changes = {**changes, **dict.fromkeys(surplus)}
        remark += f" To make room, {listed([phrases[key] for key in surplus])} is forgotten."
    for phrase in phrases.values():
        routines.steps_of(phrase.frames, phrases, (phrase.key,))
    cues: dict[str, Cue | None] = {}
    for key, old in now.phrases.items():
        runs = runs_of(now.moment, old.name)
        new = phrases.get((renamed or {}).get(key, key))
        if not runs or (new is old and _is_same(old, now.phrases, phrases)):
            continue
        try:
            then = now.with_phrases(phrases)
            cues[old.name] = routines.cue_of(new, then, resolver) if new else None
        except BadInput:
            cues[old.name] = None
        plans = replies.plans(runs, now.moment)
        if not cues[old.name]:
            remark += f" Cancelled {plans}{', since it can no longer have a time' * bool(new)}."
        elif not renamed:
            remark += f" That goes for {plans} too."
    return Reading((do.ChangePhrases(changes, remark, cues),))


def _is_same(phrase: Phrase, before: Phrases, after: Phrases) -> bool:
    return routines.steps_of(phrase.frames, before) == routines.steps_of(phrase.frames, after)


def listed(phrases: Sequence[Phrase], most: int = 10) -> str:
    names = [f'"{phrase.name}"' for phrase in phrases[:most]]
    return replies.listing(names + [f"{len(phrases) - most} more"] * (len(phrases) > most))
