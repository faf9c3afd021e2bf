"""The command line's grammar."""

import argparse
import contextlib
import functools
from pathlib import Path
from typing import NoReturn, TypeAlias

from lampd import __version__


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\nSee `{self.prog} --help`.\n")


_Commands: TypeAlias = "argparse._SubParsersAction[_Parser]"


def _command(
    commands: _Commands, name: str, module: str, summary: str, *, address: bool = False
) -> argparse.ArgumentParser:
    sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
    sub.set_defaults(handler=f"{module}.{name}")
    if name != "run":
        sub.add_argument("--json", action="store_true", help="print one JSON value")
    if address:
        sub.add_argument("--host", help="the daemon's address (LAMPD_HOST, 127.0.0.1)")
        sub.add_argument("--port", help="the daemon's port (PORT, 3001)")
    return sub


def _count(written: str) -> int:
    if not (digits := written.replace(",", "").replace("_", "")).isdecimal() or not int(digits):
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, not {written!r}")
    return min(int(digits), 10**15)


def _share(written: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 <= (share := float(written)) <= 1:
            return share
    raise argparse.ArgumentTypeError(f"expected a number from 0 to 1, not {written!r}")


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

    command = functools.partial(_command, commands)

    run = command("run", "run", "Start the daemon.", address=True)
    run.add_argument("--no-mic", action="store_true", help="do not open the microphone")

    say = command("say", "client", "Send a request to the running daemon.", address=True)
    say.add_argument("text", nargs="+", metavar="TEXT")
    hear = command("hear", "client", "Send a recording to the running daemon.", address=True)
    hear.add_argument("file", type=Path, metavar="FILE")
    for sub in (say, hear):
        sub.add_argument("--no-wait", action="store_true", help="do not wait for the model")
    command("status", "client", "Show the lamp's state, and what is missing.", address=True)

    command("mute", "client", "Close the daemon's microphone until `unmute`.", address=True)
    command("unmute", "client", "Open it again.", address=True)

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
    _add_journal_commands(commands)
    _add_corpus_commands(commands)
    _add_training_commands(commands)
    return parser


def _add_journal_commands(commands: _Commands) -> None:
    history = _command(commands, "history", "history", "Show, export or clear the journal.")
    history.add_argument("--limit", type=_count, default=20, metavar="N", help="the latest N (20)")
    what = history.add_mutually_exclusive_group()
    what.add_argument("--by-category", action="store_true", help="as `lampd review` sorted them")
    what.add_argument("--category", metavar="NAME", help="only this category")
    what.add_argument("--export", type=Path, metavar="FILE", help="write it all as JSON Lines")
    what.add_argument("--clear", action="store_true", help="erase it all, for good")
    what.add_argument(
        "--correct",
        nargs=2,
        metavar=("ID", "INTENT"),
        help="FOLLOWUP, NEW, or none to take it back",
    )

    summary = "Label the journal's requests by what they ask for."
    review = _command(commands, "review", "review", summary, address=True)
    review.add_argument("--requests", type=Path, metavar="FILE", help="label these texts instead")
    review.add_argument("--examples", type=Path, metavar="FILE", help="labelled reference examples")
    who = review.add_mutually_exclusive_group()
    who.add_argument("--model", help="the Ollama model that decides (CLASSIFIER_MODEL)")
    who.add_argument("--no-model", action="store_true", help="only let the nearest examples vote")
    review.add_argument(
        "--budget", type=_count, default=50_000, metavar="TOKENS", help="for this run (50000)"
    )


def _add_corpus_commands(commands: _Commands) -> None:
    corpus = commands.add_parser("corpus", help="Make training data.", allow_abbrev=False)
    steps = corpus.add_subparsers(required=True, metavar="STEP")
    extract = _command(steps, "extract", "corpus", "Write the journal's requests as a corpus.")
    extract.add_argument("--out", type=Path, metavar="FILE", help="else they are printed")
    ingest = _command(steps, "ingest", "corpus", "Merge labels, drop duplicates, and balance.")
    ingest.add_argument("--no-balance", action="store_true", help="leave the classes' sizes alone")
    generate = _command(steps, "generate", "corpus", "Have an Ollama model label a corpus.")
    task = generate.add_mutually_exclusive_group()
    _add_role(task)
    task.add_argument("--labels", metavar="A,B", help="labels of your own")
    generate.add_argument(
        "--guide", type=Path, metavar="FILE", help="tells the model what they mean"
    )
    generate.add_argument(
        "--min-confidence", type=_share, default=0.8, metavar="N", help="keep from this (0.8)"
    )
    augment = _command(steps, "augment", "corpus", "Have an Ollama model add paraphrases.")
    augment.add_argument("--count", type=_count, default=3, metavar="N", help="for each line (3)")
    for sub in (ingest, generate, augment):
        sub.add_argument("files", nargs="+", type=Path, metavar="FILE")
        sub.add_argument("--out", required=True, type=Path, metavar="FILE")
    for sub in (generate, augment):
        sub.add_argument("--model", help="any that Ollama has (CLASSIFIER_MODEL)")


def _add_training_commands(commands: _Commands) -> None:
    train = _command(commands, "train", "training", "Train a distilled classifier.")
    train.add_argument(
        "--corpus",
        action="extend",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="else lampd's own corpus and your corrections",
    )
    train.add_argument("--with-own", action="store_true", help="those as well as --corpus")
    train.add_argument(
        "--out", type=Path, metavar="MODEL", help="else where the daemon looks first"
    )
    train.add_argument(
        "--test", type=Path, metavar="FILE", help="compare with the current one on this"
    )
    train.add_argument("--force", action="store_true", help="replace it even with a worse one")
    _add_role(train)

    evaluate = _command(commands, "eval", "training", "Measure a model file on a corpus.")
    evaluate.set_defaults(handler="training.evaluate")
    evaluate.add_argument("--model", type=Path, metavar="MODEL", help="else the one in use")
    evaluate.add_argument("--corpus", type=Path, metavar="FILE", help="else lampd's own test set")
    _add_role(evaluate)


def _add_role(options: argparse._ActionsContainer) -> None:
    options.add_argument(
        "--for",
        dest="role",
        choices=["intent", "talk"],
        default="intent",
        help="FOLLOWUP or NEW (the default); or for the LAMP or OTHER talk",
    )
