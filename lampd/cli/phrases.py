"""``lampd phrases`` lists, forgets, exports and imports the running daemon's phrases."""

import json
from argparse import Namespace

from lampd.cli.client import call
from lampd.cli.common import present, settings_for
from lampd.cli.transfer import export_file, import_file

_NO_PHRASES = 'There are no phrases. Say "when I say good night, go red at 5%".'


def phrases(args: Namespace) -> None:
    settings = settings_for(args)
    if args.source:
        import_file(args, settings, "/phrases/import", "phrase")
        return
    if args.forget is not None:
        reply = call(settings, "/phrases/forget", json.dumps({"name": args.forget}).encode())
        present(args, reply, reply["reply"])
        return
    file = call(settings, "/phrases")
    listed = file["phrases"]
    if args.export:
        text = [json.dumps(file, ensure_ascii=False, indent=2), "\n"]
        export_file(args, text, len(listed), "phrase")
    else:
        lines = [f"{p['name']}: {p['text']}{' (learnt)' * p['learnt']}" for p in listed]
        present(args, file, *lines or [_NO_PHRASES])
