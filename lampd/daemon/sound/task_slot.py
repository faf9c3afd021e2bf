"""Holds one piece of background work, which newer work replaces."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

log = logging.getLogger(__name__)


class TaskSlot:
    def __init__(self) -> None:
        self.task: asyncio.Task[None] | None = None

    @property
    def is_busy(self) -> bool:
        return self.task is not None and not self.task.done()

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        self.cancel()
        self.task = asyncio.create_task(work)
        self.task.add_done_callback(_log_fault)

    def cancel(self) -> None:
        if self.task:
            self.task.cancel()


def _log_fault(task: asyncio.Task[None]) -> None:
    if not task.cancelled() and (fault := task.exception()):
        log.error("A sound was dropped.", exc_info=fault)
