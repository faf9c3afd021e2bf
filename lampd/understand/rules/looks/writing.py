"""Words, numbers, scores and the clock."""

import re

from lampd.errors import BadInput
from lampd.light import font
from lampd.light.elements import MAX_TEXT_CHARS
from lampd.light.figures import INK, drawing_of, lines_of, text_of
from lampd.light.palettes import shaded
from lampd.looks.compact import Json, pattern_of, program_of
from lampd.understand.rules.looks.manner import Look, Manner
from lampd.understand.rules.phrasebook import NUMBER, UNKNOWN, Phrase
from lampd.understand.rules.vocabulary import PhraseBag

_TIME = re.compile(r"(\d{1,2}):(\d\d)")
_SCORE = re.compile(r"(\d{1,2}) ?[-–:] ?(\d{1,2})")
_NOTHING_SCORED = ("nil", "love", "nothing", "nought")
_ABOUT_TEXT = ("scroll", "scrolling", "scrolls", "write", "say", "says", "saying", "sign", "across")


def read_writing(bag: PhraseBag, *, leniently: bool = False) -> Look | None:
    """Raises `BadInput` for a text that the lamp cannot show. `leniently` ignores other words."""
    if bag.has("clock") and not bag.has("literal", "draw") and not _has_time(bag):
        bag.take("clock", "up")
        manner = Manner.taken_from(bag)
        program = manner.applied(program_of("Clock", [(pattern_of("clock"), None)]), None)
        return Look(program, "picture", manner.level) if bag.is_spent else None

    found = _literal(bag) or _figures(bag)
    if found is None:
        return None
    name, elements = found
    bag.left = [p for p in bag.left if (p.meaning, p.value) != ("part", "text")]
    bag.drop(*_ABOUT_TEXT, "score", "scores", "scoreboard", "letter", "time")
    bag.take("clock")
    is_doubtful = bag.has("literal") and not bag.has("lamp", "on_lamp", "color", "decoration")
    manner = Manner.taken_from(bag)
    if not (bag.is_spent or leniently):
        return None
    if len(manner.colors) > 1 and len(elements) == 1:  # one line has one colour
        manner.background = manner.background or manner.colors[1]._replace(
            color=shaded(manner.colors[1].color, 0.25)
        )
    for element, named in zip(elements, manner.colors * 2, strict=False):
        element["color"] = named.color
    manner.colors = []
    program = manner.applied(program_of(name, [(drawing_of(*elements), None)]), None)
    if manner.steps.get("size", 0) > 0 and len(elements) == 1:
        large = elements[0] | text_of(elements[0]["content"], elements[0]["color"], zoom=2)
        program = manner.applied(program_of(name, [(drawing_of(large), None)]), None)
    return Look(program, "picture", manner.level, is_doubtful=is_doubtful)


def _has_time(bag: PhraseBag) -> bool:
    return any(_TIME.fullmatch(phrase.words[0]) for phrase in bag.all)


def _literal(bag: PhraseBag) -> tuple[str, list[Json]] | None:
    content = " ".join(bag.values("literal"))
    if not content:
        return None
    if len(content) > MAX_TEXT_CHARS:
        raise BadInput(f"The lamp shows at most {MAX_TEXT_CHARS} characters of text.")
    if not font.can_show(content):
        raise BadInput("The lamp can write only Latin letters, digits and punctuation.")
    if pair := _SCORE.fullmatch(content):
        return content, lines_of(pair[1], pair[2])
    return content.upper(), [text_of(content.upper())]


def _figures(bag: PhraseBag) -> tuple[str, list[Json]] | None:
    is_score = any(phrase.words[0].startswith("score") for phrase in bag.all)
    is_called = any(p.words[0] in ("number", "digit") for p in bag.all)
    if not (is_score or is_called or bag.has("show", "draw", "clock", "on_lamp")):
        return None
    figures = [phrase for phrase in bag.left if _is_figure(phrase, is_score=is_score)]
    is_dimmed = len(figures) > 1 and figures[-1].meaning == "percentage"
    figures = figures[:-1] if is_dimmed else figures
    if any(bag.before(p) == "at" and p.meaning == "percentage" for p in figures):
        return None
    if [p for p in figures if p.meaning == "percentage"] and bag.has("color", "name"):
        return None
    written = ["0" if p.words[0] in _NOTHING_SCORED else p.words[0] for p in figures]
    bag.drop(*(" ".join(phrase.words) for phrase in figures), "digit")
    if len(written) == 2 and all(len(number) <= 2 for number in written):
        return "-".join(written), lines_of(written[0], written[1])
    if len(written) != 1:
        line = ("-" if is_score else " ").join(written)
        return (line, [text_of(line)]) if written else None
    if time := _TIME.fullmatch(written[0]):
        return written[0], lines_of(time[1], time[2], (INK,))
    unit = "%" if figures[0].meaning == "percentage" else "°" if bag.drop("degrees") else ""
    return written[0] + unit, [text_of(written[0] + unit)]


def _is_figure(phrase: Phrase, *, is_score: bool) -> bool:
    if phrase.meaning in (NUMBER, "percentage"):
        return phrase.words[0][-1].isdigit()
    is_time = phrase.meaning == UNKNOWN and _TIME.fullmatch(phrase.words[0])
    return bool(is_time or (is_score and phrase.words[0] in _NOTHING_SCORED))
