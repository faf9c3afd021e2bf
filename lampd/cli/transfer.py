"""Imports a file into the running daemon, or writes its export, and says how many things moved."""

from argparse import Namespace
from collections.abc import Iterable

from lampd.cli.client import call
from lampd.cli.common import opened_file, present
from lampd.files import write_whole
from lampd.settings import Settings

_NOT_STORED = "They could not be stored, so a restart will lose them: see `lampd status`."


def import_file(args: Namespace, settings: Settings, route: str, noun: str) -> None:
    with opened_file(args.source) as source:
        reply = call(settings, route, source)
    warning = [] if reply["stored"] else [_NOT_STORED]
    present(args, reply, f"Imported {_counted(reply['imported'], noun)}.", *warning)


def export_file(args: Namespace, text: Iterable[str], count: int, noun: str) -> None:
    write_whole(args.export, text)
    result = {"success": True, "exported": count}
    present(args, result, f"Wrote {_counted(count, noun)} to {args.export}")


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
