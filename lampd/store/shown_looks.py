"""Keeps the looks that have been shown lately, so that a snapshot can bring one back.

Each is a program in a file of its own, which is dated when the look was last shown. A look that
cannot be written or read is only forgotten, so nothing here raises.
"""

import contextlib
import math
import os
from pathlib import Path

from lampd.errors import BadInput
from lampd.files import write_whole

MAX_LOOKS = 200


class ShownLooks:
    def __init__(self, state_dir: Path) -> None:
        self._folder = state_dir / "looks"

    def keep(self, key: str, program_json: str) -> None:
        """Writes the look, and drops those beyond `MAX_LOOKS` that were shown longest ago."""
        path = self._path(key)
        with contextlib.suppress(OSError, BadInput):
            if self.read(key) == program_json:
                os.utime(path)
                return
            write_whole(path, [program_json], mode=0o660)  # as private as the journal
            # The new one stays even if the clock has gone back.
            others = sorted((file for file in self._files() if file != path), key=_shown_s)
            for file in others[: 1 - MAX_LOOKS]:
                file.unlink()

    def read(self, key: str) -> str | None:
        with contextlib.suppress(OSError, ValueError):
            return self._path(key).read_text("utf-8")
        return None

    def erase(self, until_s: float = math.inf) -> None:
        """Deletes the looks that were last shown up to that POSIX time."""
        for file in self._files():
            with contextlib.suppress(OSError):
                if _shown_s(file) <= until_s:
                    file.unlink()

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}.json"

    def _files(self) -> list[Path]:
        """Includes what a power cut left half written."""
        with contextlib.suppress(OSError):
            return list(self._folder.glob("*.json*"))
        return []


def _shown_s(file: Path) -> float:
    return file.stat().st_mtime
