"""Waiting for a model's files that could not be had."""

import asyncio
from collections.abc import Callable

RETRY_S = 3
_DOWNLOAD_RETRY_S = 600


async def wait_for_other_files(are_ready: Callable[[], bool]) -> None:
    """Until the files come or go, as by `lampd setup`, or it is time to download again."""
    were_ready = are_ready()
    for _ in range(_DOWNLOAD_RETRY_S // RETRY_S):
        await asyncio.sleep(RETRY_S)
        if are_ready() != were_ready:
            return
