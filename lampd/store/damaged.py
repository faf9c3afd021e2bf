"""Sets a damaged database aside, and deletes such copies when their words must go."""

import contextlib
import logging
import math
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from lampd.errors import Unavailable

log = logging.getLogger(__name__)

_SUFFIXES = ("-wal", "-shm", "-journal", "")


def set_aside(path: Path) -> Path:
    """Renames a damaged file, since someone may still rescue rows from it."""
    # A Pi can boot twice at the same time of day, and an earlier copy must not be replaced.
    copy = f"{path}.damaged-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"
    try:
        for suffix in _SUFFIXES:
            with contextlib.suppress(FileNotFoundError):
                Path(f"{path}{suffix}").rename(f"{copy}{suffix}")
    except OSError as error:
        raise Unavailable(f"{path} is damaged: {error.strerror}.", "Move it away.") from error
    log.warning("%s was damaged, and is kept as %s.", path, copy)
    return Path(copy)


def damaged_copies(path: Path) -> list[Path]:
    """Returns the copies of a database that were set aside, oldest first."""
    copies = path.parent.glob(f"{path.name}.damaged-*")
    return sorted(copy for copy in copies if not copy.name.endswith(_SUFFIXES[:-1]))


def delete_damaged_copies(path: Path, written_before_s: float = math.inf) -> None:
    for copy in _written_before(path, written_before_s):
        delete(copy)


def empty_damaged_copies(path: Path, written_before_s: float = math.inf) -> None:
    """Replaces each damaged copy with an empty file, which still shows that there was damage."""
    for copy in _written_before(path, written_before_s):
        with contextlib.suppress(OSError):
            if copy.stat().st_size:
                delete(copy)
                copy.touch()


def _written_before(path: Path, time_s: float) -> Iterator[Path]:
    for copy in damaged_copies(path):
        with contextlib.suppress(FileNotFoundError):
            if copy.stat().st_mtime < time_s:
                yield copy


def delete(path: Path) -> None:
    """Deletes a database, with the files that SQLite keeps beside it."""
    try:
        for suffix in _SUFFIXES:
            Path(f"{path}{suffix}").unlink(missing_ok=True)
    except OSError as error:
        cause = f"{path} cannot be deleted: {error.strerror}."
        raise Unavailable(cause, "Check that this user may write to its folder.") from error
