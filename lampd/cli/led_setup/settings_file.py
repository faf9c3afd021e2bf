"""Rewrites the outputs in a settings file, and keeps its other settings, comments and layout."""

import codecs
from collections.abc import Iterator, MutableMapping, Sequence
from pathlib import Path
from typing import Any

import tomlkit

from lampd.files import write_whole
from lampd.settings.loading import read_settings_file, setting_named, settings_from

_OUTPUTS = "LAMPD_OUTPUTS"
_Table = MutableMapping[str, Any]


def read_outputs(path: Path) -> tuple[str, ...]:
    """Returns the file's outputs. Raises `BadInput` if the file is there but cannot be read."""
    given = read_settings_file(path) if path.exists() else {}
    return settings_from([(str(path), {_OUTPUTS: given.get(_OUTPUTS)})]).outputs


def write_outputs(path: Path, urls: Sequence[str]) -> None:
    """`urls` are the file's outputs in their order, perhaps changed, and then any new ones."""
    data = path.read_bytes() if path.exists() else b""
    text = data.decode("utf-8-sig")
    document = tomlkit.parse(text.replace("\r\n", "\n"))
    # A file may name a setting in several ways, and the last one counts.
    table, key = [(document, "outputs"), *_places(document)][-1]
    listed = table.get(key)
    if isinstance(listed, list):  # changed in place, so that the comments between them stay
        for place, url in enumerate(urls):
            if place >= len(listed):
                listed.append(url)
            elif listed[place] != url:
                listed[place] = url
    else:
        table[key] = list(urls)
    written = document.as_string().replace("\n", "\r\n" if "\r\n" in text else "\n")
    mark = "\ufeff" if data.startswith(codecs.BOM_UTF8) else ""
    write_whole(path, [mark, written], keeps_access=True)


def _places(table: _Table, prefix: str = "") -> Iterator[tuple[_Table, str]]:
    for key, value in table.items():
        if isinstance(value, MutableMapping):
            yield from _places(value, f"{prefix}{key}_")
        elif setting_named(prefix + key) == _OUTPUTS:
            yield table, key
