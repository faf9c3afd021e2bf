"""``lampd history`` reads the journal's file directly, so it needs no daemon."""

import contextlib
import json
import logging
import os
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from lampd.cli.common import present, settings_for
from lampd.errors import BadInput
from lampd.files import write_whole
from lampd.settings import Settings
from lampd.store.folder import StateFolder
from lampd.store.journal import MISSES, Journal, JournalRow, erase_journal
from lampd.store.labels import Labelling
from lampd.store.shown_looks import ShownLooks
from lampd.store.state_file import erase_answers
from lampd.understand.intent.decision import Intent

log = logging.getLogger(__name__)

_SHOWN_IN_A_CATEGORY = 3


@contextlib.contextmanager
def opened_journal(settings: Settings) -> Iterator[Journal]:
    """Opens the journal, or an empty one if there is no file. Only the daemon makes the file."""
    if not settings.keeps_journal:
        log.warning("The journal is switched off, so new requests are not in it.")
    path = settings.journal_file
    with contextlib.closing(Journal(path, create=False)) as journal:
        yield journal


def history(args: Namespace) -> None:
    settings = settings_for(args)
    if args.clear:
        _clear(args, settings)
        return
    with opened_journal(settings) as journal:
        if args.export:
            rows = (json.dumps(request.to_dict(), ensure_ascii=False) + "\n" for request in journal)
            os.umask(0o027)  # as private as the journal
            write_whole(args.export, rows)
            count = len(journal)
            result = {"out": str(args.export), "requests": count}
            present(args, result, f"Wrote {count} requests to {args.export}.")
        elif args.correct:
            request = _correct(journal, *args.correct)
            present(args, request.to_dict(), _line(request), "`lampd train` learns from it.")
        elif args.by_category:
            summary = journal.categories()
            present(args, summary, *category_lines(journal, summary))
        else:
            requests = journal.page(args.limit, category=args.category)
            lines = [_line(request) for request in reversed(requests)]
            empty = "No request has that label." if args.category else "The journal is empty."
            present(args, [request.to_dict() for request in requests], *(lines or [empty]))


def _clear(args: Namespace, settings: Settings) -> None:
    count = erase_journal(settings.journal_file)
    StateFolder(settings.state_dir).ask_daemon_to_erase()
    ShownLooks(settings.state_dir).erase()
    erase_answers(settings.state_file)
    trained = [
        f"{file} was trained by you and may hold requests that you corrected. It is kept."
        for file in sorted(settings.state_dir.glob("*-classifier.json"))
    ]
    present(args, {"cleared": count}, f"Erased {count} requests.", *trained)


def _correct(journal: Journal, number: str, intent: str) -> JournalRow:
    if not number.isdecimal() or intent.upper() not in (*Intent, "NONE"):
        raise BadInput("--correct takes a request's number, then FOLLOWUP, NEW or none.")
    return journal.correct(int(number), None if intent.upper() == "NONE" else intent.upper())


def printable(text: str) -> str:
    """Blanks control characters, so that a name or a model's words cannot steer the terminal."""
    return "".join(sign if sign.isprintable() else " " for sign in text)


def badges(label: Labelling) -> str:
    categories = " + ".join(each.category for each in (label.primary, *label.secondary))
    how = f"{label.primary.confidence:.0%}{'' if label.model else ' by neighbours'}"
    return f"{categories} ({how}){' [Review]' if label.needs_review else ''}"


def _line(request: JournalRow) -> str:
    notes = [f"{request.intent} by {request.tier}", request.source]
    if request.corrected_intent:
        notes[0] += f", corrected to {request.corrected_intent}"
    if not request.final:
        notes.append("unanswered")
    if request.followed_by in MISSES:
        notes.append(f"likely miss ({request.followed_by})")
    if request.label:
        notes.append(badges(request.label))
    when = f"{request.at.astimezone():%Y-%m-%d %H:%M}"
    return printable(f'{request.id:>5}  {when}  "{request.text}"  {" · ".join(notes)}')


def category_lines(journal: Journal, summary: dict[str, Any]) -> Iterator[str]:
    for counts in summary["categories"]:
        named = {
            "review": "for Review",
            "likely_misses": "likely missed",
            "unanswered": "unanswered",
        }
        notes = "".join(f", {counts[key]} {words}" for key, words in named.items() if counts[key])
        yield printable(f"{counts['category']}: {counts['requests']}{notes}")
        yield from map(_line, journal.page(_SHOWN_IN_A_CATEGORY, category=counts["category"]))
    if summary["unlabelled"]:
        yield f"No label: {summary['unlabelled']}. `lampd review` labels all but fillers."
    elif not summary["categories"]:
        yield "The journal is empty."
