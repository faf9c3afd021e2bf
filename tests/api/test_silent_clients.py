"""Connections that keep the daemon waiting. The clock of its event loop is moved by hand."""

import contextlib
import json
import os
import socket

import psutil
import pytest

from tests.support.daemon import Daemon, receive
from tests.support.home_network import trusting
from tests.support.parts import eventually, free_port
from tests.support.programs import solid

# Each byte in the file puts the loop's clock a second ahead.
MOVABLE_CLOCK = """
import asyncio, os, time
asyncio.BaseEventLoop.time = lambda loop: time.monotonic() + os.stat({file!r}).st_size
"""
HEAD = " HTTP/1.1\r\nHost: localhost\r\n"
LARGE_REPLY = f"GET /scenes{HEAD}\r\n".encode() * 8
UPGRADE = (
    f"GET /ws{HEAD}Connection: Upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
).encode()
TEXT, CLOSE, PING = 0x81, 0x88, 0x89


class Lamp(Daemon):
    def __init__(self, folder):
        self._clock = folder / "clock"
        self._clock.touch()
        (folder / "sitecustomize.py").write_text(MOVABLE_CLOCK.format(file=str(self._clock)))
        path = os.pathsep.join([str(folder), *filter(None, [os.environ.get("PYTHONPATH")])])
        self.https_port = free_port()
        super().__init__(folder, PYTHONPATH=path, LAMPD_HTTPS_PORT=self.https_port)
        self.http.headers["Connection"] = "close"
        eventually(lambda: self.part("https")["state"] == "ready")
        self.tls = trusting(folder)

    def pass_seconds(self, count, each_second=lambda: None):
        for _ in range(count):
            each_second()
            self.get("/lamp")  # by its reply, the daemon has read what was sent before
            with self._clock.open("a") as clock:
                clock.write(".")
            self.get("/lamp")

    def holds(self, line):
        """Whether the daemon's end is still open, even if only the kernel keeps it."""
        ours = [("127.0.0.1", port) for port in (self.port, self.https_port)]
        ends = [(our, line.getsockname()) for our in ours]
        states = [c.status for c in psutil.net_connections("tcp4") if (c.laddr, c.raddr) in ends]
        return bool({*states} - {psutil.CONN_FIN_WAIT2, psutil.CONN_TIME_WAIT})


@pytest.fixture(scope="module")
def lamp(tmp_path_factory):
    lamp = Lamp(tmp_path_factory.mktemp("lamp")).loaded()
    yield lamp
    lamp.stop()


@pytest.fixture(params=["http", "https"])
def connect(lamp, request):
    with contextlib.ExitStack() as stack:

        def connected(sent=b""):
            line = stack.enter_context(socket.socket())
            line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 8192)
            # Else a few bytes wait up to 40 ms for an acknowledgement, which is many moved seconds.
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            line.settimeout(30)
            if request.param == "https":
                line = stack.enter_context(lamp.tls.wrap_socket(line, server_hostname="localhost"))
            line.connect(("127.0.0.1", lamp.https_port if request.param == "https" else lamp.port))
            line.sendall(sent)
            return line

        yield connected


def frame(kind, payload=b""):
    return bytes([kind, 0x80 | len(payload), 0, 0, 0, 0]) + payload


def offer(line, data):
    with contextlib.suppress(OSError):
        line.sendall(data)


def read(line, count):
    with line.makefile("rb", buffering=0) as stream:
        while count > 0:
            data = stream.read(count)
            assert data, "the connection was closed"
            count -= len(data)


