"""Measures the frames sent to many WebSocket clients, one of which never reads.

A rainbow's colours tell when each frame was drawn, so one that sat in a buffer is seen to be late.
"""

import contextlib
import json
import selectors
import socket
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from websockets.client import ClientProtocol
from websockets.frames import Frame
from websockets.uri import parse_uri

from benchmarks.soak.daemons import soak_daemon
from benchmarks.soak.state import timed_get
from lampd.bench.own_daemon import OwnDaemon
from lampd.bench.suite import progress
from lampd.daemon.player import FRAME_MS
from lampd.light.frame import to_bytes
from lampd.light.preview import preview
from lampd.light.program import read_program
from lampd.settings import Settings

_BULK = b'{"type":"bulk"'
_CYCLE_MS = 3000
_RAINBOW = {
    "steps": [
        {
            "id": "rainbow",
            "command": {"type": "pattern", "name": "rainbow", "params": {"speed": _CYCLE_MS}},
            "duration": 3_600_000,
        }
    ]
}
# This is long enough for the stalled client's buffers to fill.
_SETTLE_S = 2
_CLOCK_READINGS = 20
_STALLED_BUFFER_BYTES = 4096


class Arrival(NamedTuple):
    """When a frame was drawn and when it arrived, in milliseconds since the rainbow began."""

    drawn_ms: float
    came_ms: float


def count_on_time(arrivals: Sequence[Arrival], from_ms: float, to_ms: float) -> int:
    """A frame is due one period after the one before was drawn, and must come within another.

    Only a frame newer than the last counts, and no more count than the time has room for.
    """
    on_time, latest_ms = 0, -np.inf
    for drawn_ms, came_ms in arrivals:
        if drawn_ms > latest_ms:
            on_time += from_ms <= drawn_ms < to_ms and came_ms < latest_ms + 2 * FRAME_MS
            latest_ms = drawn_ms
    return min(on_time, _frames_in(to_ms - from_ms))


def _frames_in(span_ms: float) -> int:
    return round(span_ms / FRAME_MS)


class _FrameClient:
    """A light client with no task and no JSON parsing.

    It notes when each frame arrives, and stores each different frame once.
    """

    def __init__(self, daemon: OwnDaemon, connection: socket.socket) -> None:
        self.connection = connection
        self.frames: list[tuple[bytes, float]] = []
        self._protocol = ClientProtocol(parse_uri(daemon.ws_url))
        connection.connect(("127.0.0.1", daemon.port))
        self._protocol.send_request(self._protocol.connect())
        self._send()

    def read(self, seen: dict[bytes, bytes]) -> bool:
        """Reads what has arrived, and returns whether the client is still connected."""
        try:
            data, now_s = self.connection.recv(1 << 16), time.monotonic()
            self._protocol.receive_data(data)
            self._send()  # answers to pings
        except ConnectionError:
            return False
        for event in self._protocol.events_received():
            if isinstance(event, Frame) and (text := bytes(event.data)).startswith(_BULK):
                self.frames.append((seen.setdefault(text, text), now_s))
        return bool(data)

    def _send(self) -> None:
        for data in self._protocol.data_to_send():
            self.connection.sendall(data)


class _Rainbow:
    """Plays the rainbow, and works out from a frame's colours when it was drawn."""

    def __init__(self, daemon: OwnDaemon) -> None:
        frames = preview(read_program(_RAINBOW), range(_CYCLE_MS))
        self._cycle = np.array([to_bytes(frame).ravel() for frame in frames], dtype=float)
        self._squares = np.sum(self._cycle**2, axis=1)
        self._phases_ms: dict[bytes, int] = {}
        daemon.post("/program", _RAINBOW)
        readings = (timed_get(daemon.http, "/program/status") for _ in range(_CLOCK_READINGS))
        # The reading that was answered soonest after it was sent gives the best estimate.
        self._began_ms: float = max(
            window.from_s * 1000 - status["current_step"]["elapsed_ms"]
            for status, window in readings
        )

    def elapsed_ms(self, monotonic_s: float) -> float:
        return monotonic_s * 1000 - self._began_ms

    def arrival(self, message: bytes, came_s: float) -> Arrival:
        if message not in self._phases_ms:
            colors = "".join(led["color"][1:] for led in json.loads(message)["leds"])
            levels = np.frombuffer(bytes.fromhex(colors), np.uint8)
            self._phases_ms[message] = int(np.argmin(self._squares - 2 * (self._cycle @ levels)))
        phase_ms, came_ms = self._phases_ms[message], self.elapsed_ms(came_s)
        # The phase is only good to a millisecond, so a frame may seem to come just early.
        cycles = (came_ms + FRAME_MS - phase_ms) // _CYCLE_MS
        return Arrival(cycles * _CYCLE_MS + phase_ms, came_ms)


