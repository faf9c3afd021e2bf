"""Understands words with the owner's phrases in mind, which the parser knows nothing of."""

import re
from collections.abc import Sequence
from dataclasses import replace

from lampd.daemon import phrase_names
from lampd.daemon.composer import Composer
from lampd.errors import BadInput
from lampd.lamp.actions import Play
from lampd.lamp.phrases.last_request import LastRequest
from lampd.lamp.phrases.matching import called, sounding_like
from lampd.lamp.phrases.phrase import (
    MAX_TAUGHT_WORDS,
    Phrase,
    Phrases,
    changed,
    if_taught,
    only_taught,
    words_of,
)
from lampd.lamp.reading import NeedsModel, Reading, Situation
from lampd.lamp.resolver import conversation, policy
from lampd.lamp.resolver.looks import saved_called
from lampd.lamp.resolver.phrases import corrections, routines, teaching
from lampd.looks.sounds import AMONG_MANY, HOMOPHONE
from lampd.understand.context import NO_CONTEXT, Context
from lampd.understand.meaning import MAX_FRAMES, Meaning, MeaningFrame
from lampd.understand.operations import WHOLE_LINE
from lampd.understand.phrase_edges import mended
from lampd.understand.request_text import check_request
from lampd.understand.time_values import Selector

_TEACHING = ("teach", "teach.add")
_JOINT = re.compile(r",?\s+(?:and then|and also|and|then)\s+", re.IGNORECASE)
_GOING_ON = re.compile(r"\W*(?:and then|and also|and|then|also)\s+(.+)", re.IGNORECASE)
_GOES_ON_WITHIN_MS = 15_000
_FORGET = re.compile(r"(?:forget|delete|unlearn) ([^?]+)", re.IGNORECASE)
_ASKING_FOR_A_LOOK = {
    *("put", "turn", "switch", "on", "to", "into", "show", "play", "set", "go", "give", "me", "us"),
    *("i", "id", "we", "want", "like", "lets", "have", "can", "could", "you", "it", "lamp", "now"),
}
_EDGES = ' ,.;:!?…"“”'
_ASKED_FIRST = 0.5
_UNDERSTOOD_FROM = 0.3
# Longer talk between people does not come between a miss and its correction.
_LONGEST_MISSED_TALK = 6


