"""Turns the parser's scores for each word into the likeliest clauses that the format allows."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from lampd.understand.annotation import Clause, Role, Span
from lampd.understand.operations import (
    NOT_FOR_THE_LAMP,
    WHOLE_LINE,
    EditOperation,
    LevelOperation,
    LookOperation,
    Operation,
)
from lampd.understand.tokens import Word

Floats = NDArray[np.float32]

_CHANGES = (*get_args(LevelOperation), *get_args(LookOperation), *get_args(EditOperation))
_GRADED = (
    "brighter dimmer faster slower warmer cooler richer paler livelier calmer bigger smaller "
    "denser sparser more less move again"
)
# Any operation but those of a whole line may also have a `room` and an `except`.
_TAKEN_BY: dict[Role, str] = {
    "small": f"{_GRADED} overshot",
    "large": f"{_GRADED} overshot",
    "by": _GRADED,
    "level": "level",
    "from": "level lowest low medium high highest fade_out",
    "color": "color paint write clock signal more less add remove replace swap back",
    "old": "replace",
    "look": "show draw more less add remove replace back",
    "text": "write",
    "part": " ".join(_CHANGES),
    "where": "move",
    "count": "signal pomodoro timer",
    "name": "another save forget rename timer remind countdown pomodoro alarm",
    "which": "back value rename timer.cancel timer.pause timer.resume timer.restart timer.add "
    "timer.cut timer.change alarm.cancel alarm.change alarm.later alarm.earlier alarm.skip "
    "schedule.cancel ask.timer ask.alarm ask.schedule",
    "when": f"{' '.join(_CHANGES)} again overshot undo redo back value another stop pause resume "
    "mute timer remind countdown pomodoro timer.pause timer.restart timer.add timer.cut "
    "timer.change alarm alarm.cancel alarm.change alarm.later alarm.earlier alarm.skip snooze "
    "schedule.cancel ask.timer ask.alarm ask.schedule",
    "rest": "pomodoro",
    "sunrise": "alarm alarm.change",
}
# A clause is tried at the few words where it is likeliest to start, if it has any chance there.
_MAX_STARTS = 10
_MIN_START_LOGIT = -4.0


def takes(operation: Operation, role: Role) -> bool:
    if operation in WHOLE_LINE:
        return False
    return role not in _TAKEN_BY or operation in _TAKEN_BY[role].split()


class Evidence(NamedTuple):
    """The logarithm of the chance that the model gives to each part of a parse."""

    starts: float
    operations: float
    roles: float
    not_for_lamp: float
    tokens: int
    """The length of the text."""


class Decoder:
    """A word's scores are, in order: that a clause starts there, the word's weight in choosing
    its clause's operation, each operation, no role, and each role beginning and then going on.
    """

    START, WEIGHT = 0, 1

    def __init__(
        self,
        operations: Sequence[Operation],
        roles: Sequence[Role],
        transitions: Floats | float = 0.0,
    ) -> None:
        self.operations, self.roles = operations, roles
        self.operation_columns = slice(2, 2 + len(operations))
        self.tag_columns = slice(2 + len(operations), 3 + len(operations) + 2 * len(roles))
        before, after = np.indices((1 + 2 * len(roles),) * 2)
        is_possible = (after == 0) | (after % 2 == 1) | (before == after) | (before == after - 1)
        self.transitions = np.where(is_possible, transitions, -np.inf).astype(np.float32)
        """The score of each tag, by column, after each tag. A role only goes on from itself."""
        is_loose = np.array([True, *(role == "room" for role in roles for _ in range(2))])
        self._is_alike = (before == after) | np.outer(is_loose, is_loose)
        self._whole_line = np.isin(operations, WHOLE_LINE)
        self._not_for_lamp = np.isin(operations, NOT_FOR_THE_LAMP)
        self._allowed_tags = {
            operation: np.array(
                [True, *(takes(operation, role) for role in roles for _ in range(2))]
            )
            for operation in operations
        }

    def tag(self, role: Role, *, begins: bool) -> int:
        return 2 * self.roles.index(role) + (1 if begins else 2)

    def decode(
        self, text: str, words: Sequence[Word], scores: Floats
    ) -> tuple[tuple[Clause, ...], Evidence]:
        # The texts of clauses are joined by spaces, so one can only start after a space.
        places = [at for at in range(1, len(words)) if words[at].start > words[at - 1].end]
        cuts = self._cuts(places, scores)
        signs = np.array([1 if at in cuts else -1 for at in places])
        of_starts = -np.logaddexp(0, -signs * scores[places, self.START]).sum()
        clauses, of_operations, of_roles = [], 0.0, 0.0
        for first, last in pairwise(cuts):
            operation, chance = self._operation(scores, first, last)
            of_operations += chance
            spans: tuple[Span, ...] = ()
            if operation not in WHOLE_LINE:
                tags, chance = self._tags(scores[first:last], operation)
                of_roles += chance
                spans = self._spans(words[first:last], tags)
            said = text[words[first].start : words[last - 1].end]
            clauses.append(Clause(operation, said, spans))
        not_for_lamp = np.logaddexp.reduce(self._pooled(scores)[self._not_for_lamp])
        tokens = sum(len(word.tokens) for word in words)
        evidence = Evidence(float(of_starts), of_operations, of_roles, float(not_for_lamp), tokens)
        return tuple(clauses), evidence

    def _cuts(self, places: list[int], scores: Floats) -> list[int]:
        """The best places to cut, by the odds of each start and of each clause's operation."""
        starts = scores[:, self.START]
        likely = [at for at in places if starts[at] > _MIN_START_LOGIT]
        likely = sorted(sorted(likely, key=lambda at: -starts[at])[:_MAX_STARTS])
        best = {0: (0.0, [0])}
        for last in [*likely, len(scores)]:
            odds = float(starts[last]) if last < len(scores) else 0.0
            best[last] = max(
                (score + odds + self._operation(scores, first, last)[1], [*cuts, last])
                for first, (score, cuts) in best.items()
            )
        return best[len(scores)][1]

    def _pooled(self, scores: Floats) -> Floats:
        weights = np.exp(_log_softmax(scores[:, self.WEIGHT]))
        return _log_softmax(weights @ scores[:, self.operation_columns])

    def _operation(self, scores: Floats, first: int, last: int) -> tuple[Operation, float]:
        chances = self._pooled(scores[first:last])
        if last - first < len(scores):
            chances[self._whole_line] = -np.inf
        return self.operations[int(chances.argmax())], float(chances.max())

    def _tags(self, scores: Floats, operation: Operation) -> tuple[list[int], float]:
        """The best tags of a conditional random field, by Viterbi's algorithm, and their chance.

        What a forbidden role held is not shared out, so a value that is dropped costs confidence.
        Doubt whether words name a room costs none, since for most lamps any room means this one.
        """
        rows = scores[:, self.tag_columns].astype(np.float64)
        barred = np.where(self._allowed_tags[operation], 0, -np.inf)
        best = self.transitions[0] + rows[0] + barred
        sources = []
        for row in rows[1:]:
            paths = best[:, None] + self.transitions
            sources.append(paths.argmax(axis=0))
            best = paths.max(axis=0) + row + barred
        tags = [int(best.argmax())]
        for source in reversed(sources):
            tags.append(int(source[tags[-1]]))
        tags.reverse()
        alike = np.where(self._is_alike[tags], rows, -np.inf)
        return tags, self._of_every_path(alike) - self._of_every_path(rows)

    def _of_every_path(self, rows: NDArray[np.float64]) -> float:
        factors, every = np.exp(self.transitions), self.transitions[0] + rows[0]
        for row in rows[1:]:
            top = every.max()
            every = np.log(np.exp(every - top) @ factors + 1e-300) + top + row
        return float(np.logaddexp.reduce(every))

    def _spans(self, words: Sequence[Word], tags: list[int]) -> tuple[Span, ...]:
        spans, offset = [], words[0].start
        for word, tag in zip(words, tags, strict=True):
            if tag % 2:
                spans.append(Span(self.roles[tag // 2], word.start - offset, word.end - offset))
            elif tag:
                spans[-1] = spans[-1]._replace(end=word.end - offset)
        return tuple(spans)


def _log_softmax(scores: Floats) -> Floats:
    shifted = scores - scores.max(axis=-1, keepdims=True)
    result: Floats = shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return result
