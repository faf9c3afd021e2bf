"""The parser's training data, which needs no PyTorch, and the whole recipe on a tiny corpus."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from lampd.errors import BadInput
from lampd.training.parser import evaluation, examples
from lampd.training.parser.context_odds import context_odds, in_context
from lampd.training.parser.recipe import epochs
from lampd.understand.annotation import Parse, read_line
from lampd.understand.context import CUES, Context
from lampd.understand.operations import OPERATIONS
from lampd.understand.tokens import places_of_words
from lampd.understand.understander import meaning_of
from tests.support.parts import missing

LINES = [
    "off: turn it off",
    "dimmer: that's [large way] too bright!",
    "color: no, [color deep blue].",
    "alarm: wake me [when at 6:45 a.m.] | show: and show [look a duck]",
    "timer: [name egg] timer [when for five minutes]",
    "talk: we should paint the hall green",
]
CONVERSATION = """\
timer: time the [name rice]
  # asks
  value: [when ten minutes]
  talk: is the table laid?
  # rings
  stop: yes, yes
  dimmer: a bit lower
off: lights out
"""


def test_whole_writers_are_held_out_and_never_the_manual(tmp_path):
    for name in ("manual", "manual-time", "cooks", "children", "guests"):
        (tmp_path / f"{name}.txt").touch()
    trained_on, held_out = examples.split(tmp_path, ["cooks", "guests.txt"])
    assert [file.stem for file in trained_on] == ["children", "manual-time", "manual"]
    assert [file.stem for file in held_out] == ["cooks", "guests"]
    for name in ("manual-time", "nonesuch"):
        with pytest.raises(BadInput, match="no writer's file"):
            examples.split(tmp_path, [name])


def test_variation_is_seeded_and_keeps_lines_well_formed():
    lines = [*map(read_line, LINES)] * 100
    epoch = next(epochs(lines, [], Random(1)))
    assert epoch == next(epochs(lines, [], Random(1)))
    assert len({example.clauses for example in epoch}) > 300
    for clauses in (example.clauses for example in epoch):
        assert read_line(" | ".join(clause.annotated() for clause in clauses)) == clauses
        for clause in clauses:
            starts, ends = zip(*places_of_words(clause.text), strict=True)
            assert all(span.start in starts and span.end in ends for span in clause.spans), clause


@pytest.mark.parametrize(
    ("found", "is_right"),
    [
        ("show: show a [look duck], love, | off: then off [when at ten]", True),
        ("show: show [look a duck], love, | off: then off at ten", False),
        ("draw: show [look a duck], love, | off: then off [when at ten]", False),
    ],
)
def test_only_operations_and_values_decide_what_is_right(found, is_right):
    wanted = read_line("show: show [look a duck], | off: love, then off [when at ten]")
    parse = Parse([(read_line(found), 1)], 1)
    assert evaluation.Result(wanted, parse.clauses, meaning_of(parse)).is_right == is_right


def test_a_conversation_gives_each_line_its_context(tmp_path):
    (tmp_path / "cooks.txt").write_text(CONVERSATION)
    assert [context for _, context in in_context([tmp_path / "cooks.txt"])] == [
        Context(),
        Context(last="timer", asks=True, has_timer=True),
        Context(last="timer", has_timer=True),
        Context(last="timer", rings=True, has_timer=True),
        Context(last="stop"),
        Context(),
    ]


def test_what_often_follows_a_cue_gets_better_odds_after_it(tmp_path):
    (tmp_path / "cooks.txt").write_text(CONVERSATION * 50)
    odds = context_odds([tmp_path / "cooks.txt"])
    likeliest = {cue: OPERATIONS[row.argmax()] for cue, row in zip(CUES, odds, strict=True)}
    assert (likeliest["asks"], likeliest["rings"]) == ("value", "stop")
    assert not odds[CUES.index("snooze")].any()


@pytest.mark.slow
def test_the_recipe_learns_a_tiny_corpus_and_repeats_itself(tmp_path):
    torch = Path(sys.prefix, "torch")  # where `make parser` puts it
    if not (torch.is_dir() or importlib.util.find_spec("torch")):
        missing("PyTorch")
    for writer in ("one", "two"):
        (tmp_path / f"{writer}.txt").write_text("\n".join(LINES * 10))
    path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(torch)]))
    command = [sys.executable, "-m", "lampd.training.parser", f"--corpus={tmp_path}"]
    command += ["--held-out=two", "--epochs=40", "--batch-tokens=64", "--rank=8"]

    def run(name, *more):
        given = [*command, f"--out={tmp_path / name}", *more]
        return subprocess.check_output(given, env=os.environ | {"PYTHONPATH": path}, text=True)

    for name in ("first", "second"):
        assert "Held out, 60 lines: right 100.0%" in run(name)
    assert (tmp_path / "first").read_bytes() == (tmp_path / "second").read_bytes()

    further = [f"--start={tmp_path / 'first'}", "--new=one", "--epochs=1", "--rate=1e-9"]
    assert "Held out, 60 lines: right 100.0%" in run("third", *further)