class PhraseReader:
    def __init__(self, composer: Composer) -> None:
        self._composer = composer

    def exactly(self, text: str, phrases: Phrases) -> Meaning | None:
        """Returns the meaning of a phrase or a basic command, which takes no parser."""
        if phrase := self._called(text, phrases):
            return _running(phrase)
        return self._composer.understander.exactly(text)

    def understand(self, text: str, now: Situation, context: Context) -> Meaning:
        """Returns what the words mean, with the text of a phrase that they teach read too."""
        if answer := self._answer(text, now, context):
            return answer
        meaning = self._with_phrases(text, now, context)
        if now.question and meaning.frames and meaning.frames[0].operation == "routine":
            plain = self._composer.understand(text, context)
            if conversation.answered(now, plain, text):  # "morning" may answer "am or pm?"
                return plain
        meaning = self._going_on(text, meaning, now) or meaning
        frames = tuple(self._with_names(frame, text, now) for frame in meaning.frames)
        return self.completed(meaning.model_copy(update={"frames": frames}), now)

    def completed(self, meaning: Meaning, now: Situation, *, may_ask: bool = True) -> Meaning:
        """Reads the text of each phrase that is taught, and checks the names that are given."""
        frames, confidence = [], meaning.confidence
        for frame in meaning.frames:
            if frame.operation in _TEACHING and frame.text and not frame.body:
                text, body = self._body(frame.name, frame.text, now)
                if body.confidence < policy.ACTS_FROM and (frame.meant or not may_ask):
                    body = Meaning()
                confidence = min(confidence, body.confidence) if body.frames else confidence
                frame = frame.model_copy(update={"text": text, "body": body.frames})
            frames.append(self._with_name_checked(frame, now))
        return meaning.model_copy(update={"frames": tuple(frames), "confidence": confidence})

    def importing(self, imported: Sequence[Phrase], now: Situation) -> Reading:
        """Adds a file's phrases, each checked as if it were taught. Raises `BadInput`."""
        changes = {phrase.key: phrase for phrase in imported}
        if twice := [phrase.name for phrase in imported if changes[phrase.key] is not phrase]:
            raise BadInput(f'Two of the phrases are called "{twice[0]}".')
        named = now.with_phrases(changed(now.phrases, changes))
        resolver, phrase = self._composer.resolver, None
        try:
            for key, phrase in changes.items():
                name, text = check_request(phrase.name), check_request(phrase.text)
                if reason := phrase_names.why_not(name, self._composer, learnt=phrase.learnt):
                    raise BadInput(reason)
                body = phrase.meaning if phrase.frames else self._body(name, text, named)[1]
                if not body.frames or body.confidence < policy.ACTS_FROM:
                    raise BadInput(f'I did not understand "{text}".')
                read = phrase.meaning_instead(body.frames, text)
                changes[key] = read.model_copy(update={"name": name})
            phrases = changed(now.phrases, changes)
            for phrase in changes.values():
                teaching.checked(phrase, phrases, now, resolver)
        except BadInput as refusal:
            raise BadInput(f'The phrase "{phrase and phrase.name}": {refusal}') from refusal
        return teaching.changing(changes, "Imported the phrases.", now, resolver)

    def remembered(
        self, text: str, meaning: Meaning, read: Reading | NeedsModel, now: Situation
    ) -> LastRequest | None:
        """Returns what a correction would be about after this request."""
        previous, frames = now.previous, conversation.answered(now, meaning, text)
        is_answer, frames = frames is not None, frames or meaning.frames
        operations = tuple(frame.operation for frame in frames)
        has_acted = isinstance(read, NeedsModel) or bool(read.actions)
        latest, now_ms = now.performer.latest_change if now.performer else None, now.moment.now_ms
        if any(frame.meant for frame in frames):
            if not (previous and has_acted and text):
                return previous if text else None
            return previous._replace(
                at_ms=now_ms, operations=operations, change_before=latest, is_corrected=True
            )
        is_sure = meaning.confidence >= policy.COSTLY_FROM
        is_aside = is_sure and (
            (bool(operations) and set(operations) <= set(corrections.PROTESTS))
            or (operations == ("talk",) and len(words_of(text)) > _LONGEST_MISSED_TALK)
        )
        if is_aside or (is_answer and not set(operations) & set(_TEACHING)):
            return previous
        words = text.strip(_EDGES)
        if phrase := self._called(text, now.phrases):
            is_learnable = phrase.learnt
            operations = tuple(frame.operation for frame in phrase.frames)
        else:
            is_learnable = bool(words) and not is_answer
        kept = meaning.model_copy(update={"runners_up": ()})
        return LastRequest(words, now_ms, operations, is_sure, is_learnable, latest, kept)

    def judged(self, meaning: Meaning, now: Situation) -> Situation:
        """Settles whether the last request's words may be learnt, if they are corrected."""
        previous, composer = now.previous, self._composer
        frames = (*meaning.frames, *(now.question.frames if now.question else ()))
        if not any(frame.meant for frame in frames):
            return now
        if not (previous and previous.is_learnable) or called(previous.words, now.phrases):
            return now
        is_learnable = not phrase_names.why_not(previous.words, composer, learnt=True) and (
            phrase_names.is_learnable(previous.words, previous.meaning, now, composer)
        )
        return replace(now, previous=previous._replace(is_learnable=is_learnable))

    def _called(self, text: str, phrases: Phrases) -> Phrase | None:
        phrase = called(text, phrases)
        return None if not phrase or phrase_names.is_basic(text, self._composer) else phrase

    def _with_phrases(self, text: str, now: Situation, context: Context) -> Meaning:
        phrases = now.phrases
        if phrase := self._called(text, phrases):
            return _running(phrase)
        meaning = self._composer.understand(text, context)
        if not phrases or phrase_names.is_basic(text, self._composer):
            return meaning
        if any(frame.operation in _TEACHING for frame in meaning.frames):
            return meaning
        if (named := _FORGET.fullmatch(text)) and (phrase := self._called(named[1], phrases)):
            return Meaning(frames=(MeaningFrame(operation="forget", name=phrase.name),))
        said = next((frame.meant for frame in meaning.frames if frame.meant), None)
        if said and (phrase := if_taught(self._called(said, phrases))):
            frame = MeaningFrame(operation="routine", name=phrase.name, meant=said)
            return Meaning(frames=(frame,))
        if any(frame.operation == "routine" for frame in meaning.frames):
            return meaning
        taught = only_taught(phrases)
        return (
            self._beside_more(text, taught)
            or self._as_a_look(text, meaning, taught, now)
            or self._by_sound(text, meaning, phrases)
            or meaning
        )

    def _as_a_look(
        self, text: str, meaning: Meaning, phrases: Phrases, now: Situation
    ) -> Meaning | None:
        """Reads "put on movie time", but neither "stop movie time" nor "movie time is over"."""
        match meaning.frames:
            case (MeaningFrame(operation="show", look=str(look), time=time),):
                phrase = called(look, phrases)
            case _:
                return None
        if not phrase or self._composer.looks.is_name(look) or saved_called(look, now):
            return None
        frames = (MeaningFrame(operation="routine", name=phrase.name, time=time),)
        if time:
            return Meaning(frames=frames, confidence=min(meaning.confidence, _ASKED_FIRST))
        is_plain = set(words_of(text)) - set(words_of(look)) <= _ASKING_FOR_A_LOOK
        return Meaning(frames=frames) if is_plain else None

    def _beside_more(self, text: str, phrases: Phrases) -> Meaning | None:
        """Reads "good night, and wake me at seven", and "good night at ten every day"."""
        for joint in _JOINT.finditer(text):
            parts = text[: joint.start()], text[joint.end() :]
            found = [self._called(part, phrases) for part in parts]
            if not any(found):
                continue
            first, second = (
                _running(phrase) if phrase else self._composer.understand(part, NO_CONTEXT)
                for part, phrase in zip(parts, found, strict=True)
            )
            frames = first.frames + second.frames
            if all(map(_asks_for_something, (first, second))) and len(frames) <= MAX_FRAMES:
                return Meaning(frames=frames, confidence=min(first.confidence, second.confidence))
        for gap in list(re.finditer(r"\s+(?=(?:at|in|every)\b)", text))[:MAX_TAUGHT_WORDS]:
            if phrase := self._called(text[: gap.start()], phrases):
                # The time is read as that of a request which the parser knows well.
                rest = self._composer.understand(f"switch on {text[gap.end() :]}", NO_CONTEXT)
                match rest.frames:
                    case (MeaningFrame(operation="on", time=time, rooms=(), part=None),) if (
                        time and not time.is_vague
                    ):
                        frame = MeaningFrame(operation="routine", name=phrase.name, time=time)
                        # It may as well be talk, as "bedtime in ten minutes" often is.
                        return Meaning(frames=(frame,), confidence=_ASKED_FIRST)
        return None

    def _by_sound(self, text: str, meaning: Meaning, phrases: Phrases) -> Meaning | None:
        looks = self._composer.looks
        if len(words_of(text)) > 2 * MAX_TAUGHT_WORDS or looks.is_name(text):
            return None
        if phrase := sounding_like(text, phrases, looks.sounds, HOMOPHONE):
            return _running(phrase)
        is_plain = _asks_for_something(meaning) and meaning.confidence >= policy.COSTLY_FROM
        if is_plain and any(
            not frame.look or phrase_names.is_described(frame.look, self._composer)
            for frame in meaning.frames
        ):
            return None
        phrase = sounding_like(text, phrases, looks.sounds, AMONG_MANY)
        return _running(phrase).model_copy(update={"confidence": _ASKED_FIRST}) if phrase else None

    def _answer(self, text: str, now: Situation, context: Context) -> Meaning | None:
        """Takes the words for the name or the text that the lamp has asked for."""
        question = now.question
        if not (question and question.wants == "name" and question.frames):
            return None
        asked, words = question.frames[question.index], text.strip(_EDGES)
        is_ours = asked.operation in (*_TEACHING, "routine") or _renamed(asked, now.phrases)
        if not (is_ours and words):
            return None
        plain = self._composer.understand(text, context)
        operation = plain.frames[0].operation if plain.frames else None
        wants_text = asked.operation in _TEACHING and bool(asked.name)
        is_basic = phrase_names.is_basic(text, self._composer)
        if operation in ("no", "cancel", "stop") and (is_basic or wants_text):
            return plain
        if is_basic and not wants_text:  # "off" must work even now
            return plain
        is_known = self._called(text, now.phrases) or saved_called(text, now)
        if not (wants_text or is_known) and _is_no_name(plain):
            return None
        if wants_text and operation in ("talk", "keep") and not is_known:
            return Meaning(frames=(MeaningFrame(operation="keep"),))
        if operation in _TEACHING and plain.confidence >= policy.ACTS_FROM:
            if plain.frames[0].name and plain.frames[0].text:
                return None
            words = (plain.frames[0].text if wants_text else plain.frames[0].name) or words
        update = {"text": words, "body": ()} if wants_text else {"name": words}
        frames = list(question.frames)
        frames[question.index] = asked.model_copy(update=update)
        return self.completed(Meaning(frames=tuple(frames)), now)

    def _going_on(self, text: str, meaning: Meaning, now: Situation) -> Meaning | None:
        """After "when I say bedtime, go red" and a long pause, "and switch off" belongs to it."""
        more, previous, last = _GOING_ON.fullmatch(text), now.previous, now.last[-1:]
        is_just_after = previous and now.moment.now_ms - previous.at_ms < _GOES_ON_WITHIN_MS
        if not (more and previous and is_just_after and last and last[0].operation in _TEACHING):
            return None
        is_own = any(
            frame.operation.startswith(("teach", "ask.", "routine", "forget", "rename"))
            for frame in meaning.frames
        )
        if is_own or previous.operations[-1:] != (last[0].operation,):
            return None
        added = more[1].strip(_EDGES) or None
        frame = MeaningFrame(operation="teach.add", name=last[0].name, text=added)
        return Meaning(frames=(frame,)) if _asks_for_something(meaning) else None

    def _with_names(self, frame: MeaningFrame, text: str, now: Situation) -> MeaningFrame:
        if frame.operation in _TEACHING:
            name, own = mended(text, frame.name, frame.text)
            if frame.operation == "teach.add" and not name:
                name = _just_taught(frame, now)
            return frame.model_copy(update={"name": name, "text": own})
        if frame.operation == "rename" and frame.which and not frame.which.names:
            # "Morning" has been read as a time, though it may be a routine's name.
            before = f" {' '.join(words_of(text.rpartition(frame.name or text)[0] or text))} "
            for phrase in only_taught(now.phrases).values():
                if f" {' '.join(words_of(phrase.name))} " in before and " timer " not in before:
                    return frame.model_copy(update={"which": Selector(names=(phrase.name,))})
        return frame

    def _body(self, name: str | None, text: str, now: Situation) -> tuple[str, Meaning]:
        """Reads a phrase's text. Returns the text to keep, and no frames if it is unclear."""
        if phrase_names.points(words_of(text)):
            needs_context = Meaning(frames=(MeaningFrame(operation="again"),))
            return self._pointed_at(now) or (text, needs_context)
        phrases, looks = only_taught(now.phrases), self._composer.looks
        if name and words_of(name) and not phrase_names.why_not(name, self._composer, learnt=True):
            own = Phrase(name=name, text=text, meaning=Meaning())
            # "Campfire" may mean "campfire at 20%", where the second is the scene.
            is_scene = looks.is_name(name) or saved_called(name, now)
            phrases = changed(phrases, {own.key: None if is_scene else own})
        if phrase := self._called(text, phrases):
            return text, _running(phrase)
        if saved_called(text, now) and not phrase_names.is_basic(text, self._composer):
            return text, Meaning(frames=(MeaningFrame(operation="show", look=text),))
        body = self._beside_more(text, phrases) or self._composer.understand(text, NO_CONTEXT)
        if not _asks_for_something(body) and looks.is_name(text):
            return text, Meaning(frames=(MeaningFrame(operation="show", look=text),))
        if body.confidence < policy.ACTS_FROM and not any(f.name for f in body.frames):
            # Its readings may agree, so that the lamp would do it without asking.
            read = self._composer.resolver.resolve(body, routines.out_of_context(now), text)
            if isinstance(read, Reading) and read.actions and read.frames:
                body = Meaning(frames=read.frames[:MAX_FRAMES])
        is_unclear = body.confidence < _UNDERSTOOD_FROM or all(
            frame.operation in ("talk", "unfinished") for frame in body.frames
        )
        frames = tuple(_as_a_step(frame, phrases) for frame in body.frames)
        return text, Meaning() if is_unclear else Meaning(frames=frames, confidence=body.confidence)

    def _pointed_at(self, now: Situation) -> tuple[str, Meaning] | None:
        """Reads "do that": the timer that was just set, or else the light, if its name gives it."""
        previous, lamp = now.previous, now.moment.lamp
        if now.is_after_timing and now.is_last_fresh:
            is_last = previous and previous.operations == tuple(f.operation for f in now.last)
            is_as_said = previous and is_last and not previous.is_corrected
            return (previous.words, Meaning(frames=now.last)) if previous and is_as_said else None
        if not lamp.on:
            return "off", Meaning(frames=(MeaningFrame(operation="off"),))
        name = lamp.program.name or "this"
        show = MeaningFrame(operation="show", look=name)
        read = self._composer.resolver.read((show,), routines.out_of_context(now))
        shown = [action.compiled.program for action in read.at_once if isinstance(action, Play)]
        if isinstance(read, NeedsModel) or shown != [lamp.program]:
            return None
        level = MeaningFrame(operation="level", percent=lamp.brightness)
        return f"{name} at {lamp.brightness}%", Meaning(frames=(show, level))

    def _with_name_checked(self, frame: MeaningFrame, now: Situation) -> MeaningFrame:
        is_naming = frame.operation in _TEACHING or bool(_renamed(frame, now.phrases))
        is_naming = is_naming or bool(
            frame.operation == "rename" and not frame.which and _just_taught(frame, now)
        )
        if not (is_naming and frame.name) or frame.unreadable:
            return frame
        reason = phrase_names.why_not(frame.name, self._composer, learnt=bool(frame.meant))
        return frame.model_copy(update={"unreadable": reason}) if reason else frame


