"""Opens a SQLite file and brings it to this release's schema."""

import contextlib
import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path

from lampd.errors import Unavailable

_LOCK_WAIT_S = 5
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_PAGE_BYTES = 4096
_RESCUED_AT_ONCE = 500
_MOST_FAILED_READS = 20_000

Migration = Sequence[str]
"""A migration is the statements that lead to the next version. A released one never changes."""


# With these settings, commands can read while the daemon writes, and a power cut costs only the
# last writes.
_QUICK = ("journal_mode = WAL", "synchronous = NORMAL")
# With these, each commit survives a power cut. No new file is needed, so writing mostly works on a
# full disk too.
_DURABLE = ("journal_mode = PERSIST", "journal_size_limit = 65536", "synchronous = FULL")


class Damaged(Unavailable):
    """The file is not a sound database."""

    def __init__(self, path: Path | None, fault: object) -> None:
        cure = "Move it away, or let the running lampd set it aside; a new one is then made."
        super().__init__(f"{path} is damaged: {fault}.", cure)


class Database:
    """An open SQLite database. Only one thread may use it at a time."""

    def __init__(
        self,
        path: Path | None,
        migrations: Sequence[Migration],
        *,
        create: bool = True,
        durable: bool = False,
    ) -> None:
        """Opens the file and migrates it, or makes a database in memory if there is no path.

        A file from a newer release is refused and left untouched.
        """
        self.path = path
        self._is_closed = False
        self._rollback_file = Path(f"{path}-journal") if path and durable else None
        with self._translating_errors():
            if path and not (create or path.exists()):
                path = None
            elif path and not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.touch(mode=0o660)  # it holds what was said at home
            elif path and self._was_emptied(path):
                raise Damaged(path, "it is empty")
            self._sql = sqlite3.connect(
                path or ":memory:", _LOCK_WAIT_S, isolation_level=None, check_same_thread=False
            )
            self._sql.text_factory = bytes.decode  # so that garbled text is told from other faults
        try:
            self._prepare(migrations, _DURABLE if durable else _QUICK)
        except Unavailable:
            self.close()
            raise

    @property
    def is_gone(self) -> bool:
        """Whether it was closed, or its file was deleted or moved while open."""
        with self._translating_errors():
            return self._is_closed or (self.path is not None and not self.path.exists())

    def close(self) -> None:
        self._is_closed = True
        self._sql.close()

    def is_sound(self) -> bool:
        with contextlib.suppress(Damaged):
            return bool(self.rows("PRAGMA quick_check(1)")[0][0] == "ok")
        return False

    def has_table(self, name: str) -> bool:
        return bool(self.rows("SELECT 1 FROM sqlite_master WHERE name = ?", name))

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self._translating_errors():
            return self._sql.execute(query, values).fetchall()

    def readable_rows(self, table: str) -> Iterator[sqlite3.Row]:
        """Yields the rows of a damaged table that lie on sound pages, oldest first."""
        failures = 0

        def read(first: int, last: int) -> Iterator[sqlite3.Row]:
            nonlocal failures
            query = f"SELECT * FROM {table} WHERE rowid BETWEEN ? AND ? ORDER BY rowid LIMIT ?"
            try:
                rows = self.rows(query, first, last, _RESCUED_AT_ONCE)
                if len(rows) < _RESCUED_AT_ONCE:
                    yield from rows
                    return
            except Damaged:
                failures += 1
            if first < last and failures < _MOST_FAILED_READS:
                middle = (first + last) // 2
                yield from read(first, middle)
                yield from read(middle + 1, last)

        return read(0, 2**40)

    @contextlib.contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._translating_errors(), self._sql:
            self._sql.execute("BEGIN IMMEDIATE")
            yield self._sql
        self._blank_rollback_file()

    @property
    def size_bytes(self) -> int:
        return int(self.rows("PRAGMA page_count")[0][0]) * _PAGE_BYTES

    def scrub(self) -> None:
        """Leaves no trace of deleted rows in the files.

        SQLite overwrites a row as it deletes it, but not the copies that it left behind when it
        moved the row between pages. Only writing the whole file again removes those.
        """
        self.rows("VACUUM")
        self._blank_rollback_file()
        self.empty_log()

    def empty_log(self) -> None:
        """Empties the write-ahead log, which holds pages from before their rows were deleted."""
        if self.rows("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]:
            cause = f"Another program is reading {self.path}, so deleted words stay in its log."
            raise Unavailable(cause, "Close that program.")

    def _blank_rollback_file(self) -> None:
        """Overwrites the rollback file, which holds pages as they were before the last commit.

        It takes the write lock, so that no other writer uses the file meanwhile.
        """
        if self._rollback_file:
            with self._translating_errors(), self._sql, contextlib.suppress(FileNotFoundError):
                self._sql.execute("BEGIN IMMEDIATE")
                with self._rollback_file.open("r+b") as file:
                    file.write(bytes(self._rollback_file.stat().st_size))

    def _was_emptied(self, path: Path) -> bool:
        """Returns whether a database that was in use has been cut to nothing.

        SQLite takes an empty file for a new one, but its rollback file tells otherwise.
        """
        rollback = self._rollback_file
        was_used = rollback and rollback.exists() and rollback.stat().st_size > _PAGE_BYTES
        return bool(was_used) and path.stat().st_size == 0

    def _prepare(self, migrations: Sequence[Migration], settings: Sequence[str]) -> None:
        self._sql.row_factory = sqlite3.Row
        version = self._version()
        self.is_new = version == 0
        if version > len(migrations):
            raise Unavailable(
                f"{self.path} was written by a newer lampd.", "Upgrade, or move the file away."
            )
        for setting in (*settings, "secure_delete = ON"):
            self.rows(f"PRAGMA {setting}")
        # A damaged state file is left as it is, since it is only read and then set aside.
        if version < len(migrations) and (self.is_new or settings is _QUICK or self.is_sound()):
            with self.transaction() as sql:
                for migration in migrations[self._version() :]:  # another process may be ahead
                    for statement in migration:
                        sql.execute(statement)
                sql.execute(f"PRAGMA user_version = {len(migrations)}")

    def _version(self) -> int:
        return int(self.rows("PRAGMA user_version")[0][0])

    @contextlib.contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            yield
        except UnicodeDecodeError as error:
            raise Damaged(self.path, "it holds garbled text") from error
        except (sqlite3.Error, OSError) as error:
            if getattr(error, "sqlite_errorname", "").startswith(_DAMAGE):
                raise Damaged(self.path, error) from error
            cause = f"{self.path} cannot be used: {getattr(error, 'strerror', error)}."
            cure = "Check the free space, and that this user may write to its folder."
            if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                cure = "Close the program that holds it, such as a backup or a database browser."
            raise Unavailable(cause, cure) from error
