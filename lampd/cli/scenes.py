"""``lampd scenes`` lists the built-in scenes, or draws them all on one sheet."""

import shutil
import textwrap
from argparse import Namespace
from pathlib import Path

from lampd.cli.common import present
from lampd.daemon.assembly import build_scenes
from lampd.errors import BadInput
from lampd.looks.scenes import Scene
from lampd.outputs.contact_sheet import contact_sheet

_SHEET_SUFFIXES = (".png", ".jpg", ".jpeg")
_JPEG_QUALITY = 90
_MAX_LINE_CHARS = 100

_Groups = dict[str, list[Scene]]


def _groups(only: str | None) -> _Groups:
    groups: _Groups = {}
    for scene in build_scenes():
        groups.setdefault(scene.group, []).append(scene)
    if only is None:
        return groups
    group = only.casefold()
    if group not in groups:
        raise BadInput(f"There is no group of scenes called {only!r}. Try {', '.join(groups)}.")
    return {group: groups[group]}


def _paragraph(group: str, members: list[Scene]) -> str:
    # No-break spaces keep each title on one line.
    titles = ", ".join(scene.name.replace(" ", "\N{NO-BREAK SPACE}") for scene in members)
    width = min(shutil.get_terminal_size().columns, _MAX_LINE_CHARS)
    lines = textwrap.wrap(titles, width - 2, break_long_words=False, break_on_hyphens=False)
    return "\n  ".join([f"{group} ({len(members)})", *lines]).replace("\N{NO-BREAK SPACE}", " ")


def _write_sheet(groups: _Groups, path: Path) -> None:
    if path.suffix.lower() not in _SHEET_SUFFIXES:
        raise BadInput(f"--sheet must end in .png or .jpg, and {path} does not.")
    programs = {
        group.capitalize(): {scene.name: scene.program for scene in members}
        for group, members in groups.items()
    }
    try:
        # The file is opened first, so that a bad path fails before the seconds that drawing takes.
        with path.open("wb") as file:
            contact_sheet(programs).save(file, quality=_JPEG_QUALITY)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from error


def scenes(args: Namespace) -> None:
    groups = _groups(args.group)
    listed = [
        {
            "name": scene.name,
            "group": scene.group,
            "names": list(scene.names),
            "program": scene.program.to_dict(),
        }
        for members in groups.values()
        for scene in members
    ]
    if args.sheet:
        _write_sheet(groups, args.sheet)
        present(args, listed, f"Wrote {len(listed)} scenes to {args.sheet}")
    else:
        present(args, listed, "\n\n".join(_paragraph(*group) for group in groups.items()))
