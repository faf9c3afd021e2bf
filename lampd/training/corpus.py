"""Reads and writes corpus files.

They are JSON Lines, with one text and its details on each line.
"""

import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, StringConstraints, ValidationError
from pydantic_core import from_json

from lampd.errors import BadInput, describe_invalid
from lampd.files import write_whole

MAX_FILE_BYTES = 64 * 1024 * 1024
MAX_TEXT_CHARS = 10_000


def _as_name(value: object) -> object:
    """Turns a label or group into text, since people also write them as numbers or booleans."""
    if isinstance(value, float):  # A data table writes a column with gaps as floats.
        return None if math.isnan(value) else f"{value:.15g}"
    if isinstance(value, int):
        return json.dumps(value)
    return value.strip() or None if isinstance(value, str) else value


def _as_list(value: object) -> object:
    return [value] if value and isinstance(value, str) else value or ()


_LabelName = Annotated[str | None, BeforeValidator(_as_name)]
_CorpusText = Annotated[str, StringConstraints(max_length=MAX_TEXT_CHARS)]


class CorpusLine(BaseModel, frozen=True):
    text: _CorpusText
    label: _LabelName = None
    group: _LabelName = None
    after: Annotated[tuple[_CorpusText, ...], BeforeValidator(_as_list)] = ()
    confidence: Any = None
    """The confidence of whatever gave the label. It is only passed on."""
    corrected: bool = False
    """Whether the owner gave the label."""
    place: str = Field("", exclude=True)
    """The file and line, for messages."""


def read_lines(path: Path) -> list[CorpusLine]:
    """Reads a corpus file, or a .txt file with a bare text on each line.

    Raises `BadInput` that names the line at fault.
    """
    lines = []
    for number, written in enumerate(re.split(r"\r\n?|\n", _read_text(path)), 1):
        # Files that were joined may have a byte order mark on any line.
        if written := written.strip().removeprefix("\ufeff"):
            is_bare = path.suffix.lower() == ".txt" and not written.startswith('{"')
            lines.append(_line(written, f"{path}, line {number}", is_bare=is_bare))
    return lines


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise BadInput(f"{path} is too large: the limit is {MAX_FILE_BYTES >> 20} MiB.")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        number = error.object.count(b"\n", 0, error.start) + 1
        raise BadInput(f"{path}, line {number} is not UTF-8 text. Save it as UTF-8.") from error


def _line(written: str, place: str, *, is_bare: bool) -> CorpusLine:
    form = 'Each line is one object, such as {"text": "a bit slower", "label": "FOLLOWUP"}.'
    try:
        given: Any = {"text": written} if is_bare else from_json(written)
    except ValueError as error:
        problem = str(error).replace("line 1 ", "")
        raise BadInput(f"{place} is not JSON: {problem}. {form}") from error
    if not isinstance(given, dict):
        raise BadInput(f"{place} is not a JSON object. {form}")
    fields = {key.strip().lower(): value for key, value in given.items() if value is not None}
    try:
        return CorpusLine.model_validate(
            {"label": fields.get("category")} | fields | {"place": place}
        )
    except ValidationError as error:
        raise BadInput(f"{place}: {describe_invalid(error.errors())}.") from error


def read_corpus(*paths: Path) -> list[CorpusLine]:
    """Reads the files, and requires at least one line, and a text and a label on every line."""
    lines = [line for path in paths for line in read_lines(path)]
    if not lines:
        raise BadInput(f"{', '.join(map(str, paths))} has no lines.")
    for line in lines:
        if not line.text.strip():
            raise BadInput(f"{line.place}: text is empty.")
        if line.label is None:
            raise BadInput(f"{line.place}: label is missing. `lampd corpus generate` adds labels.")
    return with_one_spelling(lines)


def with_one_spelling(lines: Sequence[CorpusLine], known: Sequence[str] = ()) -> list[CorpusLine]:
    """Makes "New" and "NEW" one label, spelt as in `known`, or else in its commonest way."""
    used = [label for label, _ in Counter(line.label for line in lines).most_common() if label]
    spelt = {label.casefold(): label for label in reversed([*known, *used])}
    return [
        line.model_copy(update={"label": spelt[line.label.casefold()]})
        if line.label and spelt[line.label.casefold()] != line.label
        else line
        for line in lines
    ]


def labels_of(lines: Iterable[CorpusLine]) -> list[str]:
    return sorted({line.label for line in lines if line.label})


def as_json(line: CorpusLine) -> str:
    return json.dumps(line.model_dump(exclude_defaults=True), ensure_ascii=False)


def write_lines(path: Path, lines: Iterable[CorpusLine]) -> None:
    write_whole(path, (f"{as_json(line)}\n" for line in lines))
