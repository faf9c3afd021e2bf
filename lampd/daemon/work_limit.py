"""Refuses heavy work once too much of it is under way at the same time."""

import contextlib
from collections.abc import Iterator

from lampd.errors import Busy


class WorkLimit:
    def __init__(self, limit: int, what: str) -> None:
        self._free = limit
        self._refusal = f"{limit} {what} are already under way. Try again shortly."

    @contextlib.contextmanager
    def slot(self) -> Iterator[None]:
        if not self._free:
            raise Busy(self._refusal)
        self._free -= 1
        try:
            yield
        finally:
            self._free += 1
