"""Levels, amounts, counts and directions."""

import re

from lampd.errors import BadInput
from lampd.understand.annotation import Clause, Role, Span
from lampd.understand.meaning import Amount
from lampd.understand.values.spelling import respelt
from lampd.words import bare_words, number_of, request_words

_HESITATION = re.compile(r"[\s,.]*\b(?:u+[hm]+|e+r+m*|eh|hm+)\b[\s,.]*", re.IGNORECASE)
_AND_A_HALF = re.compile(r"(?<=\d) (?:and a half|1/2)\b")
_NUMBER_WORDS = {
    "nought": 0,
    "nothing": 0,
    "single": 1,
    "couple": 2,
    "few": 3,
    "dozen": 12,
    "full": 100,
    "max": 100,
}
_FRACTION_WORDS = {
    "half": 2, "halve": 2, "halved": 2, "halfway": 2, "third": 3, "quarter": 4, "fourth": 4,
    "fifth": 5, "sixth": 6, "eighth": 8, "tenth": 10,
}  # fmt: skip
_MULTIPLES = {
    "once": 1, "twice": 2, "double": 2, "doubled": 2, "thrice": 3, "triple": 3, "treble": 3,
    "quadruple": 4,
}  # fmt: skip
_RATIO = re.compile(r"(\d{1,9}(?:\.\d{1,9})?)(?:/| out of (?:a )?| over | of )([1-9]\d{0,8})\b")
_PERCENTAGE = re.compile(r"(?:\b(to|by) )?((?<![\w.,-])\d+ ?(?:%|per ?cent))", re.IGNORECASE)
_COUNT = re.compile(
    r"\b(?:twice|thrice|\d+(?= times\b| (?:[a-z]+ ){0,2}(?:flash|blink|wink)e?s\b)"
    r"|(?:an?|1)(?= (?:[a-z]+ ){0,2}(?:flash|blink|wink)\b))"
)
_FULL = re.compile(r"\b(?:full|max|maximum|100)\b")
_LIMIT = re.compile(r"\b(?:limit|cap|ceiling|allow|permit)\w*")
_DESPITE = re.compile(r"\b(?:ignor|overrid|forget|despite|regardless|never mind|past|beyond)")
_PERCENT = {"percent", "cent", "percentage", "pc", "points", "point"}
_KELVIN = {"k", "kelvin", "kelvins", "degrees"}
_STEPS = {"notch", "notches", "step", "steps", "click", "clicks", "level", "levels", "stops"}
_LEDS = {"pixel", "pixels", "led", "leds", "dot", "dots", "row", "rows", "column", "columns"}
_LEDS_A_STEP = 2
_MOST_BARE_STEPS = 5

_BRIGHTNESS = ("brighter", "dimmer", "level")
_LESSENING = ("dimmer", "slower", "paler", "calmer", "smaller", "sparser", "less")
_DIRECTIONS = {
    "up": ("up", "upward", "upwards", "high", "higher", "raise"),
    "down": ("down", "downward", "downwards", "lower"),
    "left": ("left", "leftward", "leftwards"),
    "right": ("right", "rightward", "rightwards", "write"),
    "top": ("top", "above", "overhead"),
    "bottom": ("bottom", "under", "underneath", "below", "beneath"),
    "centre": ("centre", "center", "centred", "centered", "middle", "recentre", "recenter"),
}


def amounts_in(clause: Clause) -> dict[str, object]:
    """The frame's `by`, `percent`, `from_percent`, `count` and `where`. Raises `BadInput`."""
    clause = _with_missed_amount(clause)
    values: dict[str, object] = {}
    if said := _marked(clause, "level"):
        values["percent"] = _percent(said)
        if number_of(" ".join(said)) is not None:
            before, after = _around(clause, "level")
            # The resolver may take "up to eight" for a mark out of ten.
            values["where"] = "up" if before[-2:] == ["up", "to"] and not after else None
    elif clause.operation == "highest" and _is_full_outright(" ".join(_words(clause.text))):
        values["percent"] = 100
    if said := _marked(clause, "from"):
        values["from_percent"] = _percent(said)
    if said := _marked(clause, "by"):
        values["by"] = _amount(said, clause)
    if said := _marked(clause, "count"):
        values["count"] = _count(said)
    elif clause.operation == "signal":
        values["count"] = _missed_count(clause)
    if said := _marked(clause, "where"):
        values["where"] = _direction(said)
    return values


def _is_full_outright(said: str) -> bool:
    """Only a level that is named overrides a limit, and "as bright as you can" names none."""
    return bool((_DESPITE if _LIMIT.search(said) else _FULL).search(said))


def _words(text: str) -> list[str]:
    words = " ".join(bare_words(request_words(_HESITATION.sub(" ", text))))
    return _AND_A_HALF.sub(".5", words).split()


def _marked(clause: Clause, role: Role) -> list[str]:
    said = " ".join(clause.words(role))
    return _words(said if role == "where" else respelt(said))


def _around(clause: Clause, role: Role) -> tuple[list[str], list[str]]:
    """The words before a role's spans, and those after them."""
    spans = [span for span in clause.spans if span.role == role]
    return _words(clause.text[: spans[0].start]), _words(clause.text[spans[-1].end :])