@pytest.mark.parametrize(
    ("first", "each_second"),
    [
        pytest.param("", "", id="nothing"),
        pytest.param("GET /lamp HT", "", id="half a head"),
        pytest.param(f"GET /lamp{HEAD}", "A: b\r\n", id="a trickling head"),
        pytest.param(f"GET /lamp{HEAD}\r\n", "", id="kept alive"),
        pytest.param(f"GET /lamp{HEAD}\r\n", "G", id="a trickling second request"),
        pytest.param(f"POST /prompt{HEAD}Content-Length: 99\r\n\r\n", "", id="no body"),
        pytest.param(f"POST /audio{HEAD}Content-Length: 99\r\n\r\n", " ", id="a trickling body"),
        pytest.param(
            f"POST /saved/import{HEAD}Transfer-Encoding: chunked\r\n\r\n",
            "1\r\n \r\n",
            id="trickling chunks",
        ),
        pytest.param(
            f"POST /nowhere{HEAD}Content-Length: 999999\r\n\r\n", " " * 9000, id="a refused body"
        ),
        pytest.param(LARGE_REPLY.decode(), "", id="an unread reply"),
        pytest.param(LARGE_REPLY.decode(), f"GET /lamp{HEAD}\r\n", id="ever more unread replies"),
    ],
)
def test_a_silent_connection_is_dropped_within_10_s(lamp, connect, first, each_second):
    line = connect(first.encode())
    assert lamp.holds(line)
    lamp.pass_seconds(10, lambda: offer(line, each_second.encode()))
    eventually(lambda: not lamp.holds(line), 1)


@pytest.mark.parametrize("first", [b"", b"\x16\x03\x01\x02\x00\x01"], ids=["none", "trickling"])
def test_so_is_one_that_never_ends_its_handshake(lamp, first):
    with socket.create_connection(("127.0.0.1", lamp.https_port)) as line:
        line.sendall(first)
        lamp.pass_seconds(5, lambda: offer(line, b"\0" if first else b""))
        assert lamp.holds(line)
        lamp.pass_seconds(5, lambda: offer(line, b"\0" if first else b""))
        eventually(lambda: not lamp.holds(line), 1)


def test_silent_connections_lock_nobody_out_even_for_a_moment(lamp, connect):
    lines = [connect() for _ in range(530)]
    assert lamp.say("off")["source"] == "command"
    with lamp.socket() as client:
        receive(client, "state")
    assert lines[0].recv(1) == b""


def test_a_slow_upload_and_a_slow_download_go_on(lamp, connect):
    piece = b" " * 4096
    upload = connect(f"POST /solid{HEAD}Content-Length: {15 * len(piece) + 2}\r\n\r\n".encode())
    download = connect(LARGE_REPLY)
    lamp.pass_seconds(15, lambda: (upload.sendall(piece), read(download, 16_384)))
    upload.sendall(b"{}")
    assert upload.recv(12) == b"HTTP/1.1 200"
    assert lamp.holds(download)


@pytest.mark.parametrize("unread_messages", [0, 6, 200])
def test_a_websocket_that_answers_no_ping_is_dropped(lamp, connect, unread_messages):
    lamp.post("/solid", {"color": "#102030"})
    line = connect(UPGRADE)
    assert line.recv(12) == b"HTTP/1.1 101"
    line.sendall(frame(TEXT, b'{"type": "getState"}') * unread_messages)
    lamp.pass_seconds(15)
    assert lamp.holds(line)
    lamp.pass_seconds(11)
    eventually(lambda: not lamp.holds(line), 1)


@pytest.mark.parametrize(
    "last", [frame(CLOSE), b"\xff\xff", frame(PING, b"." * 125) * 12_000], ids=len
)
def test_so_is_one_that_closes_or_pings_without_reading(lamp, connect, last):
    lamp.post("/solid", {"color": "#102030"})
    line = connect(UPGRADE)
    assert line.recv(12) == b"HTTP/1.1 101"
    lamp.pass_seconds(2, lambda: line.sendall(frame(TEXT, b'{"type": "getState"}') * 50))
    # The daemon reads no further until it has answered all that, so its time starts only then.
    line.sendall(frame(TEXT, json.dumps(solid("#00ff00")).encode()))
    lamp.shows("#00ff00")
    offer(line, last)
    lamp.pass_seconds(10)
    eventually(lambda: not lamp.holds(line), 1)


def test_a_websocket_that_only_answers_pings_stays(lamp):
    with lamp.socket(max_queue=None, ping_interval=None) as client:
        lamp.pass_seconds(45)
        lamp.post("/stop")
        receive(client, "stop")
