"""Reads a light to breathe by: "in for four, hold for seven, out for eight", "box breathing"."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from lampd.errors import BadInput
from lampd.light.figures import INK
from lampd.light.palettes import Hsv, shaded
from lampd.looks.compact import Json, pattern_of, program_of
from lampd.looks.describe.manner import Look, Manner
from lampd.looks.describe.phrases import SPAN, Length, Phrase, Vocabulary, holds_only, span_ms
from lampd.looks.describe.rhythm import counted, rhythm_of, spoken
from lampd.looks.describe.sequences import repeated
from lampd.words import number_of

_SHORTEST_S, _LONGEST_S = 1, 60
_USUAL_BREATH_S, _USUAL_SIDE_S = 10, 4
_SHARE_IN = 0.4
_EMPTY = 0.15
"""The share of the colour that is left when the breath is out."""
_STOPS = 7
_TOO_DARK = 0.05

_NUMBER = r"\d{1,6}(?:\.\d{1,3})?"
_BREATH = re.compile(r"\b(?:breath|inhal|exhal)")
_BOX = re.compile(r"\b(?:box|square)(?= breath)")
_RATE = re.compile(rf"\b(?:about |at )*({_NUMBER}) (?:breaths|times) (?:a|per) minute\b")
_SPAN = re.compile(rf"\b(?P<link>for|in|after)(?: about)? {SPAN}")
_SECONDS = re.compile(
    rf"\b(?:a count of )?({_NUMBER})( and a half)?(?: (?:seconds?|secs?|s|counts?|beats?))?(?!\S)"
)
_ASIDES = re.compile(
    r"\b(?:deep(?= breath)|breath\w*|exercises?|guided?|technique|pacer|rhythm|follow|along"
    r"|coherent|resonan\w+|then|take"
    r"|through (?:the|your|my) (?:nose|mouth)|at the (?:top|bottom))\b"
)
_KINDS = {"in": "in", "inhale": "in", "out": "out", "exhale": "out"}
_KINDS |= dict.fromkeys(("hold", "holding", "pause", "rest"), "hold")
_KINDS_IN_A_ROW = {2: ("in", "out"), 3: ("in", "hold", "out"), 4: ("in", "hold", "out", "hold")}
_ONE_BREATH = re.compile("in (hold )?out( hold)?|out (hold )?in( hold)?")


class _Phase(NamedTuple):
    kind: str
    seconds: float


def read_breathing(words: Sequence[str], vocabulary: Vocabulary, showing: str) -> Look | None:
    """Returns None unless the words time or count breaths, and every one is accounted for."""
    text = " ".join(words)
    is_named = bool(_BREATH.search(text))
    if not (is_named or {"in", "out"} <= {*words}):
        return None
    rate, is_box = _RATE.search(text), bool(_BOX.search(text))
    rhythm = rhythm_of(_BOX.sub("", _RATE.sub("", text)).split())
    text, length = _without_length(" ".join(rhythm.words).replace("478", "4 7 8"))
    text = _SECONDS.sub(lambda found: f"{float(found[1]) + bool(found[2]) / 2:g}", text)
    marks, rest = _sorted_out(vocabulary.phrases(_ASIDES.sub("", text).split()))
    if not holds_only(rest, "color", "level", "quality", "glow", "repeat"):
        return None

    numbers = [mark for mark in marks if isinstance(mark, float)]
    each_s = None if rhythm.each_ms is None else rhythm.each_ms / 1000
    if len([said for said in (numbers, rate, each_s is not None) if said]) > 1:
        return None
    if is_box and len(numbers) < 2:
        side_s = numbers[0] if numbers else _USUAL_SIDE_S if each_s is None else each_s
        phases = [] if rate else _in_a_row([side_s] * 4)
    elif numbers:
        phases = _paired(marks) if numbers != marks else _in_a_row(numbers) if is_named else []
    elif not is_named or "hold" in marks:
        return None
    elif each_s is not None and (marks or {"way", "side"} & {*words}):
        phases = _in_a_row([each_s] * 2)
    elif rate or rhythm.times or each_s is not None:
        breath_s = 60 / (float(rate[1]) or math.inf) if rate else each_s or _USUAL_BREATH_S
        phases = _in_a_row([breath_s * _SHARE_IN, breath_s * (1 - _SHARE_IN)])
    else:
        return None
    phases = [phase for phase in phases if phase.seconds or phase.kind != "hold"]
    if not _ONE_BREATH.fullmatch(" ".join(phase.kind for phase in phases)):
        return None
    return _look(phases, Manner.of(rest), showing, rhythm.times, length)


def _without_length(text: str) -> tuple[str, Length | None]:
    """Takes out the time that is for the whole, and not for a part of each breath."""
    for found in _SPAN.finditer(text):
        before = [
            word for word in text[: found.start()].split() if word in _KINDS or word.isdigit()
        ]
        # A part's length is next to the part's name, which has no number of its own yet.
        is_spare = 2 * sum(word.isdigit() for word in before) >= len(before)
        is_spare |= not {"out", "exhale"} & {*text.split()}
        if (ms := span_ms(found[0])) >= _LONGEST_S * 1000 or (is_spare and found["link"] == "for"):
            length = Length("for" if found["link"] == "for" else "after", ms)
            return text[: found.start()] + text[found.end() :], length
    return text, None


def _sorted_out(phrases: Sequence[Phrase]) -> tuple[list[str | float], list[Phrase]]:
    """Returns the names of a breath's parts with the numbers among them, and the other phrases."""
    marks: list[str | float] = []
    rest: list[Phrase] = []
    kinds = [_KINDS.get(" ".join(phrase.words)) for phrase in phrases]
    # The "in" of "in blue" is no part of the breath, unless there is no other.
    is_only_in = kinds.count("in") == 1 and "out" in kinds
    for phrase, kind, after in zip(phrases, kinds, [*phrases[1:], None], strict=False):
        is_before_color = phrase.words == ("in",) and after and after.meaning == "color"
        if kind and (is_only_in or not is_before_color):
            marks.append(kind)
        elif (number := number_of(" ".join(phrase.words))) is not None:
            marks.append(number)
        else:
            rest.append(phrase)
    return marks, rest


