"""Reads WLED's ``ledmap.json``, which lists the number of the LED at each place, row by row."""

import json
import re
from collections import Counter
from pathlib import Path

from lampd.errors import BadInput
from lampd.outputs.shape import GAP, MAX_LEDS, Shape

_MAX_FILE_BYTES = 1 << 20
_MAX_CELLS = 4 * MAX_LEDS
# WLED keeps its map in 16 bits, so it takes this for a gap too.
_UNSIGNED_GAP = 65_535
_COMMENT = re.compile(r'//[^"\n]*$', re.MULTILINE)
_TRAILING_COMMA = re.compile(r",(?=\s*[]}])")
_EXAMPLE = '{"width": 3, "height": 2, "map": [0, 1, 2, 4, -1, 3]}'


def read_ledmap(path: Path, size: Shape | None = None) -> Shape:
    """Returns the map's shape. `size` gives one to a map that has none. Raises `BadInput`."""
    try:
        return _shape_of(_parsed(path), size)
    except BadInput as error:
        raise BadInput(f"the LED map {path} {error}") from None


def _parsed(path: Path) -> object:
    try:
        if path.exists() and not path.is_file():  # opening a FIFO would wait for its writer
            raise BadInput("is not a file")
        with path.open("rb") as file:
            data = file.read(_MAX_FILE_BYTES + 1)
    except OSError as error:
        raise BadInput(f"cannot be read: {error.strerror}") from None
    if len(data) > _MAX_FILE_BYTES:
        raise BadInput(f"is larger than {_MAX_FILE_BYTES >> 20} MiB")
    # Only the map's name can hold anything but ASCII, and it is not used.
    text = data.decode(json.detect_encoding(data), errors="replace")
    try:
        # Maps are often typed by hand, with a note beside a row and a comma after the last.
        return json.loads(_TRAILING_COMMA.sub(" ", _COMMENT.sub("", text)))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadInput(f"is not JSON at {place}; expected the likes of {_EXAMPLE}") from None
    except (ValueError, RecursionError):
        raise BadInput(f"is not JSON; expected the likes of {_EXAMPLE}") from None


def _shape_of(data: object, size: Shape | None) -> Shape:
    given = data if isinstance(data, dict) else {"map": data}
    fields = {key.strip().lower(): value for key, value in given.items()}
    entries = fields.get("map")
    if not isinstance(entries, list):
        raise BadInput(f'has no "map" list; expected the likes of {_EXAMPLE}')
    width, height = _side(fields, "width"), _side(fields, "height")
    if entries and all(isinstance(row, list) and len(row) == len(entries[0]) for row in entries):
        width, entries = width or len(entries[0]), [entry for row in entries for entry in row]
    leds = _led_numbers(entries)

    if size and not (width or height):
        width, height = size.width, size.height
    width = width or max(1, len(leds) // (height or 1))
    shape = Shape(width, height or max(1, len(leds) // width), leds)
    if (cells := shape.width * shape.height) != len(leds):
        raise BadInput(f"has {len(leds)} places, but a size of {shape} has {cells}; a gap is -1")
    if size and (size.width, size.height) != (shape.width, shape.height):
        raise BadInput(f"is {shape}, but size is {size}; leave size out")
    return shape


def _led_numbers(entries: list[object]) -> tuple[int, ...]:
    if len(entries) > _MAX_CELLS:
        raise BadInput(f"has {len(entries)} places, and the most is {_MAX_CELLS}")
    leds = []
    for place, entry in enumerate(entries, 1):
        number = GAP if entry is None else _whole(entry)
        if number is None or MAX_LEDS <= number != _UNSIGNED_GAP:
            raise BadInput(
                f"has {json.dumps(entry)[:20]} at place {place}; "
                f"expected an LED's number from 0 to {MAX_LEDS - 1}, or -1 for a gap"
            )
        leds.append(number if 0 <= number < MAX_LEDS else GAP)
    used = Counter(led for led in leds if led != GAP)
    if not used:
        raise BadInput("names no LED")
    led, times = used.most_common(1)[0]
    if times > 1:
        raise BadInput(f"has LED {led} in {times} places; an LED has one place, and a gap is -1")
    return tuple(leds)


def _side(fields: dict[str, object], name: str) -> int:
    """Returns the width or the height, or 0 if the map gives none."""
    side = _whole(fields.get(name) or 0)
    if side is None or side < 0:
        raise BadInput(f"has a {name} that is not a whole number above 0")
    return side


def _whole(value: object) -> int | None:
    digits = re.fullmatch(r"\s*(-?\d{1,9})(\.0*)?\s*", str(value))
    return int(digits[1]) if digits else None
