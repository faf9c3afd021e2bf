"""Stores every request, what came of it, and the owner's correction of its intent."""

import contextlib
import itertools
import json
import math
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from lampd.errors import NotFound
from lampd.store.damaged import delete, delete_damaged_copies, set_aside
from lampd.store.database import Damaged, Database
from lampd.store.labels import REVIEW_BELOW, Labelling, Labels
from lampd.store.schema import JOURNAL

MISSES = ("undo", "retry")
_PAGE = 500
_PAST_ANY_ID = 2**63 - 1
# A larger journal is written again whole only once a day, to spare the SD card.
_ALWAYS_SCRUBBED_BYTES = 1 << 20
_SCRUB_EVERY_S = 86_400


@dataclass(frozen=True, kw_only=True)
class JournalRow:
    """One request as the journal holds it. docs/reference/journal.md explains each field."""

    id: int
    at: datetime
    via: str
    text: str
    conversation: Sequence[str]
    showing: str | None
    intent: str
    tier: str
    confidence: float | None
    classifier: str | None
    model_hash: str | None
    source: str
    final: bool
    reply: str
    timings_ms: Mapping[str, float]
    meaning: Mapping[str, Any] | None = None
    followed_by: str | None = None
    corrected_intent: str | None = None
    label: Labelling | None = field(default=None, compare=False)

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {
            "at": self.at.isoformat().replace("+00:00", "Z"),
            "likely_miss": self.followed_by in MISSES,
            "label": self.label and self.label.to_dict(),
        }


class Retention(NamedTuple):
    rows: int
    days: int


class Expired(NamedTuple):
    """Describes the requests that `Journal.prune` deleted."""

    until: datetime
    """The time at which the latest of them was made."""
    wishes: Sequence[str]
    """The texts that the lamp model may have answered, unless a later request has the same text."""


# These are filled in after a request is saved, and saving it again must not undo that.
_FIELDS_ADDED_LATER = ("followed_by", "corrected_intent", "label")
SAVED_FIELDS = [
    column.name for column in fields(JournalRow) if column.name not in _FIELDS_ADDED_LATER
]
_SAVE = (
    f"INSERT INTO requests ({', '.join(SAVED_FIELDS)}) "
    f"VALUES ({', '.join(f':{name}' for name in SAVED_FIELDS)}) ON CONFLICT (id) "
    f"DO UPDATE SET {', '.join(f'{name} = excluded.{name}' for name in SAVED_FIELDS[1:])}"
)
_MAY_HAVE_AN_ANSWER = "(source IN ('model', 'cache') OR NOT final OR followed_by = 'retry')"
_LABELLED = "labels JOIN requests ON requests.id = labels.request WHERE rank = 0"


def _timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


