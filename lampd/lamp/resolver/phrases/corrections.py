"""Resolves "no, I meant…": it takes the wrong action back, does the right one, and learns."""

from dataclasses import replace
from typing import TYPE_CHECKING, get_args

from lampd.errors import BadInput
from lampd.lamp import actions as do
from lampd.lamp.performer import rehearsed
from lampd.lamp.phrases.last_request import LastRequest
from lampd.lamp.phrases.matching import called
from lampd.lamp.phrases.phrase import Phrase, changed, if_taught, phrase_key
from lampd.lamp.reading import NeedsModel, Reading, Situation
from lampd.lamp.resolver import conversation
from lampd.lamp.resolver.conversation import Frames
from lampd.lamp.resolver.household import is_clear_yes
from lampd.lamp.resolver.phrases import routines, teaching
from lampd.lamp.resolver.policy import COSTLY_FROM
from lampd.understand import operations as kinds
from lampd.understand.meaning import MAX_FRAMES, Meaning, MeaningFrame

if TYPE_CHECKING:
    from lampd.lamp.resolver import Resolver

PROTESTS = ("no", "undo", "cancel")
# These speak of the last request, so it must still stand when they are read.
_BUILDING_ON_IT = (*teaching.NEEDS_CONTEXT, "undo", "redo", "retry", "cancel", "save", "rename")
_OF_A_LOOK = ("paint", "add", "remove", "replace", "move", "only", "swap", "more", "less", "change")
_OF_THE_LIGHT = (
    *kinds.EDITS,
    *(name for name in get_args(kinds.LevelOperation) if name not in ("on", "off", "toggle")),
)
_SETTING = ("timer", "remind", "countdown", "pomodoro", "alarm", "stopwatch")


def resolve_request(
    resolver: "Resolver", meaning: Meaning, now: Situation, words: str
) -> Reading | NeedsModel:
    """Resolves any request that came in words, whether or not it corrects the last one."""
    answered = conversation.answered(now, meaning, words)
    frames = answered or meaning.frames
    said = next((frame.meant for frame in frames if frame.meant), None)
    if said is None:
        return _plainly(resolver, meaning, now, words)
    if frames[0].operation == "teach":
        return _told(frames[0], now, resolver)
    is_whole = not answered or (now.question is not None and now.question.wants == "confirmation")
    if answered:
        now = replace(now, question=None, has_clear_yes=is_clear_yes(meaning, now))
        meaning = Meaning(frames=answered)
    frames = tuple(f for f in frames if f.operation not in PROTESTS) or frames
    meaning = meaning.model_copy(update={"frames": frames})
    read, is_refinement = _instead(resolver, meaning, now, said)
    if isinstance(read, Reading) and read.question and read.question.wants == "confirmation":
        asked = tuple(frame.model_copy(update={"meant": said}) for frame in frames)
        return replace(read, question=replace(read.question, frames=asked, index=0))
    previous = now.previous
    if not (previous and previous.is_learnable and is_whole and _is_met(read)) or is_refinement:
        return read
    if isinstance(read, Reading) and not _has(frames, "routine", *teaching.NEEDS_CONTEXT):
        frames = read.frames or frames  # the resolver may have chosen a runner-up
    if tuple(f.model_copy(update={"meant": None}) for f in frames) == previous.meaning.frames:
        return read  # the lamp had understood them
    try:
        return _with(read, after=_learning(previous.words, said, frames, now, resolver))
    except BadInput:  # the request stands, though its words cannot be kept
        return read


def _plainly(
    resolver: "Resolver", meaning: Meaning, now: Situation, words: str
) -> Reading | NeedsModel:
    """A phrase is resolved as if its own text had been said."""
    first = meaning.frames[0] if meaning.frames else None
    if first and first.operation == "routine":
        phrase = called(first.name or "", now.phrases)
        is_sure = meaning.confidence >= COSTLY_FROM  # words can make the resolver sure
        words = phrase.text if phrase and is_sure and not (first.time or meaning.frames[1:]) else ""
        now = replace(now, followup=None)
    elif first and first.operation.startswith("teach"):
        words = ""
    return resolver.resolve(meaning, now, words)


