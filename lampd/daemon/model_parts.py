"""Looks after Ollama and its models: reports what is missing, and loads the lamp model early."""

import asyncio

from lampd.errors import Unavailable
from lampd.health import Health
from lampd.language.ollama import Ollama, full_name, missing_model
from lampd.settings import Settings

_CHECK_S = 5
_FAILED_LOAD_RETRY_S = 60


class ModelParts:
    def __init__(self, settings: Settings, ollama: Ollama, health: Health) -> None:
        self._ollama = ollama
        self._health = health
        self._generates = settings.uses_lamp_model
        self._classifies = settings.uses_classifier_model
        self._loaded: str | None = None
        if self._generates or self._classifies:
            health.report("ollama", "loading", "Looking for it.")
        else:
            health.report("ollama", "off", "The settings use no language model.")

    async def run(self) -> None:
        while self._generates or self._classifies:
            pause_s = await self._check()
            await asyncio.sleep(pause_s)

    async def _check(self) -> float:
        """Returns the seconds until the next check."""
        try:
            installed = await self._ollama.installed()
        except Unavailable as failure:
            self._loaded = None
            self._health.report_missing("ollama", failure)
            self._health.forget("lamp_model", "classifier_model")
            return _CHECK_S
        self._health.report("ollama", "ready", f"At {self._ollama.address}.")

        classifier, lamp = self._ollama.roles.classifier, self._ollama.lamp_model
        if self._classifies and self._is_there("classifier_model", classifier, installed):
            self._health.report("classifier_model", "ready", f"{classifier}, loaded on demand.")
        if not (self._generates and self._is_there("lamp_model", lamp, installed)):
            self._loaded = None
        elif self._loaded != lamp:
            self._health.report("lamp_model", "loading", f"{lamp}.")
            try:
                await self._ollama.load(lamp)
            except Unavailable as failure:
                self._health.report_missing("lamp_model", failure)
                return _FAILED_LOAD_RETRY_S
            self._loaded = lamp
            self._health.report("lamp_model", "ready", f"{lamp}.")
        return _CHECK_S

    def _is_there(self, part: str, model: str, installed: set[str]) -> bool:
        if full_name(model) not in installed:
            self._health.report_missing(part, missing_model(model))
        return full_name(model) in installed
