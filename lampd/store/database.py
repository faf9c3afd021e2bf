"""Opens a SQLite file and brings it to this release's schema."""

import contextlib
import logging
import sqlite3
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

from lampd.errors import Unavailable

log = logging.getLogger(__name__)

_LOCK_WAIT_S = 5
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")

Migration = Sequence[str]
"""The statements that lead from one version to the next. A released one never changes."""


# Commands read while the daemon writes, and a power cut costs only the last writes.
_QUICK = ("journal_mode = WAL", "synchronous = NORMAL")
# Each commit outlasts a power cut. No new file is needed, so it mostly works on a full disk too.
_DURABLE = ("journal_mode = PERSIST", "synchronous = FULL")


class Damaged(Unavailable):
    """The file is not a sound database."""


class Database:
    """For one thread at a time."""

    def __init__(
        self,
        path: Path | None,
        migrations: Sequence[Migration],
        *,
        create: bool = True,
        durable: bool = False,
    ) -> None:
        """With no file it lives in memory. A file from a newer release is left untouched."""
        self.path = path
        with self._translated():
            if path and not (create or path.exists()):
                path = None
            elif path and not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.touch(mode=0o660)  # it holds what was said at home
            self._sql = sqlite3.connect(
                path or ":memory:", _LOCK_WAIT_S, isolation_level=None, check_same_thread=False
            )
        try:
            self._prepare(migrations, _DURABLE if durable else _QUICK)
        except Unavailable:
            self.close()
            raise

    @property
    def is_gone(self) -> bool:
        """Whether the file was deleted or moved while open."""
        with self._translated():
            return self.path is not None and not self.path.exists()

    def close(self) -> None:
        self._sql.close()

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self._translated():
            return self._sql.execute(query, values).fetchall()

    @contextlib.contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._translated(), self._sql:
            self._sql.execute("BEGIN IMMEDIATE")
            yield self._sql

    def scrub(self) -> None:
        """Leave no trace of deleted rows in the files."""
        self.rows("VACUUM")
        self.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def _prepare(self, migrations: Sequence[Migration], settings: Sequence[str]) -> None:
        self._sql.row_factory = sqlite3.Row
        version = self._version()
        self.is_new = version == 0
        if version > len(migrations):
            raise Unavailable(
                f"{self.path} was written by a newer lampd.", "Upgrade, or move the file away."
            )
        for setting in (*settings, "secure_delete = FAST"):
            self.rows(f"PRAGMA {setting}")
        if version < len(migrations):
            with self.transaction() as sql:
                for migration in migrations[self._version() :]:  # another process may be ahead
                    for statement in migration:
                        sql.execute(statement)
                sql.execute(f"PRAGMA user_version = {len(migrations)}")

    def _version(self) -> int:
        return int(self.rows("PRAGMA user_version")[0][0])

    @contextlib.contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            cause = f"{self.path} cannot be used: {getattr(error, 'strerror', error)}."
            if getattr(error, "sqlite_errorname", "").startswith(_DAMAGE):
                raise Damaged(cause, "Move it away; a new one is then made.") from error
            cure = "Check the free space, and that this user may write to its folder."
            raise Unavailable(cause, cure) from error


def set_aside(path: Path) -> None:
    """Rename a damaged file, since someone may still rescue rows from it."""
    # A Pi can boot twice at the same time of day, and an earlier one must not be replaced.
    aside = f"{path}.damaged-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"
    try:
        for part in ("", "-wal", "-shm", "-journal"):
            with contextlib.suppress(FileNotFoundError):
                Path(f"{path}{part}").rename(f"{aside}{part}")
    except OSError as error:
        raise Unavailable(f"{path} is damaged: {error.strerror}.", "Move it away.") from error
    log.warning("%s was damaged, and is kept as %s.", path, aside)
