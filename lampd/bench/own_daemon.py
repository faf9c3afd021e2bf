"""Runs a real daemon for the bench. It shares only models with the owner's daemon."""

import contextlib
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Self

import httpx
import psutil

from lampd.errors import LampError
from lampd.settings import Settings
from lampd.settings.loading import NAMES

# Only these settings are passed on, so a new one does not reach the bench's daemon until it is
# listed here.
_SHARED_SETTINGS = (
    *("cache_dir", "embedding_model", "intent_classifier", "talk_classifier", "prompt_dir"),
    *("ollama_url", "generator", "lamp_model", "model_form", "model_timeout_s", "model_idle_s"),
    *("classifier_mode", "classifier_model", "classifier_timeout_ms", "classifier_idle_s"),
    *("speech", "whisper_model", "wake_word", "max_no_speech", "min_log_probability"),
    *("hailo_mode", "hailo_timeout_s", "hailo_mirror", "wyoming_url", "wyoming_timeout_s"),
)
_OWNERS_VARIABLES = (
    *("LAMPD_", "CLASSIFIER_", "NOTIFY_SOCKET", "WATCHDOG_", "JOURNAL_STREAM"),
    *("STATE_DIRECTORY", "CONFIGURATION_DIRECTORY", "CREDENTIALS_DIRECTORY"),
)
# The guard's input closes when the bench ends, even by SIGKILL. The guard then kills its process
# group, which includes the daemon.
_GUARD = ("/bin/sh", "-c", "read line; kill -s KILL 0")
_PLAYED_MICROPHONE = Path(__file__).with_name("played_microphone")
_START_TIMEOUT_S = 120
_LOAD_TIMEOUT_S = 600
_REQUEST_TIMEOUT_S = 200
_STOP_TIMEOUT_S = 10
_POLL_S = 0.02


