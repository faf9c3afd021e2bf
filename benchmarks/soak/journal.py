"""Compares daemons with a long journal and an empty one. They take turns on each request."""

import statistics
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from benchmarks.long_journal import TEXTS, random_request, rows_in, state_folder
from benchmarks.soak.daemons import soak_daemon
from lampd.bench.own_daemon import OwnDaemon
from lampd.bench.suite import progress
from lampd.bench.timing import p95, time_ms
from lampd.settings import Settings

_WARM_UP_REQUESTS = 50
_CATEGORY_READINGS = 5


def run(owner: Settings, chance: Random, *, rows: int, turns: int) -> Mapping[str, float]:
    with state_folder(owner, rows, chance) as folder:
        # The long journal is at its limit, so each new row also deletes an old one.
        with (
            soak_daemon(owner, folder, LAMPD_JOURNAL_ROWS=rows) as full,
            soak_daemon(owner, LAMPD_JOURNAL_ROWS=rows) as empty,
        ):
            figures = dict(_compare(full, empty, chance, turns))
        return {"rows": rows_in(folder, owner), **figures}


def _compare(
    full: OwnDaemon, empty: OwnDaemon, chance: Random, turns: int
) -> Iterator[tuple[str, float]]:
    both = [full, empty]
    for daemon in both:
        daemon.until_loaded()
        # The warm-up also gives the empty journal a whole page of rows.
        for number in range(_WARM_UP_REQUESTS):
            daemon.say(TEXTS[number % len(TEXTS)])

    requests_ms: dict[OwnDaemon, list[float]] = {daemon: [] for daemon in both}
    pages_ms: dict[OwnDaemon, list[float]] = {daemon: [] for daemon in both}
    for _ in progress(range(turns), "journals", "turn"):
        text = random_request(chance)
        for daemon in chance.sample(both, len(both)):
            requests_ms[daemon].append(time_ms(daemon.say, text))
            # A page waits for the request's row to be written, so a slow write shows here.
            pages_ms[daemon].append(time_ms(daemon.get, "/history"))
    yield from _comparison_figures("request", requests_ms[full], requests_ms[empty])
    yield from _comparison_figures("page", pages_ms[full], pages_ms[empty])
    sums_ms = (time_ms(full.get, "/history/categories") for _ in range(_CATEGORY_READINGS))
    yield "categories_full_ms", statistics.median(sums_ms)


def _comparison_figures(
    name: str, full_ms: Sequence[float], empty_ms: Sequence[float]
) -> Iterator[tuple[str, float]]:
    yield f"{name}_ratio", statistics.median(full_ms) / statistics.median(empty_ms)
    yield f"{name}_p95_ratio", p95(full_ms) / p95(empty_ms)
    yield f"{name}_full_ms", statistics.median(full_ms)
    yield f"{name}_empty_ms", statistics.median(empty_ms)
