"""Asks the machine about its users, groups and devices, and runs its tools."""

import contextlib
import fcntl
import os
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lampd.errors import Unavailable
from lampd.files import ServicePaths

SERVICE_USER = "lampd"
# ProtectHome and PrivateTmp hide these folders from the service.
_HIDDEN = ("/home", "/root", "/run/user", "/tmp", "/var/tmp")
_DEVICES = ("spidev[0-9]*", "hailo[0-9]*", "h1x-[0-9]*")
_TOOL_TIMEOUT_S = 900
_NO_SUCH_ENTRY = 2


class User(NamedTuple):
    name: str
    uid: int
    home: Path


class Group(NamedTuple):
    name: str
    gid: int
    members: list[str]


def run(*command: str | Path, cure: str | None = None, tolerate: int = 0) -> str:
    """Runs a command and returns its output. The exit status `tolerate` counts as success."""
    words = list(map(str, command))
    cure = cure or "Mend that, and run the command again."
    try:
        done = subprocess.run(words, capture_output=True, text=True, timeout=_TOOL_TIMEOUT_S)
    except (OSError, subprocess.TimeoutExpired) as error:
        reason = getattr(error, "strerror", "it did not end")
        raise Unavailable(f"{words[0]} cannot be run: {reason}.", cure) from error
    if done.returncode not in (0, tolerate):
        last_words = done.stderr.strip().rpartition("\n")[2].rstrip(".")
        reason = last_words or f"exit status {done.returncode}"
        raise Unavailable(f"`{shlex.join(words)}` failed: {reason}.", cure)
    return done.stdout


def _entry(database: str, key: str | int) -> list[str]:
    line = run("getent", database, str(key), tolerate=_NO_SUCH_ENTRY).strip()
    return line.split(":") if line else []


def find_user(key: str | int) -> User | None:
    entry = _entry("passwd", key)
    return User(entry[0], int(entry[2]), Path(entry[5])) if entry else None


def find_group(key: str | int) -> Group | None:
    entry = _entry("group", key)
    return Group(entry[0], int(entry[2]), entry[3].split(",")) if entry else None


def find_owner() -> User | None:
    """Returns the user who gave the command, whether through sudo or not."""
    return find_user(os.environ.get("SUDO_USER") or os.getuid())


def service_ids() -> tuple[int, int]:
    user, group = find_user(SERVICE_USER), find_group(SERVICE_USER)
    if not (user and group):
        raise Unavailable(f"There is no user {SERVICE_USER}.", "Run the command again.")
    return user.uid, group.gid


def devices(paths: ServicePaths) -> list[Path]:
    """Lists the device nodes of SPI and the NPU."""
    return sorted(node for pattern in _DEVICES for node in (paths.root / "dev").glob(pattern))


def is_hidden(path: str | Path) -> bool:
    return str(path).startswith("~") or any(map(Path(path).is_relative_to, _HIDDEN))


@contextlib.contextmanager
def locked(folder: Path, refusal: Unavailable) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise refusal from error
        yield
    finally:
        os.close(descriptor)


@contextlib.contextmanager
def changing(paths: ServicePaths) -> Iterator[None]:
    """Guards a change to the machine.

    It refuses unless this is root, systemd is running, and no other install is under way.
    """
    if os.geteuid():
        # sudo has a PATH of its own, without the venv.
        again = shlex.join([sys.executable, "-m", "lampd", *sys.argv[1:]])
        raise Unavailable("That needs root.", f"Run `sudo {again}`, or add --dry-run to look.")
    cure = "The service needs a running systemd. Without one, start the lamp with `lampd run`."
    run("systemctl", "show", "--property=Version", cure=cure)
    before = os.umask(0o022)  # sudo passes on a stricter one
    try:
        with locked(paths.unit.parent, Unavailable("Another install is under way.", "Let it end.")):
            yield
    finally:
        os.umask(before)
