"""Runs a worker in a process that starts when it is needed, and ends when it has been idle."""

import asyncio
import contextlib
import json
import sys
import time
from typing import Any

from lampd.errors import Unavailable
from lampd.speech.worker_pipe import LENGTH

_START_TIMEOUT_S = 30
_EXIT_WAIT_S = 1
_BROKEN = (OSError, EOFError, ValueError)


class WorkerProcess:
    """Its calls may be cancelled at any point. `worker_pipe` describes the messages."""

    def __init__(self, module: str, *arguments: str, cause: str, cure: str) -> None:
        """`cause` and `cure` are given when the worker crashes or hangs."""
        self._command = (sys.executable, "-P", "-m", module, *arguments)
        self._cause, self._cure = cause, cure
        self._process: asyncio.subprocess.Process | None = None
        self._greeting: dict[str, Any] = {}
        self._unanswered = 0
        self._next_size: int | None = None
        self._used_s = 0.0
        self._turn = asyncio.Lock()

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.returncode is None

    async def start(self) -> dict[str, Any]:
        """Starts the worker unless it runs, and returns its greeting. Raises `Unavailable`."""
        async with self._turn:
            return await self._started()

    async def ask(self, message: bytes, timeout_s: float) -> bytes:
        async with self._turn:
            await self._started()
            self.tell(message)
            return await self._last_answer(timeout_s)

    def tell(self, message: bytes) -> None:
        """Sends a message whose answer nobody waits for."""
        if self._greeting and self._process and self._process.stdin:
            self._process.stdin.write(LENGTH.pack(len(message)) + message)
            self._unanswered += 1

    async def end_if_idle(self, idle_s: float) -> None:
        if not self._turn.locked() and time.monotonic() - self._used_s >= idle_s:
            await self.end()

    async def end(self) -> None:
        process, self._process, self._greeting = self._process, None, {}
        if process:
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            with contextlib.suppress(TimeoutError):  # one that is stuck in a driver does not die
                async with asyncio.timeout(_EXIT_WAIT_S):
                    await process.communicate()

    async def _started(self) -> dict[str, Any]:
        self._used_s = time.monotonic()
        if not self.is_running:
            self._greeting, self._unanswered, self._next_size = {}, 1, None
            try:
                self._process = await asyncio.create_subprocess_exec(
                    *self._command,
                    stdin=asyncio.subprocess.PIPE,
                    stdout=asyncio.subprocess.PIPE,
                    stderr=asyncio.subprocess.DEVNULL,
                    start_new_session=True,  # Ctrl-C is the daemon's to handle
                )
            except OSError as error:
                raise Unavailable(self._cause, self._cure) from error
        if not self._greeting:
            greeting = json.loads(await self._last_answer(_START_TIMEOUT_S))
            if "cause" in greeting:
                await self.end()
                raise Unavailable(**greeting)
            self._greeting = greeting
        return self._greeting

    async def _last_answer(self, timeout_s: float) -> bytes:
        """Reads past the answers to any messages that were given up on."""
        assert self._process
        assert self._process.stdout
        read, answer = self._process.stdout.readexactly, b""
        try:
            async with asyncio.timeout(timeout_s):
                while self._unanswered:
                    if self._next_size is None:
                        self._next_size = LENGTH.unpack(await read(LENGTH.size))[0]
                    answer = await read(self._next_size)
                    self._unanswered, self._next_size = self._unanswered - 1, None
        except _BROKEN as error:
            await self.end()
            raise Unavailable(self._cause, self._cure) from error
        self._used_s = time.monotonic()
        return answer
