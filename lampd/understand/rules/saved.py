"""Saving, recalling and forgetting scenes by name."""

from collections.abc import Callable, Mapping, Sequence

from lampd.compose.actions import Forget, Play, Save, SetBrightness
from lampd.compose.commands import JOINTS, read_command
from lampd.compose.literals import literal_in
from lampd.compose.reading import Reading, Saved, Situation
from lampd.compose.vocabulary import GLUE, Bag, Vocabulary, words_of
from lampd.errors import BadInput, TooLarge
from lampd.language.phrasebook import Phrase
from lampd.language.words import bare_words, request_words
from lampd.light.scheduler import Score

MAX_SAVED = 200
_LONGEST_NAME = 6
_MAX_NAME_CHARS = 100
_AROUND_A_NAME = ("show", "create", "recall", "open", "on", "look")
_KINDS = ("scene", "preset", "look", "setting", "settings", "1", "favorite", "favourite")
_REMOVING = (("remove",), ("get", "rid", "of"), ("drop",))
_NEEDS_A_NAME = 'Give it a name, as in "save this as cabin".'
_TO_RENAME = "To rename a scene, show it, save it under the new name, and forget the old one."
_WITH_THIS = {"scene", "preset", "with", "this", "that", "1", "the", "current", "light"}
_LINKS = ("1", "my", "the", "a", "called", "named", "as", "name")


def key_of(name: str) -> str:
    """Without spaces, because a transcript may have "book nook" or "booknook"."""
    return "".join(bare_words(request_words(name)))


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
        read_command(after[joint + 1 :]) and Bag(after[joint:]).has("verb", "it", "off", "become")
        for joint in joints
    ):
        return None  # "save this as den and turn off" is two clauses
    name = _name_in(after)
    if verb.meaning == "save_unnamed" and not name:
        return Reading(remark=_NEEDS_A_NAME)
    if verb.meaning == "save" or (verb.meaning == "save_unnamed" and len(verb.words) > 1):
        return _saving(name, situation, is_command) if len(name) <= _LONGEST_NAME else None
    if is_forgetting:
        if saved := situation.saved.get("".join(name)):
            return Reading((Forget(saved.name),))
        is_meant = verb.words == ("forget",) or any(p.words[0] in _KINDS[:2] for p in phrases)
        if is_meant and 0 < len(name) <= _LONGEST_NAME and name not in (["that"], ["this"]):
            return Reading(remark=f"No scene is saved as {' '.join(name)}.")
    return None


def _changing(verb: Phrase, words: list[str], situation: Situation) -> Reading | None:
    """ "Update cabin with this", and "rename cabin"."""
    if verb.words[0] not in ("update", "overwrite", "rename"):
        return None
    words = words[words[:1] in (["my"], ["the"]) :]
    for length in range(min(_LONGEST_NAME, len(words)), 0, -1):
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


def checked_name(written: str, is_command: Callable[[list[str]], bool]) -> str:
    """A name that can be said to bring the scene back."""
    name = " ".join(written.split())
    if len(name) > _MAX_NAME_CHARS or not name.isprintable():
        raise BadInput(f"A scene's name is plain text of at most {_MAX_NAME_CHARS} characters.")
    words = bare_words(request_words(name))
    if not words:
        raise BadInput(_NEEDS_A_NAME)
    if len(words) > _LONGEST_NAME:
        raise BadInput(f'"{name}" is too long to say; a name has at most {_LONGEST_NAME} words.')
    if is_command(words):
        raise BadInput(f'"{name.capitalize()}" is a command already; choose another name.')
    return name


def check_room(saved: Mapping[str, Saved], *names: str) -> None:
    if len({*saved, *map(key_of, names)}) > MAX_SAVED:
        raise TooLarge(f"The lamp keeps at most {MAX_SAVED} saved scenes; forget one first.")


def read_recall(
    words: Sequence[str], situation: Situation, vocabulary: Vocabulary
) -> Reading | None:
    plain = bare_words([w for word in words for w in request_words(literal_in(word) or word)])
    for length in range(min(_LONGEST_NAME, len(plain)) if situation.saved else 0, 0, -1):
        for start in range(len(plain) - length + 1):
            if saved := situation.saved.get("".join(plain[start : start + length])):
                bag = Bag(vocabulary.phrases([*plain[:start], *plain[start + length :]]))
                levels = [round(level) for level in bag.values("percentage") if 1 <= level <= 100]
                bag.drop(*_KINDS, "restore", "activate", "up")
                if all(p.meaning in GLUE or p.meaning in _AROUND_A_NAME for p in bag.left):
                    level = SetBrightness(levels[0] if levels else saved.brightness)
                    return Reading(
                        (level, Play(Score(saved.program))), source="scene", is_recall=True
                    )
    return None