class Journal:
    """The journal's database. Every method blocks, and raises `Unavailable` if the file fails."""

    def __init__(self, path: Path | None, *, create: bool = True) -> None:
        self.path = path
        self._may_create = create
        self._open()
        self._has_traces = True  # an earlier run may have left some
        self._scrubbed_s = -math.inf

    def _open(self) -> None:
        self._database = Database(self.path, JOURNAL, create=self._may_create)
        self.labels = Labels(self._database, of_requests=True)

    def reopen_if_gone(self) -> None:
        if self._database.is_gone:
            self.close()
            self._open()

    def close(self) -> None:
        self._database.close()

    def __len__(self) -> int:
        return int(self._database.rows("SELECT count(*) FROM requests")[0][0])

    def last_id(self) -> int:
        """Returns the highest id that was ever given, so that none is given again after `clear`."""
        return self._database.rows("SELECT max(seq) FROM sqlite_sequence")[0][0] or 0

    def save(self, requests: Sequence[JournalRow], followed_by: Mapping[int, str]) -> None:
        rows = [
            vars(request)
            | {
                "at": _timestamp(request.at),
                "conversation": json.dumps(request.conversation, ensure_ascii=False),
                "timings_ms": json.dumps(request.timings_ms),
                "meaning": request.meaning and json.dumps(request.meaning, ensure_ascii=False),
            }
            for request in requests
        ]
        with self._database.transaction() as sql:
            sql.executemany(_SAVE, rows)
            sql.executemany(
                "UPDATE requests SET followed_by = ?2 WHERE id = ?1", followed_by.items()
            )

    def prune(self, most_rows: int, older_than: datetime) -> Expired | None:
        """Deletes the requests that are too many or too old, and returns what was deleted.

        Corrections are the owner's work, so only the limit on rows applies to them.
        """
        returning = f"RETURNING id, at, iif({_MAY_HAVE_AN_ANSWER}, text, NULL) AS wish"
        with self._parsing(), self._database.transaction() as sql:
            gone = sql.execute(
                f"DELETE FROM requests WHERE id <= ? {returning}", (self.last_id() - most_rows,)
            ).fetchall()
            gone += sql.execute(
                f"DELETE FROM requests WHERE at < ? AND corrected_intent IS NULL {returning}",
                (_timestamp(older_than),),
            ).fetchall()
            if not gone:
                return None
            _drop_quotes(sql, [row["id"] for row in gone])
            until = datetime.fromisoformat(max(row["at"] for row in gone))
        self._has_traces = True
        wishes = {row["wish"] for row in gone if row["wish"]}
        if wishes:
            query = f"SELECT DISTINCT text FROM requests WHERE {_MAY_HAVE_AN_ANSWER}"
            wishes -= {row["text"] for row in self._database.rows(query)}
        return Expired(until, list(wishes))

    def remove_traces(self) -> None:
        """Removes what deleted requests have left in the files."""
        if not self._has_traces:
            return
        is_due = time.monotonic() - self._scrubbed_s > _SCRUB_EVERY_S
        if is_due or self._database.size_bytes < _ALWAYS_SCRUBBED_BYTES:
            self._scrubbed_s = time.monotonic()
            self._database.scrub()
            self._has_traces = False
        else:
            self._database.empty_log()

    def clear(self) -> int:
        """Deletes every request and all traces of them. Returns how many there were."""
        with self._database.transaction() as sql:
            sql.execute("DELETE FROM labels")
            count = sql.execute("DELETE FROM requests").rowcount
        self._database.scrub()
        if self.path:
            delete_damaged_copies(self.path)
        return count

    def correct(self, request_id: int, intent: str | None) -> JournalRow:
        """Stores the owner's correction of a request's intent. None takes a correction back."""
        self.get(request_id)
        with self._database.transaction() as sql:
            sql.execute(
                "UPDATE requests SET corrected_intent = ? WHERE id = ?", (intent, request_id)
            )
        return self.get(request_id)

    def get(self, request_id: int) -> JournalRow:
        found = self.page(1, before=request_id + 1)
        if not found or found[0].id != request_id:
            raise NotFound(f"The journal has no request {request_id}.")
        return found[0]

    def page(
        self, limit: int, *, before: int | None = None, category: str | None = None
    ) -> list[JournalRow]:
        """Returns requests, newest first. `category` selects by the primary label."""
        below = _PAST_ANY_ID if before is None else max(0, min(before, _PAST_ANY_ID))
        if category is None:
            query = "SELECT * FROM requests WHERE id < ? ORDER BY id DESC LIMIT ?"
            return self._select(query, below, limit)
        query = (
            f"SELECT requests.* FROM {_LABELLED} AND category = ? COLLATE NOCASE "
            "AND request < ? ORDER BY request DESC LIMIT ?"
        )
        return self._select(query, category, below, limit)

    def __iter__(self) -> Iterator[JournalRow]:
        """Yields every request, oldest first, with only a page of them in memory at a time."""
        last = 0
        query = "SELECT * FROM requests WHERE id > ? ORDER BY id LIMIT ?"
        while page := self._select(query, last, _PAGE):
            yield from page
            last = page[-1].id

    def categories(self) -> dict[str, Any]:
        """Counts the requests and the failures of each category, the commonest category first."""
        rows = self._database.rows(
            "SELECT category, count(*) AS requests, sum(labels.confidence < ?) AS review, "
            "count(*) FILTER (WHERE followed_by IN (?, ?)) AS likely_misses, "
            f"sum(NOT final) AS unanswered FROM {_LABELLED} "
            "GROUP BY category ORDER BY requests DESC, category",
            REVIEW_BELOW,
            *MISSES,
        )
        labelled = sum(row["requests"] for row in rows)
        return {"categories": [dict(row) for row in rows], "unlabelled": len(self) - labelled}

    def _select(self, query: str, *values: object) -> list[JournalRow]:
        return [self._journal_row(dict(row)) for row in self._database.rows(query, *values)]

    def _journal_row(self, row: dict[str, Any]) -> JournalRow:
        with self._parsing():
            return JournalRow(**_parsed(row), label=self.labels.of(row["id"]))

    @contextlib.contextmanager
    def _parsing(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, TypeError) as error:
            raise Damaged(self.path, "it holds a garbled request") from error


