"""Reads one look after another: "a heart for ten seconds, then rainbow"."""

from collections.abc import Callable, Sequence

from lampd.looks.compact import STEP_MS, Json, pattern_of, program_of
from lampd.looks.describe.manner import Look
from lampd.looks.describe.phrases import Phrase, holds_only, values_of, words_of

_MOST_PARTS = 16
_FLASHING_MS = 5000
_MOST_STEPS_A_PART = 60


def parts_of(phrases: Sequence[Phrase]) -> list[list[Phrase]]:
    """Cuts at each "then", and at an "and" that has a length on both sides."""
    parts: list[list[Phrase]] = [[]]
    for index, phrase in enumerate(phrases):
        sides = (parts[-1], phrases[index + 1 :])
        if phrase.meaning == "then" or (
            phrase.meaning == "and" and all(values_of(side, "length") for side in sides)
        ):
            parts.append([])
        elif phrase.meaning != "first":
            parts[-1].append(phrase)
    return [part for part in parts if not holds_only(part)]


def read_sequence(
    parts: Sequence[Sequence[Phrase]], read_part: Callable[[list[Phrase]], Look | None]
) -> Look | None:
    """Returns None unless `read_part` can read every part. The last may be "off"."""
    if len(parts) > _MOST_PARTS:
        return None
    steps: list[tuple[Json, float | None]] = []
    looks: list[Look] = []
    goes_off = False
    for part in parts:
        lengths_ms = dict(values_of(part, "length"))
        if "after" in lengths_ms:
            if not steps:
                return None
            steps[-1] = (steps[-1][0], lengths_ms["after"])
        said = [p for p in part if p.meaning != "length" or p.value.link == "over"]
        said = [phrase for phrase in said if phrase.meaning != "repeat"]
        if holds_only(said):
            continue
        goes_off = part is parts[-1] and holds_only(said, "off")
        is_dark = holds_only(said, "off") or words_of(said) == ["dark"]
        if is_dark and not goes_off:
            steps.append((pattern_of("solid", ["#000000"]), lengths_ms.get("for")))
        elif not goes_off:
            if (look := read_part(said)) is None:
                return None
            steps += _steps_of(look, lengths_ms.get("for") or lengths_ms.get("over"))
            looks.append(look)
    if not looks:
        return None
    overlays = [look.program.to_dict().get("overlay") for look in looks]
    program = program_of(
        ", then ".join(look.program.name or "" for look in looks),
        steps,
        loop=any(values_of(part, "repeat") for part in parts),
        overlay=next(filter(None, overlays), None),
    )
    whole_ms = sum(step.duration_ms or STEP_MS for step in program.steps)
    has_picture = any(look.source == "picture" for look in looks)
    return Look(
        program,
        "picture" if has_picture else "scene",
        looks[0].level,
        off_after_ms=whole_ms if goes_off else None,
    )


def _steps_of(look: Look, length_ms: float | None) -> list[tuple[Json, float | None]]:
    own = [(step["command"], step["duration"]) for step in look.program.to_dict()["steps"]]
    if len(own) == 1:
        return [(own[0][0], length_ms)]
    if not look.program.loop:
        return own
    # A program has one loop, so a part that loops is written out.
    pass_ms = sum(duration for _, duration in own)
    wanted_ms = length_ms or max(pass_ms, _FLASHING_MS)
    passes = max(1, min(round(wanted_ms / pass_ms), _MOST_STEPS_A_PART // len(own)))
    return [
        (command, duration * wanted_ms / (pass_ms * passes)) for command, duration in own * passes
    ]
