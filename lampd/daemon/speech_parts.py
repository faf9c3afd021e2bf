"""Looks after Whisper and the microphone: either may be missing, and is picked up later."""

import asyncio
import importlib.util
import logging

from lampd.assembly import build_transcriber, whisper_weights
from lampd.audio.microphone import open_microphone
from lampd.audio.samples import Samples
from lampd.daemon.waiting import RETRY_S, wait_for_other_files
from lampd.errors import LampError, Unavailable
from lampd.health import Health, State
from lampd.pipeline import Pipeline
from lampd.settings import Settings
from lampd.speech.weights import WhisperWeights

log = logging.getLogger(__name__)


class SpeechParts:
    def __init__(
        self, settings: Settings, pipeline: Pipeline, health: Health, *, mic: bool
    ) -> None:
        self._settings = settings
        self._pipeline = pipeline
        self._health = health
        self._mic = mic
        self._weights: WhisperWeights | None = None
        try:
            self._weights = whisper_weights(settings)
        except Unavailable as failure:
            pipeline.hearing.fail_with(failure)
            state: State = "off" if settings.speech == "none" else "missing"
            health.report("speech", state, failure.cause, failure.cure)
        else:
            health.report("speech", "loading", f"Whisper {settings.whisper_model}.")
        if mic and self._weights:
            health.report("microphone", "loading", "It opens once Whisper is ready.")
        else:
            health.report(
                "microphone", "off", "Speech is off." if mic else "Started with --no-mic."
            )
        self._report_npu()

    async def run(self) -> None:
        if self._weights:
            await self._load_whisper(self._weights)
            if self._mic:
                await self._listen()

    def _report_npu(self) -> None:
        if importlib.util.find_spec("hailo_platform"):
            detail = "HailoRT is installed, but this version runs Whisper on the CPU only."
            self._health.report("npu", "off", detail)
        else:
            self._health.report(
                "npu",
                "missing",
                "No Hailo NPU runtime was found. This version runs Whisper on the CPU either way.",
                "With an AI HAT, `sudo apt install dkms hailo-all` (hailo-h10-all for the "
                "AI HAT+ 2), reboot and `make run`.",
            )

    async def _load_whisper(self, weights: WhisperWeights) -> None:
        while True:
            try:
                if not weights.are_ready():
                    log.info("Fetching Whisper %s. This happens once.", weights.source)
                    await weights.fetch_apart()
                transcriber = await asyncio.to_thread(build_transcriber, self._settings)
                break
            except LampError as error:
                failure = error if isinstance(error, Unavailable) else Unavailable(str(error), "")
                self._pipeline.hearing.fail_with(failure)
                self._health.report_missing("speech", failure)
                await wait_for_other_files(weights.are_ready)
        self._pipeline.hearing.use(transcriber)
        self._health.report("speech", "ready", f"Whisper {weights.source} on the CPU.")

    async def _listen(self) -> None:
        # Each utterance gets a task, so the microphone is read on while Whisper works.
        # Hearing refuses more than a few at a time, which bounds them.
        async with asyncio.TaskGroup() as answering:
            while True:
                try:
                    async with open_microphone(self._settings.microphone) as microphone:
                        detail = f"Listening to {microphone.name} at {microphone.rate_hz} Hz."
                        self._health.report("microphone", "ready", detail)
                        async for utterance in microphone.utterances():
                            answering.create_task(self._answer(utterance))
                except Unavailable as failure:
                    self._health.report_missing("microphone", failure)
                await asyncio.sleep(RETRY_S)

    async def _answer(self, utterance: Samples) -> None:
        try:
            await self._pipeline.hear(utterance, "microphone", wait=False)
        except LampError as error:
            log.warning("An utterance was dropped. %s", error)
        except Exception:
            log.exception("An utterance was dropped.")
