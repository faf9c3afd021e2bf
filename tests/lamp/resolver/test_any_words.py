"""Whatever the parser marks, in whatever order, the lamp stays whole."""

import random

import numpy as np
import pytest

from lampd.files import MODELS
from lampd.light.program import read_program
from lampd.understand.annotation import ROLES, read_lines
from lampd.understand.operations import WHOLE_LINE
from tests.support.marked import MarkedTalk

ODD_VALUES = ("0", "-3", "999999999", "1/0", "0 times", "%", "half", "black", "it", "a", "um", "é")


@pytest.mark.parametrize("turns", [300, pytest.param(1500, marks=pytest.mark.slow)])
def test_random_clauses_never_break_the_lamp(composer, turns):
    chance, said = random.Random(3), MarkedTalk(composer)
    by_operation = {}
    for clauses in read_lines(MODELS / "corpus" / "requests" / "manual.txt"):
        for clause in clauses:
            by_operation.setdefault(clause.operation, []).append(clause.annotated())
    kinds = [lines for operation, lines in by_operation.items() if operation not in WHOLE_LINE]

    def clause():
        line = chance.choice(chance.choice(kinds))
        mistake = f" [{chance.choice(ROLES)} {chance.choice(ODD_VALUES)}]"
        return line + mistake * (chance.random() < 0.3)

    sources = set()
    for _ in range(turns):
        line = " | ".join(clause() for _ in range(chance.randint(1, 3)))
        frame = said.say(line).wait(chance.choice([0, 0.3, 70])).shown()
        assert np.isfinite(frame).all(), line
        assert 0 <= frame.min() <= frame.max() < 255.5, line
        assert read_program(said.lamp.program.to_dict()) == said.lamp.program, line
        assert said.source != "none" or said.needs_model or said.reply, line
        sources.add(said.source)
    assert sources == {"none", "command", "edit", "scene", "picture"}
