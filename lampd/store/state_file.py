"""The file that holds the lamp's state, the saved scenes and the model's answers."""

import contextlib
import json
import logging
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal

from lampd.errors import Unavailable
from lampd.light.program import Program
from lampd.store.damaged import delete, delete_damaged_copies, empty_damaged_copies, set_aside
from lampd.store.database import Damaged, Database
from lampd.store.folder import StateFolder
from lampd.store.schema import STATE

log = logging.getLogger(__name__)

StateTable = Literal["saved_scenes", "answers"]
Row = tuple[str, Program, int | str | None]
"""A name, its program and its brightness; or a request, its program and the model."""

_KEYS: dict[StateTable, str] = {"saved_scenes": "name", "answers": "request"}


class StateFile:
    """For one thread at a time. It is opened when needed, so a disk that returns is picked up."""

    def __init__(self, path: Path, folder: StateFolder | None = None) -> None:
        """With a folder, the file is used only while this process owns that."""
        self.path = path
        self._folder = folder
        self._database: Database | None = None
        self._written: dict[StateTable, dict[str, Row]] = {}

    def close(self) -> None:
        if self._database:
            self._database.close()
            self._database = None

    def set_aside(self) -> None:
        self.close()
        set_aside(self.path)

    def is_sound(self) -> bool:
        with self._opened() as database:
            return bool(database.rows("PRAGMA quick_check(1)")[0][0] == "ok")

    def lamp(self) -> str | None:
        with self._opened() as database:
            return next((row[0] for row in database.rows("SELECT state FROM lamp")), None)

    def rows(self, table: StateTable) -> Iterator[sqlite3.Row]:
        """Oldest first, with the program as JSON. Damage is raised after all that can be read."""
        with self._opened() as database:
            try:
                yield from database.rows(f"SELECT * FROM {table} ORDER BY rowid")
            except Damaged:
                yield from database.readable_rows(table)
                raise

    def holds(self, table: StateTable, rows: Sequence[Row]) -> None:
        """These were read from it, and so need no writing."""
        self._written[table] = {row[0]: row for row in rows}

    def write(self, lamp: str, tables: Mapping[StateTable, Sequence[Row]]) -> None:
        """All or nothing, and only the rows that have changed."""
        try:
            self._write(lamp, tables)
        except Damaged as damage:
            log.warning("%s It is written again from memory.", damage.cause)
            delete(self.path)
            self._write(lamp, tables)

    def scrub(self) -> None:
        """Removes every trace of the answers that were deleted."""
        with self._opened() as database:
            database.scrub()
        empty_damaged_copies(self.path)

    def _write(self, lamp: str, tables: Mapping[StateTable, Sequence[Row]]) -> None:
        with self._opened() as database, database.transaction() as sql:
            sql.execute("REPLACE INTO lamp VALUES (1, ?)", [lamp])
            for table, rows in tables.items():
                written = dict(self._written.get(table, {}))
                for row in rows:
                    if written.pop(row[0], None) != row:
                        values = [row[0], json.dumps(row[1].to_dict()), row[2]]
                        sql.execute(f"REPLACE INTO {table} VALUES (?, ?, ?)", values)
                for key in written:
                    sql.execute(f"DELETE FROM {table} WHERE {_KEYS[table]} = ?", [key])
        for table, rows in tables.items():
            self.holds(table, rows)

    @contextlib.contextmanager
    def _opened(self) -> Iterator[Database]:
        try:
            if self._database is None or self._database.is_gone:
                self.close()
                if self._folder:
                    self._folder.claim()
                self._database = Database(self.path, STATE, durable=True)
                if self._database.is_new:
                    self._written = {}
            yield self._database
        except Unavailable:
            self.close()
            raise


def erase_answers(path: Path) -> None:
    """Erases the remembered answers, which are filed under the words that asked for them."""
    try:
        with contextlib.closing(Database(path, STATE, create=False, durable=True)) as database:
            with database.transaction() as sql:
                sql.execute("DELETE FROM answers")
            database.scrub()
    except Damaged as damage:
        cure = "Start lampd, which rescues what it can of the file, and clear again."
        raise Unavailable(f"{damage.cause} It may still hold requests.", cure) from damage
    delete_damaged_copies(path)
