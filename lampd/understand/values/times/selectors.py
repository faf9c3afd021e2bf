"""Reads the words that pick out timers, alarms or changes that are set for later."""

import re
from typing import Any

from lampd.errors import BadInput
from lampd.understand.time_values import MAX_SELECTED, Selector, Time, event_named
from lampd.understand.values.spelling import WORDING, in_numbers
from lampd.understand.values.times.tokens import letters_of, tokens_of
from lampd.understand.values.times.when import time_of
from lampd.words import plain_words

_MAX_NAME_CHARS = 200
_NOUN = r"(?<=\S)(?<!past)(?<!\bto)(?<!half) (?:timers?|alarms?|reminders?|ones?)$"
_AROUND = re.compile(
    r"^(?:(?:the|my|our|that|of|and|for|called|very) )+"
    rf"|{_NOUN}| (?:of them|please)$"
)
_PICKS: list[tuple[str, str, object]] = WORDING["picks"]


def selector_of(spans: list[str]) -> Selector:
    """Raises `BadInput`."""
    said: dict[str, Any] = {}
    names, times = [], []
    for span in spans[:MAX_SELECTED]:
        words = _AROUND.sub("", " ".join(plain_words(span)))
        if found := re.fullmatch("(?:all|both) (?:(?:of|the|my) )*(.+)", words):
            said["is_all"], words = True, found[1]
        pick = next((pick for pick in _PICKS if re.fullmatch(pick[0], words)), None)
        if pick is None:
            letters = letters_of(tokens_of(in_numbers(words)))
            # "Sunset" stays a name, since a scene or a timer may be called that too.
            is_name = re.search("[.%DR]", letters) or event_named(words)
            is_time = not is_name and re.search("[ncNudMS]|f[pb]", letters)
            times += [re.sub(_NOUN, "", span.lower())] if is_time else []
            names += [] if is_time else [words[:_MAX_NAME_CHARS]]
        elif pick[1] and said.setdefault(pick[1], pick[2]) != pick[2]:
            raise BadInput("Ask for one of those at a time.")
    return Selector(**said, names=tuple(names), times=_times(times))


def _times(spans: list[str]) -> tuple[Time, ...]:
    """ "The 7 am weekday alarm" is one, and "the 6:30 and 7 o'clock alarms" are two."""
    tokens = [tokens_of(in_numbers(span)) for span in spans]
    if sum(bool(re.search("[ncNuS]", letters_of(own))) for own in tokens) < 2:
        tokens = [[token for own in tokens for token in own]]
    return tuple(time for own in tokens if (time := time_of(own)))
