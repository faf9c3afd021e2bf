"""Writing a file whole or not at all, and in a shared folder, or to a terminal."""

import os
import re
import stat
from collections.abc import Iterable
from pathlib import Path

from lampd.errors import BadInput

# Control codes but for tab and newline, what breaks or reorders a line, and undecodable bytes.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def escape_controls(text: str) -> str:
    """Writes what could steer a terminal as JSON would, so JSON text keeps its meaning."""
    return _CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", text)


def is_shared(folder: Path) -> bool:
    """Whether its group may write there and gets each new file, as in the service's folders."""
    wanted = stat.S_ISGID | stat.S_IWGRP
    return os.access(folder, os.W_OK) and folder.stat().st_mode & wanted == wanted


def write_whole(path: Path, pieces: Iterable[str]) -> None:
    """A reader, such as the daemon, sees the old file or the new one, and never a part."""
    try:
        if path.exists() and not path.is_file():  # such as /dev/stdout
            with path.open("w", encoding="utf-8") as file:
                file.writelines(map(escape_controls, pieces))
        else:
            _replace(path.resolve(), pieces)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from error


def _replace(path: Path, pieces: Iterable[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with scratch.open("w", encoding="utf-8") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
