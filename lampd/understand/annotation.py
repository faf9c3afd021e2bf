"""Clauses with their operations and marked words: what the parser finds, and its corpus holds.

models/corpus/requests/README.md explains the format, and each operation and role.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple, cast, get_args

from lampd.errors import BadInput
from lampd.understand.operations import WHOLE_LINE, Operation

Role = Literal[
    "small", "large", "by", "level", "from", "color", "old", "look", "text", "part", "where",
    "count", "name", "which", "when", "rest", "sunrise", "room", "except", "meant",
]  # fmt: skip
ROLES: tuple[Role, ...] = get_args(Role)

_SPAN = re.compile(r"\[(\w+) ([^\[\]]+)\]")


class Span(NamedTuple):
    role: Role
    start: int
    end: int
    """The places are in the clause's text."""


class Clause(NamedTuple):
    operation: Operation
    text: str
    spans: tuple[Span, ...] = ()

    def words(self, role: Role) -> list[str]:
        """The text of each span that has this role, in order."""
        return [self.text[span.start : span.end] for span in self.spans if span.role == role]

    def annotated(self) -> str:
        text = self.text
        for role, start, end in reversed(self.spans):
            text = f"{text[:start]}[{role} {text[start:end]}]{text[end:]}"
        return f"{self.operation}: {text}"


class Parse(NamedTuple):
    candidates: list[tuple[tuple[Clause, ...], float]]
    """The likeliest ways to read the words, best first, each with its chance."""
    for_lamp: float
    """The chance that the words were meant for the lamp."""

    @property
    def clauses(self) -> tuple[Clause, ...]:
        return self.candidates[0][0]


def text_of(clauses: Sequence[Clause]) -> str:
    return " ".join(clause.text for clause in clauses)


def read_line(line: str) -> tuple[Clause, ...]:
    clauses = tuple(map(_read_clause, line.strip().split(" | ")))
    for clause in clauses:
        if clause.operation in WHOLE_LINE and (len(clauses) > 1 or clause.spans):
            raise BadInput(f"{clause.operation} is always a whole line, with no roles")
    return clauses


def read_lines(path: Path) -> Iterator[tuple[Clause, ...]]:
    for number, line in _numbered(path):
        try:
            yield read_line(line)
        except BadInput as error:
            raise BadInput(f"{path}:{number}: {error}") from None


def _numbered(path: Path) -> Iterator[tuple[int, str]]:
    lines = enumerate(path.read_text("utf-8-sig").splitlines(), 1)
    return ((number, line) for number, line in lines if line.strip()[:1] not in ("", "#"))


def _read_clause(written: str) -> Clause:
    name, _, marked = written.partition(": ")
    if name not in get_args(Operation) or not marked.strip():
        raise BadInput(f"expected an operation, a colon and words, not {written!r}")
    plain, *rest = _SPAN.split(marked.strip())
    spans = []
    for role, words, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        if role not in ROLES:
            raise BadInput(f"{role!r} is no role")
        spans.append(Span(cast("Role", role), len(plain), len(plain) + len(words)))
        plain += words + after
    if re.search(r"[\[\]|]", plain):
        raise BadInput(f"there is a stray bracket or bar in {written!r}")
    return Clause(cast("Operation", name), plain, tuple(spans))


def _check(paths: Sequence[Path]) -> bool:
    """Prints each faulty line, and how often each operation comes."""
    counts, faults = Counter[str](), 0
    for path in paths:
        for number, line in _numbered(path):
            try:
                counts.update(clause.operation for clause in read_line(line))
            except BadInput as error:
                faults += 1
                print(f"{path}:{number}: {error}")
    print(", ".join(f"{name} {counts[name]}" for name in get_args(Operation)))
    print(f"{counts.total()} clauses, {faults} faulty lines")
    return not faults


if __name__ == "__main__":
    sys.exit(not _check([Path(name) for name in sys.argv[1:]]))
