"""Where lampd's own data files are, and where the service keeps its own."""

import os
from pathlib import Path

PACKAGE = Path(__file__).parent

# A wheel carries these folders inside the package; a checkout has them beside.
MODELS = PACKAGE / "models" if (PACKAGE / "models").is_dir() else PACKAGE.parent / "models"
BENCHMARKS = MODELS.with_name("benchmarks")
SYSTEMD = MODELS.with_name("systemd")


class ServicePaths:
    """What `lampd install` makes. systemd/lampd.service names the same folders."""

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
