"""Saving, recalling and forgetting scenes by name."""

from collections.abc import Callable, Sequence

from lampd.errors import BadInput
from lampd.lamp.actions import Forget, Play, Save, SetBrightness
from lampd.lamp.reading import Reading, Situation
from lampd.lamp.saved_scenes import MAX_NAME_WORDS, NEEDS_A_NAME, check_room, checked_name
from lampd.light.scheduler import CompiledProgram
from lampd.understand.rules.commands import JOINTS, read_command
from lampd.understand.rules.literals import literal_in
from lampd.understand.rules.phrasebook import Phrase
from lampd.understand.rules.vocabulary import GLUE, PhraseBag, Vocabulary, words_of
from lampd.words import bare_words, request_words

_AROUND_A_NAME = ("show", "create", "recall", "open", "on", "look")
_KINDS = ("scene", "preset", "look", "setting", "settings", "1", "favorite", "favourite")
_REMOVING = (("remove",), ("get", "rid", "of"), ("drop",))
_TO_RENAME = "To rename a scene, show it, save it under the new name, and forget the old one."
_WITH_THIS = {"scene", "preset", "with", "this", "that", "1", "the", "current", "light"}
_LINKS = ("1", "my", "the", "a", "called", "named", "as", "name")


def read_saving(
    phrases: Sequence[Phrase], situation: Situation, is_command: Callable[[list[str]], bool]
) -> Reading | None:
    opening = [
        p for p in phrases if p.meaning not in ("polite", "break", "talk", "want", "to", "is")
    ]
    if not opening:
        return None
    verb = opening[0]
    if changed := _changing(verb, words_of(opening[1:]), situation):
        return changed
    is_forgetting = verb.meaning == "forget" or verb.words in _REMOVING
    if not (is_forgetting or verb.meaning in ("save", "save_unnamed")):
        return None
    after = phrases[next(i for i, p in enumerate(phrases) if p is verb) + 1 :]
    joints = [i for i, phrase in enumerate(after) if i and phrase.meaning in JOINTS]
    if any(
        read_command(after[joint + 1 :])
        and PhraseBag(after[joint:]).has("verb", "it", "off", "become")
        for joint in joints
    ):
        return None  # "save this as den and turn off" is two clauses
    name = _name_in(after)
    if verb.meaning == "save_unnamed" and not name:
        return Reading(remark=NEEDS_A_NAME)
    if verb.meaning == "save" or (verb.meaning == "save_unnamed" and len(verb.words) > 1):
        return _saving(name, situation, is_command) if len(name) <= MAX_NAME_WORDS else None
    if is_forgetting:
        if saved := situation.saved.get("".join(name)):
            return Reading((Forget(saved.name),))
        is_meant = verb.words == ("forget",) or any(p.words[0] in _KINDS[:2] for p in phrases)
        if is_meant and 0 < len(name) <= MAX_NAME_WORDS and name not in (["that"], ["this"]):
            return Reading(remark=f"No scene is saved as {' '.join(name)}.")
    return None


def _changing(verb: Phrase, words: list[str], situation: Situation) -> Reading | None:
    """ "Update cabin with this", and "rename cabin"."""
    if verb.words[0] not in ("update", "overwrite", "rename"):
        return None
    words = words[words[:1] in (["my"], ["the"]) :]
    for length in range(min(MAX_NAME_WORDS, len(words)), 0, -1):
        if saved := situation.saved.get("".join(words[:length])):
            if verb.words[0] == "rename":
                return Reading(remark=_TO_RENAME)
            return Reading((Save(saved.name),)) if set(words[length:]) <= _WITH_THIS else None
    return None


def _name_in(phrases: Sequence[Phrase]) -> list[str]:
    kept = list(phrases)
    while len(kept) > 1 and kept[-1].meaning in ("polite", "break", "talk"):
        kept.pop()
    words = [w for word in words_of(kept) for w in request_words(literal_in(word) or word)]
    words = bare_words(words)
    while (
        len(words) > 1
        and words[0] in (*_LINKS, "saved", *_KINDS[:2])
        and (words[0] == "the" or not words[1].isdigit())
    ):
        words.pop(0)
    if "from" in words[1:] and words[-1] in ("scenes", "presets", "favorites", "favourites"):
        words = words[: words.index("from", 1)]
    while len(words) > 1 and words[-1] in _KINDS[:2]:
        words.pop()
    return words


def _saving(
    name: list[str], situation: Situation, is_command: Callable[[list[str]], bool]
) -> Reading:
    try:
        spoken = checked_name(" ".join(name), is_command)
        check_room(situation.saved, spoken)
    except BadInput as refusal:
        return Reading(remark=str(refusal))
    return Reading((Save(spoken),))


def read_recall(
    words: Sequence[str], situation: Situation, vocabulary: Vocabulary
) -> Reading | None:
    plain = bare_words([w for word in words for w in request_words(literal_in(word) or word)])
    for length in range(min(MAX_NAME_WORDS, len(plain)) if situation.saved else 0, 0, -1):
        for start in range(len(plain) - length + 1):
            if saved := situation.saved.get("".join(plain[start : start + length])):
                bag = PhraseBag(vocabulary.phrases([*plain[:start], *plain[start + length :]]))
                levels = [round(level) for level in bag.values("percentage") if 1 <= level <= 100]
                bag.drop(*_KINDS, "restore", "activate", "up")
                if all(p.meaning in GLUE or p.meaning in _AROUND_A_NAME for p in bag.left):
                    level = SetBrightness(levels[0] if levels else saved.brightness)
                    return Reading(
                        (level, Play(CompiledProgram(saved.program))),
                        source="scene",
                        is_recall=True,
                    )
    return None
