"""Turns examples into arrays, in batches of nearly one length."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lampd.training.parser.examples import Example
from lampd.understand.decoding import Decoder
from lampd.understand.operations import WHOLE_LINE
from lampd.understand.parser import WINDOW
from lampd.understand.tokens import Vocabulary

UNKNOWN = -100
"""A target that the loss leaves out."""


class Encoded(NamedTuple):
    """The lists after `tokens` have an item for each word, and the last one for each clause."""

    tokens: list[int]
    sizes: list[int]
    starts: list[int]
    tags: list[int]
    clause_of: list[int]
    operations: list[list[int]]


class Batch(NamedTuple):
    tokens: NDArray[np.int64]
    """By line and token, filled up with 0."""
    pooling: NDArray[np.float32]
    """By line, word and token: each token's share in each word."""
    starts: NDArray[np.int64]
    tags: NDArray[np.int64]
    word_operations: NDArray[np.int64]
    """All three are by line and word."""
    lines: NDArray[np.int64]
    """For each stretch that has an operation, its line. They are the clauses and whole lines."""
    members: NDArray[np.bool_]
    """By stretch and word."""
    operations: NDArray[np.bool_]
    """By stretch and operation: those that count as right."""
    is_clause: NDArray[np.bool_]


def encode(example: Example, vocabulary: Vocabulary, decoder: Decoder) -> Encoded:
    words, starts, tags, clause_of, operations = [], [], [], [], []
    for index, clause in enumerate(example.clauses):
        own = vocabulary.words(clause.text)
        # Roles are learned only from requests, since no others are asked for theirs.
        is_tagged = example.has_roles and clause.operation not in WHOLE_LINE
        own_tags = [0 if is_tagged else UNKNOWN] * len(own)
        for role, start, end in clause.spans:
            inside = [at for at, word in enumerate(own) if word.start < end and word.end > start]
            for at in inside:
                own_tags[at] = decoder.tag(role, begins=at == inside[0])
        words += own
        tags += own_tags
        starts += [1 if index else UNKNOWN] + [0] * (len(own) - 1)
        clause_of += [index] * len(own)
        operations.append([*map(decoder.operations.index, (clause.operation, *example.also))])
    sizes = [len(word.tokens) for word in words]
    return Encoded(vocabulary.sentence(words), sizes, starts, tags, clause_of, operations)


def grouped(lines: Iterable[Encoded], tokens: int, random: Random) -> list[list[Encoded]]:
    """Groups of about so many tokens, in a random order."""
    fitting = [line for line in lines if len(line.tokens) <= WINDOW + 2]
    random.shuffle(fitting)
    groups = list(_filled(sorted(fitting, key=lambda line: len(line.tokens)), tokens))
    random.shuffle(groups)
    return groups


def _filled(lines: list[Encoded], tokens: int) -> Iterator[list[Encoded]]:
    group: list[Encoded] = []
    for line in lines:
        if group and (len(group) + 1) * len(line.tokens) > tokens:
            yield group
            group = []
        group.append(line)
    yield group


def batch_of(group: list[Encoded], decoder: Decoder) -> Batch:
    length = max(len(line.tokens) for line in group)
    width = length - 2
    tokens = np.zeros((len(group), length), np.int64)
    pooling = np.zeros((len(group), width, length), np.float32)
    starts, tags, clause_of = np.full((3, len(group), width), UNKNOWN, np.int64)
    word_operations = np.zeros_like(tags)
    stretches = []
    for row, line in enumerate(group):
        count = len(line.sizes)
        tokens[row, : len(line.tokens)] = line.tokens
        owners = np.repeat(np.arange(count), line.sizes)
        pooling[row, owners, np.arange(len(owners)) + 1] = 1 / np.array(line.sizes)[owners]
        starts[row, :count], tags[row, :count] = line.starts, line.tags
        clause_of[row, :count] = line.clause_of
        word_operations[row, :count] = [line.operations[index][0] for index in line.clause_of]
        for index, right in enumerate(line.operations):
            stretches.append((row, clause_of[row] == index, right, True))
        if len(line.operations) > 1:  # the whole line tells whether it is for the lamp
            every = [operation for right in line.operations for operation in right]
            stretches.append((row, clause_of[row] >= 0, every, False))
    lines, members, rights, is_clause = zip(*stretches, strict=True)
    operations = np.zeros((len(stretches), len(decoder.operations)), np.bool_)
    for row, right in enumerate(rights):
        operations[row, right] = True
    return Batch(
        tokens, pooling, starts, tags, word_operations, np.array(lines), np.array(members),
        operations, np.array(is_clause),
    )  # fmt: skip
