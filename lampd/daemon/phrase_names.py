"""Judges which words may be given a meaning by their owner, and which have one already."""

from collections.abc import Sequence

from lampd.daemon.composer import Composer
from lampd.errors import LampError
from lampd.lamp.phrases.phrase import (
    MAX_LEARNT_WORDS,
    MAX_NAME_CHARS,
    MAX_TAUGHT_WORDS,
    phrase_key,
    words_of,
)
from lampd.lamp.reading import Situation
from lampd.lamp.resolver.looks import saved_called
from lampd.lamp.resolver.policy import ACTS_FROM, COSTLY_FROM
from lampd.understand.context import NO_CONTEXT
from lampd.understand.meaning import Meaning, MeaningFrame
from lampd.understand.operations import WHOLE_LINE

# The exact table has a use for these, but they command nothing, and Whisper does not invent them.
_GREETINGS = {"goodnight", "hello", "hi", "cheer"}
_COMMANDING = {
    *("on", "off", "out", "up", "down", "stop", "pause", "resume", "cancel", "undo", "redo"),
    *("dim", "dimmer", "dark", "darker", "bright", "brighter", "brighten", "brightness", "percent"),
    *("lower", "higher", "faster", "slower", "warmer", "cooler", "louder", "quieter", "volume"),
    *("timer", "timers", "alarm", "alarms", "snooze", "mute", "listening", "history"),
}
_AROUND_A_COMMAND = {
    *("turn", "switch", "shut", "put", "make", "set", "go", "light", "lights", "lamp", "it", "all"),
    *("everything", "yourself", "my", "to", "bit", "little", "lot", "much", "more", "less", "too"),
    *("way", "back", "right", "now", "can", "could", "you", "just", "that", "this", "erase"),
}
_POINTING = {
    *("it", "its", "that", "thats", "this", "these", "those", "them", "1", "other", "same"),
    *("first", "second", "last", "next", "previous", "before", "again", "more", "less", "both"),
    *("do", "make", "go", "back", "not", "no", "yes", "dont", "like", "is", "and", "of", "as"),
    *("bit", "little", "too", "much", "ok", "okay", "so", "well", "what", "now", "there", "here"),
}
_NEEDING_CONTEXT = (
    *("again", "overshot", "undo", "redo", "back", "value", "another", "yes", "no", "stop"),
    *("pause", "resume", "cancel", "retry", "unfinished"),
)


def is_basic(text: str, composer: Composer) -> bool:
    """Whether the exact table has these words, and no phrase may take them over."""
    words = " ".join(words_of(text))
    is_known = any(map(composer.understander.exactly, (text, words)))
    return is_known and phrase_key(text) not in _GREETINGS


def why_not(name: str, composer: Composer, *, learnt: bool = False) -> str | None:
    """Returns the reason why these words cannot be a phrase, if there is one."""
    words, most = words_of(name), MAX_LEARNT_WORDS if learnt else MAX_TAUGHT_WORDS
    if not words or not name.isprintable():
        return "A phrase needs words that can be said."
    if len(words) > most or len(name) > MAX_NAME_CHARS:
        return f"That is too long for a phrase, which has at most {most} words."
    if is_basic(name, composer):
        meaning = composer.understander.exactly(name)
        if meaning and meaning.frames[0].operation == "keep":
            return f'"{name}" is heard too often to be a phrase; choose other words.'
        return _a_command(name)
    if _POINTING.issuperset(words):
        return f'"{name}" means something else each time it is said; choose other words.'
    meaning = composer.understand(name, NO_CONTEXT)
    is_known = all(word in _COMMANDING or word in _AROUND_A_COMMAND for word in words)
    is_worded_so = is_known and not _COMMANDING.isdisjoint(words)
    # "Wake me at 7" is a command, and "five minute warning" is not.
    has_number = any(word[0].isdigit() for word in words) and any(map(_has_amount, meaning.frames))
    is_set_so = (
        has_number and _is_sure(meaning) and bool({*_COMMANDING, "wake", "remind"} & {*words})
    )
    return _a_command(name) if is_worded_so or is_set_so else None


def _a_command(name: str) -> str:
    return f'"{name}" is a basic command, which must always work; choose other words.'


def is_learnable(text: str, meaning: Meaning, now: Situation, composer: Composer) -> bool:
    """Whether a correction of these words shows that the lamp mistook them.

    If they said plainly what the lamp did, it shows only that the speaker's mind has changed.
    """
    frames = meaning.frames
    if composer.understander.exactly(text):
        return False
    if meaning.confidence >= ACTS_FROM and any(f.operation in _NEEDING_CONTEXT for f in frames):
        return False
    if _is_sure(meaning) and (
        not _COMMANDING.isdisjoint(words_of(text))
        or any(_names_its_value(frame, now, composer) for frame in frames)
    ):
        return False
    return not (composer.looks.is_name(text) or saved_called(text, now))


def _is_sure(meaning: Meaning) -> bool:
    is_request = any(frame.operation not in WHOLE_LINE for frame in meaning.frames)
    return is_request and min(meaning.confidence, meaning.for_lamp) >= COSTLY_FROM


def _has_amount(frame: MeaningFrame) -> bool:
    return bool(frame.time or frame.by) or frame.percent is not None


def _names_its_value(frame: MeaningFrame, now: Situation, composer: Composer) -> bool:
    looks, look = composer.looks, frame.look
    is_named = look and (looks.is_name(look) or saved_called(look, now))
    is_look = is_named or is_described(look, composer)
    is_color = any(map(looks.color, frame.colors))
    return bool(_has_amount(frame) or frame.text or frame.name or is_color or is_look)


def is_described(look: str | None, composer: Composer) -> bool:
    """Whether the lamp can read the look whole.

    A picture does not count, since it is found by one word among many, as in "the fishy one".
    """
    try:
        read = composer.looks.read(look) if look else None
    except LampError:  # it was read well enough to be refused
        return True
    return read is not None and read.source != "picture"


def points(words: Sequence[str]) -> bool:
    """Whether the words only point at something, as "do that" does."""
    others = set(words) - {"do", "go", "put", "on", "show", "like", "1", "colour", "color", "light"}
    return bool(others) and others <= {"this", "that", "same"}
