"""A stand-in for the Ollama server, for the faults that a real one will not show on demand.

Like the real one, it loads a model on first use, abandons a load once every request that waits
for it has gone away, and answers 404 for a model it lacks.
"""

import json
import select
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.programs import answer, held, pattern

SEA = held(pattern("wave", color="#0000ff", color2="#00ffff", speed=4000), "Sea")
SIZE = 50 * 2**20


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
    def log_message(self, *args):
        pass

    def do_GET(self):
        fake = self.server.fake
        names = {"/api/tags": fake.models, "/api/ps": fake.loaded}.get(self.path, fake.models)
        self._send({"models": [{"name": m, "model": m, "size": SIZE} for m in sorted(names)]})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        {"/api/chat": self._chat, "/api/pull": self._pull}[self.path](self.server.fake, body)

    def _pull(self, fake, body):
        if body["model"] == "nonesuch":
            return self._send({"status": "pulling manifest"}, {"error": "file does not exist"})
        fake.models.add(_tagged(body["model"]))
        layer = {"status": "pulling 0123456789ab", "digest": "sha256:0123", "total": 3_000_000}
        progress = (layer | {"completed": done} for done in (0, 1_000_000, 3_000_000))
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
        return self._message(body, content, fake.done_reason)

    def _outlasts(self, gate):
        """Whether the client is still there when the gate opens."""
        while not gate.is_set():
            if select.select([self.connection], [], [], 0)[0]:
                return False
            time.sleep(0.005)
        return True

    def _message(self, body, content, reason):
        message = {"role": "assistant", "content": content}
        self._send(
            {
                "model": body["model"],
                "message": message,
                "done": bool(reason),
                "done_reason": reason,
                "prompt_eval_count": len(json.dumps(body.get("messages"))) // 4,
                "eval_count": len(content) // 4,
                "eval_duration": len(content) // 4 * 250_000_000,
            }
        )

    def _send(self, *lines, status=200):
        data = "\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
        self.send_response(status)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data.encode())
