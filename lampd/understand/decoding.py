"""Turns the parser's scores for each word into the likeliest parses that the format allows."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TypeVar, get_args

import numpy as np
from numpy.typing import NDArray

from lampd.understand.annotation import Clause, Parse, Role, Span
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
_Item = TypeVar("_Item")
_Choices = list[tuple[tuple[_Item, ...], float]]
"""Sequences with their chances, likeliest first."""

_CHANGES = (*get_args(LevelOperation), *get_args(LookOperation), *get_args(EditOperation))
_GRADED = (
    "brighter dimmer faster slower warmer cooler richer paler livelier calmer bigger smaller "
    "denser sparser more less move again louder quieter"
)
# Any operation but those of a whole line may also have a `room`, an `except` and a `meant`.
_TAKEN_BY: dict[Role, str] = {
    "small": f"{_GRADED} overshot add",
    "large": f"{_GRADED} overshot add",
    "by": _GRADED,
    "level": "level volume limit",
    "from": "level lowest low medium high highest fade_out",
    "color": "color paint write clock signal music more less add remove replace swap only back",
    "old": "replace",
    "look": "show draw shuffle music more less add remove replace swap only back",
    "text": "write add replace teach teach.add",
    "part": f"{' '.join(_CHANGES)} ask.color",
    "where": "move add",
    "count": "signal pomodoro timer",
    "name": "another save forget rename timer remind countdown pomodoro alarm stopwatch teach "
    "teach.add routine unlearn ask.phrases",
    "which": "back value rename timer.cancel timer.pause timer.resume timer.restart timer.add "
    "timer.cut timer.change alarm.cancel alarm.change alarm.later alarm.earlier alarm.skip "
    "alarm.unskip schedule.cancel ask.timer ask.alarm ask.schedule ask.sun",
    "when": f"{' '.join(_CHANGES)} again overshot undo redo back value another stop pause resume "
    "mute timer remind countdown pomodoro timer.pause timer.restart timer.add timer.cut "
    "timer.change alarm alarm.cancel alarm.change alarm.later alarm.earlier alarm.skip snooze "
    "alarm.unskip schedule.cancel ask.timer ask.alarm ask.schedule ask.sun routine limit "
    "limit.cancel sound.off sound.on louder quieter",
    "rest": "pomodoro",
    "sunrise": "alarm alarm.change",
}
# Each search keeps so many choices, and none that is this much less likely than its best.
_BEAM = 8
_LEAST_SHARE = 0.02
_LEAST_KEPT = 0.6


def takes(operation: Operation, role: Role) -> bool:
    if operation in WHOLE_LINE:
        return False
    return role not in _TAKEN_BY or operation in _TAKEN_BY[role].split()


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
        tag_odds: Floats | float = 0.0,
    ) -> None:
        self.operations, self.roles = operations, roles
        self.operation_columns = slice(2, 2 + len(operations))
        self.tag_columns = slice(2 + len(operations), 3 + len(operations) + 2 * len(roles))
        before, after = np.indices((1 + 2 * len(roles),) * 2)
        is_possible = (after == 0) | (after % 2 == 1) | (before == after) | (before == after - 1)
        self.transitions = np.where(is_possible, transitions, -np.inf).astype(np.float32)
        """The score of each tag, by column, after each tag. A role only goes on from itself."""
        is_allowed = [
            [True, *(takes(operation, role) for role in roles for _ in range(2))]
            for operation in operations
        ]
        self.tag_odds = np.where(is_allowed, tag_odds, -np.inf).astype(np.float32)
        """What each operation, by row, adds to the score of each tag."""
        self._whole_line = np.isin(operations, WHOLE_LINE)
        self._not_for_lamp = np.isin(operations, NOT_FOR_THE_LAMP)

    def tag(self, role: Role, *, begins: bool) -> int:
        return 2 * self.roles.index(role) + (1 if begins else 2)

    def decode(
        self, text: str, words: Sequence[Word], scores: Floats, odds: Floats | float = 0.0
    ) -> Parse:
        """`odds` are what the context adds to the score of each operation, in the first clause."""

        @functools.cache
        def clauses(first: int, last: int) -> list[tuple[Clause, float]]:
            chances = self._operations(scores[first:last], 0.0 if first else odds)
            if last - first < len(words):
                chances[self._whole_line] = 0
            said = text[words[first].start : words[last - 1].end]
            return [
                (Clause(self.operations[index], said, _spans(self.roles, words[first:last], tags)),
                 chance * of_tags)
                for index, chance in _likeliest(enumerate(chances.tolist()))
                for tags, of_tags in self._tags(scores[first:last], index)
            ]  # fmt: skip

        parses = _likeliest(
            (parse, of_cuts * chance)
            for cuts, of_cuts in self._cuts(words, scores)
            for parse, chance in _combined(clauses(*ends) for ends in pairwise(cuts))
        )
        # What the beams drop is mostly more of the same, unless they drop most of it.
        kept = max(_LEAST_KEPT, sum(chance for _, chance in parses))
        parses = [(parse, chance / kept) for parse, chance in parses]
        return Parse(parses, float(self._operations(scores, odds)[~self._not_for_lamp].sum()))

    def _cuts(self, words: Sequence[Word], scores: Floats) -> Iterator[tuple[list[int], float]]:
        # The texts of clauses are joined by spaces, so one can only start after a space.
        places = [at for at in range(1, len(words)) if words[at].start > words[at - 1].end]
        chances = (0.5 + 0.5 * np.tanh(scores[places, self.START] / 2)).tolist()
        choices = ([(at, cut), (0, 1 - cut)] for at, cut in zip(places, chances, strict=True))
        for picked, chance in _combined(choices):
            yield [0, *filter(None, picked), len(words)], chance

    def _operations(self, scores: Floats, odds: Floats | float) -> NDArray[np.float64]:
        weights = _softmax(scores[:, self.WEIGHT])
        return _softmax(weights @ scores[:, self.operation_columns] + odds)

    def _tags(self, scores: Floats, operation: int) -> _Choices[int]:
        """The likeliest tags of a conditional random field, by a beam search."""
        if self._whole_line[operation]:
            return [((0,) * len(scores), 1.0)]
        rows = scores[:, self.tag_columns].astype(np.float64) + self.tag_odds[operation]
        factors, of_steps = np.exp(rows - rows.max(axis=1, keepdims=True)), np.exp(self.transitions)
        # The weight of all the ways on from each tag makes every step's chances exact.
        onward = np.ones(factors.shape)
        for at in range(len(rows) - 1, 0, -1):
            ways = of_steps @ (factors[at] * onward[at])
            onward[at - 1] = ways / ways.max()
        paths: _Choices[int] = [((), 1.0)]
        for ahead in factors * onward:
            steps = of_steps[[path[-1] if path else 0 for path, _ in paths]] * ahead
            steps *= np.array([[chance] for _, chance in paths]) / steps.sum(1, keepdims=True)
            kept = np.argwhere(steps >= _LEAST_SHARE * steps.max()).tolist()
            paths = _likeliest(((*paths[row][0], tag), float(steps[row, tag])) for row, tag in kept)
        # Most of what the beam drops differs only in where a long description ends.
        total = sum(chance for _, chance in paths)
        return [(path, chance / total) for path, chance in paths]


def _spans(roles: Sequence[Role], words: Sequence[Word], tags: Sequence[int]) -> tuple[Span, ...]:
    spans, offset = [], words[0].start
    for word, tag in zip(words, tags, strict=True):
        if tag % 2:
            spans.append(Span(roles[tag // 2], word.start - offset, word.end - offset))
        elif tag:
            spans[-1] = spans[-1]._replace(end=word.end - offset)
    return tuple(spans)


def _likeliest(choices: Iterable[tuple[_Item, float]]) -> list[tuple[_Item, float]]:
    ranked = sorted(choices, key=lambda choice: -choice[1])[:_BEAM]
    return [choice for choice in ranked if choice[1] >= _LEAST_SHARE * ranked[0][1]]


def _combined(steps: Iterable[Sequence[tuple[_Item, float]]]) -> _Choices[_Item]:
    """The likeliest ways to take one choice at each step."""
    ways: _Choices[_Item] = [((), 1.0)]
    for step in steps:
        ways = _likeliest(
            ((*way, item), so_far * chance) for way, so_far in ways for item, chance in step
        )
    return ways


def _softmax(scores: NDArray[np.floating]) -> NDArray[np.float64]:
    weights = np.exp(scores.astype(np.float64) - scores.max())
    chances: NDArray[np.float64] = weights / weights.sum()
    return chances
