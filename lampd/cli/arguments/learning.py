"""Defines the arguments of the commands for the journal, corpora and training."""

import argparse
from pathlib import Path

from lampd.cli.arguments.grammar import Subcommands, command, count, share


def add_journal_commands(commands: Subcommands) -> None:
    history = command(commands, "history", "history", "Show, export or clear the journal.")
    history.add_argument("--limit", type=count, default=20, metavar="N", help="the latest N (20)")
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
    review = command(commands, "review", "review", summary, address=True)
    review.add_argument("--requests", type=Path, metavar="FILE", help="label these texts instead")
    review.add_argument("--examples", type=Path, metavar="FILE", help="labelled reference examples")
    who = review.add_mutually_exclusive_group()
    who.add_argument("--model", help="the Ollama model that decides (CLASSIFIER_MODEL)")
    who.add_argument("--no-model", action="store_true", help="only let the nearest examples vote")
    review.add_argument(
        "--budget", type=count, default=50_000, metavar="TOKENS", help="for this run (50000)"
    )


def add_corpus_commands(commands: Subcommands) -> None:
    corpus = commands.add_parser("corpus", help="Make training data.", allow_abbrev=False)
    steps = corpus.add_subparsers(required=True, metavar="STEP")
    extract = command(steps, "extract", "corpus", "Write the journal's requests as a corpus.")
    extract.add_argument("--out", type=Path, metavar="FILE", help="else they are printed")
    ingest = command(steps, "ingest", "corpus", "Merge labels, drop duplicates, and balance.")
    ingest.add_argument("--no-balance", action="store_true", help="leave the classes' sizes alone")
    generate = command(steps, "generate", "corpus", "Have an Ollama model label a corpus.")
    task = generate.add_mutually_exclusive_group()
    _add_role(task)
    task.add_argument("--labels", metavar="A,B", help="labels of your own")
    generate.add_argument(
        "--guide", type=Path, metavar="FILE", help="tells the model what they mean"
    )
    generate.add_argument(
        "--min-confidence", type=share, default=0.8, metavar="N", help="keep from this (0.8)"
    )
    augment = command(steps, "augment", "corpus", "Have an Ollama model add paraphrases.")
    augment.add_argument("--count", type=count, default=3, metavar="N", help="for each line (3)")
    for sub in (ingest, generate, augment):
        sub.add_argument("files", nargs="+", type=Path, metavar="FILE")
        sub.add_argument("--out", required=True, type=Path, metavar="FILE")
    for sub in (generate, augment):
        sub.add_argument("--model", help="any that Ollama has (CLASSIFIER_MODEL)")


def add_training_commands(commands: Subcommands) -> None:
    train = command(commands, "train", "training", "Train a distilled classifier.")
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

    evaluate = command(commands, "eval", "training", "Measure a model file on a corpus.")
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
