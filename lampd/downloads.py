"""Fetching models from the Hugging Face hub."""

import asyncio
import contextlib
import sys
from collections.abc import Sequence
from pathlib import Path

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


async def run_apart(module: str, *arguments: str | Path, what: str, cure: str) -> None:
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
        cause, _ = await asyncio.wait_for(process.communicate(), _FETCH_TIMEOUT_S)
    except TimeoutError as error:
        raise Unavailable(f"{what} took over an hour.", cure) from error
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    if process.returncode:
        raise Unavailable(cause.decode().strip() or f"{what} was stopped.", cure)
