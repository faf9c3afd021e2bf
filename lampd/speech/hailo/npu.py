"""Finds the NPU, opens it, proves it on a known clip, and then transcribes with it."""

import importlib.util
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from lampd.errors import Unavailable
from lampd.speech.audio.samples import Samples
from lampd.speech.conditioning import conditioned
from lampd.speech.hailo import cures
from lampd.speech.hailo.choice import ModeChoice
from lampd.speech.hailo.files import NpuCatalogue, NpuFiles
from lampd.speech.hailo.messages import Board, DeviceFault
from lampd.speech.hailo.process import WorkerProcess
from lampd.speech.hearing import NOTHING_HEARD, Hearing
from lampd.speech.self_test import SelfTest
from lampd.speech.transcriber import Transcriber

if TYPE_CHECKING:
    from lampd.speech.whisper.cpu import CpuWhisper


class NoNpu(DeviceFault):
    """This machine has no HailoRT or no board. Unlike other failures, that may be intended."""


class Npu:
    """The NPU as the rest of lampd uses it.

    Every method but `check` blocks. Any thread may call `close`, which ends a call that is under
    way.
    """

    def __init__(
        self,
        catalogue: NpuCatalogue,
        *,
        cpu: "Callable[[], CpuWhisper]",
        self_test: SelfTest,
        deadline_s: float,
    ) -> None:
        """`cpu` gives the CPU's Whisper, whose decoder and tokenizer the modes use."""
        self.catalogue = catalogue
        self.choice = ModeChoice(catalogue)
        self._cpu = cpu
        self._self_test = self_test
        self._deadline_s = deadline_s
        self._worker: WorkerProcess | None = None
        self._opened: tuple[WorkerProcess, Transcriber] | None = None
        self._changing_worker = threading.Lock()
        self._is_closed = False

    def find(self) -> Board:
        """Identifies the board, after releasing it if we held it.

        Raises `NoNpu` if there is none, or `Unavailable` if it is broken.
        """
        importlib.invalidate_caches()
        if not importlib.util.find_spec("hailo_platform"):
            raise NoNpu("No Hailo NPU runtime was found.", cures.INSTALL)
        try:
            board: Board | None = self._new_worker().call("identify")
        finally:
            self._release()
        if board is None:
            self.choice.forget()  # a mode fails when its board is taken away
            raise NoNpu("HailoRT is installed, but finds no NPU.", cures.CHECK_DEVICE)
        return board

    def open(self, files: NpuFiles) -> str:
        """Opens a mode, and returns what the self-test heard.

        The mode's files and the CPU's weights must have been fetched.

        HailoRT takes a tensor in any layout, so only a known answer shows that all is well.
        """
        worker = self._new_worker()
        try:
            mode = self._load(worker, files)
            heard = self._self_test.run(
                mode, name=f"the NPU's {files.mode} mode", cure=cures.OTHER_MODE
            )
        except BaseException as error:
            self._release()
            if isinstance(error, Exception) and not isinstance(error, Unavailable):
                raise _unexpected(error) from error
            raise
        worker.deadline_s = self._deadline_s
        self._opened = worker, mode
        return heard

    def transcribe(self, utterance: Samples) -> Hearing:
        """Gives no words if the NPU is not open or cannot hear the speech whole.

        Raises `Unavailable` if the NPU fails.
        """
        if not (opened := self._opened):
            return NOTHING_HEARD
        worker, mode = opened
        try:
            hearing = mode.transcribe(conditioned(utterance))
        except Unavailable:
            raise
        except Exception as error:  # such as features of a shape that the CPU's decoder refuses
            worker.fail(_unexpected(error))
        if hearing.text:
            self.choice.note_answer()
        return hearing

    def check(self) -> None:
        """Raises the failure of the NPU that was opened, if it has failed."""
        if opened := self._opened:
            opened[0].check()

    def close(self) -> None:
        self._is_closed = True
        self._release()

    def _new_worker(self) -> WorkerProcess:
        self._release()
        with self._changing_worker:
            if self._is_closed:
                raise DeviceFault("The NPU was closed.", "Start lampd again.")
            self._worker = WorkerProcess()
            return self._worker

    def _release(self) -> None:
        with self._changing_worker:
            worker, self._worker, self._opened = self._worker, None, None
        if worker:
            worker.close()

    def _load(self, worker: WorkerProcess, files: NpuFiles) -> Transcriber:
        from tokenizers import Tokenizer

        from lampd.speech.hailo import modes  # it brings in CTranslate2, which is slow to import

        (first, *others), cpu = map(str, files.urls), self._cpu()
        if files.mode == "encoder":
            return modes.EncoderMode(modes.NpuEncoder(worker, first), cpu)
        tokenizer = Tokenizer.from_file(str(cpu.folder / "tokenizer.json"))
        if files.mode == "speech2text":
            return modes.Speech2TextMode(worker, first, tokenizer)
        encoder = modes.NpuEncoder(worker, first)
        worker.call("load_decoder", *others, files.board)
        return modes.FullMode(worker, encoder, tokenizer, cpu.gate)


def _unexpected(error: Exception) -> Unavailable:
    return Unavailable(f"The NPU's mode failed: {type(error).__name__}: {error}.", cures.OTHER_MODE)
