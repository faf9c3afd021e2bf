"""Lists, renames and forgets phrases. Nothing is changed by its sound, since that is a guess."""

from typing import TYPE_CHECKING

from lampd.errors import BadInput
from lampd.lamp.phrases.matching import called, sounding_like
from lampd.lamp.phrases.phrase import Phrase, Phrases, if_taught, only_taught, phrase_key
from lampd.lamp.phrases.scheduled import runs_of
from lampd.lamp.reading import Reading, Situation, asking
from lampd.lamp.resolver.looks import saved_called
from lampd.lamp.resolver.phrases.routines import unknown
from lampd.lamp.resolver.phrases.teaching import changing, listed
from lampd.lamp.timing import replies
from lampd.looks.sounds import AMONG_FEW
from lampd.understand.meaning import MeaningFrame

if TYPE_CHECKING:
    from lampd.lamp.resolver import Resolver

_MOST_LEARNT_TOLD = 3
_EVERY_ONE = {"all", "every", "everything"}
_NOTHING_LEARNT = "I have learnt nothing from corrections."


def resolve(frame: MeaningFrame, now: Situation, resolver: "Resolver") -> Reading | None:
    name = frame.name or frame.look or ""
    match frame.operation:
        case "ask.phrases":
            return Reading(remark=_answer(name, now, resolver), is_answer=True)
        case "unlearn":
            return _unlearn(name, now, resolver)
        case "forget" if phrase := called(name, now.phrases):
            is_scene = phrase.learnt and saved_called(name, now)
            return None if is_scene else forget(phrase, now, resolver)
        case "forget" if only_taught(now.phrases) and not (now.saved or _has_timers(now)):
            return Reading(remark=f"Name one at a time. {_overview(now.phrases)}")
        case "rename" if frame.which and (
            phrase := if_taught(called(" ".join(frame.which.names), now.phrases))
        ):
            return rename(phrase, name, now, resolver)
        case "save" if phrase := if_taught(now.phrases.get(phrase_key(name))):
            if not saved_called(name, now):
                raise BadInput(f'"{phrase.name}" is a taught phrase already; choose another name.')
    return None


def _has_timers(now: Situation) -> bool:
    return any(timer.name for timer in now.moment.lamp.timers.running)


def forget(phrase: Phrase, now: Situation, resolver: "Resolver") -> Reading:
    callers = _callers(phrase, now.phrases)
    if taught := [caller for caller in callers if not caller.learnt]:
        raise BadInput(f'"{phrase.name}" is part of {listed(taught)}; change or forget that first.')
    gone = [phrase, *callers]
    changes = dict.fromkeys(one.key for one in gone)
    return changing(changes, f"Forgot what {listed(gone)} meant.", now, resolver)


def rename(phrase: Phrase, name: str, now: Situation, resolver: "Resolver") -> Reading:
    if not (key := phrase_key(name)):
        return asking(f'What shall "{phrase.name}" be called?', "name")
    if key != phrase.key and key in now.phrases:
        raise BadInput(f'"{name}" has a meaning already; forget it first, or choose another name.')
    changes = {phrase.key: None, key: phrase.model_copy(update={"name": name})}
    for caller in _callers(phrase, now.phrases):
        frames = [
            frame.model_copy(update={"name": name}) if _calls(frame, phrase, now.phrases) else frame
            for frame in caller.frames
        ]
        text = caller.text_with(name, instead_of=phrase.name)
        changes[caller.key] = caller.meaning_instead(frames, text)
    remark = f'Renamed "{phrase.name}" as "{name}".'
    return changing(changes, remark, now, resolver, {phrase.key: key})


def _callers(phrase: Phrase, phrases: Phrases) -> list[Phrase]:
    return [one for one in phrases.values() if any(_calls(f, phrase, phrases) for f in one.frames)]


def _calls(frame: MeaningFrame, phrase: Phrase, phrases: Phrases) -> bool:
    return frame.operation == "routine" and called(frame.name or "", phrases) is phrase


def _unlearn(name: str, now: Situation, resolver: "Resolver") -> Reading:
    """With no name, it means the phrase that was just said or taught, or the last correction."""
    learnt = [phrase for phrase in now.phrases.values() if phrase.learnt]
    if phrase := called(name, now.phrases):
        return forget(phrase, now, resolver)
    if _EVERY_ONE.intersection(name.lower().split()):
        if not learnt:
            return Reading(remark=_NOTHING_LEARNT)
        changes = dict.fromkeys(one.key for one in learnt)
        return changing(changes, "Forgot all that I had learnt from corrections.", now, resolver)
    if name:
        return unknown(name, now.phrases)
    names = [last.name for last in now.last if last.operation == "teach" and now.is_last_fresh]
    just_taught = called(names[-1] or "", now.phrases) if names else None
    if now.previous and not just_taught:
        said = called(now.previous.words, now.phrases)
        if said and said.learnt:
            return forget(said, now, resolver)
        if now.previous.is_corrected:
            return Reading(remark="That taught me nothing, so there is nothing to forget.")
    if phrase := just_taught or (learnt[-1] if learnt else None):
        return forget(phrase, now, resolver)
    return Reading(remark=_NOTHING_LEARNT)


def _answer(name: str, now: Situation, resolver: "Resolver") -> str:
    if not name:
        return _overview(now.phrases)
    phrase = called(name, now.phrases) or sounding_like(
        name, now.phrases, resolver.looks.sounds, AMONG_FEW
    )
    if not phrase:
        return unknown(name, now.phrases).remark
    runs = runs_of(now.moment, phrase.name)
    plans = f" Set for later: {replies.plans(runs, now.moment)}." if runs else ""
    return f'"{phrase.name}" means "{phrase.text}".{plans}'


def _overview(phrases: Phrases) -> str:
    taught = list(only_taught(phrases).values())
    learnt = [f'"{p.name}" means "{p.text}"' for p in reversed([*phrases.values()]) if p.learnt]
    if len(learnt) > _MOST_LEARNT_TOLD:
        learnt[_MOST_LEARNT_TOLD:] = [f"{len(learnt) - _MOST_LEARNT_TOLD} more"]
    said = [
        *([f"Taught phrases: {listed(taught)}."] if taught else []),
        *([f"Learnt from corrections: {replies.listing(learnt)}."] if learnt else []),
    ]
    return " ".join(said) or 'I know no phrases yet; teach one with "when I say".'
