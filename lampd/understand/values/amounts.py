"""Levels, amounts, counts and directions."""

from lampd.understand.annotation import Clause


def amounts_in(clause: Clause) -> dict[str, object]:
    """The frame's `by`, `percent`, `from_percent`, `count` and `where`. Raises `BadInput`."""
    return {}
