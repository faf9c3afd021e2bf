"""Looks after speech, which may be missing and is picked up later. The microphone waits for it."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from lampd.daemon.assembly import build_npu, build_transcriber, build_wyoming, whisper_weights
from lampd.daemon.health import Health
from lampd.daemon.pipeline import Pipeline
from lampd.daemon.supervisors.microphone import MicrophoneSupervisor
from lampd.daemon.supervisors.npu import NpuSupervisor
from lampd.daemon.supervisors.retry import RETRY_S, wait_for_other_files
from lampd.errors import Unavailable
from lampd.settings import Settings
from lampd.speech.hailo.fallback import NpuThenCpu
from lampd.speech.transcriber import Transcriber
from lampd.speech.whisper.weights import UNMERGED, WhisperWeights

if TYPE_CHECKING:
    from lampd.speech.whisper.cpu import CpuWhisper

log = logging.getLogger(__name__)

_WYOMING_CHECK_S = 10


class SpeechSupervisor:
    def __init__(
        self, settings: Settings, pipeline: Pipeline, health: Health, *, mic: bool
    ) -> None:
        self._settings = settings
        self._pipeline = pipeline
        self._health = health
        self._mic = mic
        self._can_hear = asyncio.Event()
        if settings.speech == "none":
            off = Unavailable("Speech is switched off.", "Set LAMPD_SPEECH=auto to run Whisper.")
            pipeline.transcription.fail_with(off)
            health.report("speech", "off", off.cause, off.cure)
        elif settings.speech == "wyoming":
            health.report("speech", "loading", f"The Wyoming server at {settings.wyoming_url}.")
        else:
            health.report("speech", "loading", f"Whisper {settings.whisper_model}.")
        if mic and settings.speech != "none":
            health.report("microphone", "loading", "It opens once speech is ready.")
        else:
            health.report(
                "microphone", "off", "Speech is off." if mic else "Started with --no-mic."
            )
        if settings.uses_npu:
            health.report("npu", "loading", "It is looked for once Whisper is ready.")
        else:
            health.report("npu", "off", f"LAMPD_SPEECH is {settings.speech}.")

    async def run(self) -> None:
        if self._settings.speech == "none":
            return
        run_back_end = (
            self._run_wyoming if self._settings.speech == "wyoming" else self._run_whisper
        )
        async with asyncio.TaskGroup() as group:
            group.create_task(run_back_end())
            if self._mic:
                await self._can_hear.wait()
                await MicrophoneSupervisor(self._settings, self._pipeline, self._health).run()

    def _use(self, transcriber: Transcriber, detail: str) -> None:
        self._pipeline.transcription.use(transcriber)
        self._health.report("speech", "ready", detail)
        self._can_hear.set()

    def _go_without(self, failure: Unavailable) -> None:
        self._pipeline.transcription.fail_with(failure)
        self._health.report_missing("speech", failure)

    async def _run_wyoming(self) -> None:
        with contextlib.closing(build_wyoming(self._settings)) as client:
            # Every utterance is tried, so a server that is back need not wait for the next check.
            self._pipeline.transcription.use(client)
            while True:
                try:
                    self._use(client, f"The Wyoming server {await client.describe()}.")
                    await asyncio.sleep(_WYOMING_CHECK_S)
                except Unavailable as failure:
                    self._health.report_missing("speech", failure)
                    await asyncio.sleep(RETRY_S)

    async def _run_whisper(self) -> None:
        """After an upgrade, it hears with the copy it has until the new adapters are merged."""
        weights = whisper_weights(self._settings)
        if not await asyncio.to_thread(weights.are_ready) and (stopgap := weights.stopgap()):
            async with asyncio.TaskGroup() as group:
                meanwhile = group.create_task(self._hear_with_stopgap(stopgap))
                await _until_fetched(weights, lambda failure: log.warning("%s", failure.cause))
                meanwhile.cancel()
        while True:
            await _until_fetched(weights, self._go_without)
            try:
                cpu = await asyncio.to_thread(build_transcriber, self._settings)
            except Unavailable as failure:
                self._go_without(failure)
                await wait_for_other_files(weights.are_ready)
            else:
                return await self._hear_with(cpu)

    async def _hear_with_stopgap(self, folder: Path) -> None:
        try:
            cpu = await asyncio.to_thread(build_transcriber, self._settings, folder)
        except Unavailable as failure:
            self._go_without(failure)
        else:
            await self._hear_with(cpu, f" {UNMERGED}")

    async def _hear_with(self, cpu: "CpuWhisper", remark: str = "") -> None:
        on_cpu = f"Whisper {self._settings.whisper_model} on the CPU.{remark}"
        if not self._settings.uses_npu:
            self._use(cpu, on_cpu)
            return
        npu = build_npu(self._settings, cpu)
        both = NpuThenCpu(npu, cpu)
        needs_npu = self._settings.speech == "hailo"
        if not needs_npu:
            self._use(both, on_cpu)

        def without_npu(failure: Unavailable) -> None:
            if needs_npu:
                self._go_without(failure)
            else:
                self._use(both, f"{on_cpu} {failure.cause}")

        await NpuSupervisor(
            npu,
            self._health,
            on_ready=lambda detail: self._use(both, detail + remark),
            on_missing=without_npu,
        ).run()


async def _until_fetched(weights: WhisperWeights, report: Callable[[Unavailable], None]) -> None:
    while not weights.are_ready():
        log.info("Fetching Whisper %s. This happens once.", weights.source)
        try:
            await weights.fetch_apart()
        except Unavailable as failure:
            report(failure)
            await wait_for_other_files(weights.are_ready)
