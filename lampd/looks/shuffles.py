"""Makes a shuffle, which is an ordinary looping program, and finds its turns again.

The id of each step names its turn. So a shuffle needs no state of its own, and is still one after
it has been edited, saved or restored.
"""

import itertools
import re
from collections.abc import Sequence
from typing import NamedTuple

from lampd.light.program import MAX_NAME_CHARS, MAX_STEPS, Program, Step, read_program
from lampd.looks.describe.sequences import steps_lasting

MAX_TURNS = 48
_ID = re.compile(r"shuffle \d+: (.*)", re.DOTALL)


class Turn(NamedTuple):
    name: str
    steps: tuple[Step, ...]
    first_index: int
    starts_ms: float

    @property
    def program(self) -> Program:
        """The look of this turn by itself, which shows until another is chosen."""
        steps = [
            step.model_dump(mode="json", exclude_unset=True) | {"id": f"s{number}"}
            for number, step in enumerate(self.steps, start=1)
        ]
        if steps[1:]:
            return read_program({"name": self.name, "steps": steps, "loop": {"count": 0}})
        return read_program({"name": self.name, "steps": [steps[0] | {"duration": None}]})


def shuffle_of(name: str, programs: Sequence[Program], every_ms: float) -> Program:
    """Shows the programs in turn, for ever."""
    steps = [
        {
            "id": f"shuffle {number}: {program.name or 'a program'}"[:MAX_NAME_CHARS],
            "command": command,
            "duration": duration_ms,
        }
        for number, program in enumerate(programs, start=1)
        for command, duration_ms in steps_lasting(program, every_ms, MAX_STEPS // len(programs))
    ]
    return read_program({"name": name[:MAX_NAME_CHARS], "steps": steps, "loop": {"count": 0}})


def with_additions_of(shuffle: Program, program: Program) -> Program:
    """Gives a program that was made from a shuffle's turns all that was laid over the shuffle."""
    added = {key: value for key, value in shuffle.to_dict().items() if key != "loop"}
    return read_program(added | program.to_dict())


def is_shuffle(program: Program) -> bool:
    return program.loop is not None and all(_ID.fullmatch(step.id) for step in program.steps)


def turns_of(program: Program) -> list[Turn]:
    """Returns a shuffle's turns in order. Any other program has none."""
    turns, index, at_ms = [], 0, 0.0
    grouped = itertools.groupby(program.steps if is_shuffle(program) else (), lambda step: step.id)
    for step_id, group in grouped:
        steps = tuple(group)
        turns.append(Turn(_ID.sub(r"\1", step_id), steps, index, at_ms))
        index, at_ms = index + len(steps), at_ms + sum(step.length_ms for step in steps)
    return turns


def turn_at(turns: Sequence[Turn], step_index: int) -> int:
    """Returns which of the turns a step belongs to."""
    return sum(turn.first_index <= step_index for turn in turns) - 1
