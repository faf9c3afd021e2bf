"""A stand-in for the Ollama server, for the faults that a real one will not show on demand.

Like the real one, it loads a model on first use, abandons a load once every request that waits
for it has gone away, and answers 404 for a model it lacks. Unless told not to, it streams an
answer in chunks, with a line of JSON for each token.
"""

import contextlib
import itertools
import json
import select
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.programs import answer, held, pattern

SEA = held(pattern("wave", color="#0000ff", color2="#00ffff", speed=4000), "Sea")
SIZE = 50 * 2**20
TOKEN_CHARS = 4
# An endless reply does end here, so that a client with no bound fails its test and no more.
FLOOD_BYTES = 64 * 2**20


def _tagged(model):
    return model if ":" in model else f"{model}:latest"


class FakeOllama:
    def __init__(self, port=0):
        self.models = {"gemma3:4b"}
        self.loaded = set()
        self.requests = []
        self.abandoned = []
        self.label = '"NEW"'
        self.program = answer(SEA)
        self.done_reason = "stop"
        self.reply = None  # a function of the request, for calls that are neither of those two
        self.fault = None  # "error", "disconnect" or "html"
        self.token_s = 0  # how long each token takes
        self.ending = None  # in place of an answer's last line: "stall", "error" or "disconnect"
        self.flood = None  # a status, and the bytes that every reply then repeats
        self.floods_read = 0  # how many of those a client read to the end
        self.headers = {}
        # A test clears one of these to hold that stage, and sets it to let it go.
        self.load_done, self.label_done, self.program_done = gates = [
            threading.Event() for _ in range(3)
        ]
        for gate in gates:
            gate.set()
        self._server = ThreadingHTTPServer(("127.0.0.1", port), _Handler)
        self._server.fake = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    @property
    def loads(self):
        return [request for request in self.requests if not request.get("messages")]

    @property
    def chats(self):
        return [request for request in self.requests if request.get("messages")]

    @property
    def classifications(self):
        return [request for request in self.requests if "enum" in request.get("format", {})]

    @property
    def generations(self):
        return [request for request in self.requests if "$defs" in request.get("format", {})]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *args):
        pass

    def handle(self):
        # One request for each connection, so that a closed server answers no more.
        with contextlib.suppress(ConnectionError):
            self.handle_one_request()

    def do_GET(self):
        fake = self.server.fake
        if fake.flood:
            return self._flood(fake)
        names = {"/api/tags": fake.models, "/api/ps": fake.loaded}.get(self.path, fake.models)
        return self._send(
            {"models": [{"name": m, "model": m, "size": SIZE} for m in sorted(names)]}
        )

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        fake = self.server.fake
        if fake.flood:
            return self._flood(fake)
        return {"/api/chat": self._chat, "/api/pull": self._pull}[self.path](fake, body)

    def _flood(self, fake):
        status, piece = fake.flood
        block = piece * (2**16 // len(piece))
        self._begin(status)
        for _ in range(FLOOD_BYTES // len(block)):
            self._write(block)
        fake.floods_read += 1
        self._write(b"")

    def _pull(self, fake, body):
        if body["model"] == "nonesuch":
            return self._send({"status": "pulling manifest"}, {"error": "file does not exist"})
        fake.models.add(_tagged(body["model"]))
        layer = {"status": "pulling 0123456789ab", "digest": "sha256:0123", "total": 3_000_000}
        progress = (layer | {"completed": done} for done in (0, 1_000_000, 3_000_000))
        if fake.ending == "stall":  # a download that is stuck is reported again and again
            return self._send_slowly(itertools.repeat(layer, 1000), 0.005)
        return self._send({"status": "pulling manifest"}, layer, *progress, {"status": "success"})

    def _chat(self, fake, body):
        fake.requests.append(body)
        model = _tagged(body["model"])
        if model not in fake.models:
            return self._send({"error": f"model '{body['model']}' not found"}, status=404)
        if body.get("keep_alive") == 0 and not body.get("messages"):
            fake.loaded.discard(model)
            return self._message(body, "", "unload")
        if model not in fake.loaded and not self._outlasts(fake.load_done):
            return fake.abandoned.append(body)
        fake.loaded.add(model)
        if not body.get("messages"):
            return self._message(body, "", "load")

        classifies = "enum" in body["format"]
        if not self._outlasts(fake.label_done if classifies else fake.program_done):
            return fake.abandoned.append(body)
        match fake.fault:
            case "error":
                return self._send({"error": "model runner has stopped"}, status=500)
            case "disconnect":
                return None
            case "html":
                return self._send("<html>Welcome</html>")
        content = fake.reply(body) if fake.reply else fake.label if classifies else fake.program
        if body.get("stream", True):
            return self._stream(fake, body, content)
        if fake.ending:
            return self._break_off(fake, body)
        return self._message(body, content, fake.done_reason)

    def _stream(self, fake, body, content):
        self._begin(200)
        for at in range(0, len(content), TOKEN_CHARS):
            time.sleep(fake.token_s)
            self._write_line(_part(body, content[at : at + TOKEN_CHARS]))
        if fake.ending:
            return self._break_off(fake, body)
        if fake.done_reason:  # there is no last line when Ollama stops a model that repeats itself
            self._write_line(_part(body, "") | _summary(body, content, fake.done_reason))
        return self._write(b"")

    def _break_off(self, fake, body):
        if fake.ending == "stall":
            self._outlasts(threading.Event())
            fake.abandoned.append(body)
        elif fake.ending == "error" and body.get("stream", True):
            self._write_line({"error": "model runner has stopped"})
            self._write(b"")

    def _outlasts(self, gate):
        """Whether the client is still there when the gate opens."""
        while not gate.is_set():
            if select.select([self.connection], [], [], 0)[0]:
                return False
            time.sleep(0.005)
        return True

    def _message(self, body, content, reason):
        self._send(_part(body, content) | _summary(body, content, reason))

    def _send(self, *lines, status=200):
        self._send_slowly(lines, 0, status)

    def _send_slowly(self, lines, pause_s, status=200):
        self._begin(status)
        for line in lines:
            time.sleep(pause_s)
            self._write_line(line)
        self._write(b"")

    def _begin(self, status):
        self.send_response(status)
        usual = {"Transfer-Encoding": "chunked", "Connection": "close"}
        for name, value in (usual | self.server.fake.headers).items():
            self.send_header(name, value)
        self.end_headers()

    def _write_line(self, line):
        self._write(f"{line if isinstance(line, str) else json.dumps(line)}\n".encode())

    def _write(self, chunk):
        """An empty chunk ends the reply."""
        self.wfile.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))


def _part(body, content):
    message = {"role": "assistant", "content": content}
    return {"model": body["model"], "message": message, "done": False}


def _summary(body, content, reason):
    tokens = len(content) // TOKEN_CHARS
    return {
        "done": bool(reason),
        "done_reason": reason,
        "prompt_eval_count": len(json.dumps(body.get("messages"))) // TOKEN_CHARS,
        "eval_count": tokens,
        "eval_duration": tokens * 250_000_000,
    }