def _running(phrase: Phrase) -> Meaning:
    return Meaning(frames=(MeaningFrame(operation="routine", name=phrase.name),))


def _as_a_step(frame: MeaningFrame, phrases: Phrases) -> MeaningFrame:
    """A look that has the name of a routine is that routine, so that a loop can be seen."""
    if frame.operation == "show" and (phrase := called(frame.look or "", phrases)):
        return MeaningFrame(operation="routine", name=phrase.name, time=frame.time)
    return frame.model_copy(update={"meant": None})


def _asks_for_something(meaning: Meaning) -> bool:
    is_request = any(frame.operation not in WHOLE_LINE for frame in meaning.frames)
    return is_request and min(meaning.confidence, meaning.for_lamp) >= _UNDERSTOOD_FROM


def _is_no_name(meaning: Meaning) -> bool:
    """The words "good night" are a request and may be a name. "Wake me at seven" is no name."""
    return meaning.confidence >= policy.COSTLY_FROM and any(
        frame.operation != "value" and (frame.percent or (frame.time and not frame.time.is_vague))
        for frame in meaning.frames
    )


def _renamed(frame: MeaningFrame, phrases: Phrases) -> Phrase | None:
    names = frame.which.names if frame.operation == "rename" and frame.which else ()
    return if_taught(called(" ".join(names), phrases))


def _just_taught(frame: MeaningFrame, now: Situation) -> str | None:
    """Returns the name that "also add a timer" and "call it bedtime" leave out."""
    names = [last.name for last in now.last if last.operation in _TEACHING]
    return names[-1] if names and now.is_last_fresh and frame.operation != "teach" else None
