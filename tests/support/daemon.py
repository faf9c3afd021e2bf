"""The installed ``lampd`` command, run as a user runs it."""

import json
import os
import signal
import ssl
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx
from websockets.sync.client import connect

from tests.support.launcher import Forked, launcher
from tests.support.parts import eventually, free_port

LAMPD = _OURS = str(Path(sys.executable).with_name("lampd"))
# Left to itself, each client would read every root certificate, though none uses TLS.
_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def launch(arguments, settings, stdout, stderr, *, fresh=False):
    """Starts a command that writes to the two files, and gives its process.

    With `fresh` it starts a new Python, for tests of imports, start-up or hash seeds.
    """
    command = [LAMPD, *map(str, arguments)]
    environment = os.environ | {name: str(value) for name, value in settings.items()}
    stdout.write_bytes(b"")
    stderr.write_bytes(b"")
    if not fresh and LAMPD == _OURS and launcher.suits(environment):
        return Forked(command, environment, stdout, stderr)
    with stdout.open("ab") as out, stderr.open("ab") as errors:
        return subprocess.Popen(command, env=environment, stdout=out, stderr=errors)


def lampd(*arguments, fresh=False, **settings):
    with tempfile.TemporaryDirectory() as folder:
        stdout, stderr = Path(folder, "stdout"), Path(folder, "stderr")
        process = launch(arguments, settings, stdout, stderr, fresh=fresh)
        try:
            process.wait(200)
        finally:
            process.kill()
        return subprocess.CompletedProcess(
            process.args, process.returncode, stdout.read_text(), stderr.read_text()
        )


class Daemon:
    def __init__(self, folder, *flags, fresh=False, **settings):
        self.port = int(settings.pop("PORT", 0)) or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=200, verify=_TLS)
        self._log = folder / f"lampd-{self.port}.log"
        settings = {"LAMPD_SPEECH": "none", "PORT": self.port, "LAMPD_STATE_DIR": folder} | settings
        self.process = launch(["run", *flags], settings, self._log, self._log, fresh=fresh)
        eventually(self._answers, 60)

    def _answers(self):
        assert self.process.poll() is None, self.log
        try:
            return self.http.get("/health")
        except httpx.TransportError:
            return None

    def loaded(self):
        eventually(lambda: not self.get("/health")["loading"], 200)
        return self

    @property
    def log(self):
        return self._log.read_text()

    def kill(self):
        self.process.kill()
        self.process.wait(20)

    def stop(self):
        self.http.close()
        if self.process.returncode == -signal.SIGKILL:
            return
        self.process.terminate()
        try:
            assert self.process.wait(20) == 0, self.log
        finally:
            self.process.kill()
        assert "Traceback" not in self.log, self.log

    def get(self, path):
        return self.http.get(path).raise_for_status().json()

    def post(self, path, body=None):
        return self.http.post(path, json=body).raise_for_status().json()

    def say(self, text, **fields):
        return self.post("/prompt", {"prompt": text, **fields})

    def colors(self):
        return [led["color"] for led in self.get("/state")["leds"]]

    def shows(self, color):
        return eventually(lambda: self.colors() == [color] * 172)

    def part(self, name):
        return self.get("/health")["parts"].get(name, {"state": None})

    def socket(self, query="", **options):
        options.setdefault("close_timeout", 0.5)  # with unread messages it would wait 10 s
        return connect(f"ws://127.0.0.1:{self.port}/ws{query}", proxy=None, **options)


def receive(socket, kind, where=lambda message: True, timeout_s=30):
    """The next message of a kind that meets the condition."""

    def next_match():
        message = json.loads(socket.recv(timeout_s))
        return message["type"] == kind and where(message) and message

    for _ in range(timeout_s * 200):
        if message := next_match():
            return message
    raise AssertionError(f"no such {kind} message")


def all_leds(color):
    return lambda message: [led["color"] for led in message["leds"]] == [color] * 172


def result_of(*arguments, **settings):
    """What a command that must succeed prints under --json."""
    run = lampd(*arguments, "--json", **settings)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def failure_of(*arguments, **settings):
    run = lampd(*arguments, **settings)
    assert (run.returncode != 0, "Traceback" in run.stderr) == (True, False), run.stderr
    return run.stderr
