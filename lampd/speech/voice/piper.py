"""Finds and fetches a Piper voice, and speaks with it through a worker process."""

import importlib.util
import os
import re
import sys
from pathlib import Path

from lampd.errors import Unavailable
from lampd.inference.downloads import copy_from_hub, run_in_subprocess
from lampd.speech.audio.clip import Clip
from lampd.speech.worker_process import WorkerProcess

_REPOSITORY = "rhasspy/piper-voices"
_NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(\w+)")
_CURE = "Check LAMPD_VOICE and the network, then run `lampd setup voice`."
_TIMEOUT_S = 30


class PiperVoice:
    def __init__(self, name: str, cache: Path) -> None:
        """`name` is one of Piper's own, such as en_US-ljspeech-medium, or an .onnx file."""
        self._name, self._cache, self._folder = name, cache, cache / "voices"
        parts = _NAME.fullmatch(name)
        self._on_hub = "/".join([*parts.group(2, 1, 3, 4), f"{name}.onnx"]) if parts else None
        own = Path(os.path.expanduser(name))  # noqa: PTH111 (pathlib raises for an unknown user)
        self._model = self._folder / self._on_hub if self._on_hub else own
        self._worker = WorkerProcess(
            "lampd.speech.voice.piper_worker",
            str(self._model),
            cause="The voice crashed or hung.",
            cure="Run `lampd doctor voice`.",
        )

    def is_set_up(self) -> bool:
        files = (self._model, f"{self._model}.json")
        return has_piper() and all(os.access(file, os.R_OK) for file in files)

    def fetch(self) -> None:
        """Downloads the voice, with a progress bar, unless it is there. This blocks."""
        if self.is_set_up():
            return
        if not (has_piper() and self._on_hub):
            raise self._absence()
        try:
            copy_from_hub(_REPOSITORY, [self._on_hub, f"{self._on_hub}.json"], self._folder)
        except Exception as error:  # the hub's client has no base class for its errors
            reason = f"{type(error).__name__}: {error}".splitlines()[0][:200].rstrip(".")
            raise Unavailable(f"The voice {self._name} cannot be had ({reason}).", _CURE) from error

    async def set_up(self) -> str:
        if not self.is_set_up():
            if not (has_piper() and self._on_hub):
                raise self._absence()
            what = "Fetching the voice"
            await run_in_subprocess(__name__, self._name, self._cache, what=what, cure=_CURE)
        return f"Piper with {self._model.stem}, loaded on need"

    async def load(self) -> None:
        if self.is_set_up():
            await self._worker.start()

    async def synthesize(self, text: str) -> Clip:
        if not self.is_set_up():
            raise self._absence()
        rate_hz = (await self._worker.start())["rate_hz"]
        return Clip.from_pcm(await self._worker.ask(text.encode(), _TIMEOUT_S), rate_hz)

    async def unload_if_idle(self, idle_s: float) -> None:
        await self._worker.end_if_idle(idle_s)

    def _absence(self) -> Unavailable:
        if has_piper():
            return Unavailable(f"The voice {self._model}, or its .json file, is not there.", _CURE)
        return Unavailable(
            "Piper, which is the voice, is not installed.",
            "Run `pip install piper-tts` in lampd's environment (`make run` does), or name a "
            "Wyoming server in LAMPD_VOICE.",
        )


def has_piper() -> bool:
    return importlib.util.find_spec("piper") is not None


if __name__ == "__main__":
    try:
        PiperVoice(sys.argv[1], Path(sys.argv[2])).fetch()
    except Unavailable as failure:
        print(failure.cause)
        sys.exit(1)
