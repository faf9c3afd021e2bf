"""Lists the suites, and runs those that are chosen."""

import importlib
import math
import sys
import time
from collections.abc import Iterator, Sequence

from lampd.bench.suite import Findings, Options, Suite, Table, import_benchmark, reason_for
from lampd.errors import BadInput

# Each suite is the `measure` function of the module with that name.
SUITES = (
    "understanding",
    "classifier",
    "generator",
    "speech",
    "latency",
    "render",
    "music",
    "sound",
    "memory",
    "soak",
)
_ONLY_WHEN_NAMED = ("soak",)
_IN_BENCHMARKS = ("soak",)


def chosen_suites(written: Sequence[str]) -> list[str]:
    names = " ".join(written).lower().replace(",", " ").split()
    for name in names:
        if name not in SUITES:
            raise BadInput(f"There is no suite called {name}. Choose from: {', '.join(SUITES)}.")
    return list(dict.fromkeys(names)) or [name for name in SUITES if name not in _ONLY_WHEN_NAMED]


def run_suites(names: Sequence[str], options: Options, into: dict[str, Findings]) -> None:
    """Fills `into` as it goes, so that Ctrl-C loses nothing that was measured."""
    into |= {name: Findings(skipped={name: "The run was interrupted."}) for name in names}
    for place, name in enumerate(names, start=1):
        print(f"Suite {place} of {len(names)}: {name}", file=sys.stderr)
        findings, started_s = into[name], time.monotonic()
        interrupted = findings.skipped[name]
        try:
            for part in _findings_of(name, options):
                findings.add(part)
        except Exception as failure:
            findings.skipped[name] = reason_for(failure)
        if findings.skipped[name] is interrupted:
            del findings.skipped[name]
        if findings.figures and not findings.tables:
            findings.tables.append(Table(name, ("Figure", "Value"), [*findings.figures.items()]))
        print(f"{name} took {time.monotonic() - started_s:.0f} s.", file=sys.stderr)


def _findings_of(name: str, options: Options) -> Iterator[Findings]:
    # Imported here, so that a library that will not load costs only the suites that use it.
    module = (
        import_benchmark(name)
        if name in _IN_BENCHMARKS
        else importlib.import_module(f"lampd.bench.{name}")
    )
    measure: Suite = module.measure
    found = measure(options)
    for part in [found] if isinstance(found, Findings) else found:
        # JSON cannot hold NaN or infinity.
        part.figures = {name: n for name, n in part.figures.items() if math.isfinite(n)}
        yield part
