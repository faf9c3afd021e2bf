"""Starts the NPU worker and calls it, with a deadline on every call."""

import contextlib
import os
import socket
import subprocess
import sys
from typing import Any, NoReturn

from lampd.errors import Unavailable
from lampd.speech.hailo import cures
from lampd.speech.hailo.messages import DeviceFault, WorkerFailure, WorkerRequest, receive, send

START_DEADLINE_S = 60
"""This is the deadline for loading HailoRT or a model, which may come off a slow SD card."""

# A process stuck in the driver outlives even SIGKILL.
_EXIT_WAIT_S = 3
_RELEASE_WAIT_S = 2


class WorkerProcess:
    """The worker's process, which one thread may call and any thread may close.

    After a failure it is dead, and another must be started.
    """

    def __init__(self) -> None:
        self.deadline_s: float = START_DEADLINE_S
        self.failure: Unavailable | None = None
        self._link, theirs = socket.socketpair()
        with theirs:
            try:
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-m", "lampd.speech.hailo.worker", str(theirs.fileno())],
                    pass_fds=[theirs.fileno()],
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,  # stderr stays: only there are causes spelled out
                    # Otherwise HailoRT leaves log files in the working and home folders.
                    env={"HAILORT_LOGGER_PATH": "NONE", **os.environ},
                    start_new_session=True,
                )
            except OSError as error:
                self._link.close()
                raise DeviceFault(
                    f"The NPU's worker cannot be started: {error.strerror}.", "Free some memory."
                ) from error

    def call(self, method: str, *arguments: object) -> Any:
        """Runs a method of `WorkerService` in the worker. Raises `Unavailable` if it fails."""
        self.check()
        try:
            send(self._link, WorkerRequest(method, arguments, self.deadline_s), self.deadline_s)
            reply = receive(self._link, self.deadline_s)
        except TimeoutError:
            cause = f"The NPU gave no answer in {self.deadline_s:g} s, so its worker was killed."
            reply = WorkerFailure(cause, cures.CHECK_DEVICE)
        except (EOFError, OSError):
            reply = WorkerFailure("The NPU's worker died.", cures.CHECK_DEVICE)
        if isinstance(reply, WorkerFailure):
            self.fail(reply.as_error())
        return reply

    def fail(self, failure: Unavailable) -> NoReturn:
        """Ends the worker and raises the failure, as `check` does from then on."""
        self.failure = failure
        self._kill()
        raise failure

    def check(self) -> None:
        """Raises the failure that ended the worker, if it has ended. Does not block."""
        if self.failure:
            raise self.failure
        if self._process.poll() is not None:
            raise Unavailable("The NPU's worker died.", cures.CHECK_DEVICE)

    def close(self) -> None:
        """Lets the worker release the device, and ends a call under way."""
        with contextlib.suppress(OSError):
            self._link.shutdown(socket.SHUT_RDWR)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_RELEASE_WAIT_S)
        self._kill()
        self._link.close()

    def _kill(self) -> None:
        self._process.kill()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_EXIT_WAIT_S)
