"""Opens the state and the journal. Without either, the lamp goes on from memory."""

import fcntl
import os
from pathlib import Path

from lampd.errors import Unavailable
from lampd.health import Health
from lampd.history import IN_MEMORY, History
from lampd.keeping.keeper import PART, UNKEPT, Keeper
from lampd.player import Player
from lampd.settings import Settings
from lampd.store.database import Damaged, set_aside
from lampd.store.journal import Journal, Retention
from lampd.store.state import StateFile


class StoreParts:
    def __init__(self, settings: Settings, health: Health) -> None:
        self._settings = settings
        self._health = health
        self._refusal: Unavailable | None = None
        try:
            _claim(settings.state_dir)
        except Unavailable as refusal:
            self._refusal = refusal

    def restore(self, player: Player) -> Keeper | None:
        if refusal := self._refusal:
            self._health.report(PART, "missing", f"{refusal.cause} {UNKEPT}", refusal.cure)
            return None
        return Keeper(StateFile(self._settings.state_file), player, self._health)

    def open_history(self) -> History:
        settings, health = self._settings, self._health
        instead = f"The latest {IN_MEMORY.rows} requests are kept in memory."
        if not settings.keeps_journal:
            health.report("journal", "off", instead)
            return History()
        path, keep = settings.journal_file, Retention(settings.journal_rows, settings.journal_days)
        try:
            history = History(self._open_journal(path), keep)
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

    def _open_journal(self, path: Path) -> Journal:
        if self._refusal:
            raise self._refusal
        try:
            journal = Journal(path)
            journal.last_id()
        except Damaged:
            set_aside(path)
            return Journal(path)
        return journal


def _claim(folder: Path) -> None:
    """For the life of the process. Two daemons would overwrite each other's state."""
    cure = "Give each daemon a LAMPD_STATE_DIR of its own, which it may write to."
    try:
        folder.mkdir(parents=True, exist_ok=True)
        fcntl.flock(os.open(folder, os.O_RDONLY), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError as error:
        raise Unavailable(f"Another lampd writes in {folder}.", cure) from error
    except OSError as error:
        raise Unavailable(f"{folder} cannot be used: {error.strerror}.", cure) from error
