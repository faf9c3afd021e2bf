"""Scores the parser on annotated lines, and fits its chances to how often it is right."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from lampd.inference.adapters import Tensors
from lampd.training.parser.examples import Line
from lampd.understand.annotation import Clause, Role, text_of
from lampd.understand.decoding import Floats
from lampd.understand.operations import NOT_FOR_THE_LAMP, WHOLE_LINE
from lampd.understand.parser import Parser, confidence_features, for_lamp_features

UNCALIBRATED: Tensors = {
    "confidence": np.array([0, 1, 0, 0], np.float32),
    "for_lamp": np.array([0, 1], np.float32),
}
_THRESHOLDS = (0.3, 0.5, 0.7, 0.8, 0.9, 0.95)
_LOOK_SHARE = 2 / 3
# Writers differ on whether a span begins with these, and no value changes with them.
_LOOSE_WORDS = frozenset(("a", "an", "the", "some", "my", "like", "just", "about", "of", "please"))


def is_right(found: Line, wanted: Line) -> bool:
    """The same operations and values. Where an aside falls, or an article, does not matter."""
    return _operations(found) == _operations(wanted) and all(
        _agree(role, _marked(one, role), _marked(other, role))
        for one, other in zip(found, wanted, strict=True)
        for role in {span.role for span in one.spans + other.spans}
    )


def _marked(clause: Clause, role: Role) -> Counter[str]:
    words = (word.strip(".,!?\"'") for word in " ".join(clause.words(role)).lower().split())
    return Counter(word for word in words if word not in _LOOSE_WORDS)


def _agree(role: Role, found: Counter[str], wanted: Counter[str]) -> bool:
    if role in ("small", "large"):
        return bool(found) == bool(wanted)
    if role == "look":  # it is matched by meaning, so most of its words will do
        return (found & wanted).total() >= _LOOK_SHARE * (found | wanted).total()
    return found == wanted


def _operations(line: Line) -> str:
    return " | ".join(clause.operation for clause in line)


def _is_for_lamp(line: Line) -> bool:
    return line[0].operation not in NOT_FOR_THE_LAMP


def calibrate(parser: Parser, lines: Sequence[Line]) -> Tensors:
    confidence, for_lamp = [], []
    for line in lines:
        found, evidence = parser.read(text_of(line))
        if evidence:
            confidence.append([*confidence_features(found, evidence), is_right(found, line)])
            for_lamp.append([*for_lamp_features(evidence), _is_for_lamp(line)])
    return {
        "confidence": _logistic(confidence, UNCALIBRATED["confidence"]),
        "for_lamp": _logistic(for_lamp, UNCALIBRATED["for_lamp"]),
    }


def _logistic(rows: list[list[float]], prior: Floats) -> Floats:
    """Regresses the last column on the others by Newton's method, drawn a little to `prior`."""
    features, outcomes = np.array(rows)[:, :-1], np.array(rows)[:, -1]
    weights = np.zeros(len(prior))
    for _ in range(25):
        chances = 0.5 + 0.5 * np.tanh(features @ weights / 2)
        slope = features.T @ (chances - outcomes) + weights - prior
        curve = (features.T * chances * (1 - chances)) @ features + np.eye(len(prior))
        weights -= np.linalg.solve(curve, slope)
    return weights.astype(np.float32)


def misses(parser: Parser, lines: Sequence[Line]) -> Iterator[str]:
    for line in lines:
        found, confidence, _ = parser.parse(text_of(line))
        if not is_right(found, line):
            wanted, got = (" | ".join(part.annotated() for part in one) for one in (line, found))
            yield f"{confidence:.2f}\t{wanted}\t{got}"


def report(parser: Parser, lines: Sequence[Line]) -> Iterator[str]:
    parses = [parser.parse(text_of(line)) for line in lines]
    pairs = [(parse.clauses, line) for parse, line in zip(parses, lines, strict=True)]
    right = np.array([is_right(*pair) for pair in pairs])
    named = [(_operations(line), _operations(found)) for found, line in pairs]
    confusions = Counter(pair for pair in named if pair[0] != pair[1])
    for_lamp = np.array([parse.for_lamp >= 0.5 for parse in parses])
    yield (
        f"{len(lines)} lines: right {right.mean():.1%}, "
        f"exact {np.mean([found == line for found, line in pairs]):.1%}, "
        f"operations {1 - confusions.total() / len(lines):.1%}, "
        f"for the lamp or not {np.mean(for_lamp == [*map(_is_for_lamp, lines)]):.1%}"
    )
    yield "  Taken for another: " + ", ".join(
        f"{wanted} for {found} {count}" for (wanted, found), count in confusions.most_common(20)
    )
    # Only a request can do harm, so what changes nothing is counted apart.
    is_taken, is_request = np.array(
        [[one[0].operation not in WHOLE_LINE for one in pair] for pair in pairs]
    ).T
    confidences = np.array([parse.confidence for parse in parses])
    for threshold in _THRESHOLDS:
        sure = confidences >= threshold
        acted = sure & is_taken
        yield (
            f"  From {threshold:.2f}: {sure.mean():.1%} of lines, {_share(right, sure)} right; "
            f"{_share(acted, is_request)} of requests, {_share(right, acted)} right; "
            f"{_share(acted, ~is_request)} of the rest taken for a request"
        )


def _share(hits: np.ndarray, among: np.ndarray) -> str:
    return f"{hits[among].mean():.1%}" if among.any() else "none"
