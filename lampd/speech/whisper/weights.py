"""Locates Whisper's weights, and fetches and converts them if they are not there yet."""

import functools
import hashlib
import re
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from lampd.errors import Unavailable
from lampd.inference.downloads import from_hub, run_in_subprocess
from lampd.speech.whisper.tuned.files import ADAPTERS, DECODER, prior_beside

TUNED_SOURCE = "openai/whisper-base"
UNMERGED = "It will hear better once `lampd setup speech` has run with a network."

_HUB_FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
_CURE = "Check LAMPD_WHISPER_MODEL and the network, then run `lampd setup speech`."


@dataclass(frozen=True)
class WhisperWeights:
    source: str
    """A hub name, or a folder in the hub's format or in CTranslate2's."""
    cache: Path
    adapters: Path | None = None
    """What to merge into the source's weights."""

    @classmethod
    def for_the_lamp(cls, source: str, cache: Path) -> Self:
        """Our adapters fit one model. Any other is left as it is."""
        return cls(source, cache, ADAPTERS if source == TUNED_SOURCE else None)

    @functools.cached_property
    def _mark(self) -> str:
        """Tells one set of adapters from another, so that new ones are merged anew."""
        if not self.adapters:
            return ""
        digest = hashlib.sha256()
        for path in (self.adapters, prior_beside(self.adapters)):
            with path.open("rb") as file:
                hashlib.file_digest(file, lambda: digest)
        return "+" + digest.hexdigest()[:12]

    @property
    def folder(self) -> Path:
        """Where the converted weights are, once fetched."""
        local = Path(self.source).expanduser()
        if (local / "model.bin").is_file():
            return local
        name = re.sub(r"[^\w.-]+", "--", self.source)
        if (original := local / "model.safetensors").is_file():
            version = f"{original.resolve()} {original.stat().st_mtime_ns}"
            name = "local-" + hashlib.sha256(version.encode()).hexdigest()[:12]
        return self.cache / "whisper" / (name + self._mark)

    def stopgap(self) -> Path | None:
        """The same model with other adapters or none, to hear with until these can be merged."""
        plain = WhisperWeights(self.source, self.cache).folder
        return next(filter(_is_whole, [*self._with_other_adapters(), plain]), None)

    def are_ready(self) -> bool:
        return _is_whole(self.folder)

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
                convert(source, Path(scratch) / "model", self.adapters)
                (Path(scratch) / "model").rename(self.folder)
        except Exception as error:  # the hub client and the converters share no base class
            if not self.are_ready():  # else another process got there first
                raise self._failure(f"{type(error).__name__}: {error}") from error
        # The newest stays, since a service that shares this cache may not be upgraded yet.
        for outdated in self._with_other_adapters()[1:]:
            shutil.rmtree(outdated, ignore_errors=True)

    async def fetch_apart(self) -> None:
        """Runs `fetch` in a subprocess, which can be stopped and gives its memory back."""
        paths = [path for path in (self.cache, self.adapters) if path]
        await run_in_subprocess(__name__, self.source, *paths, what="Fetching Whisper", cure=_CURE)

    def _with_other_adapters(self) -> list[Path]:
        """They come newest first."""
        name, has_adapters, _ = self.folder.name.partition("+")
        found = self.folder.parent.glob(f"{name}+*") if has_adapters and self.adapters else ()
        others = (folder for folder in found if folder != self.folder)
        return sorted(others, key=lambda folder: -folder.stat().st_mtime)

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


def _is_whole(folder: Path) -> bool:
    weights = DECODER if (folder / DECODER).exists() else "model.bin"
    return all((folder / name).is_file() for name in (weights, "tokenizer.json"))


if __name__ == "__main__":
    try:
        WhisperWeights(sys.argv[1], *map(Path, sys.argv[2:])).fetch()
    except Unavailable as failure:
        print(failure.cause)
        sys.exit(1)
