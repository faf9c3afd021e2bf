"""Checks the SQLite files for damage and for a newer schema, and leaves them as they are."""

import contextlib
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from lampd.cli.doctor.finding import Finding
from lampd.settings import Settings
from lampd.store.damaged import damaged_copies
from lampd.store.schema import JOURNAL, STATE

_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_WAL_VERSIONS = b"\2\2"


def check_store(settings: Settings) -> Iterator[Finding]:
    yield _judge("store.state", settings.state_file, len(STATE))
    if settings.keeps_journal:
        yield _judge("store.journal", settings.journal_file, len(JOURNAL))


def _judge(name: str, path: Path, our_version: int) -> Finding:
    try:
        with contextlib.closing(_open_untouched(path)) as sql:
            if sql.execute("PRAGMA user_version").fetchone()[0] > our_version:
                cure = "Upgrade lampd, or move the file away to start afresh."
                return Finding(name, "fault", f"{path} was written by a newer lampd.", cure)
            is_sound = sql.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok"
    except (FileNotFoundError, NotADirectoryError):
        return Finding(name, "skipped", f"{path} has not been made yet.")
    except (sqlite3.Error, OSError) as error:
        code = getattr(error, "sqlite_errorname", "")
        if code == "SQLITE_READONLY_ROLLBACK":
            detail = f"A write to {path} was cut off, as by a power cut, so it cannot be checked."
            return Finding(name, "skipped", detail, "Start lampd, which undoes that write.")
        if not code.startswith(_DAMAGE):
            cause = f"{path} cannot be read: {getattr(error, 'strerror', error)}."
            return Finding(name, "fault", cause, "Check its owner and mode with `ls -l`.")
        is_sound = False
    if not is_sound:
        cure = f"Stop lampd, move {path.name}* to another folder, and start lampd again."
        return Finding(name, "fault", f"{path} is damaged.", cure)
    if not os.access(path, os.W_OK):
        cure = "If lampd runs as this user, mend the file's owner with `sudo chown`."
        return Finding(name, "warning", f"{path} is sound, but this user cannot write it.", cure)
    if aside := damaged_copies(path):
        detail = (
            f"{path} is sound, but an earlier one was damaged, and is kept as {aside[-1].name}."
        )
        cure = "Delete that once you need nothing from it. If it happens again, change the SD card."
        return Finding(name, "warning", detail, cure)
    return Finding(name, "ok", f"{path} is sound.")


def _open_untouched(path: Path) -> sqlite3.Connection:
    """Opens a database without making any file beside it.

    In WAL mode, a plain read-only open makes -wal and -shm files that the service could not write.
    """
    path = path.resolve()
    with path.open("rb") as file:
        is_wal = file.read(20)[18:] == _WAL_VERSIONS
    has_log = all(Path(f"{path}-{part}").exists() for part in ("wal", "shm"))
    how = "immutable=1" if is_wal and not has_log else "readonly_shm=1"
    return sqlite3.connect(f"{path.as_uri()}?mode=ro&{how}", uri=True)
