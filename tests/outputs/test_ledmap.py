import json
import os

import pytest

from lampd.errors import BadInput
from lampd.outputs.target import read_targets

LEDS = [0, 1, 2, 4, -1, 3]
CLEAN = json.dumps({"n": "Café", "width": 3, "height": 2, "map": LEDS}, ensure_ascii=False)


@pytest.fixture
def read(tmp_path):
    def target(content, options=""):
        file = tmp_path / "My Map.json"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_targets([f"ddp://wled.local?ledmap={file}&{options}"])[0]

    return target


@pytest.mark.parametrize(
    "saved",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        '{"map": [\r\n0, 1, 2, // the top\r\n4, -1, 3,\r\n],\r\n"width": 3,\r\n}\r\n',
        '{"Height": "2", "Map": ["0", 1.0, 2, 4, null, 3]}',
        '{"width": 3, "height": 2, "map": [0, 1, 2, 4, 65535, 3]}',
        '{"map": [[0, 1, 2], [4, -1, 3]]}',
    ],
)
def test_a_map_as_people_save_it(read, saved):
    shape = read(saved).shape
    assert (shape.width, shape.height, list(shape.ledmap), shape.led_count) == (3, 2, LEDS, 5)


def test_a_map_with_no_sides_is_a_strip_unless_the_url_has_a_size(read):
    assert str(read(json.dumps({"map": LEDS})).shape) == "6"
    assert str(read(json.dumps(LEDS), "size=2x3").shape) == "2x3"


@pytest.mark.parametrize(
    ("options", "cells"),
    [
        ("", [0, 1, 2, 5, 3]),
        ("origin=top-right", [2, 1, 0, 3, 5]),
        ("serpentine", [0, 1, 2, 3, 5]),
        ("columns&origin=top-right", [1, 3, 5, 4, 0]),
    ],
)
def test_wiring_options_turn_and_mirror_a_map(read, options, cells):
    target = read(CLEAN, options)
    assert target.wiring.cell_ids(target.shape).tolist() == cells


@pytest.mark.parametrize(
    ("saved", "options", "cause"),
    [
        ("", "", "not JSON at line 1"),
        ('{"map": [0,\n1 2]}', "", "not JSON at line 2, column 3"),
        pytest.param("[" * 100_000, "", "not JSON", id="deep"),
        pytest.param(" " * 2_000_000, "", "larger than 1 MiB", id="large"),
        ('{"leds": [0]}', "", 'no "map" list'),
        ('{"map": []}', "", "names no LED"),
        ('{"map": [-1, -1]}', "", "names no LED"),
        ('{"map": [0, 1.5]}', "", "1.5 at place 2"),
        ('{"map": [0, true]}', "", "true at place 2"),
        ('{"map": [0, 4096]}', "", "4096 at place 2"),
        ('{"map": [0, 255, 255]}', "", "LED 255 in 2 places"),
        ('{"width": 2, "height": 2, "map": [0, 1, 2]}', "", "3 places, but a size of 2x2 has 4"),
        ('{"width": -3, "map": [0, 1, 2]}', "", "width that is not"),
        (CLEAN, "size=2x3", "is 3x2, but size is 2x3"),
    ],
)
def test_a_bad_map_is_named_with_its_fault(read, saved, options, cause):
    with pytest.raises(BadInput, match=f"My Map.json .*{cause}"):
        read(saved, options)


def test_a_map_that_is_missing_or_no_file_is_named(tmp_path):
    os.mkfifo(tmp_path / "fifo")
    for name, cause in (("none", "cannot be read"), ("fifo", "is not a file")):
        with pytest.raises(BadInput, match=f"{name} {cause}"):
            read_targets([f"ddp://wled.local?ledmap={tmp_path / name}"])
