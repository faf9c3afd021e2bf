"""The `latency` suite times how soon the light answers a voice, a text, a command and a start."""

from collections.abc import Iterator
from functools import partial

from lampd.bench.latency import spoken, starting, typed
from lampd.bench.suite import Findings, Options, each_part, import_benchmark


def measure(options: Options) -> Iterator[Findings]:
    parts = {
        "latency.typed": typed.measure,
        "latency.commands": starting.of_commands,
        "latency.start": starting.of_the_daemon,
        "latency.growth": import_benchmark("growth").measure,
        "latency.spoken": spoken.measure,
    }
    return each_part({name: partial(part, options) for name, part in parts.items()})
