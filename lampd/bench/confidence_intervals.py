"""Gives a percentage of cases its confidence interval."""

import math
from collections.abc import Sequence

from lampd.bench.suite import Estimate

_Z_95 = 1.96


def percent_of(outcomes: Sequence[bool]) -> Estimate:
    """Returns the percentage that is true, with Wilson's 95% interval.

    That interval stays valid for few cases, and at 0 or 100%.
    """
    count = len(outcomes)
    share, weight = sum(outcomes) / count, _Z_95**2 / count
    middle = (share + weight / 2) / (1 + weight)
    reach = math.sqrt(weight * (share * (1 - share) + weight / 4)) / (1 + weight)
    return Estimate(*(round(100 * x, 1) for x in (share, max(0, middle - reach), middle + reach)))


def as_figures(name: str, percent: Estimate) -> dict[str, float]:
    return {
        f"{name}_percent": percent.value,
        f"{name}_low_percent": percent.low,
        f"{name}_high_percent": percent.high,
    }
