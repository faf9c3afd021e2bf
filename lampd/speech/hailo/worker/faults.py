"""Turns what HailoRT raises into a cause and a cure."""

import contextlib
import re
from collections.abc import Iterator

from lampd.errors import Unavailable
from lampd.speech.hailo import cures
from lampd.speech.hailo.messages import DeviceFault, WorkerFailure

_BUSY = (
    "The NPU is in use by another program, or has gone.",
    "Stop that program; it may be a running lampd.",
)
_DEVICE_FAULTS_BY_STATUS = {
    36: ("The NPU's device file cannot be opened.", cures.PERMISSION),
    64: ("The Hailo driver is not loaded.", cures.INSTALL),
    73: _BUSY,
    74: _BUSY,
    76: (
        "The Hailo driver and HailoRT are of different versions.",
        "Run `sudo apt update && sudo apt full-upgrade`, and reboot.",
    ),
}


def explain(error: Exception) -> WorkerFailure:
    if isinstance(error, Unavailable):
        return WorkerFailure(error.cause, error.cure, is_of_device=isinstance(error, DeviceFault))
    if isinstance(error, ImportError):
        return WorkerFailure(
            f"HailoRT cannot be loaded ({_brief(error)}).",
            "It needs the system's Python and numpy: run `make clean run`.",
        )
    return _known(error) or WorkerFailure(f"The NPU failed ({_brief(error)}).", cures.CHECK_DEVICE)


@contextlib.contextmanager
def opening_device() -> Iterator[None]:
    """Blames the device for any failure, since no mode's files are involved yet."""
    try:
        yield
    except Exception as error:
        failure = explain(error)
        raise DeviceFault(failure.cause, failure.cure) from error


@contextlib.contextmanager
def loading(file: str) -> Iterator[None]:
    """Blames the file for any failure that is not known to be the device's."""
    try:
        yield
    except Exception as error:
        if isinstance(error, Unavailable | ImportError) or _known(error):
            raise
        raise Unavailable(
            f"The NPU cannot load {file} ({_brief(error)}).", cures.FETCH_AGAIN
        ) from error


def _known(error: Exception) -> WorkerFailure | None:
    # The text is the bare status, or has the status before its name. An exception that was
    # translated into words may have the status only in its cause.
    for text in (str(error), str(error.__cause__)):
        status = re.search(r"^\d+$|\d+(?=\W+HAILO_)", text)
        if status and (fault := _DEVICE_FAULTS_BY_STATUS.get(int(status[0]))):
            return WorkerFailure(*fault, is_of_device=True)
    return None


def _brief(error: Exception) -> str:
    return f"{type(error).__name__}: {' '.join(str(error).split())[:200]}".rstrip(".: ")
