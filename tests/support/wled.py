"""A stand-in for a WLED board, on a loopback address of its own.

It has the JSON API, the LEDs behind DDP, and the mDNS record. Its replies and defaults are those
of WLED 0.15.
"""

import contextlib
import json
import socket
import struct
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
from zeroconf import ServiceInfo, Zeroconf

from tests.support.parts import eventually, free_port

_DDP_PORT = 4048
_TYPE = "_wled._tcp.local."


class FakeWled:
    def __init__(self, count=30, *, matrix=None, rgbw=False, name="WLED", ledmap=None):
        port = free_port()
        # WLED's DDP port is fixed, so each stand-in needs an address that no other has.
        self.host, self.port = f"127.77.{port // 250}.{port % 250 + 1}", port
        self.address = f"{self.host}:{port}"
        self.url = f"ddp://{self.host}?wled={port}"
        count = matrix[0] * matrix[1] if matrix else count
        leds = {"count": count, "pwr": 0, "fps": 0, "maxpwr": 850, "maxseg": 32, "bootps": 0}
        leds |= {"seglc": [1 + 2 * rgbw], "lc": 1 + 2 * rgbw, "rgbw": rgbw, "wv": 2 * rgbw}
        leds |= {"matrix": {"w": matrix[0], "h": matrix[1]}} if matrix else {}
        self.info = {"ver": "0.15.3", "leds": leds, "name": name, "maps": [{"id": 0}]}
        self.info |= {"live": False, "arch": "esp32", "brand": "WLED", "ip": self.host}
        self.state = {"on": True, "bri": 128, "transition": 7, "ledmap": 0, "lor": 0}
        self.live = {"en": True, "mso": False, "rlm": True, "port": 5568, "timeout": 25}
        self.live |= {"maxbri": False, "no-gc": True, "offset": 0}
        self.files = {"/json/info": self.info, "/json/state": self.state}
        self.files |= {"/json/cfg": {"rev": [1, 0], "if": {"live": self.live}}}
        self.files |= {"/ledmap.json": ledmap} if ledmap else {}
        self.headers, self.frames, self.posts = [], [], []
        """The header of each packet, the LEDs at each push, and what was posted to the state."""
        self._leds = np.zeros((count, 4), np.uint8)
        self.closed = threading.Event()

        self._http = ThreadingHTTPServer((self.host, port), self._handler())
        self._udp = socket.socket(type=socket.SOCK_DGRAM)
        self._udp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 20)
        self._udp.bind((self.host, _DDP_PORT))
        self._udp.settimeout(0.02)
        threading.Thread(target=self._http.serve_forever, args=[0.02], daemon=True).start()
        self._receiving = threading.Thread(target=self._receive, daemon=True)
        self._receiving.start()

    def well_set_up(self):
        self.info["leds"]["maxpwr"], self.live["maxbri"] = 0, True
        return self

    def shows(self, color):
        """Waits until every LED has that red, green, blue and white."""
        return eventually(lambda: self.frames and (self.frames[-1] == color).all())

    def _receive(self):
        while not self.closed.is_set():
            with contextlib.suppress(TimeoutError):
                packet = self._udp.recv(1500)
                flags, _, kind, _, offset, length = header = struct.unpack(">BBBBIH", packet[:10])
                channels = 4 if kind >> 3 & 7 == 3 else 3
                data = np.frombuffer(packet[10 : 10 + length], np.uint8).reshape(-1, channels)
                part = self._leds[offset // channels :][: len(data)]
                part[:, :channels] = data[: len(part)]
                self.headers.append(header)
                self.info["live"] = True
                if flags & 1:
                    self.frames.append(self._leds.copy())

    def _handler(self):
        wled = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                content = wled.files.get(self.path)
                if callable(content):  # a test's own way of answering
                    with contextlib.suppress(OSError):
                        content(self)
                else:
                    self.reply(content or "Not Found", 200 if content else 404)

            def do_POST(self):
                given = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                if (self.path, self.headers["Content-Type"]) != ("/json/state", "application/json"):
                    return self.reply({"error": 9}, 400)
                wled.state["on"] = given.get("on", wled.state["on"])
                wled.info["live"] = given.get("live", wled.info["live"])
                wled.posts.append(given)
                return self.reply({"success": True})

            def reply(self, content, status=200):
                body = content if isinstance(content, bytes) else json.dumps(content).encode()
                self.send_response(status)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                with contextlib.suppress(OSError):
                    self.wfile.write(body)

            def log_message(self, *_):
                pass

        return Handler

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.closed.set()
        self._http.shutdown()
        self._http.server_close()
        self._receiving.join()
        self._udp.close()


@contextlib.contextmanager
def announced(*boards):
    with Zeroconf(interfaces=["127.0.0.1"]) as zeroconf:
        for board in boards:
            label = f"wled-{board.port}"
            record = ServiceInfo(
                _TYPE,
                f"{label}.{_TYPE}",
                board.port,
                properties={"mac": f"{board.port:012x}"},
                server=f"{label}.local.",
                parsed_addresses=[board.host],
            )
            zeroconf.register_service(record, cooperating_responders=True)
        yield
