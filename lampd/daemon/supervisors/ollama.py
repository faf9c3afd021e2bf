"""Looks after Ollama and its models: reports what is missing, and keeps the lamp model loaded."""

import asyncio
import logging
import time

from lampd.daemon.health import Health
from lampd.errors import Unavailable
from lampd.inference.ollama import Ollama, full_name, missing_model
from lampd.settings import Settings

log = logging.getLogger(__name__)

_CHECK_S = 5
_FAILED_LOAD_RETRY_S = 60
_LONGEST_RELOAD_PAUSE_S = 300


class OllamaSupervisor:
    def __init__(self, settings: Settings, ollama: Ollama, health: Health) -> None:
        self._ollama = ollama
        self._health = health
        self._generates = settings.uses_lamp_model
        self._classifies = settings.uses_classifier_model
        self._loaded: str | None = None
        # What Ollama listed in memory when the lamp model was last there. An outage empties it.
        self._listed: set[str] = set()
        self._reload_at_s = 0.0
        self._reload_pause_s = _CHECK_S
        if self._generates or self._classifies:
            health.report("ollama", "loading", "Looking for it.")
        else:
            health.report("ollama", "off", "The settings use no language model.")

    async def run(self) -> None:
        while self._generates or self._classifies:
            pause_s = await self._check()
            await asyncio.sleep(pause_s)

    async def _check(self) -> float:
        """Checks Ollama and its models, and returns the seconds until the next check."""
        try:
            installed = await self._ollama.installed()
        except Unavailable as failure:
            self._listed = set()
            self._health.report_missing("ollama", failure)
            self._health.forget("lamp_model", "classifier_model")
            return _CHECK_S
        self._health.report("ollama", "ready", f"At {self._ollama.address}.")

        classifier, lamp = self._ollama.roles.classifier, self._ollama.lamp_model
        if self._classifies and self._check_installed("classifier_model", classifier, installed):
            self._health.report("classifier_model", "ready", f"{classifier}, loaded on demand.")
        if not (self._generates and self._check_installed("lamp_model", lamp, installed)):
            self._loaded = None
            return _CHECK_S
        try:
            await (self._keep_loaded(lamp) if self._loaded == lamp else self._load(lamp))
        except Unavailable as failure:
            self._health.report_missing("lamp_model", failure)
            return _FAILED_LOAD_RETRY_S
        return _CHECK_S

    async def _load(self, lamp: str) -> None:
        self._health.report("lamp_model", "loading", f"{lamp}.")
        await self._ollama.load(lamp)
        self._loaded = lamp
        self._report_loaded(lamp, await self._in_memory() or set())

    async def _keep_loaded(self, lamp: str) -> None:
        """Loads the lamp model again if Ollama has lost it.

        A restart of Ollama can fall between two checks, and then shows only in its list of loaded
        models.
        """
        was_loading = self._ollama.is_loading  # a model is not listed while it loads
        listed = await self._in_memory()
        if listed is None:
            self._health.report("lamp_model", "ready", f"{lamp}.")
        elif self._is_among(lamp, listed):
            self._report_loaded(lamp, listed)
        elif was_loading or self._ollama.is_loading:
            pass
        elif not (stay_s := self._ollama.lamp_stay_left_s):
            self._health.report("lamp_model", "ready", f"{lamp}, loaded on demand.")
        elif self._listed and (newcomers := listed - self._listed):
            # Loading ours now would push them out in turn.
            others = ", ".join(sorted(newcomers))
            detail = f"{lamp}, loaded on demand while {others} has its place in memory."
            self._health.report("lamp_model", "ready", detail)
        else:
            await self._reload(lamp, stay_s)

    async def _reload(self, lamp: str, stay_s: int) -> None:
        """Reloads the lamp model, unless the last reload was too recent.

        Loading may be what brings Ollama down, so each loss in a row doubles the pause.
        """
        self._health.report("lamp_model", "loading", f"{lamp}, which Ollama has dropped.")
        overdue_s = time.monotonic() - self._reload_at_s
        if overdue_s < 0:
            return
        log.warning("Ollama no longer has %s in memory, as after a restart. Loading it.", lamp)
        doubled_s = min(2 * self._reload_pause_s, _LONGEST_RELOAD_PAUSE_S)
        self._reload_pause_s = _CHECK_S if overdue_s > _LONGEST_RELOAD_PAUSE_S else doubled_s
        await self._ollama.keep(lamp, stay_s)
        self._reload_at_s = time.monotonic() + self._reload_pause_s
        self._report_loaded(lamp, await self._in_memory() or set())

    async def _in_memory(self) -> set[str] | None:
        """Returns the names of the loaded models, or None if the server does not tell.

        That is not counted as a fault of the model.
        """
        try:
            return set(await self._ollama.resident())
        except Unavailable:
            return None

    def _is_among(self, lamp: str, listed: set[str]) -> bool:
        """Returns whether the lamp model is listed, under its own name or another.

        Ollama lists weights that have several names under the one that loaded them.
        """
        has_other_name = full_name(lamp) not in self._listed
        return full_name(lamp) in listed or (has_other_name and bool(self._listed & listed))

    def _report_loaded(self, lamp: str, listed: set[str]) -> None:
        self._listed = listed
        self._health.report("lamp_model", "ready", f"{lamp}.")

    def _check_installed(self, part: str, model: str, installed: set[str]) -> bool:
        if full_name(model) not in installed:
            self._health.report_missing(part, missing_model(model))
        return full_name(model) in installed
