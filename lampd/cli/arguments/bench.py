"""``lampd bench``."""

import argparse

from lampd.cli.arguments.grammar import Commands, command


def _clip_count(text: str) -> int | None:
    if text == "all":
        return None
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"give a number from 1 up, or all, not {text!r}")
    return int(text)


def add_bench_command(commands: Commands) -> None:
    bench = command(commands, "bench", "bench", "Measure lampd on this machine, with no daemon.")
    bench.add_argument("suites", nargs="*", metavar="SUITE", help="only these, such as speech")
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
