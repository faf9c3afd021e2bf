"""Waits before another try at a model whose files could not be fetched or loaded."""

import asyncio
from collections.abc import Callable

RETRY_S = 3
_DOWNLOAD_RETRY_S = 600


async def wait_for_other_files(are_ready: Callable[[], bool]) -> None:
    """Waits until the files appear or vanish, as by `lampd setup`, or a new download is due."""
    were_ready = are_ready()
    for _ in range(_DOWNLOAD_RETRY_S // RETRY_S):
        await asyncio.sleep(RETRY_S)
        if are_ready() != were_ready:
            return
