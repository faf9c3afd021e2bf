"""Reads one look after another: "a heart, then rainbow", "red, green, blue, five seconds each"."""

import itertools
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from lampd.errors import BadInput
from lampd.light.effects import EFFECTS
from lampd.light.program import Program, read_program
from lampd.looks.compact import STEP_MS, Json, pattern_of, program_of
from lampd.looks.describe.colors import BASIC
from lampd.looks.describe.manner import Look
from lampd.looks.describe.phrases import (
    GLUE,
    UNKNOWN,
    Length,
    Phrase,
    Vocabulary,
    holds_only,
    values_of,
    words_of,
)
from lampd.looks.describe.rhythm import counted, rhythm_of, spoken, with_lengths_in_full
from lampd.words import BREAK

SHORTEST_PART_MS = 200
"""Two such parts in turn make 2.5 flashes a second, which is within the flash limit."""
_MOST_PARTS = 16
_FLASH_MS = 500
_FLASHING_MS = 5000
_MOST_STEPS_A_PART = 60
_DARK = pattern_of("solid", ["#000000"])
_THINGS = ("color", UNKNOWN, "clock", "off")
_IN_TURN = re.compile(
    r"^(?:repeat |, )*(?:alternat\w+(?: between)?"
    r"|(?:switch|swap|chang|cycl|rotat|flip|go|toggl)\w* (?:between|through))\b"
    r"|\b(?:in turn|taking turns|alternately|1 after (?:another|the other))\b"
)

Steps = list[tuple[Json, float | None]]
_Part = list[Phrase]


class Plan(NamedTuple):
    """A description that is cut into its parts, with what it says of their timing."""

    parts: list[_Part]
    last_parts: list[_Part]
    """These follow the last pass, as in "four times, then campfire"."""
    each_ms: float | None
    times: int | None
    repeats: bool
    is_fading: bool
    """Each colour melts into the next."""
    goes_off: bool
    length: Length | None
    """How long all of it is wanted for, or after."""


def plan_of(words: Sequence[str], vocabulary: Vocabulary) -> Plan | None:
    """Returns None for a description of one look that is neither counted nor paced."""
    words, each_ms, times = rhythm_of(words)
    is_timed, text = each_ms is not None or times is not None, " ".join(words)
    # "Alternate red and blue" with no pace is a pattern.
    in_turn = _IN_TURN.sub("", text).split()
    is_in_turn = in_turn != words and (is_timed or _has(vocabulary.phrases(in_turn), UNKNOWN))
    words = with_lengths_in_full(in_turn if is_in_turn else words)
    is_list = is_timed or is_in_turn
    phrases = vocabulary.phrases(_with_colors_apart(words, vocabulary) if is_list else words)
    is_chain = _has(phrases, "then")

    last_then = max((i for i, p in enumerate(phrases) if p.meaning == "then"), default=len(phrases))
    ending = phrases[last_then + 1 :]
    is_endless = _has(phrases, "repeat") and not (
        times or _whole_length(phrases[:last_then], each_ms)
    )
    goes_off = _has(ending, "off") and holds_only(ending, "off") and not is_endless
    phrases = phrases[:last_then] if goes_off else phrases
    if whole := _whole_length(phrases, each_ms):
        phrases = [phrase for phrase in phrases if phrase is not whole]
    repeats = _has(phrases, "repeat") or is_in_turn or (is_list and not is_chain)
    repeats = (repeats and not goes_off) or bool(times or (whole and whole.value.link == "for"))

    meanings = [phrase.meaning for phrase in phrases]
    cut = meanings.index("repeat") if times and "repeat" in meanings else len(phrases)
    cut = cut if "then" in meanings[cut:] else len(phrases)
    is_fading = False
    if is_list and _is_of_colors_only(phrases[:cut]):
        parts = [[phrase] for phrase in phrases[:cut] if phrase.meaning == "color"]
        is_fading = "fade" in values_of(phrases[:cut], "pattern")
        each_ms = _FLASH_MS if each_ms is None and _has(phrases[:cut], "decoration") else each_ms
    else:
        parts = _parts_of(phrases[:cut], is_list=is_list)
    last_parts = _parts_of(phrases[cut:], is_list=False)
    if not (parts[1:] or (parts and (is_timed or goes_off))):
        return None
    length = whole.value if whole else None
    return Plan(parts, last_parts, each_ms, times, repeats, is_fading, goes_off, length)


