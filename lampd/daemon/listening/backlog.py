"""Tells when sound has waited so long, behind a stalled recogniser, that it must not be obeyed."""

import time

LATE_AFTER_S = 8

# While the listener keeps up, sound comes in pieces much shorter than this.
_FRESH_PIECE_S = 0.5


class Backlog:
    def __init__(self) -> None:
        self._behind_s = 0.0
        self._is_stale = False
        self._taken_s = time.monotonic()

    def is_stale(self, piece_s: float) -> bool:
        """Takes note of the next piece. Once one is stale, all are until the backlog is gone."""
        now_s = time.monotonic()
        waited_s, self._taken_s = self._behind_s + now_s - self._taken_s, now_s
        is_fresh = piece_s < _FRESH_PIECE_S
        self._behind_s = 0 if is_fresh else max(0, waited_s - piece_s)
        self._is_stale = not is_fresh and (self._is_stale or waited_s > LATE_AFTER_S)
        return self._is_stale
