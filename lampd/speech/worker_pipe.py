"""The worker's end of the pipes to a `WorkerProcess`. It loads no library, so it starts quickly.

A message is its length in four bytes, and then its content. The worker first sends a JSON
greeting, which holds a `cause` and a `cure` if it cannot work, and then answers each message once.
"""

import json
import os
import select
import struct

from lampd.errors import Unavailable

LENGTH = struct.Struct("<I")


class WorkerPipe:
    def __init__(self) -> None:
        self._output = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # what a library prints must not get among the messages

    def greet(self, **greeting: object) -> None:
        self.send(json.dumps(greeting).encode())

    def refuse(self, failure: Unavailable) -> None:
        self.greet(cause=failure.cause, cure=failure.cure)

    def send(self, message: bytes = b"") -> None:
        self._output.write(LENGTH.pack(len(message)) + message)
        self._output.flush()

    def receive(self) -> bytes:
        """Waits for the next message, and ends the process if the daemon has gone."""
        return _read(LENGTH.unpack(_read(LENGTH.size))[0])

    @property
    def has_message(self) -> bool:
        return bool(select.select([0], [], [], 0)[0])


def _read(size: int) -> bytes:
    data = bytearray()
    while len(data) < size:
        if not (piece := os.read(0, size - len(data))):
            raise SystemExit
        data += piece
    return bytes(data)