def _has(phrases: Sequence[Phrase], *meanings: str) -> bool:
    return any(phrase.meaning in meanings for phrase in phrases)


def _with_colors_apart(words: Sequence[str], vocabulary: Vocabulary) -> list[str]:
    """A transcript may have no commas, and "red green" would then be read as one colour."""

    def is_color(word: str) -> bool:
        return _has(vocabulary.phrases([word]), "color")

    apart = list(words[:1])
    is_punctuated = any(
        word == BREAK and is_color(after) for word, after in itertools.pairwise(words)
    )
    for one, other in itertools.pairwise(words):
        are_two = is_color(one) and is_color(other) and not is_punctuated
        is_shade = one not in BASIC and (other in BASIC or is_color(one + other))  # "lime green"
        apart += [BREAK, other] if are_two and not is_shade else [other]
    return apart


def _whole_length(phrases: Sequence[Phrase], each_ms: float | None) -> Phrase | None:
    """Finds the length of "repeat for a minute", or the only one beside a length for each part."""
    said = [phrase for phrase in phrases if phrase.meaning not in GLUE]
    if [phrase.meaning for phrase in said[-2:]] == ["repeat", "length"]:
        return said[-1]
    said = [phrase for phrase in said if phrase.meaning != "repeat"]
    if each_ms is None or len(values_of(said, "length")) != 1:
        return None
    return next((phrase for phrase in (said[0], said[-1]) if phrase.meaning == "length"), None)


def _is_of_colors_only(phrases: Sequence[Phrase]) -> bool:
    """Whether they are some colours, with no more than a word for how those take turns."""
    ways = {*values_of(phrases, "pattern"), *values_of(phrases, "decoration")}
    is_plain = holds_only(phrases, "color", "pattern", "decoration", "between", "from", "repeat")
    return is_plain and len(values_of(phrases, "color")) > 1 and ways <= {"cycle", "fade", "flash"}


def _parts_of(phrases: Sequence[Phrase], *, is_list: bool) -> list[_Part]:
    """Cuts at each "then", between parts with their own lengths, and between a list's items."""
    phrases = [phrase for phrase in phrases if phrase.meaning not in ("first", "repeat")]
    is_chain = _has(phrases, "then")
    parts: list[_Part] = [[]]
    for index, phrase in enumerate(phrases):
        part, later = parts[-1], phrases[index + 1 :]
        are_timed = _has(part, "length") and _has(later, "length")
        if phrase.meaning == "and" and is_list and _has(part, *_THINGS):
            # "Red and gold stripes" is one look.
            is_one = [p.meaning for p in (part[-1], *later[:2])] == ["color", "color", "pattern"]
            are_timed |= phrase.words == (BREAK,) or not (is_chain or is_one)
        if phrase.meaning == "then" or (phrase.meaning == "and" and are_timed):
            parts.append([])
        elif are_timed and phrase.meaning in _THINGS and part[1:] and part[-1].meaning == "length":
            parts.append([phrase])
        elif (
            phrase.meaning == "length"
            and part
            and part[0].meaning == "length"
            and _has(part, *_THINGS)
        ):
            parts.append([phrase])  # "ten seconds red ten seconds blue"
        else:
            part.append(phrase)
    return [part for part in parts if not holds_only(part)]