def _instead(
    resolver: "Resolver", meaning: Meaning, now: Situation, said: str
) -> tuple[Reading | NeedsModel, bool]:
    """Resolves what was meant. Also returns whether it builds on what the last request did."""
    previous, performer = now.previous, now.performer
    if not (previous and performer and performer.has_one_change_since(previous.change_before)):
        return _plainly(resolver, meaning, now, said), False
    if not _refines(meaning.frames, previous):
        moment = rehearsed((do.TakeBack(),), now).moment
        without = replace(now, moment=moment, phrases=performer.phrases_before_latest())
        read = _plainly(resolver, meaning, routines.out_of_context(without), said)
        if _is_met(read) or (isinstance(read, Reading) and read.question):
            return (_with(read, before=(do.TakeBack(),)) if _is_met(read) else read), False
    return _plainly(resolver, meaning, now, said), True


def _refines(frames: Frames, previous: LastRequest) -> bool:
    """After "campfire", "I meant in blue" wants the campfire to stay."""
    operation = frames[0].operation
    if _has(frames, *_BUILDING_ON_IT):
        return True
    if set(previous.operations) & set(_SETTING):
        return routines.needs_something_set(frames[0])
    is_after_look = not set(previous.operations).isdisjoint(get_args(kinds.LookOperation))
    is_of_it = operation in _OF_A_LOOK or (previous.is_sure and operation in _OF_THE_LIGHT)
    return is_after_look and is_of_it


def _told(frame: MeaningFrame, now: Situation, resolver: "Resolver") -> Reading | NeedsModel:
    """Resolves a correction that names the words which it corrects, as one in the journal does."""
    name, said = frame.name or "", frame.meant or ""
    try:
        if frame.unreadable or not frame.body:
            raise BadInput(frame.unreadable or f'I did not understand "{said}".')
        learning = _learning(name, said, frame.body, now, resolver)
    except BadInput as refusal:
        return Reading(remark=str(refusal))
    if not (now.previous and phrase_key(now.previous.words) == phrase_key(name)):
        now = replace(now, previous=None)
    read, _ = _instead(resolver, Meaning(frames=frame.body), replace(now, question=None), said)
    return _with(read if _is_met(read) else Reading(), after=learning)


def _learning(
    name: str, text: str, frames: Frames, now: Situation, resolver: "Resolver"
) -> tuple[do.Action, ...]:
    old = called(name, now.phrases)
    if if_taught(old):
        raise BadInput(f'"{name}" is a taught phrase; teach it again to change it.')
    if len(frames) > MAX_FRAMES:
        raise BadInput(routines.TOO_LONG)
    frames = tuple(frame.model_copy(update={"meant": None}) for frame in frames)
    phrase = Phrase(
        name=old.name if old else name, text=text, meaning=Meaning(frames=frames), learnt=True
    )
    if phrase.key == phrase_key(text):
        raise BadInput("Those are the same words.")
    teaching.checked(phrase, changed(now.phrases, {phrase.key: phrase}), now, resolver)
    remark = f'Learnt that "{phrase.name}" means "{text}".'
    return teaching.changing({phrase.key: phrase}, remark, now, resolver).actions


def _has(frames: Frames, *operations: str) -> bool:
    return any(frame.operation in operations for frame in frames)


def _is_met(read: Reading | NeedsModel) -> bool:
    """An answer meets only a question. To "cancel the timer", it says that there is none."""
    if isinstance(read, NeedsModel) or read.actions:
        return True
    return read.is_answer and all(frame.operation.startswith("ask.") for frame in read.frames)


def _with(
    read: Reading | NeedsModel,
    *,
    before: tuple[do.Action, ...] = (),
    after: tuple[do.Action, ...] = (),
) -> Reading | NeedsModel:
    if isinstance(read, NeedsModel):
        also = read.also or Reading()
        return replace(read, also=replace(also, actions=(*before, *also.actions, *after)))
    own = read.actions or ((do.Tell(read.remark),) if read.is_answer else ())
    return replace(read, actions=(*before, *own, *after))
