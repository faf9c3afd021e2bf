"""The soak's daemons, which have no speech and never reach the owner's Ollama."""

from pathlib import Path

from lampd.bench.own_daemon import OwnDaemon
from lampd.settings import Settings


def soak_daemon(owner: Settings, state_dir: Path | None = None, **extra: object) -> OwnDaemon:
    """With no language model, unless `extra` turns one on."""
    alone = {"LAMPD_SPEECH": "none", "LAMPD_GENERATOR": "never", "CLASSIFIER_MODE": "heuristic"}
    return OwnDaemon(owner, state_dir, **(alone | extra))
