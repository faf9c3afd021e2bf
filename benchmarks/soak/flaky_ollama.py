"""A stand-in for Ollama that answers, stalls, errs and vanishes, as it is told."""

import contextlib
import json
import select
import socket
import threading
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random
from typing import Any, Literal

from benchmarks.soak.samples import random_color
from lampd.inference.ollama import STOCK_MODEL

Behaviour = Literal["answers", "stalls", "errs", "gone"]

_EFFECTS = ("fire", "water", "plasma", "clouds", "aurora", "snow", "stars", "stripes")
_FAULTS = ("fails", "babbles", "is no Ollama", "breaks off")
_POLL_S = 0.02
_TOKEN_CHARS = 4


class FlakyOllama:
    def __init__(self) -> None:
        # This socket is bound but never listens. It keeps the port ours, and makes it refuse
        # connections while the server is gone.
        self._placeholder = socket.socket()
        self._placeholder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._placeholder.bind(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._placeholder.getsockname()[1]}"
        self._server: _FlakyServer | None = None
        self.become("answers")

    def become(self, behaviour: Behaviour) -> None:
        if self._server is None:
            self._server = _FlakyServer(self._placeholder.getsockname(), _Handler)
            threading.Thread(target=self._server.serve_forever, args=(_POLL_S,)).start()
        self._server.behaviour = behaviour
        if behaviour == "gone":
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def close(self) -> None:
        self.become("gone")
        self._placeholder.close()


class _FlakyServer(ThreadingHTTPServer):
    behaviour: Behaviour = "answers"
    has_loaded = False


class _Handler(BaseHTTPRequestHandler):
    server: _FlakyServer

    def log_message(self, format: str, *args: object) -> None:
        pass

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # a newer request has cancelled this one
            super().handle()

    def do_GET(self) -> None:
        is_listed = self.path != "/api/ps" or self.server.has_loaded
        self._respond([{"models": [{"model": STOCK_MODEL}] if is_listed else []}], Random(0))

    def do_POST(self) -> None:
        length = int(self.headers["Content-Length"])
        if len(body := self.rfile.read(length)) < length:
            return
        self.server.has_loaded = True
        request, chance = json.loads(body), Random(zlib.crc32(body))
        text = _answer(request, chance) if request.get("messages") else ""
        tokens = [text[at : at + _TOKEN_CHARS] for at in range(0, len(text), _TOKEN_CHARS)]
        is_streamed = request.get("stream", True)
        self._respond([*map(_part, tokens), _end("")] if is_streamed else [_end(text)], chance)

    def _respond(self, parts: list[dict[str, Any]], chance: Random) -> None:
        """A stall or a break may come before the reply, or between any two of its lines."""
        status, lines = 200, [f"{json.dumps(part)}\n" for part in parts]
        fault = self.server.behaviour == "errs" and chance.choice(_FAULTS)
        match fault:
            case "fails":
                status, lines = 500, ['{"error": "model runner has stopped"}']
            case "babbles":
                lines = [json.dumps(parts[-1] | _end("{]"))]
            case "is no Ollama":
                lines = ["<html>Welcome</html>"]
        head = f"HTTP/1.0 {status} -\r\nContent-Length: {sum(map(len, lines))}\r\n\r\n"
        split = chance.randrange(len(lines))
        self.wfile.write("".join([head, *lines[:split]] if split else []).encode())
        while self.server.behaviour == "stalls":
            if select.select([self.connection], [], [], _POLL_S)[0]:  # the daemon gave up
                return
        if self.server.behaviour != "gone" and fault != "breaks off":
            self.wfile.write("".join(lines[split:] if split else [head, *lines]).encode())


def _part(text: str) -> dict[str, Any]:
    return {"message": {"role": "assistant", "content": text}, "done": False}


def _end(text: str) -> dict[str, Any]:
    return _part(text) | {"done": True, "done_reason": "stop"}


def _answer(request: dict[str, Any], chance: Random) -> str:
    """Returns an intent or a compact program, whichever the schema asks for."""
    if intents := (request.get("format") or {}).get("enum"):
        return json.dumps(chance.choice(intents))
    steps = [
        f"{chance.choice(_EFFECTS)} {random_color(chance)} {random_color(chance)} for 5s"
        for _ in range(chance.randint(1, 4))
    ]
    return json.dumps({"name": f"Wish {chance.randrange(10_000)}", "steps": steps, "loop": True})
