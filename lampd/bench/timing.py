"""Times a call, and sums up many such times."""

import statistics
import time
from collections.abc import Callable, Mapping, Sequence
from typing import ParamSpec

import numpy as np

from lampd.bench.suite import Cell

_Arguments = ParamSpec("_Arguments")

SPREAD_COLUMNS = ("Median, ms", "95th percentile, ms")


def time_ms(
    call: Callable[_Arguments, object], *args: _Arguments.args, **kwargs: _Arguments.kwargs
) -> float:
    started_s = time.perf_counter()
    call(*args, **kwargs)
    return (time.perf_counter() - started_s) * 1000


def p95(times_ms: Sequence[float]) -> float:
    return float(np.percentile(times_ms, 95))


def spread(times_ms: Sequence[float]) -> tuple[float, float]:
    return statistics.median(times_ms), p95(times_ms)


def by_stage(timings_ms: Sequence[Mapping[str, float]]) -> dict[str, list[float]]:
    """Collects each stage's times from the requests that had that stage."""
    stages = dict.fromkeys(stage for timing in timings_ms for stage in timing)
    return {stage: [each[stage] for each in timings_ms if stage in each] for stage in stages}


def spread_rows(times_ms: Mapping[str, Sequence[float]]) -> list[Sequence[Cell]]:
    return [(name, *spread(times)) for name, times in times_ms.items()]
