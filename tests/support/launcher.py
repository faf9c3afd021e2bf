"""Starts ``lampd`` commands by forking a process that has already loaded the libraries.

Each command is still a real process with its own environment, signals and exit status. It only
skips the two seconds of imports that every start would otherwise repeat.
"""

import atexit
import contextlib
import functools
import gc
import importlib
import os
import pkgutil
import signal
import subprocess
import sys
import threading
import time
from multiprocessing.connection import Connection, Pipe
from pathlib import Path

# lampd and its libraries import these only when they first need them.
_LATE_IMPORTS = (
    "aiomqtt",
    "anyio._backends._asyncio",
    "av",
    "faster_whisper",
    "httpcore",
    "onnxruntime",
    "pydantic.v1",
    "sklearn.linear_model",
    "uvicorn.protocols.http.auto",
    "uvicorn.protocols.websockets.websockets_sansio_impl",
)
# Python or a library reads variables with these prefixes once, as it loads.
_READ_AT_LOAD = ("PYTHON", "HF_", "HOME", "XDG_", "LANG", "LC_", "LD_", "OMP_", "TQDM_")
# The search path is looked at apart. lampd sets the other itself, even when a test calls it.
_HARMLESS = {"PYTHONPATH", "PYTHON_COLORS"}


class Launcher:
    def __init__(self):
        self._environment = dict(os.environ)  # taken before any test has changed it
        self._lock = threading.Lock()

    @functools.cached_property
    def _connection(self):
        ours, theirs = Pipe()
        with theirs:
            self._server = subprocess.Popen(
                [sys.executable, "-P", __file__, str(theirs.fileno())],
                env=self._environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
            )
        atexit.register(self._close)
        return ours

    def _close(self):
        self._server.kill()
        self._server.wait()

    def suits(self, environment):
        """Whether a fork would behave as a new process with this environment does."""
        changed = {name for name, _ in environment.items() ^ self._environment.items()}
        if any(name.startswith(_READ_AT_LOAD) for name in changed - _HARMLESS):
            return False
        added = set(_search_path(environment)) - set(_search_path(self._environment))
        modules = [module.name for module in pkgutil.iter_modules(added)]
        return "sitecustomize" not in modules and not self.ask("has_loaded", modules)

    def ask(self, *question):
        with self._lock:
            self._connection.send(question)
            return self._connection.recv()


launcher = Launcher()


class Forked:
    """A running command, with the methods of `subprocess.Popen` that watch and end one."""

    def __init__(self, command, environment, stdout, stderr):
        self.args, self.returncode = command, None
        self.pid = launcher.ask("fork", command, environment, Path.cwd(), stdout, stderr)

    def poll(self):
        if self.returncode is None:
            self.returncode = launcher.ask("poll", self.pid)
        return self.returncode

    def wait(self, timeout=200):
        give_up_s = time.monotonic() + timeout
        while self.poll() is None:
            if time.monotonic() > give_up_s:
                raise subprocess.TimeoutExpired(self.args, timeout)
            time.sleep(0.01)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _search_path(environment):
    return [path for path in environment.get("PYTHONPATH", "").split(os.pathsep) if path]


def _load():
    from lampd import api, cli, daemon

    for package in (api, cli, daemon):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)
    for name in _LATE_IMPORTS:
        with contextlib.suppress(ImportError):  # the command that needs it will say so
            importlib.import_module(name)
    _warm_up()


def _warm_up():
    """Loads what every daemon would, with the default settings. None of it starts a thread."""
    from lampd.daemon import assembly
    from lampd.inference.embeddings import Embedder
    from lampd.settings import load_settings
    from lampd.understand.parser import Parser, ParserWeights
    from tests.support.loaded_models import share_loaded_models

    share_loaded_models()
    assembly.build_composer()
    assembly.build_quick_tiers()
    with contextlib.suppress(Exception):  # the command that needs it will say so
        settings = load_settings()
        assembly.build_ollama(settings)
        Embedder(assembly.embedding_weights(settings))
        Parser(ParserWeights(settings.cache_dir))


def _serve(connection):
    """Answers questions until the tests end. Only a forked child returns, with its orders."""
    while True:
        try:
            question, *details = connection.recv()
        except EOFError:
            os._exit(0)
        if question == "has_loaded":
            connection.send(any(name in sys.modules for name in details[0]))
        elif question == "poll":
            has_ended, status = os.waitpid(details[0], os.WNOHANG)
            connection.send(os.waitstatus_to_exitcode(status) if has_ended else None)
        elif child := os.fork():
            connection.send(child)
        else:
            connection.close()
            return details


def _run(command, environment, folder, stdout, stderr):
    from lampd.cli import main

    for number, path in ((1, stdout), (2, stderr)):
        with path.open("ab") as file:
            os.dup2(file.fileno(), number)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    time.tzset()
    sys.path[:0] = _search_path(environment)
    sys.argv = command
    try:
        return main()
    except SystemExit as leaving:
        if not isinstance(leaving.code, int):
            raise
        return leaving.code


def _leave():
    """Runs after every other exit handler, and saves Python from taking each module apart."""
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(exit_status)


if __name__ == "__main__":
    exit_status = 1
    atexit.register(_leave)
    gc.disable()
    # It goes first, since a library installs a package that is called "tests" too.
    sys.path.insert(0, str(Path(__file__).parents[2]))
    _load()
    sys.path.pop(0)
    gc.freeze()
    gc.enable()
    exit_status = _run(*_serve(Connection(int(sys.argv[1]))))
