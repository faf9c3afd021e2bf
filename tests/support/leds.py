"""The far end of each output, which decodes the real bytes."""

import contextlib
import json
import re
import socket
import struct
import threading

import numpy as np
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from tests.support.parts import eventually


class _Receiver:
    def shows(self, color):
        return eventually(lambda: self.frames and (self.frames[-1] == color).all())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


class DdpReceiver(_Receiver):
    def __init__(self, port=0):
        self.frames, self.headers = [], []
        self._socket = socket.socket(type=socket.SOCK_DGRAM)
        self._socket.bind(("127.0.0.1", port))
        self._socket.settimeout(0.05)
        self.port = self._socket.getsockname()[1]
        self.url = f"ddp://127.0.0.1:{self.port}"
        self._is_open = True
        self._thread = threading.Thread(target=self._receive, daemon=True)
        self._thread.start()

    def _receive(self):
        while self._is_open:
            with contextlib.suppress(TimeoutError):
                packet = self._socket.recv(2000)
                self.headers.append(struct.unpack(">BBBBIH", packet[:10]))
                self.frames.append(np.frombuffer(packet[10:], np.uint8).reshape(172, 3))

    def close(self):
        self._is_open = False
        self._thread.join()
        self._socket.close()


class RemoteController(_Receiver):
    """Echoes each frame, as the lamp protocol does."""

    def __init__(self, port=0):
        self.frames, self.kinds, self.paths, self._connections = [], [], [], []
        self._server = serve(self._talk, "127.0.0.1", port)
        self.port = self._server.socket.getsockname()[1]
        self.url = f"ws://127.0.0.1:{self.port}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def _talk(self, connection):
        self._connections.append(connection)
        self.paths.append(connection.request.path)
        with contextlib.suppress(ConnectionClosed):
            for text in connection:
                message = json.loads(text)
                self.kinds.append(message["type"])
                if message["type"] == "bulk":
                    colors = {led["id"]: led["color"][1:] for led in message["leds"]}
                    self.frames.append(np.array([[*bytes.fromhex(colors[n])] for n in range(172)]))
                connection.send(text)

    def close(self):
        self._server.shutdown()
        for connection in self._connections:
            connection.close()


def ws2812_frames(wire, speed_hz, channels=3):
    """As the LEDs read the line: by how long each pulse is high, until it rests for 280 µs."""
    bit_ns = 1e9 / speed_hz
    line = "".join(f"{byte:08b}" for byte in wire)
    *whole, _ = re.split(f"0{{{round(280_000 / bit_ns)},}}", line)
    frames = []
    for burst in filter(None, whole):
        pulses = re.findall("(1+)(0*)", burst)
        high_ns = np.array([len(high) * bit_ns for high, _ in pulses])
        period_ns = np.array([len(high + low) * bit_ns for high, low in pulses[:-1]])
        is_one = (high_ns >= 580) & (high_ns <= 1000)
        assert (is_one | ((high_ns >= 220) & (high_ns <= 380))).all()
        assert ((period_ns >= 1100) & (period_ns <= 1400)).all()
        frames.append(np.packbits(is_one).reshape(-1, channels))
    return frames