class OwnDaemon:
    """A daemon that runs inside `with`. `extra` holds settings, such as `LAMPD_SPEECH="none"`.

    Each start takes a new port, so read `url`, `ws_url` and `http` again after one.
    """

    def __init__(self, owner: Settings, state_dir: Path | None = None, **extra: object) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="lampd-bench-")
        self.state_dir = state_dir or Path(self._scratch.name, "state")
        self._log = Path(self._scratch.name, "log")
        self.environment = _environment(owner, self.state_dir, extra)
        self._flags = ["--no-mic"]
        self._running = contextlib.ExitStack()

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        self._scratch.cleanup()

    def listening_to(self, pcm: bytes) -> Self:
        """Gives it a microphone that loops these 16-bit samples. Call this before it starts."""
        sound = Path(self._scratch.name, "sound")
        sound.write_bytes(pcm)
        search_path = filter(None, (str(_PLAYED_MICROPHONE), os.environ.get("PYTHONPATH")))
        self.environment |= {"BENCH_SOUND": str(sound), "PYTHONPATH": os.pathsep.join(search_path)}
        self._flags = []
        return self

    def sound_began_s(self) -> float:
        """Returns when its microphone began to play, on the monotonic clock."""
        try:
            return float(Path(self._scratch.name, "sound.began").read_text())
        except FileNotFoundError as error:
            raise self._failure("did not open its microphone") from error

    def start(self) -> None:
        """Returns once it answers, which is before its models have loaded."""
        self.kill()
        guard = self._running.enter_context(
            subprocess.Popen(_GUARD, stdin=subprocess.PIPE, process_group=0)
        )
        with self._log.open("a") as log:
            self.process = psutil.Popen(
                (sys.executable, "-P", "-m", "lampd", "run", *self._flags),
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                process_group=guard.pid,
            )
        self._running.callback(self._kill_family)
        self.port: int = self._until(self._listening_port, "listen", _START_TIMEOUT_S)
        self.url = f"http://127.0.0.1:{self.port}"
        self.ws_url = f"ws://127.0.0.1:{self.port}/ws"
        self.http = self._running.enter_context(
            httpx.Client(
                base_url=self.url, trust_env=False, verify=False, timeout=_REQUEST_TIMEOUT_S
            )
        )
        self.get("/health")

    def until_loaded(self) -> None:
        self._until(lambda: not self.get("/health")["loading"], "load", _LOAD_TIMEOUT_S, 0.2)

    def kill(self) -> None:
        """Ends it with SIGKILL, as a power cut would. Its state stays for the next `start`."""
        self._running.close()

    def stop(self) -> None:
        """Ends it with SIGTERM, so that it first writes what it holds."""
        self.process.terminate()
        with contextlib.suppress(psutil.TimeoutExpired):
            self.process.wait(_STOP_TIMEOUT_S)
        self.kill()

    def family(self) -> list[psutil.Process]:
        """Returns the daemon's process and every process under it."""
        try:
            return [self.process, *self.process.children(recursive=True)]
        except psutil.NoSuchProcess:
            return []

    def used_s(self) -> float:
        """Returns the processor time that the daemon has used."""
        times = self.process.cpu_times()
        return float(times.user + times.system)

    @property
    def log(self) -> str:
        return self._log.read_text(errors="replace")

    def get(self, path: str) -> Any:
        return self._call("GET", path)

    def post(self, path: str, body: object = None) -> Any:
        """Sends bytes as they are, and any other body as JSON."""
        return self._call("POST", path, **{"content" if isinstance(body, bytes) else "json": body})

    def say(self, text: str, *, wait: bool = True) -> Any:
        return self.post("/prompt", {"prompt": text, "wait": wait})

    def _call(self, method: str, path: str, **body: Any) -> Any:
        try:
            response = self.http.request(method, path, **body)
        except httpx.TransportError as error:
            raise self._failure(f"did not answer {path}") from error
        if not response.is_success:
            raise LampError(f"The bench's daemon refused {path}: {response.text}")
        return response.json()

    def _listening_port(self) -> int | None:
        """Asking the system makes sure that the port is this process's, and no other lamp's."""
        with contextlib.suppress(psutil.Error):  # it has just ended
            for connection in self.process.net_connections("tcp4"):
                if connection.status == psutil.CONN_LISTEN:
                    return int(connection.laddr[1])
        return None

    def _until(
        self, ask: Callable[[], Any], what: str, timeout_s: float, every_s: float = _POLL_S
    ) -> Any:
        give_up_s = time.monotonic() + timeout_s
        while not (answer := ask()):
            if self.process.poll() is not None or time.monotonic() > give_up_s:
                raise self._failure(f"did not {what}")
            time.sleep(every_s)
        return answer

    def _failure(self, what: str) -> LampError:
        last_line = self.log.strip().rpartition("\n")[2]
        return LampError(f"The bench's daemon {what}. Its log ends: {last_line or 'nothing'}")

    def _kill_family(self) -> None:
        for process in self.family():
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()


@contextlib.contextmanager
def without_ollama(
    owner: Settings, state_dir: Path | None = None, *, sound: bytes = b"", **extra: object
) -> Iterator[OwnDaemon]:
    """Runs a daemon in the default modes, with Ollama down.

    It has Whisper and a microphone only if it is given a `sound`.
    """
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        own = {
            "OLLAMA_URL": f"http://127.0.0.1:{refusing.getsockname()[1]}",
            "LAMPD_SPEECH": "cpu" if sound else "none",
            "LAMPD_GENERATOR": "auto",
            "CLASSIFIER_MODE": "hybrid",
        }
        daemon = OwnDaemon(owner, state_dir, **(own | extra))
        with daemon.listening_to(sound) if sound else daemon:
            yield daemon


def _environment(owner: Settings, state_dir: Path, extra: dict[str, object]) -> dict[str, str]:
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name not in NAMES and not name.startswith(_OWNERS_VARIABLES)
    }
    shared = owner.model_dump(include=set(_SHARED_SETTINGS), by_alias=True, exclude_none=True)
    own = {
        "LAMPD_CONFIG": os.devnull,
        "LAMPD_HOST": "127.0.0.1",
        "PORT": 0,
        "LAMPD_STATE_DIR": state_dir,
        "LAMPD_MDNS": "off",
        "LAMPD_SOUND": "off",
        "LAMPD_VOICE": "off",
        "LAMPD_WAKE_WORD": owner.wake_word or "off",
    }
    return inherited | {name: str(value) for name, value in (shared | own | extra).items()}
