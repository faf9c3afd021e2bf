"""Where Whisper's weights are, and fetching them when they are not there yet."""

import asyncio
import contextlib
import hashlib
import re
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from lampd.errors import Unavailable

_HUB_FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
_CONVERTED_FILES = ("model.bin", "tokenizer.json")
_HUB_TIMEOUT_S = 60
_FETCH_TIMEOUT_S = 3600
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
        """Download, with a progress bar, and convert. Does nothing when that was done before."""
        if self.are_ready():
            return
        from lampd.speech.convert import convert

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
        """`fetch` in a process of its own, which can be stopped and gives its memory back."""
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", __name__, self.source, self.cache),
            stdout=asyncio.subprocess.PIPE,
            stderr=None if sys.stderr.isatty() else asyncio.subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            cause, _ = await asyncio.wait_for(process.communicate(), _FETCH_TIMEOUT_S)
        except TimeoutError as error:
            raise self._failure("the download took over an hour") from error
        finally:
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.wait()
        if process.returncode:
            raise Unavailable(cause.decode().strip() or "Fetching Whisper was stopped.", _CURE)

    def _download(self) -> Path:
        local = Path(self.source).expanduser()
        if (local / "model.safetensors").is_file():
            return local
        if local.is_dir():
            raise FileNotFoundError("the folder holds neither model.safetensors nor model.bin")
        if self.source.startswith(("/", ".", "~")):
            raise FileNotFoundError("there is no such folder")
        return _from_hub(self.source)

    def _failure(self, reason: str) -> Unavailable:
        reason = reason.splitlines()[0][:200].rstrip(".")
        return Unavailable(f"The Whisper model {self.source} cannot be had ({reason}).", _CURE)


def _from_hub(name: str) -> Path:
    import huggingface_hub as hub
    from tqdm import tqdm

    cached = [hub.try_to_load_from_cache(name, file) for file in _HUB_FILES]
    if all(isinstance(path, str) for path in cached):
        return Path(str(cached[0])).parent
    # With no network this fails at once, where a download would retry for half a minute.
    hub.get_hf_file_metadata(hub.hf_hub_url(name, _HUB_FILES[0]), timeout=_HUB_TIMEOUT_S)
    # The hub's own bar hides itself when the output is not a terminal.
    paths = [hub.hf_hub_download(name, file, tqdm_class=tqdm) for file in _HUB_FILES]
    return Path(paths[0]).parent


if __name__ == "__main__":
    try:
        WhisperWeights(sys.argv[1], Path(sys.argv[2])).fetch()
    except Unavailable as failure:
        print(failure.cause)
        sys.exit(1)
