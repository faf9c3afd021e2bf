import contextlib
import shutil
import sqlite3
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from lampd.errors import Unavailable
from lampd.store.database import Database
from lampd.store.labels import Label, Labelling
from lampd.store.schema import JOURNAL
from tests.support.journal import fill, opened, request

LABEL = Labelling(primary=Label("scene", 0.5), rationale="A place.", model=None)


@pytest.mark.parametrize("version", range(1, len(JOURNAL) + 1))
def test_the_journal_of_each_release_opens_whole(tmp_path, version):
    shutil.copy(
        Path(__file__).with_name(f"journal-v{version}.sqlite3"), tmp_path / "journal.sqlite3"
    )
    with opened(tmp_path) as journal:
        fire, taller, undo = journal
    assert (fire.text, fire.label.primary.category, fire.label.model) == ("campfire", "scene", None)
    assert (taller.conversation, taller.showing) == (["campfire"], "Campfire")
    assert (taller.followed_by, taller.corrected_intent, undo.text) == ("undo", "NEW", "undo")


def test_a_migration_is_made_whole_or_not_at_all(tmp_path):
    fill(tmp_path, ["red"])
    path, step = tmp_path / "journal.sqlite3", "ALTER TABLE requests ADD COLUMN mood TEXT"
    with pytest.raises(Unavailable):
        Database(path, [*JOURNAL, (step, "not SQL")])
    with contextlib.closing(Database(path, [*JOURNAL, (step,)])) as newer:
        assert [tuple(row) for row in newer.rows("SELECT text, mood FROM requests")] == [
            ("red", None)
        ]

    before = path.read_bytes()
    with pytest.raises(Unavailable, match="newer lampd"):
        opened(tmp_path)
    assert path.read_bytes() == before


def test_retention_takes_the_labels_along_and_spares_corrections_their_age(tmp_path):
    now = datetime.now(UTC)
    with opened(tmp_path) as journal:
        ages = enumerate([9, 9, 9, 1, 1], 1)
        journal.save([request(n, at=now - timedelta(days=days)) for n, days in ages], {})
        journal.labels.add("run", dict.fromkeys(range(1, 6), LABEL))
        journal.correct(1, "NEW")
        journal.correct(2, "NEW")
        journal.prune(4, now - timedelta(days=7))
        assert [each.id for each in journal] == sorted(journal.labels.runs()) == [2, 4, 5]


def test_saving_a_request_again_keeps_what_was_added_to_it(tmp_path):
    with opened(tmp_path) as journal:
        journal.save([request(1, final=False)], {1: "undo"})
        journal.correct(1, "FOLLOWUP")
        journal.save([request(1, reply="Late.")], {})
        (saved,) = journal
    assert (saved.reply, saved.followed_by, saved.corrected_intent) == ("Late.", "undo", "FOLLOWUP")


def test_categories_count_what_needs_a_look(tmp_path):
    with opened(tmp_path) as journal:
        journal.save([request(1), request(2, final=False), request(3)], {1: "retry", 2: "new"})
        journal.labels.add("run", {1: LABEL, 2: LABEL})
        counts = {"requests": 2, "review": 2, "likely_misses": 1, "unanswered": 1}
        assert journal.categories() == {
            "categories": [{"category": "scene"} | counts],
            "unlabelled": 1,
        }
        assert [each.id for each in journal.page(5, before=2, category="Scene")] == [1]


def test_clearing_leaves_no_trace_in_the_files(tmp_path):
    fill(tmp_path, ["a private matter"] * 300)
    with contextlib.closing(sqlite3.connect(tmp_path / "journal.sqlite3")) as daemon:
        daemon.execute("SELECT count(*) FROM requests").fetchall()
        with opened(tmp_path) as journal:
            assert journal.clear() == 300
        assert not any(b"private" in path.read_bytes() for path in tmp_path.iterdir())
