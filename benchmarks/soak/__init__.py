"""The `soak` suite tries a daemon with kills, many clients, mixed requests and a long journal."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

from benchmarks.soak import frames, journal, kills, mixed
from lampd.bench.suite import Findings, Options

_SEED = 172


class _SoakSizes(NamedTuple):
    kills: int
    clients: int
    seconds: int
    """This must be under 40, after which the daemon drops the stalled client for ignoring pings."""
    requests: int
    rows: int
    turns: int


_FULL = _SoakSizes(kills=100, clients=50, seconds=30, requests=20_000, rows=500_000, turns=1000)
_QUICK = _SoakSizes(kills=4, clients=5, seconds=1, requests=250, rows=2000, turns=20)


def measure(options: Options) -> Iterator[Findings]:
    owner, sizes = options.settings, _QUICK if options.quick else _FULL
    yield _findings("kills", kills.run(owner, Random(_SEED), kills=sizes.kills))
    yield _findings("frames", frames.run(owner, clients=sizes.clients, seconds=sizes.seconds))
    yield _findings("mixed", mixed.run(owner, Random(_SEED), requests=sizes.requests))
    yield _findings(
        "journal", journal.run(owner, Random(_SEED), rows=sizes.rows, turns=sizes.turns)
    )


def _findings(run: str, figures: Mapping[str, float]) -> Findings:
    return Findings(figures={f"soak.{run}.{name}": round(figures[name], 2) for name in figures})
