"""Makes the soak's daemons, which have no speech and never reach the owner's Ollama."""

import logging
import re
from pathlib import Path

from lampd.bench.own_daemon import OwnDaemon
from lampd.settings import Settings

log = logging.getLogger(__name__)

_TRACEBACK = re.compile(r"Traceback \(most recent call last\):\n(?:\s.*\n)*.*")


def soak_daemon(owner: Settings, state_dir: Path | None = None, **extra: object) -> OwnDaemon:
    """Makes a daemon with no language model, unless `extra` turns one on."""
    alone = {"LAMPD_SPEECH": "none", "LAMPD_GENERATOR": "never", "CLASSIFIER_MODE": "heuristic"}
    return OwnDaemon(owner, state_dir, **(alone | extra))


def logged_faults(daemon: OwnDaemon) -> int:
    """Counts the tracebacks in the daemon's log.

    That log is deleted with the daemon, so each different traceback is copied to ours.
    """
    tracebacks = _TRACEBACK.findall(daemon.log)
    for traceback in dict.fromkeys(tracebacks):
        log.warning("The bench's daemon logged: %s", traceback)
    return len(tracebacks)
