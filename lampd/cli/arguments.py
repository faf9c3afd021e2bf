"""The command line's grammar."""

import argparse
from pathlib import Path
from typing import NoReturn

from lampd import __version__


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\nSee `{self.prog} --help`.\n")


def _clip_count(text: str) -> int | None:
    if text == "all":
        return None
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"give a number from 1 up, or all, not {text!r}")
    return int(text)


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="lampd", description="Runs a 172-LED lamp by voice, offline.")
    parser.add_argument("--version", action="version", version=f"lampd {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(
        name: str, module: str, summary: str, *, address: bool = False
    ) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        sub.set_defaults(handler=f"{module}.{name}")
        if name != "run":
            sub.add_argument("--json", action="store_true", help="print one JSON value")
        if address:
            sub.add_argument("--host", help="the daemon's address (LAMPD_HOST, 127.0.0.1)")
            sub.add_argument("--port", help="the daemon's port (PORT, 3001)")
        return sub

    run = command("run", "run", "Start the daemon.", address=True)
    run.add_argument("--no-mic", action="store_true", help="do not open the microphone")

    say = command("say", "client", "Send a request to the running daemon.", address=True)
    say.add_argument("text", nargs="+", metavar="TEXT")
    hear = command("hear", "client", "Send a recording to the running daemon.", address=True)
    hear.add_argument("file", type=Path, metavar="FILE")
    for sub in (say, hear):
        sub.add_argument("--no-wait", action="store_true", help="do not wait for the model")
    command("status", "client", "Show the lamp's state, and what is missing.", address=True)

    transcribe = command("transcribe", "transcribe", "Turn recordings into text, with no daemon.")
    transcribe.add_argument("files", nargs="+", type=Path, metavar="FILE")

    classify = command("classify", "classify", "Tell FOLLOWUP from NEW, with no daemon.")
    classify.add_argument("text", nargs="+", metavar="TEXT")
    classify.add_argument(
        "--after",
        action="append",
        default=[],
        metavar="EARLIER",
        help="an earlier request; repeat it for several, oldest first",
    )

    render = command("render", "render", "Draw a program as a PNG or an animated GIF.")
    source = render.add_mutually_exclusive_group(required=True)
    source.add_argument("program", nargs="?", type=Path, metavar="PROGRAM.json")
    source.add_argument("--say", metavar="TEXT", help="draw what this request would show")
    render.add_argument("--out", required=True, type=Path, metavar="FILE", help="a .png or .gif")
    render.add_argument(
        "--at-ms", type=float, metavar="MS", help="a PNG's moment (100), or a GIF's start (0)"
    )
    render.add_argument("--seconds", type=float, default=4, help="a GIF's length (4; at most 30)")

    scenes = command("scenes", "scenes", "List the built-in scenes, or draw them all.")
    scenes.add_argument("group", nargs="?", metavar="GROUP", help="only this group")
    scenes.add_argument("--sheet", type=Path, metavar="FILE", help="draw them in one .png or .jpg")

    setup = command("setup", "setup", "Download Whisper and MiniLM, and pull the language models.")
    setup.add_argument(
        "part", nargs="?", choices=["speech", "embeddings", "language"], help="only this part"
    )
    setup.add_argument(
        "--all-modes", action="store_true", help="fetch the files of every mode of the NPU"
    )

    command("doctor", "doctor", "Test speech, and name each fault and its cure.")

    bench = command("bench", "bench", "Measure lampd on this machine, with no daemon.")
    bench.add_argument("suites", nargs="*", metavar="SUITE", help="only these, such as speech")
    bench.add_argument(
        "--clips",
        type=_clip_count,
        default=30,
        metavar="N",
        help="spoken clips to play (30), or all",
    )
    return parser
