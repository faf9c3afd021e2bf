"""Scores the parser on annotated lines, and tells how far its confidence can be trusted."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lampd.training.parser.examples import Line
from lampd.understand.annotation import text_of
from lampd.understand.context import Context
from lampd.understand.meaning import Meaning
from lampd.understand.operations import WHOLE_LINE
from lampd.understand.parser import Parser
from lampd.understand.understander import gist_of, meaning_of
from lampd.understand.values import frames_of

Turns = Sequence[tuple[Line, Context]]

_THRESHOLDS = (0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)


class Result(NamedTuple):
    wanted: Line
    found: Line
    meaning: Meaning

    @property
    def is_right(self) -> bool:
        """The same operations and values, or else that both change nothing."""
        if _is_request(self.wanted):
            return gist_of(self.meaning.frames) == gist_of(frames_of(self.wanted))
        return not _is_request(self.found)


def results(parser: Parser, turns: Turns) -> list[Result]:
    parses = ((line, parser.parse(text_of(line), context)) for line, context in turns)
    return [Result(line, parse.clauses, meaning_of(parse)) for line, parse in parses]


def misses(scored: Sequence[Result]) -> Iterator[str]:
    for wanted, found, meaning in (result for result in scored if not result.is_right):
        both = (" | ".join(clause.annotated() for clause in line) for line in (wanted, found))
        yield "\t".join((f"{meaning.confidence:.2f}", *both))


def report(scored: Sequence[Result]) -> Iterator[str]:
    right = np.array([result.is_right for result in scored])
    named = [(_operations(result.wanted), _operations(result.found)) for result in scored]
    confusions = Counter(pair for pair in named if pair[0] != pair[1])
    same = 1 - confusions.total() / len(scored)
    yield f"{len(scored)} lines: right {right.mean():.1%}, operations {same:.1%}"
    yield "  Taken for another: " + ", ".join(
        f"{wanted} for {found} {count}" for (wanted, found), count in confusions.most_common(20)
    )
    # Only a request can do harm, so what changes nothing is counted apart.
    is_request, is_taken = np.array([[*map(_is_request, result[:2])] for result in scored]).T
    confidences = np.array([result.meaning.confidence for result in scored])
    for threshold in _THRESHOLDS:
        acted = is_taken & (confidences >= threshold)
        yield (
            f"  From {threshold:.2f}: {_share(acted, is_request)} of requests, "
            f"{_share(right, acted)} right; {_share(acted, ~is_request)} of the rest taken for one"
        )


def _is_request(line: Line) -> bool:
    return line[0].operation not in WHOLE_LINE


def _operations(line: Line) -> str:
    return " | ".join(clause.operation for clause in line)


def _share(hits: np.ndarray, among: np.ndarray) -> str:
    return f"{hits[among].mean():.1%}" if among.any() else "none"
