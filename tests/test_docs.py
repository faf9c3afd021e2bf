"""The manual's examples are run."""

import doctest
import json
import re
from pathlib import Path

import pytest

import lampd
from lampd.light.patterns import PATTERNS

DOCS = Path(__file__).parent.parent / "docs" / "reference"
SAYINGS = [
    row
    for page in (
        "requests.md",
        "timers.md",
        "scenes.md",
        "layers.md",
        "music.md",
        "sound.md",
        "sun.md",
    )
    for row in re.findall(r"^\| ([^|]+) \| ([^|]+\.) \|$", (DOCS / page).read_text(), re.MULTILINE)
]


@pytest.mark.parametrize(("requests", "reply"), SAYINGS)
def test_what_you_can_say(talk, requests, reply):
    said = talk(*requests.split(" → "))
    assert (said.reply, said.needs_model) == (reply, False)


def test_the_manual_lists_every_pattern():
    listed = re.findall(r"^\| `(\w+)` \|", (DOCS / "programs.md").read_text(), re.MULTILINE)
    assert set(listed) >= set(PATTERNS)


def test_the_python_page():
    result = doctest.testfile(str(DOCS / "python.md"), module_relative=False)
    assert (result.failed, result.attempted > 0) == (0, True)


def test_the_example_programs():
    tea = re.search(r"```json(.*?)```", (DOCS / "programs.md").read_text(), re.DOTALL)[1]
    assert lampd.render(lampd.read_program(json.loads(tea)), 181_500)[0] == (0x40, 0xC0, 0x60)
    evening = json.loads((DOCS.parent / "examples" / "evening.json").read_text())
    assert lampd.render(lampd.read_program(evening), 3000)[35] == (0xFF, 0xC8, 0x20)
