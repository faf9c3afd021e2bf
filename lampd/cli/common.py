"""Helpers that the commands share: loading settings, reading files and printing results."""

import contextlib
import json
import os
import stat
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from lampd.errors import BadInput, TooLarge, Unavailable
from lampd.files import SERVICE, is_shared
from lampd.settings import Settings, load_settings
from lampd.store.folder import StateFolder

_MAX_FILE_BYTES = 16 * 1024 * 1024
# The commands of these modules work without the state folder.
_MODULES_WITHOUT_STATE = (
    "bench",
    "classify",
    "client",
    "render",
    "scenes",
    "transcribe",
    "understand",
)
JOIN_THE_GROUP = (
    "Join its group with `sudo usermod -aG lampd $USER` (the installer has done so for its "
    "owner), then log in again."
)


def settings_for(args: Namespace) -> Settings:
    flags = {"LAMPD_HOST": vars(args).get("host"), "PORT": vars(args).get("port")}
    settings = load_settings(flags)
    if is_shut_out(settings) and args.handler.partition(".")[0] not in _MODULES_WITHOUT_STATE:
        raise Unavailable(
            f"This user may not use the lampd service's files in {settings.state_dir}.",
            f"{JOIN_THE_GROUP} For a lamp of your own, set LAMPD_STATE_DIR.",
        )
    out = vars(args).get("out") or vars(args).get("export")
    if out and StateFolder(settings.state_dir).keeps(out):
        raise BadInput(f"{out} is one of the lamp's own files. Choose another name.")
    if is_shared(settings.state_dir) or is_shared(settings.cache_dir):
        os.umask(os.umask(0o077) & ~stat.S_IRWXG)  # the service must be able to use what is written
    return settings


def is_shut_out(settings: Settings) -> bool:
    """Tells whether the settings are the service's while the user is outside its group."""
    return settings.state_dir == SERVICE.state and SERVICE.is_closed


@contextlib.contextmanager
def opened_file(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from error


def read_file(path: Path) -> bytes:
    with opened_file(path) as file:
        data = file.read(_MAX_FILE_BYTES + 1)
    if len(data) > _MAX_FILE_BYTES:
        raise TooLarge(f"{path} is too large: the limit is {_MAX_FILE_BYTES >> 20} MiB.")
    return data


def refuse_overwriting(out: Path | None, *read: Path | None) -> None:
    if out and out.resolve() in (path.resolve() for path in read if path):
        raise BadInput("--out must be another file than those that are read.")


def present(args: Namespace, result: object, *lines: str) -> None:
    print(json.dumps(result) if args.json else "\n".join(lines))
