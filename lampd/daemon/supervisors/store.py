"""Opens the state and the journal. Without either, the lamp goes on from memory."""

import asyncio
import contextlib
import logging
from pathlib import Path
from typing import TYPE_CHECKING

from lampd.daemon.health import Health
from lampd.daemon.history import IN_MEMORY, History
from lampd.daemon.player import Player
from lampd.daemon.state_saver import StateSaver
from lampd.errors import Unavailable
from lampd.lamp.timing.leaps import DAY_S
from lampd.settings import Settings
from lampd.store.damaged import empty_damaged_copies
from lampd.store.database import Damaged
from lampd.store.folder import StateFolder
from lampd.store.journal import Journal, Retention, rescued_journal
from lampd.store.state_file import StateFile

if TYPE_CHECKING:
    from lampd.daemon.pipeline import Pipeline

log = logging.getLogger(__name__)

_CHECK_EVERY_S = 0.4
_RETRY_S = 5
_EXPIRE_EVERY_S = 3600


class StoreSupervisor:
    def __init__(self, settings: Settings, player: Player, health: Health) -> None:
        """Opens the state file and restores the player's lamp. This blocks."""
        self._settings = settings
        self._health = health
        self._folder = StateFolder(settings.state_dir)
        self.saver = StateSaver(
            StateFile(settings.state_file, self._folder),
            player,
            health,
            keeps_answers=settings.keeps_journal,
            last_seen_s=_last_written_s(settings.journal_file),
        )

    def open_history(self) -> History:
        settings, health = self._settings, self._health
        instead = f"The latest {IN_MEMORY.rows} requests are kept in memory."
        if not settings.keeps_journal:
            health.report("journal", "off", instead)
            return History(unused_file=settings.journal_file)
        path, keep = settings.journal_file, Retention(settings.journal_rows, settings.journal_days)
        try:
            history = History(self._open_journal(path), keep, self.saver.surely_ago)
        except Unavailable as failure:
            health.report("journal", "missing", f"{failure.cause} {instead}", failure.cure)
            return History(unused_file=settings.journal_file)

        def report(failure: Unavailable | None) -> None:
            if failure:
                health.report_missing("journal", failure)
            else:
                health.report("journal", "ready", f"{path}, for {keep.days} days.")

        report(None)
        history.on_write = report
        return history

    async def run(self, pipeline: "Pipeline") -> None:
        """Stores the state, and forgets the requests when `lampd history --clear` asks."""
        async with asyncio.TaskGroup() as group:
            group.create_task(self.saver.run())
            group.create_task(self._expire_damaged_state())
            while True:
                await asyncio.sleep(_CHECK_EVERY_S)
                if self._folder.is_asked_to_erase:
                    await self._erase(pipeline)

    async def aclose(self) -> None:
        await self.saver.aclose()
        self._folder.close()

    async def _expire_damaged_state(self) -> None:
        """Empties old copies of a damaged state file.

        They hold remembered answers, which must not be kept for longer than the journal's days.
        """
        settings = self._settings
        while settings.keeps_journal:
            old_s = self.saver.surely_ago(settings.journal_days * DAY_S)
            with contextlib.suppress(Unavailable):
                await asyncio.to_thread(empty_damaged_copies, settings.state_file, old_s)
            await asyncio.sleep(_EXPIRE_EVERY_S)

    async def _erase(self, pipeline: "Pipeline") -> None:
        try:
            await pipeline.erase()
            await asyncio.to_thread(self._folder.end_erase_request)
        except (Unavailable, OSError) as failure:
            log.warning("The requests could not be erased. %s", failure)
            await asyncio.sleep(_RETRY_S)

    def _open_journal(self, path: Path) -> Journal:
        self._folder.claim()
        with contextlib.suppress(Damaged), contextlib.closing(Journal(path)) as journal:
            journal.last_id()
            return Journal(path)
        return rescued_journal(path)


def _last_written_s(path: Path) -> float | None:
    with contextlib.suppress(OSError):
        return path.stat().st_mtime
    return None
