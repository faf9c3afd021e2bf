"""Decides which mode to open next, from how each has fared."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from lampd.errors import Unavailable
from lampd.speech.hailo.files import NpuCatalogue, NpuFiles, NpuMode
from lampd.speech.hailo.messages import Board, DeviceFault

# A mode keeps failing when this many of its latest outcomes are failures.
_MOST_FAILURES = 3
_OUTCOMES_KEPT = 10
DOWNLOAD_RETRY_S = 600


@dataclass(frozen=True)
class _Rejection:
    files: NpuFiles
    failure: Unavailable
    at_s: float
    file_times: list[int] | None

    def has_new_files(self) -> bool:
        return self.files.times() not in (None, self.file_times)


class ModeChoice:
    """Under `auto`, a mode that fails gives way to the next. A named mode has no next."""

    def __init__(
        self, catalogue: NpuCatalogue, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._catalogue = catalogue
        self._clock = clock
        self._candidates: list[NpuFiles] = []
        self._rejections: dict[NpuMode, _Rejection] = {}
        self._passed_over: list[_Rejection] = []
        self._failed_lately: deque[bool] = deque(maxlen=_OUTCOMES_KEPT)

    def next(self, board: Board) -> NpuFiles:
        """Gives the best mode that has not failed. Raises `Unavailable` when none is left."""
        candidates = self._catalogue.candidates(board)
        if candidates != self._candidates:  # another board, or another HailoRT
            self.forget()
            self._candidates = candidates
        self._forgive(_Rejection.has_new_files)
        self._passed_over = []
        for files in candidates:
            if files.mode not in self._rejections:
                return files
            self._passed_over.append(self._rejections[files.mode])
        first = self._passed_over[0].failure
        if len(candidates) == 1:
            raise Unavailable(first.cause, first.cure)
        raise Unavailable(f"No mode of the NPU works. {self._causes()}", first.cure)

    def reject(self, files: NpuFiles, failure: Unavailable) -> None:
        """Passes over a mode that could not be fetched or opened.

        A `DeviceFault` is raised again instead, since it would stop every other mode too.
        """
        if isinstance(failure, DeviceFault):
            raise failure
        self._rejections[files.mode] = _Rejection(files, failure, self._clock(), files.times())
        self._failed_lately.clear()

    def note_answer(self) -> None:
        self._failed_lately.append(False)

    def note_failure_in_use(self, files: NpuFiles, failure: Unavailable) -> None:
        if isinstance(failure, DeviceFault) or self._catalogue.mode != "auto":
            return
        self._failed_lately.append(True)
        if self._failed_lately.count(True) >= _MOST_FAILURES:
            self.reject(files, Unavailable(f"It kept failing. {failure.cause}", failure.cure))

    def has_new_files(self) -> bool:
        """Whether a mode that was passed over has been fetched since, and deserves another try."""
        return any(rejection.has_new_files() for rejection in self._passed_over)

    def unfetched(self) -> list[NpuFiles]:
        """Gives the modes that were passed over because their download failed."""
        return [old.files for old in self._passed_over if old.file_times is None]

    def start_over(self) -> None:
        """Gives the modes another try if all have failed. A failed download waits ten minutes."""
        if len(self._rejections) == len(self._candidates):
            long_ago_s = self._clock() - DOWNLOAD_RETRY_S
            self._forgive(lambda old: old.file_times is not None or old.at_s <= long_ago_s)

    def forget(self) -> None:
        """Clears the record, because the board that it describes has gone."""
        self._rejections, self._passed_over = {}, []
        self._failed_lately.clear()

    def passed_over(self) -> str:
        """Says which modes were passed over and why, with the first one's cure. It may be empty."""
        return f"{self._causes()} {self._passed_over[0].failure.cure}" if self._passed_over else ""

    def _causes(self) -> str:
        return " ".join(
            f"The {rejection.files.mode} mode was passed over: {rejection.failure.cause}"
            for rejection in self._passed_over
        )

    def _forgive(self, deserves_it: Callable[[_Rejection], bool]) -> None:
        kept = {mode: old for mode, old in self._rejections.items() if not deserves_it(old)}
        if len(kept) < len(self._rejections):
            self._rejections = kept
            self._failed_lately.clear()