def _with_missed_amount(clause: Clause) -> Clause:
    """Marks a "to 20%" or "by 20%" that the parser has missed, so that it is not dropped."""
    if clause.operation not in _BRIGHTNESS or clause.words("level") or clause.words("by"):
        return clause
    found = [
        match
        for match in _PERCENTAGE.finditer(clause.text)
        if not any(span.start < match.end(2) and match.start(2) < span.end for span in clause.spans)
    ]
    if len(found) != 1 or not (found[0][1] or clause.operation == "level"):
        return clause
    role: Role = "by" if (found[0][1] or "").lower() == "by" else "level"
    return clause._replace(spans=(*clause.spans, Span(role, *found[0].span(2))))


def _unclear(words: list[str]) -> BadInput:
    return BadInput(f'I could not make out a number in "{" ".join(words)[:60]}".')


def _numbers(words: list[str]) -> list[float]:
    return [number for word in words if (number := number_of(word)) is not None]


def _number(words: list[str]) -> float:
    numbers = _numbers(words) or [_NUMBER_WORDS[word] for word in words if word in _NUMBER_WORDS]
    if len(numbers) == 2 and numbers[0] in range(20, 100, 10) and numbers[1] in range(1, 10):
        numbers = [sum(numbers)] if not {"to", "or", "percent"} & {*words[:-1]} else numbers
    if len(set(numbers)) != 1:
        raise _unclear(words)
    return numbers[0] * (-1 if {"minus", "negative"} & {*words} else 1)


def _fraction(words: list[str]) -> float | None:
    """Reads "two thirds", "3/4" and "seven out of ten"."""
    if ratio := _RATIO.search(" ".join(words)):
        return float(ratio[1]) / float(ratio[2])
    for index, word in enumerate(words):
        if parts := _FRACTION_WORDS.get(word.removesuffix("s")):
            return next(iter(_numbers(words[:index])), 1) / parts
    return None


def _percent(words: list[str]) -> float:
    fraction = _fraction(words)
    if fraction is None:
        return _number(words)
    return fraction if _PERCENT & {*words} else 100 * fraction


def _amount(words: list[str], clause: Clause) -> Amount:
    before, after = _around(clause, "by")
    near = {*words, *after[:1]}
    if multiples := [_MULTIPLES[word] for word in words if word in _MULTIPLES]:
        return Amount(number=multiples[0], unit="times")
    if fraction := _fraction(words):
        # "By a third" and "a third faster" are changes, and "a third as fast" is the result.
        is_change = "by" in (*before[-1:], words[0]) or any(
            word in ("off", "again", "more", "less") or word.endswith("er") for word in after[:1]
        )
        if _STEPS & near:
            return Amount(number=fraction, unit="steps")
        way = -1 if clause.operation in _LESSENING else 1
        return Amount(number=1 + way * fraction if is_change else fraction, unit="times")
    is_one = words[-2:-1] in (["a"], ["another"]) and words[-1] in _STEPS | _LEDS
    number = 1 if is_one else abs(_number(words))
    if {"times", "x"} & near:
        return Amount(number=number, unit="times")
    if _KELVIN & near or (number > 100 and clause.operation in ("warmer", "cooler")):
        return Amount(number=number, unit="kelvin")
    if _LEDS & near:
        return Amount(number=number / _LEDS_A_STEP, unit="steps")
    is_few = number <= _MOST_BARE_STEPS and clause.operation not in _BRIGHTNESS
    if _STEPS & near or (is_few and not _PERCENT & near):
        return Amount(number=number, unit="steps")
    is_result = before[-1:] in (["at"], ["to"]) or after[:1] in (["as"], ["speed"], ["size"])
    if is_result and clause.operation not in _BRIGHTNESS:
        return Amount(number=number / 100, unit="times")
    return Amount(number=number, unit="percent")


def _count(words: list[str]) -> int:
    count = next((_MULTIPLES[word] for word in words if word in _MULTIPLES), None) or _number(words)
    if count != int(count):
        raise _unclear(words)
    return int(count)


def _missed_count(clause: Clause) -> int | None:
    """Reads the count of "a quick flash", or one that the parser has left unmarked."""
    text = clause.text
    for span in reversed(clause.spans):
        text = text[: span.start] + text[span.end :]
    said = [match[0] for match in _COUNT.finditer(" ".join(_words(text)))]
    if not said:
        return None
    return 1 if said[-1] in ("a", "an") else _count(said[-1:])


def _direction(words: list[str]) -> str | None:
    """Returns one direction or one corner, and None if the words give neither."""
    ways = {way for way, names in _DIRECTIONS.items() if {*names} & {*words}}
    ways -= {way for way, edge in (("up", "top"), ("down", "bottom")) if edge in ways}
    downs = [edge for edge, way in (("top", "up"), ("bottom", "down")) if ways & {edge, way}]
    sides = [side for side in ("left", "right") if side in ways]
    is_corner = "corner" in words or (sides and ways & {"top", "bottom"})
    if is_corner and not (downs[1:] or sides[1:]):
        return f"{''.join(downs) or 'top'} {''.join(sides) or 'right'}"
    return ways.pop() if len(ways) == 1 else None
