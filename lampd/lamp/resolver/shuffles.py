"""Resolves a request for a shuffle, and those that move one on or end it."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from lampd.errors import BadInput
from lampd.lamp import actions as do
from lampd.lamp.reading import Reading, Situation
from lampd.lamp.resolver import timing
from lampd.lamp.resolver.edits.revising import as_edit
from lampd.lamp.resolver.looks import is_for_a_part, playing_at
from lampd.lamp.state import Lamp
from lampd.lamp.timing import replies
from lampd.lamp.timing.times import DAY_MS, MINUTE_MS, SECOND_MS
from lampd.light.edits import is_plain
from lampd.light.program import read_program
from lampd.light.scheduler import CompiledProgram
from lampd.looks.describe import LookReader
from lampd.looks.describe.assortments import Assortment, names_some
from lampd.looks.describe.rhythm import rhythm_of, spoken
from lampd.looks.describe.sequences import SHORTEST_PART_MS
from lampd.looks.describe.things import Addition
from lampd.looks.shuffles import (
    MAX_TURNS,
    Turn,
    is_shuffle,
    shuffle_of,
    turn_at,
    turns_of,
    with_additions_of,
)
from lampd.understand.meaning import MeaningFrame
from lampd.understand.time_values import TWO_TIMES, Time
from lampd.words import request_words

_USUAL_MS = 5 * MINUTE_MS
_MOST_NAMED = 5
_MOVING_ON = ("surprise", "retry", "another")


class _Place(NamedTuple):
    turns: list[Turn]
    number: int
    """Which of the turns shows, counted from 0."""
    into_ms: float
    """How long the turn has shown."""


def asks_for_shuffle(frame: MeaningFrame) -> bool:
    """A surprise or another colour "every minute" is a shuffle too."""
    is_paced = frame.time is not None and frame.time.every_s is not None
    return frame.operation == "shuffle" or (
        is_paced and frame.operation in ("surprise", "any_color")
    )


def resolve_shuffle(frame: MeaningFrame, situation: Situation, looks: LookReader) -> Reading:
    if is_for_a_part(frame):
        raise BadInput("A shuffle takes the whole lamp, and not a part of it.")
    time, lamp = frame.time or Time(), situation.moment.lamp
    described = "colours" if frame.operation == "any_color" else frame.look or ""
    scenes, things = looks.with_things(described)
    # In "scenes with rain" nothing else says which scenes are meant, so the rain does.
    described, things = (scenes, things) if names_some(scenes) else (described, [])
    words, each_ms, times = rhythm_of(request_words(" ".join([described, *frame.colors])))
    if times or frame.count:
        raise BadInput("A shuffle goes on until you choose something else, or for a time.")
    every_ms = _pace_ms(time, each_ms)
    if frame.which and (place := _place_in(lamp, situation.moment.now_ms)):
        reading = _at_a_new_pace(lamp, place, every_ms)
    else:
        words += [word for name in frame.except_rooms for word in ("except", *request_words(name))]
        saved = [look.program for look in situation.saved.values() if not is_shuffle(look.program)]
        found = looks.assortments.described_by(words, saved)
        reading = _shuffled(found, every_ms, things, situation, looks)
    rest = time.model_copy(update={"every_s": None})
    if rest.model_copy(update={"is_alone": False, "is_shared": False}) == Time():
        return reading
    return timing.timed(reading, frame.model_copy(update={"time": rest}), situation)


def steered(frame: MeaningFrame, situation: Situation) -> Reading | None:
    """Returns None unless the frame moves a shuffle on, holds it, or gives a sequence a pace."""
    lamp, operation = situation.moment.lamp, frame.operation
    if operation == "value" and frame.time:
        return _sequence_paced(frame.time, lamp)
    place = _place_in(lamp, situation.moment.now_ms) if lamp.on and not frame.time else None
    if place is None or lamp.playback is None:
        return None
    turn, rank = place.turns[place.number], frame.which.rank if frame.which else None
    is_waiting = lamp.timers.is_ringing or situation.question or situation.is_pending
    is_ending = operation == "stop" or (operation == "cancel" and not situation.is_last_fresh)
    if (is_ending and not is_waiting) or (operation in ("keep", "freeze", "remove") and rank):
        program = with_additions_of(lamp.program, turn.program)
        stay = do.Seek(CompiledProgram(program), place.into_ms, f"Staying on {turn.name}.")
        return Reading((stay,), adjusts=True)

    is_next = operation in _MOVING_ON or (operation == "value" and rank in ("next", "other"))
    is_next |= operation == "again" and situation.change is None
    is_next |= operation == "any_color" and is_plain(turn.program)
    is_back = operation == "back" and not (frame.look or frame.colors) and rank in (None, "other")
    is_back &= not (frame.which and frame.which.ordinal not in (None, -1))
    if not (is_next or (is_back and (place.number or lamp.playback.passes_done))):
        return None
    turn = place.turns[(place.number + (1 if is_next else -1)) % len(place.turns)]
    remark = f"Showing {turn.name}; the shuffle goes on."
    return Reading((do.Seek(lamp.playback.compiled, turn.starts_ms, remark),), adjusts=True)


def _sequence_paced(time: Time, lamp: Lamp) -> Reading | None:
    """Reads "make it two seconds each", while looks of one length take turns for ever."""
    program, each_s = lamp.program, time.every_s or time.length_s
    is_endless = program.loop and not program.loop.count and not is_shuffle(program)
    is_even = program.steps[1:] and len({step.duration_ms for step in program.steps}) == 1
    if not (lamp.on and is_endless and is_even and each_s):
        return None
    each_ms, data = each_s * SECOND_MS, program.to_dict()
    if not SHORTEST_PART_MS <= each_ms <= DAY_MS:
        raise BadInput(f"Each part takes from {spoken(SHORTEST_PART_MS)} to a day.")
    steps = [step | {"duration": each_ms} for step in data["steps"]]
    paced = CompiledProgram(read_program(data | {"steps": steps}))
    return as_edit(do.Revise((), program, paced, f"Each now shows for {spoken(each_ms)}."))


def _pace_ms(time: Time, described_ms: float | None) -> float:
    said_ms = {described_ms, None if time.every_s is None else time.every_s * SECOND_MS}
    every_ms, *others = [ms for ms in said_ms if ms is not None] or [_USUAL_MS]
    if others:
        raise BadInput(TWO_TIMES)
    if not SECOND_MS <= every_ms <= DAY_MS:
        raise BadInput("A shuffle changes at most every second, and at least every day.")
    return every_ms


def _shuffled(
    found: Assortment,
    every_ms: float,
    things: Sequence[Addition],
    situation: Situation,
    looks: LookReader,
) -> Reading:
    order = random.sample(found.programs, min(len(found.programs), MAX_TURNS))
    # It must be seen to begin, so it does not open with what shows already.
    order.sort(key=lambda program: program.name == situation.moment.lamp.program.name)
    names = [program.name or "a program" for program in found.programs]
    program = shuffle_of(f"{found.title} shuffle".strip().capitalize(), order, every_ms)
    layered = looks.laid_over(program, things)
    if layered is None:
        raise BadInput("That cannot be laid over a shuffle.")
    plan = f"{_listed(names, len(order))}, {spoken(every_ms)} each"
    # Layers lie over all of a program's steps, so no one turn can have its own.
    if any(layer.is_figure or layer.zone for one in order for layer in one.layers):
        plan += ", without their layers"
    actions = playing_at(found.level, do.Play(CompiledProgram(layered), plan), situation)
    return Reading(actions, source="scene", is_recall=True)


def _listed(names: Sequence[str], count: int) -> str:
    if count < len(names):
        return f"{count} scenes picked at random"
    more = count - _MOST_NAMED
    return replies.listing([*names[:_MOST_NAMED], f"{more} more"] if more > 1 else names)


def _at_a_new_pace(lamp: Lamp, place: _Place, every_ms: float) -> Reading:
    turns = place.turns[place.number :] + place.turns[: place.number]
    program = shuffle_of(lamp.program.name or "", [turn.program for turn in turns], every_ms)
    program = with_additions_of(lamp.program, program)
    remark = f"The shuffle now gives each look {spoken(every_ms)}."
    return Reading((do.Seek(CompiledProgram(program), 0, remark),), adjusts=True)


def _place_in(lamp: Lamp, now_ms: float) -> _Place | None:
    playback = lamp.playback
    if not (
        playback and playback.compiled.program is lamp.program and (turns := turns_of(lamp.program))
    ):
        return None
    index = turn_at(turns, playback.index)
    done = lamp.program.steps[turns[index].first_index : playback.index]
    return _Place(turns, index, sum(step.length_ms for step in done) + playback.elapsed_ms(now_ms))
