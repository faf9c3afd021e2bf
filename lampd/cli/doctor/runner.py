"""Runs a check in a process of its own, since a damaged model or a driver can crash or hang it."""

import contextlib
import multiprocessing
import os
import signal
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from multiprocessing.connection import Connection
from typing import NamedTuple

import psutil

from lampd.cli.doctor.finding import Finding
from lampd.errors import LampError, Unavailable
from lampd.settings import Settings

# A process stuck in a driver outlives even SIGKILL.
_EXIT_WAIT_S = 3


class Check(NamedTuple):
    name: str
    look: Callable[[Settings], Iterable[Finding]]
    """Yields nothing if the check does not apply. Raising `Unavailable` reports a fault."""
    deadline_s: int = 30


def examine_all(checks: Sequence[Check], settings: Settings) -> Iterator[Finding]:
    """Runs the checks. Those that do not apply are left out, unless none of them applies."""
    findings = (finding for check in checks for finding in _examine(check, settings))
    if first := next(findings, None):
        yield first
        yield from findings
    else:
        yield from (Finding(c.name, "skipped", "The settings do not use it.") for c in checks)


def _examine(check: Check, settings: Settings) -> Iterator[Finding]:
    """Yields each finding as it arrives. A crash or a hang becomes a finding too."""
    ours, theirs = multiprocessing.Pipe(duplex=False)
    # The process is forked, so that the libraries are imported once for all checks.
    process = multiprocessing.get_context("fork").Process(
        target=_report, args=(check, settings, theirs)
    )
    with theirs:
        process.start()
    give_up_s = time.monotonic() + check.deadline_s
    again = f"Run `lampd doctor {check.name}` again."
    try:
        while ours.poll(max(0, give_up_s - time.monotonic())):
            if (finding := ours.recv()) is None:
                return
            yield finding
        cause = f"The check did not end in {check.deadline_s:g} s."
        yield Finding(check.name, "fault", cause, f"{again} If it hangs again, reboot.")
    except EOFError:
        cure = f"{again} If it crashes again, look for a damaged file or a lack of memory."
        yield Finding(check.name, "fault", "The check crashed.", cure)
    finally:
        ours.close()
        # The check may have started the NPU's worker or the microphone's.
        with contextlib.suppress(psutil.Error):
            for child in psutil.Process(process.pid).children(recursive=True):
                child.kill()
        process.kill()
        process.join(_EXIT_WAIT_S)


def _report(check: Check, settings: Settings, parent: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    signal.alarm(check.deadline_s + _EXIT_WAIT_S)  # in case the parent is killed
    os.dup2(2, 1)  # what a driver prints must not get into the JSON
    for finding in _findings(check, settings):
        parent.send(finding)
    parent.send(None)


def _findings(check: Check, settings: Settings) -> Iterator[Finding]:
    try:
        yield from check.look(settings)
    except Unavailable as failure:
        yield Finding.fault(check.name, failure)
    except LampError as error:
        yield Finding(check.name, "fault", str(error), "Mend that file or setting.")
    except Exception as error:
        reason = f"{type(error).__name__}: {error}".splitlines()[0][:200].rstrip(".")
        cure = "Mend what that names, or install lampd again."
        yield Finding(check.name, "fault", f"The check failed ({reason}).", cure)
