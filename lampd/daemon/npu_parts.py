"""Looks after the NPU: finds it, fetches its files, and opens it again after a failure."""

import asyncio
from collections.abc import Callable

from lampd.daemon.waiting import RETRY_S, wait_for_other_files
from lampd.errors import Unavailable
from lampd.health import Health
from lampd.speech.hailo.files import NpuFiles
from lampd.speech.hailo.npu import Npu

_WATCH_S = 0.25
# Each try starts a process and may load a model, so the waits double up to this.
_LONGEST_RETRY_S = 60


class NpuKeeper:
    def __init__(
        self,
        npu: Npu,
        health: Health,
        *,
        on_ready: Callable[[str], None],
        on_missing: Callable[[Unavailable], None],
    ) -> None:
        """`on_missing` is not called for a worker that is restarted at the first try."""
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
                    await self._open()
                except Unavailable as failure:
                    self._report_missing(failure)
                    await asyncio.sleep(retry_s)
                    retry_s = min(2 * retry_s, _LONGEST_RETRY_S)
                else:
                    retry_s = RETRY_S
                    await self._until_it_fails()
        finally:
            await asyncio.to_thread(self._npu.close)

    async def _open(self) -> None:
        board = await asyncio.to_thread(self._npu.find)
        files = self._npu.catalogue.chosen(board)
        while not files.are_ready():
            await self._fetch(files)
        await asyncio.to_thread(self._npu.open, files)
        detail = f"{board.name}, HailoRT {board.runtime}, in {files.mode} mode.{self._restart_note}"
        self._health.report("npu", "ready", detail)
        self._on_ready(f"{files}.")

    async def _fetch(self, files: NpuFiles) -> None:
        fetching = f"Fetching Whisper for the {files.board.name}. This happens once."
        self._health.report("npu", "loading", fetching)
        try:
            await files.fetch_apart()
        except Unavailable as failure:
            self._report_missing(failure)
            if not files.are_ready():  # else `lampd setup` got there first
                await wait_for_other_files(files.are_ready)

    async def _until_it_fails(self) -> None:
        try:
            while True:
                await asyncio.sleep(_WATCH_S)
                self._npu.check()
        except Unavailable as failure:
            self._restart_note = f" Last restarted because: {failure.cause}"
            self._health.report("npu", "loading", f"{failure.cause} Restarting it.")

    def _report_missing(self, failure: Unavailable) -> None:
        self._health.report_missing("npu", failure)
        self._on_missing(failure)
