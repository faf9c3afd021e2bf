"""Builds the parser of the command line."""

import argparse
import functools
from pathlib import Path

from lampd import __version__
from lampd.cli.arguments import grammar, learning
from lampd.cli.arguments.bench import add_bench_command
from lampd.cli.arguments.machine import add_doctor_commands, add_led_commands, add_service_commands


def build_parser() -> argparse.ArgumentParser:
    parser = grammar.Parser(prog="lampd", description="Runs a 172-LED lamp by voice, offline.")
    parser.add_argument("--version", action="version", version=f"lampd {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    command = functools.partial(grammar.command, commands)

    run = command("run", "run", "Start the daemon.", address=True)
    run.add_argument("--no-mic", action="store_true", help="do not open the microphone")

    say = command("say", "client", "Send a request to the running daemon.", address=True)
    say.add_argument("text", nargs="+", metavar="TEXT")
    hear = command("hear", "client", "Send a recording to the running daemon.", address=True)
    hear.add_argument("file", type=Path, metavar="FILE")
    for sub in (say, hear):
        sub.add_argument("--no-wait", action="store_true", help="do not wait for the model")

    summary = "Show a signal, after which the lamp is as it was."
    notify = command("notify", "client", summary, address=True)
    notify.intermixes = True
    notify.add_argument("words", nargs="*", metavar="TEXT", help="a text of up to 100 characters")
    notify.add_argument("--text", help="the same, as an option")
    notify.add_argument("--color", help="of the flashes or the text, or of the ring by a picture")
    notify.add_argument("--picture", metavar="NAME", help="a picture's name, or its emoji")
    notify.add_argument(
        "--duration",
        "--duration-s",
        dest="duration_s",
        type=grammar.seconds,
        metavar="SECONDS",
        help="how long all of it lasts (at most 60)",
    )
    notify.add_argument("--times", type=grammar.count, metavar="N", help="how often (at most 30)")

    command("status", "client", "Show the lamp's state, and what is missing.", address=True)

    command("mute", "client", "Close the daemon's microphone until `unmute`.", address=True)
    command("unmute", "client", "Open it again.", address=True)

    transcribe = command("transcribe", "transcribe", "Turn recordings into text, with no daemon.")
    transcribe.add_argument("files", nargs="+", type=Path, metavar="FILE")

    for reading in (
        command("classify", "classify", "Tell FOLLOWUP from NEW, with no daemon."),
        command("understand", "understand", "Print what a request means, with no daemon."),
    ):
        reading.add_argument("text", nargs="+", metavar="TEXT")
        reading.add_argument(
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
    render.add_argument(
        "--sound", type=Path, metavar="FILE", help="music for the light to follow (up to 20 min)"
    )
    render.add_argument("--size", help="draw it on a matrix such as 16x16, or a strip such as 60")
    render.add_argument("--ledmap", type=Path, metavar="FILE", help="draw it on WLED's LED map")

    scenes = command("scenes", "scenes", "List the built-in scenes, or draw them all.")
    scenes.add_argument("group", nargs="?", metavar="GROUP", help="only this group")
    scenes.add_argument("--sheet", type=Path, metavar="FILE", help="draw them in one .png or .jpg")

    saved = command("saved", "saved", "List, export or import the saved scenes.", address=True)
    file = saved.add_mutually_exclusive_group()
    file.add_argument("--export", type=Path, metavar="FILE", help="write them as JSON")
    file.add_argument(
        "--import", dest="source", type=Path, metavar="FILE", help="add a file's scenes"
    )

    summary = "List, forget, export or import the taught and learnt phrases."
    file = command("phrases", "phrases", summary, address=True).add_mutually_exclusive_group()
    file.add_argument("--forget", metavar="PHRASE", help="forget this one")
    file.add_argument("--export", type=Path, metavar="FILE", help="write them as JSON")
    file.add_argument(
        "--import", dest="source", type=Path, metavar="FILE", help="add a file's phrases"
    )

    summary = "Fetch the models. With `leds`, find WLED and write it to the settings."
    setup = command("setup", "setup", summary)
    setup.intermixes = True
    setup.add_argument(
        "part",
        nargs="?",
        choices=["speech", "voice", "embeddings", "language", "leds"],
        help="only this part; leds is done only when it is named",
    )
    setup.add_argument(
        "addresses",
        nargs="*",
        metavar="ADDRESS",
        help="for leds: WLED's address, to skip the search",
    )
    setup.add_argument("--all", action="store_true", help="for leds: take every WLED that is found")
    setup.add_argument(
        "--all-modes", action="store_true", help="fetch the files of every mode of the NPU"
    )

    add_service_commands(commands)
    add_doctor_commands(commands)
    add_led_commands(commands)
    add_bench_command(commands)
    learning.add_journal_commands(commands)
    learning.add_corpus_commands(commands)
    learning.add_training_commands(commands)
    return parser
