"""Journals to start from."""

import contextlib
from datetime import UTC, datetime

from lampd.store.journal import Journal, JournalRow


def request(number, text="campfire", **fields):
    plain = {
        "at": datetime.now(UTC),
        "via": "text",
        "conversation": [],
        "showing": "Red",
        "intent": "NEW",
        "tier": "understood",
        "confidence": 1.0,
        "classifier": "wording",
        "model_hash": None,
        "source": "scene",
        "final": True,
        "reply": "Done.",
        "timings_ms": {"intent": 0.1},
    }
    return JournalRow(id=number, text=text, **plain | fields)


def opened(folder):
    return contextlib.closing(Journal(folder / "journal.sqlite3"))


def fill(folder, texts, **fields):
    with opened(folder) as journal:
        journal.save([request(n, text, **fields) for n, text in enumerate(texts, 1)], {})
