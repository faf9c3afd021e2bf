"""Looks after the NPU: finds it, opens the best mode that works, and recovers from failures."""

import asyncio
import contextlib
from collections.abc import Callable

from lampd.daemon.health import Health
from lampd.daemon.supervisors.retry import RETRY_S
from lampd.errors import Unavailable
from lampd.speech.hailo.choice import DOWNLOAD_RETRY_S
from lampd.speech.hailo.files import TERMS, NpuFiles
from lampd.speech.hailo.npu import Npu

_WATCH_S = 0.25
# Each try starts a process and may load a model, so the waits double up to this.
_LONGEST_RETRY_S = 60


class NpuSupervisor:
    def __init__(
        self,
        npu: Npu,
        health: Health,
        *,
        on_ready: Callable[[str], None],
        on_missing: Callable[[Unavailable], None],
    ) -> None:
        """Takes the callbacks that are told when the NPU is ready and when it is missing.

        `on_missing` is not called if a failed worker restarts at the first try.
        """
        self._npu = npu
        self._health = health
        self._on_ready = on_ready
        self._on_missing = on_missing
        self._restart_note = ""

    async def run(self) -> None:
        retry_s = RETRY_S
        try:
            while True:
                try:
                    files = await self._open()
                except Unavailable as failure:
                    self._health.report_missing("npu", failure)
                    self._on_missing(failure)
                    await self._wait_to_retry(retry_s)
                    retry_s = min(2 * retry_s, _LONGEST_RETRY_S)
                else:
                    retry_s = RETRY_S
                    async with asyncio.TaskGroup() as group:
                        fetching = group.create_task(self._fetch_better_modes())
                        await self._watch(files)
                        fetching.cancel()
        finally:
            await asyncio.to_thread(self._npu.close)

    async def _open(self) -> NpuFiles:
        """Opens the best mode that works, and returns its files.

        Raises `Unavailable` for a fault of the device, or when no mode is left.
        """
        while True:
            files = self._npu.choice.next(await asyncio.to_thread(self._npu.find))
            try:
                await self._fetch(files)
                await asyncio.to_thread(self._npu.open, files)
            except Unavailable as failure:
                self._npu.choice.reject(files, failure)
            else:
                self._report_ready(files)
                return files

    async def _fetch(self, files: NpuFiles) -> None:
        if files.are_ready():
            return
        fetching = f"Fetching Whisper for the {files.board.name}. This happens once. {TERMS}"
        self._health.report("npu", "loading", fetching)
        try:
            await files.fetch_apart()
        except Unavailable:
            if not files.are_ready():  # else `lampd setup` got there first
                raise

    async def _fetch_better_modes(self) -> None:
        while unfetched := self._npu.choice.unfetched():
            await asyncio.sleep(DOWNLOAD_RETRY_S)
            for files in unfetched:
                with contextlib.suppress(Unavailable):
                    await files.fetch_apart()

    async def _watch(self, files: NpuFiles) -> None:
        """Returns when the open mode fails, or when a better one has been given new files."""
        try:
            while not self._npu.choice.has_new_files():
                await asyncio.sleep(_WATCH_S)
                self._npu.check()
        except Unavailable as failure:
            self._npu.choice.note_failure_in_use(files, failure)
            self._restart_note = f"Last restarted because: {failure.cause}"
            self._health.report("npu", "loading", f"{failure.cause} Restarting it.")
        else:
            self._health.report("npu", "loading", "Trying a mode that has new files.")

    async def _wait_to_retry(self, retry_s: float) -> None:
        """Waits before the next try. New files, as from `lampd setup`, end the wait early."""
        for _ in range(round(retry_s / RETRY_S)):
            await asyncio.sleep(RETRY_S)
            if self._npu.choice.has_new_files():
                break
        self._npu.choice.start_over()

    def _report_ready(self, files: NpuFiles) -> None:
        in_use = f"{files.board.name}, HailoRT {files.board.runtime}, in {files.mode} mode."
        notes = (in_use, self._npu.choice.passed_over(), self._restart_note)
        self._health.report("npu", "ready", " ".join(filter(None, notes)))
        self._on_ready(f"{files}.")
