"""Defines the arguments of ``lampd bench``."""

import argparse
from pathlib import Path

from lampd.cli.arguments.grammar import Subcommands, command


def _clip_count(text: str) -> int | None:
    if text.lower() == "all":
        return None
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"give a number from 1 up, or all, not {text!r}")
    return int(text)


def add_bench_command(commands: Subcommands) -> None:
    bench = command(commands, "bench", "bench", "Measure lampd on this machine.")
    bench.add_argument(
        "suites",
        nargs="*",
        metavar="SUITE",
        help="understanding, classifier, generator, speech, latency, render, music, sound, "
        "memory or soak (all but soak)",
    )
    bench.add_argument(
        "--clips",
        type=_clip_count,
        default=30,
        metavar="N",
        help="spoken clips to play (30), or all",
    )
    bench.add_argument("--quick", action="store_true", help="small samples: rough figures, soon")
    bench.add_argument(
        "--models", nargs="+", default=[], metavar="MODEL", help="Ollama models to measure"
    )
    bench.add_argument(
        "--out",
        type=Path,
        metavar="FOLDER",
        help="where the JSON file and the HTML report go (bench-results)",
    )
    bench.add_argument(
        "--compare", type=Path, metavar="OLD.json", help="show what changed since an earlier run"
    )
