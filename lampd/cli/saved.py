"""``lampd saved``, which talks to the running daemon."""

import json
from argparse import Namespace

from lampd.cli.client import call
from lampd.cli.common import present, read_file, settings_for
from lampd.files import write_whole

_NONE = 'No scenes are saved. Say "save this as cabin".'
_UNKEPT = "They could not be stored, so a restart will lose them: see `lampd status`."


def _counted(count: int) -> str:
    return f"{count} scene{'' if count == 1 else 's'}"


def saved(args: Namespace) -> None:
    settings = settings_for(args)
    if args.source:
        reply = call(settings, "/saved/import", read_file(args.source))
        warning = [] if reply["stored"] else [_UNKEPT]
        present(args, reply, f"Imported {_counted(reply['imported'])}.", *warning)
        return
    file = call(settings, "/saved")
    scenes = file["scenes"]
    if args.export:
        write_whole(args.export, [json.dumps(file, indent=1, ensure_ascii=False), "\n"])
        result = {"success": True, "exported": len(scenes)}
        present(args, result, f"Wrote {_counted(len(scenes))} to {args.export}")
    else:
        present(args, file, *[f"{s['name']} ({s['brightness']}%)" for s in scenes] or [_NONE])
