"""``lampd phrases`` lists, forgets, exports and imports the running daemon's phrases."""

import json
from argparse import Namespace

from lampd.cli.client import call
from lampd.cli.common import opened_file, present, settings_for
from lampd.files import write_whole

_NO_PHRASES = 'There are no phrases. Say "when I say good night, go red at 5%".'
_NOT_STORED = "They could not be stored, so a restart will lose them: see `lampd status`."


def _counted(count: int) -> str:
    return f"{count} phrase{'' if count == 1 else 's'}"


def phrases(args: Namespace) -> None:
    settings = settings_for(args)
    if args.source:
        with opened_file(args.source) as source:
            reply = call(settings, "/phrases/import", source)
        warning = [] if reply["stored"] else [_NOT_STORED]
        present(args, reply, f"Imported {_counted(reply['imported'])}.", *warning)
        return
    if args.forget is not None:
        reply = call(settings, "/phrases/forget", json.dumps({"name": args.forget}).encode())
        present(args, reply, reply["reply"])
        return
    file = call(settings, "/phrases")
    listed = file["phrases"]
    if args.export:
        write_whole(args.export, [json.dumps(file, ensure_ascii=False, indent=2), "\n"])
        result = {"success": True, "exported": len(listed)}
        present(args, result, f"Wrote {_counted(len(listed))} to {args.export}")
    else:
        lines = [f"{p['name']}: {p['text']}{' (learnt)' * p['learnt']}" for p in listed]
        present(args, file, *lines or [_NO_PHRASES])
