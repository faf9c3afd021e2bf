"""The board: files in the folder FAKE_HAILO, so that a test can change it under a worker."""

import ctypes
import os
import signal
import time
from pathlib import Path


def path(name):
    return Path(os.environ["FAKE_HAILO"]) / name


def read(name):
    return path(name).read_text() if path(name).exists() else None


def note(event):
    with path("events").open("a") as events:
        events.write(f"{os.getpid()} {event}\n")


def take_fault():
    """Suffers the fault that is waiting, once. True for a job that fails after its launch."""
    fault = read("fault")
    path("fault").unlink(missing_ok=True)
    if fault == "hang":
        time.sleep(600)
    elif fault == "hang with the GIL":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        ctypes.PyDLL(None).sleep(600)
    elif fault == "crash":
        os.kill(os.getpid(), signal.SIGKILL)
    return fault == "failed job" or read("chip") is None