def _in_a_row(seconds: Sequence[float]) -> list[_Phase]:
    return [*map(_Phase, _KINDS_IN_A_ROW.get(len(seconds), ()), seconds)]


def _paired(marks: Sequence[str | float]) -> list[_Phase]:
    """Each number stands just before or just after its part: "four in, hold two, six out"."""
    phases = []
    for start in range(0, len(marks), 2):
        match marks[start : start + 2]:
            case [str(kind), float(seconds)] | [float(seconds), str(kind)]:
                phases.append(_Phase(kind, seconds))
            case _:
                return []
    return phases


def _look(
    phases: Sequence[_Phase], manner: Manner, showing: str, times: int | None, length: Length | None
) -> Look | None:
    if not all(_SHORTEST_S <= phase.seconds <= _LONGEST_S for phase in phases):
        raise BadInput(f"Each part of a breath takes from {_SHORTEST_S} to {_LONGEST_S} seconds.")
    own = Hsv.of(showing)
    colors = [named.color for named in manner.colors]
    colors = colors or [own._replace(value=1).color if own.value > _TOO_DARK else INK]
    if len(colors) not in (1, 2, len(phases)):
        return None
    steps: list[tuple[Json, float | None]] = []
    color, is_full = colors[0], False
    for phase in phases:
        # With fewer colours than parts, a hold keeps the colour of the part before it.
        if colors and (len(colors) >= len(phases) - len(steps) or phase.kind != "hold"):
            color = colors.pop(0)
        is_full = phase.kind == "in" or (is_full and phase.kind == "hold")
        steps.append((_command(phase.kind, color, is_full=is_full), round(phase.seconds * 1000)))

    names = " and ".join(dict.fromkeys(named.name.lower() for named in manner.colors))
    program = program_of(f"{names} breathing".strip().capitalize(), steps, loop=True)
    first, *later = (f"{phase.kind} for {round(phase.seconds, 2):g}" for phase in phases)
    plan = [f"{first} {spoken(phases[0].seconds * 1000).split()[-1]}", *later]
    return Look(
        repeated(program, times) if times else program,
        "scene",
        manner.level,
        length,
        back_after_ms=times * sum(ms or 0 for _, ms in steps) if times else None,
        plan=", ".join([*plan, *([counted(times)] if times else [])]),
    )


def _command(kind: str, color: str, *, is_full: bool) -> Json:
    if kind == "hold":
        return pattern_of("solid", [color if is_full else shaded(color, _EMPTY)])
    # The stops lie on a cosine, so that the light turns as softly as a breath does.
    swells = ((1 - math.cos(math.pi * stop / (_STOPS - 1))) / 2 for stop in range(_STOPS))
    stops = [shaded(color, _EMPTY + (1 - _EMPTY) * swell) for swell in swells]
    return pattern_of("fade", stops if is_full else stops[::-1])
