"""Checks that the state and cache folders can be written and have room, without writing."""

import os
import pwd
from collections.abc import Iterator
from pathlib import Path

from lampd.cli.doctor.finding import Finding, FindingState
from lampd.settings import Settings

_FULL_MB = 20
_LOW_STATE_MB = 200
# Whisper is downloaded and then converted, and both copies are there for a while.
_LOW_CACHE_MB = 1000


def check_disk(settings: Settings) -> Iterator[Finding]:
    yield _judge("disk.state", settings.state_dir, "LAMPD_STATE_DIR", _LOW_STATE_MB)
    yield _judge("disk.cache", settings.cache_dir, "LAMPD_CACHE_DIR", _LOW_CACHE_MB)


def _judge(name: str, folder: Path, setting: str, low_mb: int) -> Finding:
    folder = folder.absolute()
    # A folder that is not there yet will be made in the nearest one that is.
    nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    elsewhere = f"or set {setting} to another folder."
    if not os.path.isdir(nearest):  # noqa: PTH112 (`Path.is_dir` raises where this user may not look)
        return Finding(name, "fault", f"{nearest} is not a folder.", f"Move it away, {elsewhere}")
    disk = os.statvfs(nearest)
    free_mb = disk.f_bavail * disk.f_frsize // 10**6

    def found(state: FindingState, detail: str, cure: str | None = None) -> Finding:
        return Finding(name, state, detail, cure, {"free_mb": free_mb})

    if disk.f_flag & os.ST_RDONLY:
        cure = f"Mount it for writing (`dmesg` tells if the SD card is failing), {elsewhere}"
        return found("fault", f"{folder} is on a read-only disk.", cure)
    free_up = f"Free some space (`sudo apt clean`, `ollama rm MODEL`), {elsewhere}"
    if free_mb < _FULL_MB or (disk.f_files and not disk.f_favail):
        return found("fault", f"The disk of {folder} is full.", free_up)
    if not os.access(nearest, os.W_OK | os.X_OK):
        if _is_owned_by_service(nearest):
            cure = "Run `sudo usermod -aG lampd $USER`, and log in again."
            return found("warning", f"{nearest} is the service's, and closed to this user.", cure)
        mend = f"Run `sudo install -d -o $USER {folder}`"
        return found("fault", f"This user cannot write to {nearest}.", f"{mend}, {elsewhere}")
    if free_mb < low_mb:
        return found("warning", f"{folder} has only {free_mb} MB free.", free_up)
    verb = "written" if nearest == folder else "made"
    return found("ok", f"{folder} can be {verb}, with {free_mb / 1000:.1f} GB free.")


def _is_owned_by_service(folder: Path) -> bool:
    try:
        return folder.stat().st_uid == pwd.getpwnam("lampd").pw_uid != os.getuid()
    except KeyError:
        return False
