"""Shows words, numbers, scores and the clock."""

import re
from collections.abc import Sequence

from lampd.errors import BadInput
from lampd.light import font
from lampd.light.elements import MAX_TEXT_CHARS
from lampd.light.figures import INK, drawing_of, lines_of, text_of
from lampd.light.named_colors import NamedColor
from lampd.looks.compact import Json, pattern_of, program_of
from lampd.looks.describe.manner import Look, Manner, as_background
from lampd.words import request_words

_QUOTED = re.compile(r"""["“„'‘](.+)["”“'’]""", re.S)
_TIME = re.compile(r"(\d{1,2}):(\d\d)")
_SCORE = re.compile(r"(\d{1,2})(?: ?[-–:] ?| to | )(\d{1,2})")
_NOTHING_SCORED = re.compile(r"\b(?:nil|love|nothing|nought)\b(?=.*\d)|(?<=\d )(?:nil|love|nought)")
_FIGURE = re.compile(r"(minus |-)?(\d+(?:\.\d+)?)(?: (percent|degree)s?)?")
_UNITS = {"percent": "%", "degree": "°", None: ""}
_BEHIND_TEXT = 0.25


def written(text: str, colors: Sequence[NamedColor] = ()) -> Look:
    """Raises `BadInput` for a text that the lamp cannot show."""
    quoted = _QUOTED.fullmatch(text.strip())
    content = " ".join((quoted[1] if quoted else _in_figures(text)).split()).upper()
    if len(content) > MAX_TEXT_CHARS:
        raise BadInput(f"The lamp shows at most {MAX_TEXT_CHARS} characters of text.")
    if not font.can_show(content):
        raise BadInput("The lamp can write only Latin letters, digits and punctuation.")
    lines: list[Json] = [text_of(content)]
    if time := _TIME.fullmatch(content):
        lines = lines_of(time[1], time[2], (INK,))
    elif score := _SCORE.fullmatch(content.lower()):
        content, lines = f"{score[1]}-{score[2]}", lines_of(score[1], score[2])
    for line, named in zip(lines, [*colors, *colors], strict=False):
        line["color"] = named.color
    # One line has one colour, so a second goes behind it.
    behind = as_background(colors[1], _BEHIND_TEXT) if len(colors) > len(lines) == 1 else None
    program = program_of(content, [(drawing_of(*lines), None)])
    return Look(Manner(background=behind).applied(program), "picture")


def clock(manner: Manner) -> Look:
    program = program_of("Clock", [(pattern_of("clock"), None)])
    return Look(manner.applied(program), "picture", manner.level)


def _in_figures(text: str) -> str:
    """Gives "21°" for "twenty-one degrees". A text that is more than a number stays as it is."""
    if not re.fullmatch(r"[\w .-]+", text) or not re.search(r"[a-zA-Z]{2}", text):
        return text
    spoken = " ".join(request_words(text))
    if figure := _FIGURE.fullmatch(spoken):
        return ("-" if figure[1] else "") + figure[2] + _UNITS[figure[3]]
    spoken = _NOTHING_SCORED.sub("0", spoken)
    return spoken if _SCORE.fullmatch(spoken) else text
