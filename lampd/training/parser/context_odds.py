"""Learns from the corpus's conversations what is likely to be said after what."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import get_args

import numpy as np

from lampd.training.parser.examples import Line
from lampd.understand.annotation import read_line
from lampd.understand.context import CUES, Context
from lampd.understand.decoding import Floats
from lampd.understand.operations import OPERATIONS, WHOLE_LINE, QuestionOperation

# After these, the lamp's last request is still the one before.
_PASSED_OVER = (*WHOLE_LINE, *get_args(QuestionOperation), "value", "another", "yes", "no")
_STARTING_A_TIMER = ("timer", "countdown", "pomodoro")
_CAUTION = 3.0
"""How strongly the odds are drawn to even, so that a few lines decide nothing."""
_WEIGHT = 0.5
"""At full weight they outvote plain words, as in "cancel the alarm" just after a timer."""


def in_context(files: Sequence[Path]) -> Iterator[tuple[Line, Context]]:
    """Each line, with the context that the lamp would have when it is said."""
    for file in files:
        context = Context()
        for written in file.read_text("utf-8-sig").splitlines():
            if not written.startswith(" "):
                context = Context()
            if written.strip() in ("# asks", "# rings"):
                context = context._replace(asks="asks" in written, rings="rings" in written)
            elif written.strip()[:1] not in ("", "#"):
                line = read_line(written)
                yield line, context
                context = _after(line, context)


def _after(line: Line, context: Context) -> Context:
    done = [clause.operation for clause in line if clause.operation not in _PASSED_OVER]
    has_timer = context.has_timer and not context.rings and "timer.cancel" not in done
    return Context(
        last=done[-1] if done else context.last,
        has_timer=has_timer or any(operation in _STARTING_A_TIMER for operation in done),
    )


def context_odds(files: Sequence[Path]) -> Floats:
    """What each cue, by row, adds to each operation's score. It is a logistic regression."""
    turns = [(line, context) for line, context in in_context(files) if context.cues]
    rows = {context: row for row, context in enumerate(dict.fromkeys(c for _, c in turns))}
    said = np.zeros((len(rows), len(OPERATIONS)))
    for line, context in turns:
        said[rows[context], OPERATIONS.index(line[0].operation)] += 1
    cues = np.array([np.isin(CUES, context.cues) for context in rows]).reshape(-1, len(CUES))
    usual, odds = said.sum(axis=0) + 1, np.zeros((len(CUES), len(OPERATIONS)))
    for _ in range(200):
        weights = usual * np.exp(cues @ odds)
        expected = said.sum(axis=1, keepdims=True) * weights / weights.sum(axis=1, keepdims=True)
        slope = cues.T @ (said - expected) - _CAUTION * odds
        odds += np.clip(0.25 * slope / (cues.T @ expected + _CAUTION), -0.25, 0.25)
    return (_WEIGHT * odds).astype(np.float32)
