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

from lampd.bench.soak.samples import random_color
from lampd.language.ollama import STOCK_MODEL

Mood = Literal["answers", "stalls", "errs", "gone"]

_EFFECTS = ("fire", "water", "plasma", "clouds", "aurora", "snow", "stars", "stripes")
_FAULTS = ("fails", "babbles", "is no Ollama", "breaks off")
_POLL_S = 0.02


class FitfulOllama:
    def __init__(self) -> None:
        # Bound but never listening: the port stays ours, and refuses while the server is gone.
        self._placeholder = socket.socket()
        self._placeholder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._placeholder.bind(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._placeholder.getsockname()[1]}"
        self._server: _Server | None = None
        self.become("answers")

    def become(self, mood: Mood) -> None:
        if self._server is None:
            self._server = _Server(self._placeholder.getsockname(), _Handler)
            threading.Thread(target=self._server.serve_forever, args=(_POLL_S,)).start()
        self._server.mood = mood
        if mood == "gone":
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def close(self) -> None:
        self.become("gone")
        self._placeholder.close()


class _Server(ThreadingHTTPServer):
    mood: Mood = "answers"


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def log_message(self, format: str, *args: object) -> None:
        pass

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # a newer request has cancelled this one
            super().handle()

    def do_GET(self) -> None:
        self._respond({"models": [{"model": STOCK_MODEL}]}, Random(0))

    def do_POST(self) -> None:
        length = int(self.headers["Content-Length"])
        if len(body := self.rfile.read(length)) < length:
            return
        chance = Random(zlib.crc32(body))
        message = {"role": "assistant", "content": _answer(json.loads(body), chance)}
        self._respond({"message": message, "done": True, "done_reason": "stop"}, chance)

    def _respond(self, reply: dict[str, Any], chance: Random) -> None:
        while self.server.mood == "stalls":
            if select.select([self.connection], [], [], _POLL_S)[0]:  # the daemon gave up
                return
        if self.server.mood == "gone":
            return
        status, text = 200, json.dumps(reply)
        missing = 0
        match self.server.mood == "errs" and chance.choice(_FAULTS):
            case "fails":
                status, text = 500, '{"error": "model runner has stopped"}'
            case "babbles":
                text = json.dumps(reply | {"message": {"role": "assistant", "content": "{]"}})
            case "is no Ollama":
                text = "<html>Welcome</html>"
            case "breaks off":
                missing = 100
        self.send_response(status)
        self.send_header("Content-Length", str(len(text) + missing))
        self.end_headers()
        self.wfile.write(text.encode())


def _answer(request: dict[str, Any], chance: Random) -> str:
    """An intent or a compact program, whichever the schema asks for."""
    if intents := (request.get("format") or {}).get("enum"):
        return json.dumps(chance.choice(intents))
    steps = [
        f"{chance.choice(_EFFECTS)} {random_color(chance)} {random_color(chance)} for 5s"
        for _ in range(chance.randint(1, 4))
    ]
    return json.dumps({"name": f"Wish {chance.randrange(10_000)}", "steps": steps, "loop": True})
