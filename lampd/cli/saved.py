"""``lampd saved`` lists, exports and imports the running daemon's saved scenes."""

import json
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from lampd.cli.client import call
from lampd.cli.common import present, settings_for
from lampd.cli.transfer import export_file, import_file

_NO_SCENES = 'No scenes are saved. Say "save this as cabin".'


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
        import_file(args, settings, "/saved/import", "scene")
        return
    file = call(settings, "/saved")
    scenes = file["scenes"]
    if args.export:
        export_file(args, _as_text(file), len(scenes), "scene")
    else:
        present(args, file, *[f"{s['name']} ({s['brightness']}%)" for s in scenes] or [_NO_SCENES])