def _parsed(row: dict[str, Any]) -> dict[str, Any]:
    if not all(isinstance(row[name], str) for name in ("via", "text", "source", "reply")):
        raise TypeError("not text")
    return row | {
        "at": datetime.fromisoformat(row["at"]),
        "conversation": json.loads(row["conversation"]),
        "timings_ms": json.loads(row["timings_ms"]),
        "meaning": row["meaning"] and json.loads(row["meaning"]),
        "final": bool(row["final"]),
    }


def _drop_quotes(sql: sqlite3.Connection, deleted: Sequence[int]) -> None:
    """Takes deleted requests out of the conversations that the requests after them quote."""
    kept: set[str] = set()
    changes, last_deleted = [], max(deleted)
    query = "SELECT id, text, conversation, corrected_intent FROM requests WHERE id > ? ORDER BY id"
    with contextlib.closing(sql.execute(query, (min(deleted),))) as rows:
        for number, text, conversation, correction in rows:
            quotes = json.loads(conversation)
            left = [quote for quote in quotes if quote in kept]
            if left == quotes and number > last_deleted:
                break  # a quote that has left the conversation never comes back to it
            if left != quotes and not correction:  # a correction teaches nothing without them
                changes.append((json.dumps(left, ensure_ascii=False), number))
            kept.add(text)
    sql.executemany("UPDATE requests SET conversation = ? WHERE id = ?", changes)


def _is_sound(row: sqlite3.Row) -> bool:
    with contextlib.suppress(ValueError, TypeError):
        return bool(_parsed(dict(row)))
    return False


def rescued_journal(path: Path) -> Journal:
    """Sets a damaged journal aside, and gives a new one with all that could be read of it."""
    copy = set_aside(path)
    with (
        contextlib.closing(Database(path, JOURNAL)) as new,
        contextlib.suppress(Damaged),
        contextlib.closing(Database(copy, JOURNAL)) as old,
    ):
        tables = {
            "requests": filter(_is_sound, old.readable_rows("requests")),
            "labels": old.readable_rows("labels"),
        }
        for table, rows in tables.items():
            while page := list(itertools.islice(rows, _PAGE)):
                places = ", ".join("?" * len(page[0]))
                with new.transaction() as sql:
                    sql.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({places})", page)
        new.rows("DELETE FROM labels WHERE request NOT IN (SELECT id FROM requests)")
    return Journal(path)


def erase_journal(path: Path) -> int:
    """Erases the file's requests, damaged or not. Returns how many there were, if that is known."""
    try:
        with contextlib.closing(Journal(path, create=False)) as journal:
            return journal.clear()
    except Damaged:
        delete(path)
        delete_damaged_copies(path)
        return 0
