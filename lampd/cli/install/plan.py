"""Lists the steps of a change to the machine, so that a dry run shows what a real one does."""

import shlex
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from lampd.cli.install.machine import run
from lampd.errors import Unavailable


@dataclass(frozen=True)
class InstallStep:
    description: str
    action: Callable[[], object]

    def take(self) -> None:
        try:
            self.action()
        except OSError as error:
            raise Unavailable(
                f"The last step failed: {error}.", "Mend that, and run the command again."
            ) from error


@dataclass
class Plan:
    steps: list[InstallStep] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What the owner should know afterwards."""
    unit: str | None = None

    def add(self, description: str, action: Callable[[], object]) -> None:
        self.steps.append(InstallStep(description, action))

    def run(self, *command: str | Path, cure: str | None = None) -> None:
        self.add(f"Run {shlex.join(map(str, command))}", lambda: run(*command, cure=cure))
