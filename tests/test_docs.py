"""The manual's examples are run."""

import doctest
import json
import re
from pathlib import Path

import pytest

import lampd

DOCS = Path(__file__).parent.parent / "docs"
WITHOUT_A_MODEL = (DOCS / "requests.md").read_text().split("## With the model")[0]


@pytest.mark.parametrize(
    ("request_text", "reply"), re.findall(r"^\| (.+) \| (.+\.) \|$", WITHOUT_A_MODEL, re.MULTILINE)
)
async def test_what_you_can_say(make_pipeline, request_text, reply):
    pipeline = make_pipeline()
    await pipeline.ask("50%")
    assert (await pipeline.ask(request_text)).reply == reply


def test_the_python_page():
    result = doctest.testfile(str(DOCS / "python.md"), module_relative=False)
    assert (result.failed, result.attempted > 0) == (0, True)


def test_the_example_programs():
    tea = re.search(r"```json(.*?)```", (DOCS / "programs.md").read_text(), re.DOTALL)[1]
    assert lampd.render(lampd.read_program(json.loads(tea)), 181_500)[0] == (0x40, 0xC0, 0x60)
    evening = json.loads((DOCS / "examples" / "evening.json").read_text())
    assert lampd.render(lampd.read_program(evening), 3000)[35] == (0xFF, 0xC8, 0x20)
