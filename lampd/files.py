"""Says where lampd's files are, and writes a file whole or not at all."""

import os
import re
import stat
from collections.abc import Iterable
from pathlib import Path

from lampd.errors import BadInput

# This matches control codes other than tab and newline, characters that break or reorder a line,
# and undecodable bytes.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

PACKAGE = Path(__file__).parent

# A wheel carries these folders inside the package; a checkout has them beside.
MODELS = PACKAGE / "models" if (PACKAGE / "models").is_dir() else PACKAGE.parent / "models"
BENCHMARKS = MODELS.with_name("benchmarks")
SYSTEMD = MODELS.with_name("systemd")


def escape_controls(text: str) -> str:
    """Escapes characters that could steer a terminal.

    It uses JSON's escapes, so JSON text keeps its meaning.
    """
    return _CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", text)


def is_shared(folder: Path) -> bool:
    """Whether the folder's group may write there and owns each new file, as for the service."""
    wanted = stat.S_ISGID | stat.S_IWGRP
    return os.access(folder, os.W_OK) and folder.stat().st_mode & wanted == wanted


def write_whole(
    path: Path, pieces: Iterable[str], *, mode: int = 0o666, keeps_access: bool = False
) -> None:
    """Writes a file so that a reader sees the old one or the new one, and never a part.

    The umask narrows `mode`. With `keeps_access`, the new file has the old one's owner and mode.
    """
    try:
        if path.exists() and not path.is_file():  # such as /dev/stdout
            with path.open("w", encoding="utf-8") as file:
                file.writelines(map(escape_controls, pieces))
        else:
            like = path.stat() if keeps_access and path.exists() else None
            _replace(path.resolve(), pieces, mode, like)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from error


def _replace(path: Path, pieces: Iterable[str], mode: int, like: os.stat_result | None) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        scratch.unlink(missing_ok=True)  # one that a power cut left would keep its own mode
        scratch.touch(mode)
        with scratch.open("w", encoding="utf-8") as file:
            if like:  # first, since the text may hold a secret
                os.fchown(file.fileno(), like.st_uid, like.st_gid)
                os.fchmod(file.fileno(), stat.S_IMODE(like.st_mode))
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


class ServicePaths:
    """The paths that `lampd install` makes. systemd/lampd.service names the same folders."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.program = root / "opt/lampd"
        self.command = root / "usr/local/bin/lampd"
        self.unit = root / "etc/systemd/system/lampd.service"
        self.device_rules = root / "etc/udev/rules.d/49-lampd.rules"
        self.settings = root / "etc/lampd/lampd.toml"
        self.state = root / "var/lib/lampd"
        self.cache = root / "var/cache/lampd"

    @property
    def is_installed(self) -> bool:
        return self.unit.exists()

    @property
    def is_closed(self) -> bool:
        """Whether its files are there, and this user is outside the group that shares them."""
        return self.state.exists() and not os.access(self.state, os.R_OK | os.W_OK | os.X_OK)


SERVICE = ServicePaths(Path("/"))
