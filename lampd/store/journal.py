"""The journal: every request, what came of it, and what the owner said it should have been."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from lampd.errors import NotFound
from lampd.store.database import Database
from lampd.store.labels import REVIEW_BELOW, Labelling, Labels
from lampd.store.schema import JOURNAL

MISSES = ("undo", "retry")
_PAGE = 500
_PAST_ANY_ID = 2**63 - 1


@dataclass(frozen=True, kw_only=True)
class Request:
    """docs/journal.md explains each field."""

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


# The rest is added afterwards, by other hands, and a second save must not undo that.
_LATER = ("followed_by", "corrected_intent", "label")
SAVED_FIELDS = [column.name for column in fields(Request) if column.name not in _LATER]
_SAVE = (
    f"INSERT INTO requests ({', '.join(SAVED_FIELDS)}) "
    f"VALUES ({', '.join(f':{name}' for name in SAVED_FIELDS)}) ON CONFLICT (id) "
    f"DO UPDATE SET {', '.join(f'{name} = excluded.{name}' for name in SAVED_FIELDS[1:])}"
)
_LABELLED = "labels JOIN requests ON requests.id = labels.request WHERE rank = 0"


def _stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


class Journal:
    """Everything here blocks, and raises `Unavailable` when the file fails."""

    def __init__(self, path: Path | None, *, create: bool = True) -> None:
        self._database = Database(path, JOURNAL, create=create)
        self.labels = Labels(self._database, of_requests=True)

    def close(self) -> None:
        self._database.close()

    def __len__(self) -> int:
        return int(self._database.rows("SELECT count(*) FROM requests")[0][0])

    def last_id(self) -> int:
        """Ever given, so that none is given again after `clear`."""
        return self._database.rows("SELECT max(seq) FROM sqlite_sequence")[0][0] or 0

    def save(self, requests: Sequence[Request], followed_by: Mapping[int, str]) -> None:
        rows = [
            vars(request)
            | {
                "at": _stamp(request.at),
                "conversation": json.dumps(request.conversation, ensure_ascii=False),
                "timings_ms": json.dumps(request.timings_ms),
            }
            for request in requests
        ]
        with self._database.transaction() as sql:
            sql.executemany(_SAVE, rows)
            sql.executemany(
                "UPDATE requests SET followed_by = ?2 WHERE id = ?1", followed_by.items()
            )

    def prune(self, keep: Retention, now: datetime) -> None:
        """Corrections are the owner's work, so only the limit on rows applies to them."""
        with self._database.transaction() as sql:
            sql.execute("DELETE FROM requests WHERE id <= ?", (self.last_id() - keep.rows,))
            sql.execute(
                "DELETE FROM requests WHERE at < ? AND corrected_intent IS NULL",
                (_stamp(now - timedelta(days=keep.days)),),
            )

    def clear(self) -> int:
        """Returns how many requests there were."""
        with self._database.transaction() as sql:
            sql.execute("DELETE FROM labels")
            count = sql.execute("DELETE FROM requests").rowcount
        self._database.scrub()
        return count

    def correct(self, request_id: int, intent: str | None) -> Request:
        """None takes a correction back."""
        self.get(request_id)
        with self._database.transaction() as sql:
            sql.execute(
                "UPDATE requests SET corrected_intent = ? WHERE id = ?", (intent, request_id)
            )
        return self.get(request_id)

    def get(self, request_id: int) -> Request:
        found = self.page(1, before=request_id + 1)
        if not found or found[0].id != request_id:
            raise NotFound(f"The journal has no request {request_id}.")
        return found[0]

    def page(
        self, limit: int, *, before: int | None = None, category: str | None = None
    ) -> list[Request]:
        """Newest first. `category` is that of the primary label."""
        below = _PAST_ANY_ID if before is None else max(0, min(before, _PAST_ANY_ID))
        if category is None:
            query = "SELECT * FROM requests WHERE id < ? ORDER BY id DESC LIMIT ?"
            return self._select(query, below, limit)
        query = (
            f"SELECT requests.* FROM {_LABELLED} AND category = ? COLLATE NOCASE "
            "AND request < ? ORDER BY request DESC LIMIT ?"
        )
        return self._select(query, category, below, limit)

    def __iter__(self) -> Iterator[Request]:
        """Oldest first, a page in memory at a time."""
        last = 0
        query = "SELECT * FROM requests WHERE id > ? ORDER BY id LIMIT ?"
        while page := self._select(query, last, _PAGE):
            yield from page
            last = page[-1].id

    def categories(self) -> dict[str, Any]:
        """What the lamp is used for, the commonest first, and where it fails."""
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

    def _select(self, query: str, *values: object) -> list[Request]:
        return [self._request(dict(row)) for row in self._database.rows(query, *values)]

    def _request(self, row: dict[str, Any]) -> Request:
        row["at"] = datetime.fromisoformat(row["at"])
        row["conversation"] = json.loads(row["conversation"])
        row["timings_ms"] = json.loads(row["timings_ms"])
        row["final"] = bool(row["final"])
        return Request(**row, label=self.labels.of(row["id"]))
