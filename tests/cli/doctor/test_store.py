import contextlib
import shutil
import sqlite3

import pytest

from lampd.store.damaged import set_aside
from lampd.store.database import Database
from lampd.store.schema import JOURNAL, STATE


def snapshot(folder):
    return {file.name: (file.read_bytes(), file.stat().st_mtime_ns) for file in folder.iterdir()}


def opened(path):
    is_state = path.stem == "state"
    return contextlib.closing(Database(path, STATE if is_state else JOURNAL, durable=is_state))


@pytest.fixture(params=["state", "journal"])
def file(request, tmp_path):
    path = tmp_path / f"{request.param}.sqlite3"
    with opened(path):
        return path


@pytest.fixture
def verdict(examine, file):
    def judged(folder=file.parent):
        before = snapshot(folder)
        found = examine("store", LAMPD_STATE_DIR=folder)[f"store.{file.stem}"]
        assert snapshot(folder) == before
        return str(found)

    return judged


def test_a_sound_file(verdict):
    assert ": ok." in verdict()


@pytest.mark.parametrize("start_at", [0, 4096])
def test_a_damaged_file(file, verdict, start_at):
    with file.open("r+b") as damaged:
        damaged.seek(start_at)
        damaged.write(b"\xff" * 4096)
    assert f"fault. {file} is damaged. Stop lampd" in verdict()


def test_one_that_was_set_aside(file, verdict):
    set_aside(file)
    with opened(file):
        pass
    assert "an earlier one was damaged" in verdict()


def test_a_newer_file_as_a_power_cut_leaves_it(file, verdict, tmp_path_factory):
    left = tmp_path_factory.mktemp("left")
    with opened(file) as database:
        database.rows("PRAGMA user_version = 999")
        shutil.copytree(file.parent, left, dirs_exist_ok=True)
    assert "written by a newer lampd" in verdict(left)


@pytest.mark.parametrize("file", ["state"], indirect=True)
def test_a_write_that_was_cut_off_is_no_damage(file, verdict, tmp_path_factory):
    left = tmp_path_factory.mktemp("left")
    with contextlib.closing(sqlite3.connect(file)) as sql:
        sql.execute("PRAGMA cache_size = 1")  # so that the write reaches the file before its end
        sql.execute("INSERT INTO lamp VALUES (1, zeroblob(200000))")
        shutil.copytree(file.parent, left, dirs_exist_ok=True)
    assert "skipped. A write to" in verdict(left)
