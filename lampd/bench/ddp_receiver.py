"""Listens to a DDP output on loopback, as an LED controller would."""

import contextlib
import socket
import threading
import time
from collections import deque
from collections.abc import Sequence

import numpy as np

from lampd.light.frame import LED_COUNT
from lampd.light.oklab import Floats

_HEADER_BYTES = 10
_KEPT_PACKETS = 2000
# Timers draw their bars on the bottom rows.
_TOP_LEDS = 100
_POLL_S = 0.05
_FORGET = b"forget"
_FORGET_WAIT_S = 10


class DdpReceiver:
    def __init__(self) -> None:
        self._socket = socket.socket(type=socket.SOCK_DGRAM)
        self._socket.bind(("127.0.0.1", 0))
        self._socket.settimeout(_POLL_S)
        self.url = f"ddp://127.0.0.1:{self._socket.getsockname()[1]}?gamma=1"
        self._packets: deque[tuple[float, bytes]] = deque(maxlen=_KEPT_PACKETS)
        self._forgotten = threading.Event()
        self._closing = threading.Event()
        self._listener = threading.Thread(target=self._listen)
        self._listener.start()

    def close(self) -> None:
        self._closing.set()
        self._listener.join()
        self._socket.close()

    def forget(self) -> None:
        """Discards all frames so far, even unread ones, which would pass for the next daemon's."""
        self._forgotten.clear()
        self._socket.sendto(_FORGET, self._socket.getsockname())
        self._forgotten.wait(_FORGET_WAIT_S)

    def first_showing(self, color: Sequence[float], wait_s: float) -> float | None:
        """Returns when the first frame of that colour came, on the monotonic clock, or None."""
        give_up_s = time.monotonic() + wait_s
        while time.monotonic() < give_up_s:
            for came_s, packet in self._packets.copy():
                if _shows(packet, color):
                    return came_s
            time.sleep(_POLL_S)
        return None

    def brightness(self) -> tuple[Floats, Floats]:
        """Returns when each of the last frames came, and its mean level."""
        packets = self._packets.copy()
        levels = [np.frombuffer(packet[_HEADER_BYTES:], np.uint8).mean() for _, packet in packets]
        return np.array([came_s for came_s, _ in packets]), np.array(levels)

    def _listen(self) -> None:
        while not self._closing.is_set():
            with contextlib.suppress(TimeoutError):
                packet = self._socket.recv(2048)
                self._packets.append((time.monotonic(), packet))
                if packet == _FORGET:
                    self._packets.clear()
                    self._forgotten.set()


def _shows(packet: bytes, color: Sequence[float]) -> bool:
    """Tells whether the packet shows the colour, allowing one level for dithering."""
    levels = np.frombuffer(packet[_HEADER_BYTES:], np.uint8)
    if len(levels) != 3 * LED_COUNT:
        return False
    return bool(np.abs(levels.reshape(-1, 3)[:_TOP_LEDS] - np.array(color)).max() <= 1)
