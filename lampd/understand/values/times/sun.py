"""Reads times by the sun, such as "half an hour before sunset", and questions about the sun."""

import math
import re

from lampd.errors import BadInput
from lampd.understand.time_values import SUN_WORDS, BareNumber, Selector
from lampd.understand.values.times.quantities import quantity_at
from lampd.understand.values.times.tokens import DAY_S, MINUTE_S, Token, letters_of
from lampd.words import plain_words

_SHORTLY_S = 10 * MINUTE_S
_UNCLEAR = 'I could not tell when that is; try "half an hour before sunset".'
_ASKED = {
    "dawn": r"(?:get|gets|getting|be|it|still) light",
    "sunrise": r"rises?|rising|risen|(?:come|comes|coming|came|sun|be|get) up",
    "sunset": r"sets?|setting|(?:go|goes|going|gone|went|sun) down|light left|daylight left",
    "dusk": r"darkness|darker",
}


def with_offsets_joined(tokens: list[Token]) -> list[Token]:
    """Makes one token of each event of the sun and the length that counts from it."""
    joined: list[Token] = []
    at = 0
    while at < len(tokens):
        token, count = _offset_event(tokens[at:], letters_of(joined)) or (tokens[at], 1)
        joined.append(token)
        at += count
    return joined


def _offset_event(tokens: list[Token], before: str) -> tuple[Token, int] | None:
    letters = letters_of(tokens)
    if "S" not in letters:
        return None
    if re.match("J[pb]S", letters):
        return _moved(tokens[2], _SHORTLY_S, is_later=letters[1] == "p"), 3
    if letters[0] == "S":
        has_sign = letters[2:] and tokens[1].words in ("plus", "minus")
        found = quantity_at(tokens[2:], "I") if has_sign else None
        if found is None:
            return None
        length_s = found[0].number * MINUTE_S if isinstance(found[0], BareNumber) else found[0]
        if not isinstance(length_s, float) or math.isnan(length_s):
            raise BadInput(_UNCLEAR)
        return _moved(tokens[0], length_s, is_later=tokens[1].words == "plus"), 2 + found[1]
    # "Twenty before sunset" is in minutes, and "from seven to sunset" is a stretch.
    if re.match("n[pb]S", letters) and tokens[1].words != "to" and not before.endswith(("A", "B")):
        return _moved(tokens[2], tokens[0].number * MINUTE_S, is_later=letters[1] == "p"), 3
    found = quantity_at(tokens, "I") if re.match("[anfkuo&]+[pb]S", letters) else None
    if found and isinstance(found[0], float) and re.match("[pb]S", letters[found[1] :]):
        length_s = _SHORTLY_S if math.isnan(found[0]) else found[0]
        side, event = tokens[found[1] : found[1] + 2]
        return _moved(event, length_s, is_later=side.letter == "p"), found[1] + 2
    return None


def _moved(event: Token, by_s: float, *, is_later: bool) -> Token:
    if by_s > DAY_S:
        raise BadInput(f"That is too long; it must be within a day of {event.meaning}.")
    return event._replace(number=by_s if is_later else -by_s)


def events_asked(question: str) -> Selector | None:
    """Names the events that a question about the sun asks for, as "when does it get light" does."""
    words = " ".join(plain_words(question))
    names = tuple(
        event
        for event, loosely in _ASKED.items()
        if re.search(rf"\b(?:{SUN_WORDS[event]}|{loosely})\b", words)
    )
    return Selector(names=names) if names else None
