"""Times and scores each way to tell FOLLOWUP from NEW."""

from lampd.bench.suite import Findings, Options
from lampd.errors import Unavailable


def measure(options: Options) -> Findings:
    raise Unavailable("This suite is not built yet.", "")
