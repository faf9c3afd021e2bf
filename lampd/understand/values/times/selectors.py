"""Reads the words that pick out timers, alarms or changes that are set for later."""

import re
from typing import Any

from lampd.errors import BadInput
from lampd.understand.time_values import MAX_SELECTED, Selector, Time
from lampd.understand.values.times.tokens import letters_of, tokens_of
from lampd.understand.values.times.when import time_of
from lampd.words import plain_words

_MAX_NAME_CHARS = 200
_AROUND = re.compile(
    r"^(?:(?:the|my|our|that|of|and|for|called) )+| (?:timers?|alarms?|ones?|of them|please)$"
)
_PICKS: tuple[tuple[str, str, object], ...] = (
    ("all|both|every|each|everything|lot|whole lot|all of them|them all", "is_all", True),
    ("first|1st|oldest|original(?:ly)?|initial|very first|start|beginning", "ordinal", 1),
    ("second|2nd", "ordinal", 2),
    ("third|3rd", "ordinal", 3),
    ("fourth|4th", "ordinal", 4),
    ("fifth|5th", "ordinal", 5),
    ("last|latest|newest|new|newer|most recent", "ordinal", -1),
    ("next|upcoming|soonest", "rank", "next"),
    ("short|shorter|shortest|early|earlier|earliest|quick|little|small", "rank", "shortest"),
    ("long|longer|longest|late|later|big", "rank", "longest"),
    (
        "other|others|previous|(?:one )?before(?: that| last)?|former|last but one|rest of|old",
        "rank",
        "other",
    ),
    ("it|that|this|current", "rank", "latest"),
    ("timers?|alarms?|the|my|", "", None),
)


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
            letters = letters_of(tokens_of(words))
            is_time = not re.search("[.%DRS]", letters) and re.search("[ncNudM]", letters)
            times += [re.sub(r"(?i)(?<=\S) (timers?|alarms?|ones?)$", "", span)] if is_time else []
            names += [] if is_time else [words[:_MAX_NAME_CHARS]]
        elif pick[1] and said.setdefault(pick[1], pick[2]) != pick[2]:
            raise BadInput("Ask for one of those at a time.")
    return Selector(**said, names=tuple(names), times=_times(times))


def _times(spans: list[str]) -> tuple[Time, ...]:
    """ "The 7 am weekday alarm" is one, and "the 6:30 and 7 o'clock alarms" are two."""
    tokens = [tokens_of(span) for span in spans]
    if sum(bool(re.search("[ncNu]", letters_of(own))) for own in tokens) < 2:
        tokens = [[token for own in tokens for token in own]]
    return tuple(time for own in tokens if (time := time_of(own)))
