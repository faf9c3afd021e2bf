"""Enlarges the kernel's SPI buffer, so that a frame fits in the encoding with the safer timing."""

import os
import re
import shutil
from pathlib import Path

from lampd.cli.install.plan import Plan
from lampd.files import ServicePaths, write_whole
from lampd.outputs.spi import advised_buffer_bytes
from lampd.outputs.target import read_targets
from lampd.settings import Settings

_GIVEN = re.compile(r"(?<!\S)spidev\.bufsiz=(\d*)")


def add_spi_steps(plan: Plan, paths: ServicePaths, settings: Settings) -> None:
    targets = read_targets(settings.outputs)
    on_spi = [each for each in targets if each.scheme == "spi" and each.path.startswith("/dev/")]
    if not on_spi:
        return
    wanted_bytes = max(map(advised_buffer_bytes, on_spi))
    parameter = f"spidev.bufsiz={wanted_bytes}"
    file = paths.root / "boot/firmware/cmdline.txt"
    line = _stripped_text(file)
    given = _GIVEN.findall(line)
    sizes = [*given[-1:], _stripped_text(paths.root / "sys/module/spidev/parameters/bufsiz")]
    if any(size.isdecimal() and int(size) >= wanted_bytes for size in sizes):
        return
    if given or not _is_plain(line):
        plan.notes.append(
            f"For safer LED timing, put {parameter} on the kernel's command line, and reboot. "
            f"On Raspberry Pi OS that is the one line of {file}."
        )
        return
    backup = file.with_name(f"{file.name}.before-lampd")
    plan.add(f"Copy {file} to {backup}", lambda: shutil.copyfile(file, backup))
    plan.add(f"Add {parameter} to {file}", lambda: _append(file, parameter))
    plan.notes.append("Reboot once, for a larger SPI buffer that makes the LEDs' timing safer.")


def _is_plain(line: str) -> bool:
    """Tells whether the kernel's command line is of the usual kind.

    No other is changed, since a mistake could stop the boot.
    """
    words = line.split()
    is_one_line = line.isascii() and line.isprintable()
    return is_one_line and "--" not in words and any(word.startswith("root=") for word in words)


def _append(file: Path, parameter: str) -> None:
    write_whole(file, [f"{file.read_text(encoding='ascii').strip()} {parameter}\n"])
    os.sync()  # the boot partition has no journal


def _stripped_text(file: Path) -> str:
    try:
        return file.read_text(encoding="ascii", errors="replace").strip()
    except OSError:
        return ""
