"""Times the start of `lampd`, as a command and as a daemon, against that of a bare Python."""

import contextlib
import statistics
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence

from lampd.bench.ddp_receiver import DdpReceiver
from lampd.bench.own_daemon import without_ollama
from lampd.bench.suite import Findings, Options, Table, named, progress
from lampd.bench.timing import time_ms
from lampd.errors import LampError

_BARE = ("-c", "pass")
_COMMANDS = {"help": ("--help",), "say": ("say", "brighter")}
_COLUMNS = ("Median, ms", "Times a bare Python")
_TIMEOUT_S = 60
_RED = (255, 0, 0)


def _python_ms(arguments: Sequence[str], environment: Mapping[str, str] | None = None) -> float:
    # With a timeout and no pipe to read, `run` would poll for the end in steps of up to 50 ms.
    return time_ms(
        subprocess.run,
        (sys.executable, "-P", *arguments),
        env=environment,
        capture_output=True,
        check=True,
        timeout=_TIMEOUT_S,
    )


def of_commands(options: Options) -> Findings:
    lines = {"python": _BARE} | {name: ("-m", "lampd", *line) for name, line in _COMMANDS.items()}
    times_ms: dict[str, list[float]] = {name: [] for name in lines}
    with without_ollama(options.settings) as daemon:
        daemon.until_loaded()
        environment = daemon.environment | {"PORT": str(daemon.port)}
        for _ in progress(range(2 if options.quick else 15), "commands", "round"):
            for name, line in lines.items():
                times_ms[name].append(_python_ms(line, environment))
    median_ms = {name: statistics.median(times) for name, times in times_ms.items()}
    ratios = {name: median_ms[name] / median_ms["python"] for name in _COMMANDS}
    figures = {f"{name}_ms": ms for name, ms in median_ms.items()}
    figures |= {f"{name}_ratio": ratio for name, ratio in ratios.items()}
    rows = [
        ("python -c pass", median_ms["python"], 1),
        *((f"lampd {line[0]}", median_ms[name], ratios[name]) for name, line in _COMMANDS.items()),
    ]
    table = Table("Commands", ("Command", *_COLUMNS), rows, _COLUMNS[:1])
    return Findings(figures=named("latency", figures), tables=[table])


def of_the_daemon(options: Options) -> Findings:
    """Times a restart, until an LED controller is sent the light that showed before a kill."""
    light_ms, answer_ms, bare_ms = [], [], []
    with (
        contextlib.closing(DdpReceiver()) as strip,
        without_ollama(options.settings, LAMPD_OUTPUTS=strip.url) as daemon,
    ):
        daemon.say("#ff0000")
        daemon.post("/lamp", {"brightness": 100})
        for _ in progress(range(1 if options.quick else 5), "starts", "start"):
            daemon.kill()
            strip.forget()
            bare_ms.append(_python_ms(_BARE))
            started_s = time.monotonic()
            answer_ms.append(time_ms(daemon.start))
            if not (shown_s := strip.first_showing(_RED, _TIMEOUT_S)):
                raise LampError("The bench's daemon did not bring its light back.")
            light_ms.append((shown_s - started_s) * 1000)
    light, answer, bare = map(statistics.median, (light_ms, answer_ms, bare_ms))
    figures = {"start_to_light_ms": light, "start_to_answer_ms": answer}
    rows = [("the light is back", light, light / bare), ("HTTP answers", answer, answer / bare)]
    table = Table("Starting the daemon", ("Until", *_COLUMNS), rows, _COLUMNS[:1])
    return Findings(
        figures=named("latency", figures | {"start_to_light_ratio": light / bare}), tables=[table]
    )
