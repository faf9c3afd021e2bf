"""Stores the mute as a file's existence, so that a power cut does not undo it.

The file holds the time at which the mute ends, or nothing if it has no end.
"""

import asyncio
import contextlib
import math
from datetime import UTC, datetime
from pathlib import Path

from lampd.errors import BadInput
from lampd.files import write_whole
from lampd.lamp.state import Muted

_LONGEST_TIME_CHARS = 64


class MuteFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.stored = _read(path) if path.exists() else None
        self._wanted = self.stored
        self._storing: asyncio.Task[str | None] | None = None

    def store(self, mute: Muted | None) -> None:
        """Starts to write it. If it is changed meanwhile, the last change is what stays."""
        self._wanted = mute
        if self._storing is None or self._storing.done():
            self._storing = asyncio.create_task(self._write_until_current())

    async def until_stored(self) -> str | None:
        """Waits for a write that is under way, and returns the cause if it fails."""
        if self._storing is None or self._storing.done():
            return None
        # Muting cancels the listener, which may be the one that waits here.
        return await asyncio.shield(self._storing)

    async def _write_until_current(self) -> str | None:
        while (mute := self._wanted) != self.stored:
            try:
                await asyncio.to_thread(_write, self._path, mute)
            except BadInput as failure:
                return str(failure)
            except OSError as error:
                return f"{self._path} cannot be changed ({error.strerror})."
            self.stored = mute
        return None


def _read(file: Path) -> Muted:
    """A file that holds no time, or cannot be read, keeps the microphone closed."""
    with contextlib.suppress(OSError, ValueError, OverflowError), file.open() as text:
        until = datetime.fromisoformat(text.read(_LONGEST_TIME_CHARS).strip())
        if until.year < datetime.max.year:
            return Muted(until.timestamp())
    return Muted()


def _write(file: Path, mute: Muted | None) -> None:
    if mute is None:
        file.unlink(missing_ok=True)
    elif mute.until_s == math.inf:
        write_whole(file, [])
    else:
        write_whole(file, [f"{datetime.fromtimestamp(mute.until_s, UTC).isoformat()}\n"])
