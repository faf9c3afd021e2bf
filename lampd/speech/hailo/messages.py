"""Defines the messages between lampd and its NPU worker, on a socket pair that only they hold."""

import pickle
import socket
import time
from dataclasses import dataclass
from typing import Any

from lampd.errors import Unavailable

_LENGTH_BYTES = 4


@dataclass(frozen=True)
class Board:
    chip: str
    """The chip as HailoRT names it: HAILO8, HAILO8L, HAILO10H or HAILO15H."""
    runtime: str
    """HailoRT's version."""

    @property
    def is_10h(self) -> bool:
        # HailoRT may call a 10H a 15H, and Hailo's own apps take the two as one.
        return self.chip in ("HAILO10H", "HAILO15H")

    @property
    def name(self) -> str:
        return "Hailo-10H" if self.is_10h else self.chip.replace("HAILO", "Hailo-")


@dataclass(frozen=True, kw_only=True)
class NpuDecoded:
    token_ids: list[int]
    is_whole: bool
    """This is false if the token slots ran out before the sentence did."""
    no_speech: float
    mean_log_probability: float


@dataclass(frozen=True)
class WorkerRequest:
    method: str
    arguments: tuple[Any, ...]
    deadline_s: float


class DeviceFault(Unavailable):
    """The board, its driver or HailoRT cannot be used, so no other mode would fare better."""


@dataclass(frozen=True)
class WorkerFailure:
    cause: str
    cure: str
    is_of_device: bool = False

    def as_error(self) -> Unavailable:
        return (DeviceFault if self.is_of_device else Unavailable)(self.cause, self.cure)


def send(link: socket.socket, message: object, timeout_s: float) -> None:
    data = pickle.dumps(message)
    link.settimeout(timeout_s)
    link.sendall(len(data).to_bytes(_LENGTH_BYTES) + data)


def receive(link: socket.socket, timeout_s: float | None) -> Any:
    """Returns the next message. Raises `TimeoutError`, or `EOFError` if the other side has gone."""
    give_up_s = None if timeout_s is None else time.monotonic() + timeout_s
    length = int.from_bytes(_read(link, _LENGTH_BYTES, give_up_s))
    return pickle.loads(_read(link, length, give_up_s))


def _read(link: socket.socket, count: int, give_up_s: float | None) -> bytearray:
    data = bytearray()
    while len(data) < count:
        link.settimeout(None if give_up_s is None else max(1e-3, give_up_s - time.monotonic()))
        if not (piece := link.recv(count - len(data))):
            raise EOFError
        data += piece
    return data
