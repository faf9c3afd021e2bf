"""Sets up the service's settings, state and models. They begin as copies of the owner's."""

import functools
import os
import re
import shutil
from pathlib import Path

from lampd.cli.install.machine import SERVICE_USER, User, is_hidden, locked, service_ids
from lampd.cli.install.plan import Plan
from lampd.cli.install.program_copy import remove_tree
from lampd.errors import BadInput, Unavailable
from lampd.files import ServicePaths, write_whole
from lampd.outputs.target import read_targets
from lampd.settings import Settings
from lampd.settings.loading import read_settings_file, settings_from

_FOLDER_SETTINGS = ("LAMPD_STATE_DIR", "LAMPD_CACHE_DIR")
_FOLDER_LINE = re.compile(r"^(?=[ \t]*(lampd.)?(state|cache).dir\b)", re.IGNORECASE | re.MULTILINE)
_FIRST_SETTINGS = """\
# The settings of the lampd service. After a change: sudo systemctl restart lampd

# host = "0.0.0.0"
# microphone = "USB"
# After adding an SPI output, run `sudo lampd install` again. It raises the kernel's SPI buffer.
# For WLED, run `sudo lampd setup leds`.
# outputs = ["spi:///dev/spidev0.0"]
"""


def add_data_steps(plan: Plan, paths: ServicePaths, owner: User | None) -> Settings:
    """Adds the steps for the settings, state and cache, and returns the service's settings."""
    home = owner.home if owner else None
    settings, given = _add_settings_steps(plan, paths, home)
    for target, name, usual in (
        (paths.state, "LAMPD_STATE_DIR", "~/.local/state/lampd"),
        (paths.cache, "LAMPD_CACHE_DIR", "~/.cache/lampd"),
    ):
        if _holds_anything(target):
            continue
        source = home and home / str(given.get(name, usual)).removeprefix("~/")
        if source and os.access(source, os.R_OK) and _holds_anything(source):
            with locked(source, _in_use_error(source)):  # refuse now, before any step
                plan.add(
                    f"Copy {source} to {target}",
                    functools.partial(_make_shared_folder, target, source),
                )
        else:
            plan.add(f"Make {target}", functools.partial(_make_shared_folder, target, None))
    return settings


def _add_settings_steps(
    plan: Plan, paths: ServicePaths, home: Path | None
) -> tuple[Settings, dict[str, object]]:
    """Returns the service's settings, and the owner's own values if those are copied."""
    file, own = paths.settings, home and home / ".config/lampd/lampd.toml"
    settings = settings_from([])
    given: dict[str, object] = {}
    if file.parent.exists() and not os.access(file.parent, os.X_OK):
        pass  # This is a dry run by a user outside the group, who cannot read the file.
    elif file.exists():
        settings = _checked_settings(read_settings_file(file), file, paths)
    elif own and os.access(own, os.R_OK):
        given = read_settings_file(own)
        taken = {name: given[name] for name in given if name not in _FOLDER_SETTINGS}
        settings = _checked_settings(taken, own, paths)
        text = _FOLDER_LINE.sub("# ", own.read_text(encoding="utf-8-sig"))
        plan.add(f"Copy {own} to {file}", lambda: _write_settings(file, text, paths))
        plan.notes.append(f"{own} is no longer read.")
    else:
        plan.add(f"Write {file}", lambda: _write_settings(file, _FIRST_SETTINGS, paths))
    plan.add(
        f"Let only root and the group {SERVICE_USER} read {file}", lambda: _restrict_access(file)
    )
    return settings, given


def _checked_settings(values: dict[str, object], file: Path, paths: ServicePaths) -> Settings:
    """Refuses now any setting that would stop the service, rather than leave that to its log."""
    fixed = dict(zip(_FOLDER_SETTINGS, (paths.state, paths.cache), strict=True))
    for name, value in values.items():
        if name in fixed:
            if Path(str(value)) != fixed[name]:
                raise BadInput(
                    f"{file} sets {name}, but the service's is {fixed[name]}. Remove it."
                )
        elif isinstance(value, str) and name != "LAMPD_TOKEN" and is_hidden(value):
            raise BadInput(
                f"{name} in {file} is {value}, where the service cannot look. "
                "Move that, say to /usr/local/share/lampd, and change the setting."
            )
    settings = settings_from([(str(file), values)])
    for ledmap in filter(None, (target.ledmap_file for target in read_targets(settings.outputs))):
        if is_hidden(ledmap) or not ledmap.is_absolute():
            raise BadInput(
                f"The service cannot find the LED map {ledmap}. "
                f"Move it to {paths.settings.parent}, and give its full path in {file}."
            )
    return settings


def _write_settings(file: Path, text: str, paths: ServicePaths) -> None:
    file.parent.mkdir(mode=0o750, parents=True, exist_ok=True)
    write_whole(file, [text])
    _checked_settings(read_settings_file(file), file, paths)


def _restrict_access(file: Path) -> None:
    """Lets only root and the group read the file.

    It may hold the token and the broker's password.
    """
    for path, mode in ((file.parent, 0o2750), (file, 0o640)):
        os.chown(path, 0, service_ids()[1])
        path.chmod(mode)


def _holds_anything(folder: Path) -> bool:
    try:
        return any(folder.iterdir())
    except (FileNotFoundError, NotADirectoryError):
        return False
    except PermissionError:  # a dry run from outside the group
        return True


def _in_use_error(folder: Path) -> Unavailable:
    return Unavailable(f"A lampd that was started by hand is using {folder}.", "Stop it first.")


def _make_shared_folder(target: Path, source: Path | None) -> None:
    """Makes a folder for the service, as a copy of `source` if there is one.

    It is built under another name and then renamed. So it appears whole or not at all, and root
    writes nothing where the service can reach.
    """
    draft, (uid, gid) = target.with_name(f".{target.name}.new"), service_ids()
    remove_tree(draft)
    draft.mkdir(mode=0o700, parents=True)
    try:
        if source:
            with locked(source, _in_use_error(source)):
                _copy(source, draft)
        for path in (*sorted(draft.rglob("*"), reverse=True), draft):
            path.chmod(0o2770 if path.is_dir() else 0o660)
            os.chown(path, uid, gid)
        os.sync()
        draft.rename(target)
    finally:
        remove_tree(draft)


def _copy(source: Path, target: Path) -> None:
    """Copies a tree and follows its links, since the service could not see where they lead."""
    if source.is_dir():
        target.mkdir(exist_ok=True)
        for inner in source.iterdir():
            _copy(inner, target / inner.name)
    elif source.is_file():
        shutil.copy2(source, target)
