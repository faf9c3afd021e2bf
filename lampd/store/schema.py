"""Defines the tables of the journal and the state file.

To change them, add a migration here and a sample file in tests/store/.
"""

from lampd.store.database import Migration

JOURNAL: list[Migration] = [
    (
        """CREATE TABLE requests (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            at TEXT NOT NULL,
            via TEXT NOT NULL,
            text TEXT NOT NULL,
            conversation TEXT NOT NULL,
            showing TEXT,
            intent TEXT NOT NULL,
            tier TEXT NOT NULL,
            confidence REAL,
            classifier TEXT,
            model_hash TEXT,
            source TEXT NOT NULL,
            final INTEGER NOT NULL,
            reply TEXT NOT NULL,
            timings_ms TEXT NOT NULL,
            followed_by TEXT,
            corrected_intent TEXT
        )""",
        "CREATE INDEX requests_by_time ON requests (at)",
        # There is no foreign key, because `lampd review --requests` labels the lines of a file in
        # the same way.
        """CREATE TABLE labels (
            run TEXT NOT NULL,
            request INTEGER NOT NULL,
            category TEXT NOT NULL,
            rank INTEGER NOT NULL,
            confidence REAL NOT NULL,
            rationale TEXT,
            model TEXT,
            UNIQUE (run, request, category)
        )""",
        "CREATE INDEX labels_by_request ON labels (request, rank)",
        "CREATE INDEX primary_labels ON labels (category COLLATE NOCASE, request) WHERE rank = 0",
        """CREATE TRIGGER labels_go_with_requests AFTER DELETE ON requests
            BEGIN DELETE FROM labels WHERE request = OLD.id; END""",
    ),
    ("ALTER TABLE requests ADD COLUMN meaning TEXT",),
]

STATE: list[Migration] = [
    (
        # This holds one row of JSON, whose keys are part of the schema too: see stored_lamp.py.
        "CREATE TABLE lamp (id INTEGER PRIMARY KEY CHECK (id = 1), state TEXT NOT NULL)",
        """CREATE TABLE saved_scenes (
            name TEXT PRIMARY KEY, program TEXT NOT NULL, brightness INTEGER NOT NULL
        )""",
        "CREATE TABLE answers (request TEXT PRIMARY KEY, program TEXT NOT NULL, model TEXT)",
    ),
    (
        # The content is JSON: see lamp/phrases/phrase.py. Erasing the history deletes the learnt.
        """CREATE TABLE phrases (
            key TEXT PRIMARY KEY,
            content TEXT NOT NULL,
            kind TEXT NOT NULL CHECK (kind IN ('taught', 'learnt'))
        )""",
    ),
]
