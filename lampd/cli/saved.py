"""``lampd saved`` lists, exports and imports the running daemon's saved scenes."""

import json
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from lampd.cli.client import call
from lampd.cli.common import opened_file, present, settings_for
from lampd.files import write_whole

_NO_SCENES = 'No scenes are saved. Say "save this as cabin".'
_NOT_STORED = "They could not be stored, so a restart will lose them: see `lampd status`."


def _counted(count: int) -> str:
    return f"{count} scene{'' if count == 1 else 's'}"


def _as_text(file: dict[str, Any]) -> Iterator[str]:
    """Writes each scene on one line. Indenting could make a large one too big to import."""
    yield f'{{"lampd_scenes": {file["lampd_scenes"]}, "scenes": ['
    for index, scene in enumerate(file["scenes"]):
        yield ",\n" if index else "\n"
        yield json.dumps(scene, ensure_ascii=False, separators=(",", ":"))
    yield "\n]}\n"


def saved(args: Namespace) -> None:
    settings = settings_for(args)
    if args.source:
        with opened_file(args.source) as source:
            reply = call(settings, "/saved/import", source)
        warning = [] if reply["stored"] else [_NOT_STORED]
        present(args, reply, f"Imported {_counted(reply['imported'])}.", *warning)
        return
    file = call(settings, "/saved")
    scenes = file["scenes"]
    if args.export:
        write_whole(args.export, _as_text(file))
        result = {"success": True, "exported": len(scenes)}
        present(args, result, f"Wrote {_counted(len(scenes))} to {args.export}")
    else:
        present(args, file, *[f"{s['name']} ({s['brightness']}%)" for s in scenes] or [_NO_SCENES])
