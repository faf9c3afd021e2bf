"""What passes between lampd and its NPU worker, over a socket pair that only they hold."""

import pickle
import socket
import time
from dataclasses import dataclass
from typing import Any

_LENGTH_BYTES = 4


@dataclass(frozen=True)
class Board:
    chip: str
    """As HailoRT names it: HAILO8, HAILO8L or HAILO10H."""
    runtime: str
    """HailoRT's version."""

    @property
    def is_10h(self) -> bool:
        return self.chip == "HAILO10H"

    @property
    def name(self) -> str:
        return self.chip.replace("HAILO", "Hailo-")


@dataclass(frozen=True, kw_only=True)
class Decoded:
    token_ids: list[int]
    is_whole: bool
    """False when the token slots ran out before the sentence did."""
    no_speech: float
    mean_log_probability: float


@dataclass(frozen=True)
class Request:
    method: str
    arguments: tuple[Any, ...]
    deadline_s: float


@dataclass(frozen=True)
class Failure:
    cause: str
    cure: str


def send(link: socket.socket, message: object, timeout_s: float) -> None:
    data = pickle.dumps(message)
    link.settimeout(timeout_s)
    link.sendall(len(data).to_bytes(_LENGTH_BYTES) + data)


def receive(link: socket.socket, timeout_s: float | None) -> Any:
    """Raises `TimeoutError`, or `EOFError` when the other side has gone."""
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
