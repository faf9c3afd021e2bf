"""Reads and writes the file of the lamp's state, the saved scenes, phrases and model's answers."""

import contextlib
import json
import logging
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal

from lampd.errors import Unavailable
from lampd.lamp.phrases.phrase import Phrase
from lampd.light.program import Program
from lampd.store.damaged import delete, delete_damaged_copies, empty_damaged_copies, set_aside
from lampd.store.database import Damaged, Database
from lampd.store.folder import StateFolder
from lampd.store.schema import STATE

log = logging.getLogger(__name__)

StateTable = Literal["saved_scenes", "answers", "phrases"]
Row = tuple[str, Program | Phrase, int | str | None]
"""A row is a scene's name, program and brightness, an answer's request, program and model, or a
phrase's key, content and kind."""

_KEYS: dict[StateTable, str] = {"saved_scenes": "name", "answers": "request", "phrases": "key"}


class StateFile:
    """The state file, which only one thread may use at a time.

    It is opened when needed, so a disk that comes back is picked up.
    """

    def __init__(self, path: Path, folder: StateFolder | None = None) -> None:
        """If a folder is given, the file is used only while this process owns that folder."""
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
            return database.is_sound()

    def lamp(self) -> str | None:
        with self._opened() as database:
            return next((row[0] for row in database.rows("SELECT state FROM lamp")), None)

    def rows(self, table: StateTable) -> Iterator[sqlite3.Row]:
        """Yields a table's rows, oldest first, with the program as JSON.

        If the table is damaged, it yields all that can be read and then raises `Damaged`.
        """
        with self._opened() as database:
            try:
                if database.has_table(table):  # a damaged file of an older version may lack it
                    yield from database.rows(f"SELECT * FROM {table} ORDER BY rowid")
            except Damaged:
                yield from database.readable_rows(table)
                raise

    def note_stored(self, table: StateTable, rows: Sequence[Row]) -> None:
        """Notes that the file already holds these rows, so that they are not written again."""
        self._written[table] = {row[0]: row for row in rows}

    def write(self, lamp: str, tables: Mapping[StateTable, Sequence[Row]]) -> None:
        """Writes the lamp and the rows that have changed, in one transaction."""
        try:
            self._write(lamp, tables)
        except Damaged as damage:
            log.warning("%s It is written again from memory.", damage.cause)
            delete(self.path)
            self._write(lamp, tables)

    def scrub(self) -> None:
        """Removes every trace of the answers and phrases that were deleted."""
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
            self.note_stored(table, rows)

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
    """Erases the remembered answers and learnt phrases, which are filed under what was said."""
    try:
        with contextlib.closing(Database(path, STATE, create=False, durable=True)) as database:
            if not database.has_table("phrases"):
                raise Damaged(path, "it could not be migrated")
            with database.transaction() as sql:
                sql.execute("DELETE FROM answers")
                sql.execute("DELETE FROM phrases WHERE kind = 'learnt'")
            database.scrub()
    except Damaged as damage:
        cure = "Start lampd, which rescues what it can of the file, and clear again."
        raise Unavailable(f"{damage.cause} It may still hold requests.", cure) from damage
    delete_damaged_copies(path)
