"""Gives each field of a recipe an option on the command line."""

import argparse
import dataclasses
from pathlib import Path
from typing import Any


def options_for(recipe: Any, program: str) -> argparse.ArgumentParser:
    """A field is a number, a tuple of names or a path, and its value is the option's default."""
    options = argparse.ArgumentParser(program)
    for name, default in dataclasses.asdict(recipe).items():
        flag, told = f"--{name.replace('_', '-')}", "default: %(default)s"
        if isinstance(default, tuple):
            options.add_argument(flag, nargs="*", default=default, metavar="NAME", help=told)
        else:
            kind = type(default) if isinstance(default, int | float) else Path
            options.add_argument(flag, type=kind, default=default, help=told)
    options.add_argument("--score-only", action="store_true", help="score --out as it is")
    return options
