"""Stores the categories that `lampd review` gives to each request."""

from collections.abc import Mapping
from dataclasses import dataclass

from lampd.store.database import Database

REVIEW_BELOW = 0.7
UNCATEGORIZED = "Uncategorized"


@dataclass(frozen=True)
class Label:
    category: str
    confidence: float


@dataclass(frozen=True, kw_only=True)
class Labelling:
    primary: Label
    secondary: tuple[Label, ...] = ()
    rationale: str
    model: str | None
    """The model that gave the labels, or None if the nearest examples voted."""

    @property
    def needs_review(self) -> bool:
        return self.primary.confidence < REVIEW_BELOW

    def to_dict(self) -> dict[str, object]:
        return vars(self.primary) | {
            "secondary": [vars(label) for label in self.secondary],
            "rationale": self.rationale,
            "review": self.needs_review,
            "by": self.model or "neighbours",
        }


class Labels:
    def __init__(self, database: Database, *, of_requests: bool) -> None:
        """Uses that database's table of labels.

        `of_requests` is true if they label its own requests, and false if they label a file's
        lines.
        """
        self._database = database
        self._of_requests = of_requests

    def is_wanted(self, request: int) -> bool:
        """Returns whether the request still exists, since it may be erased while a review runs."""
        query = "SELECT 1 FROM requests WHERE id = ?"
        return not self._of_requests or bool(self._database.rows(query, request))

    def runs(self) -> dict[int, str]:
        """Returns the run that labelled each request."""
        return dict(
            map(tuple, self._database.rows("SELECT request, run FROM labels WHERE rank = 0"))
        )

    def add(self, run: str, labellings: Mapping[int, Labelling]) -> None:
        """Stores the labellings in one transaction.

        They replace those of earlier runs, which keeps the table bounded.
        """
        rows = [
            (run, request, label.category, rank, label.confidence, rationale, given.model)
            for request, given in labellings.items()
            for rank, label in enumerate((given.primary, *given.secondary))
            for rationale in [None if rank else given.rationale]
        ]
        with self._database.transaction() as sql:
            sql.executemany("DELETE FROM labels WHERE request = ?", [(r,) for r in labellings])
            sql.executemany(
                "INSERT INTO labels VALUES (?, ?, ?, ?, ?, ?, ?)",
                [row for row in rows if self.is_wanted(row[1])],
            )

    def of(self, request: int) -> Labelling | None:
        rows = self._database.rows("SELECT * FROM labels WHERE request = ? ORDER BY rank", request)
        if not rows:
            return None
        primary, *secondary = (Label(row["category"], row["confidence"]) for row in rows)
        return Labelling(
            primary=primary,
            secondary=tuple(secondary),
            rationale=rows[0]["rationale"],
            model=rows[0]["model"],
        )
