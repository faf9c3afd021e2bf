"""What the subcommands share."""

import json
from argparse import Namespace
from pathlib import Path

from lampd.errors import BadInput, TooLarge
from lampd.settings import Settings, load_settings

_MAX_FILE_BYTES = 16 * 1024 * 1024


def settings_for(args: Namespace) -> Settings:
    return load_settings({"LAMPD_HOST": vars(args).get("host"), "PORT": vars(args).get("port")})


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_FILE_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > _MAX_FILE_BYTES:
        raise TooLarge(f"{path} is too large: the limit is {_MAX_FILE_BYTES >> 20} MiB.")
    return data


def refuse_overwriting(out: Path | None, *read: Path | None) -> None:
    if out and out.resolve() in (path.resolve() for path in read if path):
        raise BadInput("--out must be another file than those that are read.")


def present(args: Namespace, result: object, *lines: str) -> None:
    print(json.dumps(result) if args.json else "\n".join(lines))
