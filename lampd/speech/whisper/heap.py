"""Has the C library return freed memory to the system. Left alone, glibc keeps 100 MB of it."""

import contextlib
import ctypes
import platform
from collections.abc import Iterator

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_TRIM_THRESHOLD = -1
_M_MMAP_THRESHOLD = -3
_M_ARENA_MAX = -8
_SPARING_BYTES = 256 << 10
# This exceeds the largest buffer of a short utterance, which fresh pages would make a fifth slower.
_USUAL_BYTES = 16 << 20


def share_among_threads() -> None:
    """glibc would give each thread a heap of its own, and each keeps what its thread has freed."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def give_back() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)


@contextlib.contextmanager
def sparing() -> Iterator[None]:
    """Returns each large buffer to the system as it is freed, which saves memory but costs time."""
    _keep_up_to(_SPARING_BYTES)
    try:
        yield
    finally:
        _keep_up_to(_USUAL_BYTES)


def _keep_up_to(size: int) -> None:
    if _GLIBC:
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, size)
        _GLIBC.mallopt(_M_TRIM_THRESHOLD, 2 * size)
    give_back()
