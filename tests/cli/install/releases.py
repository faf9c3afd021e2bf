"""Installing a release that is quick to copy."""

from pathlib import Path

from lampd.cli.install.program_copy import ProgramCopy
from lampd.cli.install.steps import install_plan


class Release(ProgramCopy):
    def copy_to(self, folder, *, to_run_from):
        if self.venv.name == "broken":
            raise OSError("No space left on device")
        (folder / "bin").mkdir(parents=True)
        (folder / "bin/lampd").write_text(self.venv.name)


def follow(plan):
    for step in plan.steps:
        step.take()


def planned(paths, release="first"):
    return install_plan(paths, Release(Path(release), Path("/bin/sh"), False, ()))


def install(paths, release="first"):
    follow(planned(paths, release))
