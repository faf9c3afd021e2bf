"""A daemon with a long journal beside one with an empty one. They take turns on each request."""

import contextlib
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import numpy as np

from lampd.bench.own_daemon import OwnDaemon
from lampd.bench.soak.daemons import soak_daemon
from lampd.bench.soak.samples import random_color
from lampd.bench.suite import progress
from lampd.history import Entry
from lampd.settings import Settings
from lampd.store.journal import Journal
from lampd.store.labels import Label, Labelling

_BATCH = 5000
# Within the 90 days for which rows are kept.
_SPAN = timedelta(days=80)
_LABELLED_EVERY = 10
_CATEGORIES = ("Colour", "Brightness", "Scene", "Timer", "Picture")
_TEXTS = ("campfire", "slower", "show a rocket", "warm white", "brighter", "off", "on")
_WARM_UP_REQUESTS = 50
_CATEGORY_READINGS = 5


def fill(path: Path, rows: int, chance: Random) -> None:
    began = datetime.now(UTC) - _SPAN
    with contextlib.closing(Journal(path)) as journal:
        for first in progress(range(1, rows + 1, _BATCH), "filling a journal", "batch"):
            ids = range(first, min(first + _BATCH, rows + 1))
            entries = (_entry(number, began + _SPAN * number / rows, chance) for number in ids)
            journal.save([entry.as_request() for entry in entries], {})
            journal.labels.add("soak", {id: _labelling(chance) for id in ids[::_LABELLED_EVERY]})


def _entry(number: int, at: datetime, chance: Random) -> Entry:
    text = _request(chance)
    return Entry(
        number=number,
        id=number,
        at=at,
        via="microphone",
        text=text,
        conversation=tuple(chance.sample(_TEXTS, 3)),
        showing="Campfire",
        source="command",
        reply=f"Showing {text}.",
        timings_ms={stage: round(chance.random(), 3) for stage in ("speech", "intent", "compose")},
    )


def _labelling(chance: Random) -> Labelling:
    label = Label(chance.choice(_CATEGORIES), chance.random())
    return Labelling(primary=label, rationale="Drawn by lot.", model=None)


def _request(chance: Random) -> str:
    return chance.choice(
        (chance.choice(_TEXTS), f"{chance.randint(1, 100)}%", random_color(chance))
    )


def run(owner: Settings, chance: Random, *, rows: int, turns: int) -> Mapping[str, float]:
    with tempfile.TemporaryDirectory(prefix="lampd-bench-") as folder:
        path = owner.model_copy(update={"state_dir": Path(folder)}).journal_file
        fill(path, rows, chance)
        # At its limit, so that each new row also costs an old one.
        with (
            soak_daemon(owner, Path(folder), LAMPD_JOURNAL_ROWS=rows) as full,
            soak_daemon(owner, LAMPD_JOURNAL_ROWS=rows) as empty,
        ):
            figures = dict(_compare(full, empty, chance, turns))
        with contextlib.closing(Journal(path)) as journal:
            return {"rows": len(journal), **figures}


def _compare(
    full: OwnDaemon, empty: OwnDaemon, chance: Random, turns: int
) -> Iterator[tuple[str, float]]:
    both = [full, empty]
    for daemon in both:
        daemon.until_loaded()
        for number in range(_WARM_UP_REQUESTS):  # which also gives the empty one a whole page
            daemon.say(_TEXTS[number % len(_TEXTS)])

    requests_ms: dict[OwnDaemon, list[float]] = {daemon: [] for daemon in both}
    pages_ms: dict[OwnDaemon, list[float]] = {daemon: [] for daemon in both}
    for _ in progress(range(turns), "journals", "turn"):
        text = _request(chance)
        for daemon in chance.sample(both, len(both)):
            requests_ms[daemon].append(_time_ms(daemon.say, text))
            # A page waits for the request's row to be written, so a slow write shows here.
            pages_ms[daemon].append(_time_ms(daemon.get, "/history"))
    yield from _beside("request", requests_ms[full], requests_ms[empty])
    yield from _beside("page", pages_ms[full], pages_ms[empty])
    sums_ms = (_time_ms(full.get, "/history/categories") for _ in range(_CATEGORY_READINGS))
    yield "categories_full_ms", statistics.median(sums_ms)


def _time_ms(call: Callable[[str], object], argument: str) -> float:
    started_s = time.perf_counter()
    call(argument)
    return (time.perf_counter() - started_s) * 1000


def _beside(
    name: str, full_ms: Sequence[float], empty_ms: Sequence[float]
) -> Iterator[tuple[str, float]]:
    yield f"{name}_ratio", statistics.median(full_ms) / statistics.median(empty_ms)
    yield f"{name}_p95_ratio", float(np.percentile(full_ms, 95) / np.percentile(empty_ms, 95))
    yield f"{name}_full_ms", statistics.median(full_ms)
    yield f"{name}_empty_ms", statistics.median(empty_ms)