def run(owner: Settings, *, clients: int, seconds: int) -> Mapping[str, float]:
    with soak_daemon(owner) as daemon:
        daemon.until_loaded()
        rainbow = _Rainbow(daemon)
        alone = _watch(daemon, rainbow, reading=1, stalled=0, seconds=seconds)
        crowd = _watch(daemon, rainbow, reading=clients - 1, stalled=1, seconds=seconds)
    return {"clients": clients, **crowd, **{f"alone.{name}": alone[name] for name in alone}}


def _watch(
    daemon: OwnDaemon, rainbow: _Rainbow, *, reading: int, stalled: int, seconds: int
) -> dict[str, float]:
    seen: dict[bytes, bytes] = {}
    with _connected(daemon, reading, stalled) as (clients, selector):

        def read_for(span_s: float) -> None:
            until_s = time.monotonic() + span_s
            while (left_s := until_s - time.monotonic()) > 0:
                for key, _ in selector.select(left_s):
                    if not key.data.read(seen):
                        selector.unregister(key.fileobj)

        read_for(_SETTLE_S)
        from_s, ours_s, theirs_s = time.monotonic(), time.thread_time(), daemon.used_s()
        for _ in progress(range(seconds), f"frames to {reading + stalled}", "s"):
            read_for(1)
        span_s = time.monotonic() - from_s
        ours_s, theirs_s = time.thread_time() - ours_s, daemon.used_s() - theirs_s
        read_for(2 * FRAME_MS / 1000)

    from_ms, to_ms = rainbow.elapsed_ms(from_s), rainbow.elapsed_ms(from_s + span_s)
    owed = _frames_in(to_ms - from_ms)
    arrivals = [[rainbow.arrival(*frame) for frame in client.frames] for client in clients]
    on_time = [count_on_time(each, from_ms, to_ms) for each in arrivals]
    came = [{a.drawn_ms: a for a in each if from_ms <= a.drawn_ms < to_ms} for each in arrivals]
    ages_ms = [a.came_ms - a.drawn_ms for each in came for a in each.values()]
    return {
        "owed": owed * reading,
        "never_came": sum(max(0, owed - len(each)) for each in came),
        "on_time_percent": 100 * sum(on_time) / (owed * reading),
        "worst_client_on_time_percent": 100 * min(on_time) / owed,
        "age_p99_ms": float(np.percentile(ages_ms or [span_s * 1000], 99)),
        "daemon_cpu_percent": 100 * theirs_s / span_s,
        "clients_cpu_percent": 100 * ours_s / span_s,
    }


@contextlib.contextmanager
def _connected(
    daemon: OwnDaemon, reading: int, stalled: int
) -> Iterator[tuple[list[_FrameClient], selectors.BaseSelector]]:
    with contextlib.ExitStack() as stack, selectors.DefaultSelector() as selector:
        for _ in range(stalled):
            connection = stack.enter_context(socket.socket())
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _STALLED_BUFFER_BYTES)
            _FrameClient(daemon, connection)
        clients = [
            _FrameClient(daemon, stack.enter_context(socket.socket())) for _ in range(reading)
        ]
        for client in clients:
            selector.register(client.connection, selectors.EVENT_READ, client)
        yield clients, selector
