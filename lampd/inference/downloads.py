"""Downloads models from the Hugging Face hub or from a plain address."""

import asyncio
import contextlib
import fcntl
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO, NoReturn

from lampd.errors import Unavailable

_HUB_TIMEOUT_S = 60
_FETCH_TIMEOUT_S = 3600


def from_hub(name: str, files: Sequence[str]) -> list[Path]:
    """Download with a progress bar, or find the files in the hub's own cache."""
    import huggingface_hub as hub
    from tqdm import tqdm

    cached = [hub.try_to_load_from_cache(name, file) for file in files]
    if all(isinstance(path, str) for path in cached):
        return [Path(str(path)) for path in cached]
    # With no network this fails at once, where a download would retry for half a minute.
    hub.get_hf_file_metadata(hub.hf_hub_url(name, files[0]), timeout=_HUB_TIMEOUT_S)
    # The hub's own bar hides itself when the output is not a terminal.
    return [Path(hub.hf_hub_download(name, file, tqdm_class=tqdm)) for file in files]


def copy_from_hub(name: str, files: Sequence[str], folder: Path) -> None:
    """Keeps a copy that outlasts the hub's own cache. Each file appears whole or not at all."""
    for file, path in zip(files, from_hub(name, files), strict=True):
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            Path(shutil.copy(path, scratch)).replace(folder / file)


def download(url: str, target: Path, *, cure: str) -> None:
    """Downloads a file with a progress bar.

    `target` appears whole or not at all, and a broken download resumes.
    """
    import httpx

    if target.is_file():
        return
    part, version = (target.with_name(target.name + ending) for ending in (".part", ".etag"))
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with part.open("ab") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if target.is_file():  # another process has just finished it
                return
            _append_rest(url, file, version)
            file.flush()
            os.fsync(file.fileno())  # a Pi may lose its power at any time
            part.rename(target)
            version.unlink(missing_ok=True)
    except BlockingIOError as error:
        raise Unavailable(
            f"Another lampd is downloading {target.name}.", "Let it finish."
        ) from error
    except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError) as error:
        reason = (str(error) or type(error).__name__).splitlines()[0].rstrip(".")
        raise Unavailable(f"{target.name} cannot be downloaded ({reason}).", cure) from error


def _append_rest(url: str, file: BinaryIO, version: Path) -> None:
    import httpx
    from tqdm import tqdm

    have = file.seek(0, os.SEEK_END)
    headers = {"Accept-Encoding": "identity"}
    if have:
        headers["Range"] = f"bytes={have}-"
        # A file that has changed since is then sent whole, and not spliced to the old start.
        if version.is_file() and (tag := version.read_text()):
            headers["If-Range"] = tag
    give_up_s = time.monotonic() + _FETCH_TIMEOUT_S
    with httpx.stream(
        "GET", url, headers=headers, follow_redirects=True, timeout=_HUB_TIMEOUT_S
    ) as response:
        if have and response.status_code == httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE:
            file.truncate(0)
            _append_rest(url, file, version)
            return
        if not response.is_success:
            raise ValueError(f"{response.url.host} answered {response.status_code}")
        if "html" in response.headers.get("Content-Type", ""):  # as a Wi-Fi login page does
            raise ValueError(f"{response.url.host} sent a web page")
        if not response.headers.get("Content-Range", "").startswith(f"bytes {have}-"):
            have = file.truncate(0)
            if response.status_code == httpx.codes.PARTIAL_CONTENT:
                raise ValueError(f"{response.url.host} sent another part than was asked for")
        version.write_text(response.headers.get("ETag", ""))
        rest = int(response.headers.get("Content-Length", 0))
        bar: tqdm[NoReturn] = tqdm(
            desc=version.stem, initial=have, total=rest and have + rest, unit="B", unit_scale=True
        )
        with bar:
            for piece in response.iter_bytes():
                bar.update(file.write(piece))
                if time.monotonic() > give_up_s:
                    raise TimeoutError("it took over an hour")


async def run_in_subprocess(module: str, *arguments: str | Path, what: str, cure: str) -> None:
    """Run a module in a process of its own, which can be stopped and gives its memory back.

    If it fails it prints the cause, which is raised as `Unavailable`.
    """
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", module, *arguments),
        stdout=asyncio.subprocess.PIPE,
        stderr=None if sys.stderr.isatty() else asyncio.subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        async with asyncio.timeout(_FETCH_TIMEOUT_S):
            cause, _ = await process.communicate()
    except TimeoutError as error:
        raise Unavailable(f"{what} took over an hour.", cure) from error
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    if process.returncode:
        raise Unavailable(cause.decode().strip() or f"{what} was stopped.", cure)
