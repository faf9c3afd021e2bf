"""The `music` suite counts the beats that are found, and times how soon a daemon shows them."""

from collections.abc import Iterator
from functools import partial

from lampd.bench.music import delay, detection
from lampd.bench.suite import Findings, Options, each_part


def measure(options: Options) -> Iterator[Findings]:
    parts = {"music.detection": detection.measure, "music.delay": delay.measure}
    return each_part({name: partial(part, options) for name, part in parts.items()})
