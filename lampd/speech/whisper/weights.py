"""Locates Whisper's weights, and fetches them if they are not there yet."""

import hashlib
import re
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from lampd.errors import Unavailable
from lampd.inference.downloads import from_hub, run_in_subprocess

_HUB_FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
_CONVERTED_FILES = ("model.bin", "tokenizer.json")
_CURE = "Check LAMPD_WHISPER_MODEL and the network, then run `lampd setup speech`."


@dataclass(frozen=True)
class WhisperWeights:
    source: str
    """A hub name, or a folder in the hub's format or in CTranslate2's."""
    cache: Path

    @property
    def folder(self) -> Path:
        """Where the weights are in CTranslate2's format, once fetched."""
        local = Path(self.source).expanduser()
        if (local / "model.bin").is_file():
            return local
        name = re.sub(r"[^\w.-]+", "--", self.source)
        if (original := local / "model.safetensors").is_file():
            version = f"{original.resolve()} {original.stat().st_mtime_ns}"
            name = "local-" + hashlib.sha256(version.encode()).hexdigest()[:12]
        return self.cache / "whisper" / name

    def are_ready(self) -> bool:
        return all((self.folder / name).is_file() for name in _CONVERTED_FILES)

    def fetch(self) -> None:
        """Downloads the weights, with a progress bar, and converts them, unless that is done."""
        if self.are_ready():
            return
        from lampd.speech.whisper.convert import convert

        try:
            source = self._download()
            self.folder.parent.mkdir(parents=True, exist_ok=True)
            # The folder appears whole or not at all.
            with tempfile.TemporaryDirectory(dir=self.folder.parent) as scratch:
                convert(source, Path(scratch) / "model")
                (Path(scratch) / "model").rename(self.folder)
        except Exception as error:  # the hub client and the converters share no base class
            if not self.are_ready():  # else another process got there first
                raise self._failure(f"{type(error).__name__}: {error}") from error

    async def fetch_apart(self) -> None:
        """Runs `fetch` in a subprocess, which can be stopped and gives its memory back."""
        await run_in_subprocess(
            __name__, self.source, self.cache, what="Fetching Whisper", cure=_CURE
        )

    def _download(self) -> Path:
        local = Path(self.source).expanduser()
        if (local / "model.safetensors").is_file():
            return local
        if local.is_dir():
            raise FileNotFoundError("the folder holds neither model.safetensors nor model.bin")
        if self.source.startswith(("/", ".", "~")):
            raise FileNotFoundError("there is no such folder")
        return from_hub(self.source, _HUB_FILES)[0].parent

    def _failure(self, reason: str) -> Unavailable:
        reason = reason.splitlines()[0][:200].rstrip(".")
        return Unavailable(f"The Whisper model {self.source} cannot be had ({reason}).", _CURE)


if __name__ == "__main__":
    try:
        WhisperWeights(sys.argv[1], Path(sys.argv[2])).fetch()
    except Unavailable as failure:
        print(failure.cause)
        sys.exit(1)
