"""One look after another: "a heart for ten seconds, then rainbow"."""

from collections.abc import Callable, Sequence

from lampd.lamp.timing.times import After, For, Over
from lampd.looks.compact import Json, program_of
from lampd.understand.rules.commands import JOINTS, MAX_CLAUSES
from lampd.understand.rules.looks.manner import Look
from lampd.understand.rules.phrasebook import Phrase
from lampd.understand.rules.timing.reader import TimingReader
from lampd.understand.rules.vocabulary import PhraseBag, words_of

ReadPart = Callable[[list[str], float | None], Look | None]
"""From a part's words, and the time over which it fades."""

_FLASHING_MS = 5000
_MOST_STEPS_A_PART = 60
_OPENERS = {("first",), ("1st",), ("start",), ("begin",), ("end",), ("finish",), ("lastly",)}


def parts_of(phrases: Sequence[Phrase], timing: TimingReader) -> list[list[Phrase]]:
    """Cut at each "then", and between clauses that each have a length of their own."""
    parts: list[list[Phrase]] = [[]]
    for index, phrase in enumerate(phrases):
        is_cut = phrase.meaning == "then" or (
            phrase.meaning in JOINTS
            and all(_has_length(side, timing) for side in (parts[-1], phrases[index + 1 :]))
        )
        if is_cut:
            parts.append([])
        elif parts[-1] or phrase.words not in _OPENERS:
            parts[-1].append(phrase)
        if len(parts) > MAX_CLAUSES:
            return []
    return [part for part in parts if not PhraseBag(part).is_spent]


def _has_length(phrases: Sequence[Phrase], timing: TimingReader) -> bool:
    return any(isinstance(when, For) for when in timing.split_when(words_of(phrases)).whens)


def read_sequence(
    parts: Sequence[Sequence[Phrase]], timing: TimingReader, read_part: ReadPart
) -> Look | None:
    steps: list[tuple[Json, float | None]] = []
    looks: list[Look] = []
    for part in parts:
        split = timing.split_when(words_of(p for p in part if p.meaning != "repeat"))
        words = split.rest if split.is_sure else words_of(part)
        lengths_ms = {
            type(when): getattr(when, "ms", None) for when in split.whens if split.is_sure
        }
        if lengths_ms.keys() - {For, Over, After} or (After in lengths_ms and not steps):
            return None
        if not words:
            continue
        look = read_part(words, lengths_ms.get(Over))
        if look is None:
            return None
        if After in lengths_ms:
            steps[-1] = (steps[-1][0], lengths_ms[After])
        steps += _steps_of(look, lengths_ms.get(For) or lengths_ms.get(Over))
        looks.append(look)
    if not looks:
        return None
    overlays = [look.program.to_dict().get("overlay") for look in looks]
    program = program_of(
        ", then ".join(look.program.name or "" for look in looks),
        steps,
        loop=any(PhraseBag(part).has("repeat") for part in parts),
        overlay=next(filter(None, overlays), None),
    )
    has_picture = any(look.source == "picture" for look in looks)
    return Look(program, "picture" if has_picture else "scene", looks[0].level)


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
