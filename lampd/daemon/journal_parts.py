"""Opens the journal. Where it is off or cannot be had, the latest requests are kept in memory."""

import fcntl
import os
from pathlib import Path

from lampd.errors import Unavailable
from lampd.health import Health
from lampd.history import IN_MEMORY, History
from lampd.settings import Settings
from lampd.store.database import Damaged, set_aside
from lampd.store.journal import Journal, Retention


def open_history(settings: Settings, health: Health) -> History:
    instead = f"The latest {IN_MEMORY.rows} requests are kept in memory."
    if not settings.keeps_journal:
        health.report("journal", "off", instead)
        return History()
    path, keep = settings.journal_file, Retention(settings.journal_rows, settings.journal_days)
    try:
        _claim(path)
        try:
            history = History(Journal(path), keep)
        except Damaged:
            set_aside(path)
            history = History(Journal(path), keep)
    except Unavailable as failure:
        health.report("journal", "missing", f"{failure.cause} {instead}", failure.cure)
        return History()

    def report(failure: Unavailable | None) -> None:
        if failure:
            health.report_missing("journal", failure)
        else:
            health.report("journal", "ready", f"{path}, for {keep.days} days.")

    report(None)
    history.on_write = report
    return history


def _claim(path: Path) -> None:
    """For the life of the process. Two daemons would give their requests the same numbers."""
    cure = "Give each daemon a LAMPD_STATE_DIR of its own, which it may write to."
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        fcntl.flock(os.open(path.parent, os.O_RDONLY), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError as error:
        raise Unavailable(f"Another lampd writes {path}.", cure) from error
    except OSError as error:
        raise Unavailable(f"{path} cannot be used: {error.strerror}.", cure) from error
