"""Real parts that a test needs. A missing one skips the test, except in CI, where it fails."""

import contextlib
import fcntl
import functools
import os
import shutil
import socket
import tempfile
import time
from pathlib import Path

import pytest

# These lie below the ports that the kernel hands out by itself.
_PORTS = iter(range(20_000, 32_000))


def missing(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"missing: {what}")


def program(name):
    return shutil.which(name) or missing(name)


@functools.cache
def _lock_file(name):
    """It stays open, because closing it would release this process's locks."""
    return Path(tempfile.gettempdir(), f"lampd-tests-{os.getuid()}-{name}.lock").open("a")


@contextlib.contextmanager
def one_at_a_time(name):
    """Makes test processes take turns, as when each would fill the same cache."""
    fcntl.flock(_lock_file(name), fcntl.LOCK_EX)
    try:
        yield
    finally:
        fcntl.flock(_lock_file(name), fcntl.LOCK_UN)


def free_port():
    """A port that no other test is given while this process lives."""
    for port in _PORTS:
        with contextlib.suppress(OSError), socket.socket() as probe:
            fcntl.lockf(_lock_file("ports"), fcntl.LOCK_EX | fcntl.LOCK_NB, 1, port)
            probe.bind(("127.0.0.1", port))
            return port
    raise AssertionError("no port is left")


def eventually(condition, timeout_s=30):
    """The condition's first true value. The timeout only ends a test that has failed."""
    began_s = time.monotonic()
    while not (value := condition()):
        waited_s = time.monotonic() - began_s
        assert waited_s < timeout_s, "it never happened"
        time.sleep(min(0.1, 0.02 + waited_s / 10))  # each look may cost a daemon a request
    return value
