"""Durations, clock times, days and selectors."""

from lampd.understand.annotation import Clause


def times_in(clause: Clause) -> dict[str, object]:
    """The frame's `time`, `which`, `rest_s` and `sunrise`. Raises `BadInput`."""
    return {}
