"""Makes the service's own copy of lampd from the one that is running, with no network.

A checkout will not do: the service cannot read a home folder, and `git pull` or `make clean` would
change it under a running lamp.
"""

import contextlib
import os
import shutil
import site
import stat
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from lampd.cli.install.machine import run
from lampd.errors import Unavailable
from lampd.files import BENCHMARKS, MODELS, PACKAGE, SYSTEMD

# hailort is usually the system's, but Hailo's own wheel may be in the venv.
_WANTED = ("lampd[mic,train,voice]", "hailort")
_LAUNCHER = "#!{python}\nimport sys\n\nfrom lampd.cli import main\n\nsys.exit(main())\n"


@dataclass(frozen=True)
class ProgramCopy:
    venv: Path
    python: Path
    """The interpreter behind the venv, which is used where it lies."""
    sees_system_packages: bool
    libraries: tuple[metadata.Distribution, ...]
    """The libraries that lampd needs and the system does not have."""

    @classmethod
    def running(cls) -> "ProgramCopy":
        system = set(site.getsitepackages([sys.base_prefix])) & set(sys.path)
        own = (each for each in _needed_libraries() if str(each.locate_file("")) not in system)
        return cls(Path(sys.prefix), Path(sys.executable).resolve(), bool(system), tuple(own))

    def check_python(self) -> None:
        if not self.python.stat().st_mode & stat.S_IXOTH:
            raise Unavailable(
                f"Only its owner may run {self.python}, so the service cannot.",
                f"Run `chmod -R o+rX {self.python.parents[1]}`, or use the system's Python.",
            )

    def copy_to(self, folder: Path, *, to_run_from: Path) -> None:
        """Makes the copy and checks that it loads. If either fails, nothing is left behind."""
        remove_tree(folder)
        try:
            self._fill(folder, to_run_from)
        except BaseException:
            remove_tree(folder)
            raise

    def _fill(self, folder: Path, to_run_from: Path) -> None:
        flags = ["--system-site-packages"] if self.sees_system_packages else []
        run(self.python, "-I", "-m", "venv", "--without-pip", *flags, folder)
        python, packages = folder / "bin/python", next(folder.glob("lib/python*/site-packages"))
        for source, name in self._files():
            target = packages / name
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
            original = source.stat()
            target.chmod(0o755 if original.st_mode & stat.S_IXUSR else 0o644)
            os.utime(target, ns=(original.st_atime_ns, original.st_mtime_ns))  # for the .pyc files
        launcher = folder / "bin/lampd"
        launcher.write_text(_LAUNCHER.format(python=to_run_from / "bin/python"))
        launcher.chmod(0o755)
        # The service cannot write here, so it would compile at every start.
        run(python, "-I", "-m", "compileall", "-qq", packages, tolerate=1)
        cure = "The service is as it was. Check that `lampd run` works from this venv."
        run(python, "-I", "-c", "import lampd.api.server", cure=cure)

    def _files(self) -> Iterator[tuple[Path, Path]]:
        """Yields each file to copy, with its path under site-packages."""
        for library in self.libraries:
            for file in library.files or ():
                top, source = file.parts[0], Path(file.locate())
                # lampd itself may be an editable install, whose record does not list its code.
                is_wanted = top.endswith(".dist-info") if library.name == "lampd" else top != ".."
                if is_wanted and source.is_file():
                    yield source, Path(file)
        beside = [each for each in (MODELS, BENCHMARKS, SYSTEMD) if each.parent != PACKAGE]
        for folder in (PACKAGE, *beside):
            place = Path("lampd", "" if folder == PACKAGE else folder.name)
            for source in folder.rglob("*"):
                if source.is_file() and "__pycache__" not in source.parts:
                    yield source, place / source.relative_to(folder)


def _needed_libraries() -> list[metadata.Distribution]:
    """Lists lampd's installed requirements and theirs, so that no test tool is copied."""
    found: dict[str, metadata.Distribution] = {}
    waiting, seen = list(map(Requirement, _WANTED)), set()
    while waiting:
        need = waiting.pop()
        if str(need) in seen:
            continue
        seen.add(str(need))
        with contextlib.suppress(metadata.PackageNotFoundError):
            library = metadata.distribution(need.name)
            found[library.name] = library
            for each in map(Requirement, library.requires or ()):
                extras = ({"extra": extra} for extra in ("", *need.extras))
                if each.marker is None or any(map(each.marker.evaluate, extras)):
                    waiting.append(each)
    return list(found.values())


def remove_tree(folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder)