def read_sequence(plan: Plan, read_part: Callable[[_Part], Look | None]) -> Look | None:
    """Returns None unless `read_part` can read every part, and all the timing can be kept."""
    if len(plan.parts + plan.last_parts) > _MOST_PARTS or _is_timing_of_a_part(plan):
        return None
    body = _read_parts(plan.parts, plan.each_ms, read_part)
    coda = _read_parts(plan.last_parts, None, read_part)
    if not body or coda is None or (plan.length and plan.length.link == "over"):
        return None
    looks = [look for look, _ in body + coda if look]
    if not looks:
        return None
    if len(body) == 1 and (plan.times or plan.each_ms is not None):
        steps = _one_pass(looks[0], body[0][1], plan)
    else:
        steps = [step for look, length_ms in body for step in _steps_of(look, length_ms)]
    if steps is None:
        return None
    if plan.is_fading:
        colors = [command["params"]["color"] for command, _ in steps]
        routes = zip(colors, [*colors[1:], colors[0]], strict=True)
        steps = [(pattern_of("fade", route), plan.each_ms or STEP_MS) for route in routes]

    overlays = [look.program.to_dict().get("overlay") for look in looks]
    program = program_of(
        ", then ".join((look.program.name or "") if look else "dark" for look, _ in body + coda),
        steps + [step for look, length_ms in coda for step in _steps_of(look, length_ms)],
        loop=plan.repeats and not coda,
        overlay=next(filter(None, overlays), None),
        layers=next(filter(None, (look.program.to_dict().get("layers") for look in looks)), ()),
    )
    lengths_ms = [step.duration_ms or STEP_MS for step in program.steps]
    whole_ms = sum(lengths_ms) + ((plan.times or 1) - 1) * sum(lengths_ms[: len(steps)])
    is_limited = plan.length is not None and plan.length.link == "for"
    # A last part with no length of its own stays.
    ends = (coda or body)[-1][1] is not None if coda or not plan.repeats else bool(plan.times)
    look = Look(
        repeated(program, plan.times, len(steps)) if plan.times else program,
        "picture" if any(look.source == "picture" for look in looks) else "scene",
        looks[0].level,
        plan.length,
        plan=_told(plan, [length_ms for _, length_ms in body]),
    )
    if plan.goes_off and is_limited and plan.length and not plan.times:
        return replace(look, length=None, off_after_ms=plan.length.ms)
    if plan.goes_off:
        return replace(look, off_after_ms=whole_ms)
    return replace(look, back_after_ms=whole_ms) if ends else look


def repeated(program: Program, times: int, steps: int | None = None) -> Program:
    """Makes a program play so often, or only its first `steps`."""
    is_part = steps is not None and steps < len(program.steps)
    end = {"end_step": program.steps[steps - 1].id} if steps and is_part else {}
    return read_program(program.to_dict() | {"loop": {"count": times} | end})


def _is_timing_of_a_part(plan: Plan) -> bool:
    """In "campfire, then flash blue three times", the count is not for all of it.

    Nor is the pace in "campfire, then alternate red and blue every second".
    """
    last = plan.parts[-1] if plan.parts[1:] else []
    is_counted = plan.times is not None and _has(last, "decoration", "movement")
    takes_turns = "cycle" in values_of(last, "pattern") or "flash" in values_of(last, "decoration")
    has_lengths = any(_has(part, "length") for part in plan.parts)
    return is_counted or (plan.each_ms is not None and bool(last) and (takes_turns or has_lengths))


