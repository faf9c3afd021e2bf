"""Real parts that a test needs. A missing one skips the test, except in CI, where it fails."""

import os
import shutil
import socket
import time

import pytest


def missing(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"missing: {what}")


def program(name):
    return shutil.which(name) or missing(name)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(condition, timeout_s=30):
    """The condition's first true value. The timeout only ends a test that has failed."""
    give_up_s = time.monotonic() + timeout_s
    while not (value := condition()):
        assert time.monotonic() < give_up_s, "it never happened"
        time.sleep(0.02)
    return value
