"""Tracks unconfirmed leaps of the wall clock, so that ages can be worked out without them."""

from dataclasses import dataclass
from typing import Self

DAY_S = 86_400
# A shorter gap is an ordinary night with the lamp unplugged, and costs little if it is wrong.
_SHORTEST_LEAP_S = DAY_S
_MAX_LEAPS = 32


@dataclass(frozen=True)
class Leaps:
    spans_s: tuple[tuple[float, float], ...] = ()
    """The POSIX times that the clock leapt from and to, oldest first."""

    def __bool__(self) -> bool:
        return bool(self.spans_s)

    def moved(self, from_s: float, to_s: float) -> Self:
        """Records that the clock jumped from one time to another. A jump back undoes leaps."""
        spans = [(start, min(end, to_s)) for start, end in (*self.spans_s, (from_s, to_s))]
        spans = [(start, end) for start, end in spans if end - start > _SHORTEST_LEAP_S]
        if len(spans) > _MAX_LEAPS:
            spans[:2] = [(spans[0][0], spans[1][1])]
        return type(self)(tuple(spans))

    def surely_ago(self, age_s: float, now_s: float) -> float:
        """Returns the latest time that is at least `age_s` old, even if every leap was wrong."""
        then_s = now_s - age_s
        for start, end in reversed(self.spans_s):
            if then_s < end:
                then_s -= end - start
        return then_s
