"""Locks the state folder for one daemon, and lets a command ask that daemon to erase requests."""

import fcntl
import os
import re
import time
from pathlib import Path

from lampd.errors import Unavailable

# Taking the lock is retried, since a command holds it for an instant to see whether a daemon does.
_TRIES = 10
_PAUSE_S = 0.02
# A daemon that has just started on a Pi sees the request only once its libraries have loaded.
_LONGEST_ANSWER_S = 45
_DAEMON_FILES = re.compile(
    r"(state|journal)\.sqlite3(-\w+)?|token|lamp-id|muted|handed-back|erase-request"
    r"|https-(certificate|key)\.pem"
)


class StateFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._erase_request = path / "erase-request"
        self._lock: int | None = None
        self._has_other_owner = False

    def keeps(self, file: Path) -> bool:
        """Returns whether that file is one that the daemon keeps, or will keep, in this folder."""
        file = file.resolve()
        return file.parent == self.path.resolve() and bool(_DAEMON_FILES.fullmatch(file.name))

    def close(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def claim(self) -> None:
        """Raises `Unavailable` unless this process owns the folder, or can take it now.

        Two daemons would overwrite each other's state. One that came second never takes over,
        since it would then shut the first out at its restart.
        """
        cure = "Give each daemon a LAMPD_STATE_DIR of its own, which it may write to."
        if self._lock is None and not self._has_other_owner:
            try:
                self.path.mkdir(parents=True, exist_ok=True)
                self._lock = self._take_lock()
            except OSError as error:
                raise Unavailable(f"{self.path} cannot be used: {error.strerror}.", cure) from error
            self._has_other_owner = self._lock is None
        if self._has_other_owner:
            raise Unavailable(f"Another lampd writes in {self.path}.", cure)

    def ask_daemon_to_erase(self) -> None:
        """Returns once the daemon that owns the folder, if one does, has forgotten all requests."""
        try:
            if not self._has_owner():
                return
            self._erase_request.touch()
        except OSError as error:
            cause = f"{self.path} cannot be used: {error.strerror}."
            raise Unavailable(cause, "Check that this user may write to it.") from error
        give_up_s = time.monotonic() + _LONGEST_ANSWER_S
        while self._erase_request.exists():
            if time.monotonic() > give_up_s:
                self.end_erase_request()
                raise Unavailable(
                    "The running lampd has not confirmed that it forgot the requests.",
                    "See `lampd status`, restart it, and try again.",
                )
            time.sleep(_PAUSE_S)

    @property
    def is_asked_to_erase(self) -> bool:
        return self._lock is not None and os.path.exists(self._erase_request)  # noqa: PTH110 (never raises)

    def end_erase_request(self) -> None:
        self._erase_request.unlink(missing_ok=True)

    def _has_owner(self) -> bool:
        if not self.path.exists():
            return False
        if (lock := self._take_lock()) is not None:
            os.close(lock)
        return lock is None

    def _take_lock(self) -> int | None:
        lock = os.open(self.path, os.O_RDONLY)
        for _ in range(_TRIES):
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                time.sleep(_PAUSE_S)
            else:
                return lock
        os.close(lock)
        return None
