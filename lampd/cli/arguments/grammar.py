"""Holds the parser class, the helper that adds a command, and the shared argument types."""

import argparse
import contextlib
import math
from typing import Any, NoReturn, TypeAlias


class Parser(argparse.ArgumentParser):
    intermixes = False
    """Whether options may stand between positional arguments, as in `setup leds --json ADDRESS`."""

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        if not self.intermixes:
            return super().parse_known_args(args, namespace)
        self.intermixes = False  # in Python 3.11, the intermixed parse calls this method
        try:
            return self.parse_known_intermixed_args(args, namespace)
        finally:
            self.intermixes = True

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\nSee `{self.prog} --help`.\n")


Subcommands: TypeAlias = "argparse._SubParsersAction[Parser]"


def command(
    commands: Subcommands, name: str, module: str, summary: str, *, address: bool = False
) -> Parser:
    sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
    sub.set_defaults(handler=f"{module}.{name}")
    if name != "run":
        sub.add_argument("--json", action="store_true", help="print one JSON value")
    if address:
        sub.add_argument("--host", help="the daemon's address (LAMPD_HOST, 127.0.0.1)")
        sub.add_argument("--port", help="the daemon's port (PORT, 3001)")
    return sub


def count(written: str) -> int:
    if not (digits := written.replace(",", "").replace("_", "")).isdecimal() or not int(digits):
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, not {written!r}")
    return min(int(digits), 10**15)


def share(written: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 <= (share := float(written)) <= 1:
            return share
    raise argparse.ArgumentTypeError(f"expected a number from 0 to 1, not {written!r}")


def seconds(written: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 < (seconds := float(written)) < math.inf:
            return seconds
    raise argparse.ArgumentTypeError(f"expected a number of seconds above 0, not {written!r}")
