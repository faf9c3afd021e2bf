"""The list of suites, and running some of them."""

from collections.abc import Sequence

from lampd.bench import classifier, generator, latency, soak, speech
from lampd.bench.suite import Findings, Options, Suite
from lampd.errors import BadInput, Unavailable

SUITES: dict[str, Suite] = {
    "classifier": classifier.measure,
    "generator": generator.measure,
    "speech": speech.measure,
    "latency": latency.measure,
    "soak": soak.measure,
}


def run_suites(names: Sequence[str], options: Options) -> Findings:
    """With no names, all of them."""
    for name in names:
        if name not in SUITES:
            raise BadInput(f"There is no suite called {name}. Choose from: {', '.join(SUITES)}.")
    findings = Findings()
    for name in dict.fromkeys(names or SUITES):
        try:
            found = SUITES[name](options)
            for part in [found] if isinstance(found, Findings) else found:
                findings.add(part)
        except Unavailable as missing:
            findings.skipped[name] = str(missing)
    return findings