def _read_parts(
    parts: Sequence[_Part], each_ms: float | None, read_part: Callable[[_Part], Look | None]
) -> list[tuple[Look | None, float | None]] | None:
    """Returns each part's look, which is None for the dark, with its length if that was said."""
    read: list[tuple[Look | None, float | None]] = []
    for part in parts:
        lengths = values_of(part, "length")
        own_ms = [length.ms for length in lengths if length.link != "after"]
        for wait in (length for length in lengths if length.link == "after"):
            if not read or read[-1][1] is not None:
                return None
            read[-1] = (read[-1][0], wait.ms)
        said = [p for p in part if p.meaning != "length" or p.value.link == "over"]
        if own_ms[1:] or (own_ms and holds_only(said)):
            return None
        if holds_only(said):
            continue
        is_dark = holds_only(said, "off") or words_of(said) == ["dark"]
        look = None if is_dark else read_part(said)
        if not (look or is_dark):
            return None
        read.append((look, own_ms[0] if own_ms else each_ms))
    if any(length_ms is not None and length_ms < SHORTEST_PART_MS for _, length_ms in read):
        raise BadInput(f"That is too fast; each part takes {spoken(SHORTEST_PART_MS)} or more.")
    return read


def _one_pass(look: Look, length_ms: float | None, plan: Plan) -> Steps | None:
    """Returns what one look does once, as in "pulse blue three times"."""
    steps, name = _own_steps(look.program), look.program.name
    command = steps[0][0]
    kind, period_ms = command.get("name"), command.get("params", {}).get("speed")
    if steps[1:]:
        if length_ms is None:
            return steps
    elif kind in ("breathing", "heartbeat") or (kind in EFFECTS and EFFECTS[kind].once):
        period_ms = length_ms or period_ms or EFFECTS[kind].period_ms
        return [(command | {"params": command["params"] | {"speed": period_ms}}, period_ms)]
    elif kind == "solid" and plan.times:
        return [(command, length_ms or _FLASH_MS), (_DARK, _FLASH_MS)]
    # The timing may be for a thing in it, as in "rain with a flash every ten seconds".
    if look.source == "picture" or look.program.layers:
        return None
    if plan.times and length_ms is None:
        raise BadInput(f"{name} has no end, so it cannot be counted; say for how long.")
    raise BadInput('One look has nothing to take turns with; try "red and blue, two seconds each".')


def _own_steps(program: Program) -> Steps:
    return [(step["command"], step.get("duration")) for step in program.to_dict()["steps"]]


def _steps_of(look: Look | None, length_ms: float | None) -> Steps:
    return (
        steps_lasting(look.program, length_ms, _MOST_STEPS_A_PART) if look else [(_DARK, length_ms)]
    )


def steps_lasting(program: Program, length_ms: float | None, most_steps: int) -> Steps:
    """Returns a program's steps so that they take exactly that long, if a length is given."""
    own = _own_steps(program)[:most_steps]
    if len(own) == 1:
        return [(own[0][0], length_ms)]
    pass_ms = sum(duration_ms or STEP_MS for _, duration_ms in own)
    if program.loop:  # a program has one loop, so a part that loops is written out
        length_ms = length_ms or max(pass_ms, _FLASHING_MS)
        passes = max(1, min(round(length_ms / pass_ms), most_steps // len(own)))
        stretch = max(1, length_ms / (pass_ms * passes))
        own = [(command, (ms or STEP_MS) * stretch) for command, ms in own * passes]
    if length_ms is None:
        return own
    steps: Steps = []
    for number, (command, duration_ms) in enumerate(own, start=1):
        is_last = number == len(own) or (duration_ms or STEP_MS) >= length_ms - 1
        steps.append((command, length_ms if is_last else duration_ms or STEP_MS))
        length_ms -= duration_ms or STEP_MS
        if is_last:
            break
    return steps


def _told(plan: Plan, lengths_ms: Sequence[float | None]) -> str:
    """Words the timing that was read, so that the reply shows what was understood."""
    told = []
    if lengths_ms[0] is not None and lengths_ms[1:] and len(set(lengths_ms)) == 1:
        told.append(f"{spoken(lengths_ms[0])} each")
    elif any(lengths_ms):
        stays = lengths_ms[-1] is None and not plan.repeats
        told.append(
            ", then ".join(spoken(ms or STEP_MS) for ms in lengths_ms[: -1 if stays else None])
        )
    if plan.repeats:
        told.append(counted(plan.times) if plan.times else "on repeat")
    return ", ".join(told)
