"""Looks after the distilled models: says which file is in use, or why none is."""

import asyncio
from collections.abc import Sequence

from lampd.daemon.health import Health
from lampd.understand.distilled.slot import ModelSlot

_CHECK_S = 1


class ClassifierSupervisor:
    def __init__(self, slots: Sequence[ModelSlot], health: Health) -> None:
        self._slots = slots
        self._health = health
        for slot in slots:
            self._report(slot)

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_CHECK_S)
            for slot in self._slots:
                await asyncio.to_thread(slot.refresh)
                self._report(slot)

    def _report(self, slot: ModelSlot) -> None:
        part, loaded = f"{slot.role.name}_classifier", slot.loaded
        if loaded is None:
            cure = f"Remove that file, or replace it with `lampd train --for {slot.role.name}`."
            self._health.report(part, "missing", f"{slot.problem} Going on without it.", cure)
            return
        is_passed_over = slot.configured and slot.configured != loaded.path
        note = f" There is no {slot.configured}." if is_passed_over else ""
        self._health.report(part, "ready", f"{loaded.path} ({loaded.digest}).{note}")
