"""Fetches and opens the NPU's modes for commands that run with no daemon."""

import logging

from lampd.errors import Unavailable
from lampd.speech.audio.samples import Samples
from lampd.speech.hailo.choice import ModeChoice
from lampd.speech.hailo.files import NpuCatalogue, NpuFiles
from lampd.speech.hailo.messages import Board
from lampd.speech.hailo.npu import Npu
from lampd.speech.hearing import Hearing

log = logging.getLogger(__name__)


def fetch_first_mode(catalogue: NpuCatalogue, board: Board) -> NpuFiles:
    """Fetches the best mode that can be fetched. Raises `Unavailable` if none can."""
    choice = ModeChoice(catalogue)
    while True:
        files = choice.next(board)
        try:
            files.fetch()
        except Unavailable as failure:
            choice.reject(files, failure)
        else:
            _warn_of_passed_over(choice)
            return files


class NpuOnDemand:
    """Opens the best mode that works, and opens one again for the utterance after a failure."""

    def __init__(self, npu: Npu) -> None:
        self._npu = npu
        self._files: NpuFiles | None = None

    def open(self) -> None:
        """Opens the best mode that works, or raises `Unavailable` if none does.

        After that error, `transcribe` gives no words.
        """
        self._files = None
        while not self._files:
            files = self._npu.choice.next(self._npu.find())
            try:
                files.fetch()
                self._npu.open(files)
                self._files = files
            except Unavailable as failure:
                self._npu.choice.reject(files, failure)
        _warn_of_passed_over(self._npu.choice)

    def transcribe(self, utterance: Samples) -> Hearing:
        if self._files:
            try:
                self._npu.check()
            except Unavailable as failure:
                self._npu.choice.note_failure_in_use(self._files, failure)
                self.open()
        return self._npu.transcribe(utterance)


def _warn_of_passed_over(choice: ModeChoice) -> None:
    if passed_over := choice.passed_over():
        log.warning("%s", passed_over)
