"""The manual's examples are run, and its links are followed."""

import doctest
import json
import re
from pathlib import Path

import numpy as np
import pytest

import lampd
from lampd.light.patterns import PATTERNS
from lampd.outputs.wiring_card import CARD

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
REFERENCE = DOCS / "reference"
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.rglob("*.md")])
SAYINGS = sorted(
    {
        row
        for page in PAGES
        for table in re.findall(r"\| Say \| Reply \|\n[-|]+\n((?:\|.*\n)+)", page.read_text())
        for row in re.findall(r"\| (.+) \| (.+) \|", table)
    }
)


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Yields the file and the anchor of each link and picture that stays in the project."""
    for target in re.findall(r'(?:\]\(|src=")([^)"]+)', prose(page)):
        if "://" not in target:
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def test_the_tables_of_sayings_are_found():
    assert len(SAYINGS) > 150


@pytest.mark.parametrize(("requests", "reply"), SAYINGS)
def test_what_you_can_say(talk, requests, reply):
    said = talk(*requests.split(" → "))
    assert (said.reply, said.needs_model) == (reply, False)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_index_lists_every_page_of_the_reference():
    index = REFERENCE / "README.md"
    assert {index, *(file for file, _ in links(index))} >= set(REFERENCE.glob("*.md"))


def test_every_page_that_the_code_names_exists():
    files = [ROOT / "pyproject.toml", *ROOT.glob("systemd/*"), *ROOT.glob("models/**/manual*.txt")]
    files += [file for kind in ("py", "js", "html") for file in ROOT.glob(f"lampd/**/*.{kind}")]
    named = {path for file in files for path in re.findall(r"docs/[\w/-]+\.md", file.read_text())}
    assert named
    assert [path for path in named if not (ROOT / path).exists()] == []


def test_the_picture_of_the_test_pattern_is_the_real_one():
    program = lampd.read_program(json.loads((DOCS / "pictures" / "test-pattern.json").read_text()))
    assert np.array_equal(lampd.render(program, 3000), CARD)


def test_the_manual_lists_every_pattern():
    listed = re.findall(r"^\| `(\w+)` \|", (REFERENCE / "programs.md").read_text(), re.MULTILINE)
    assert set(listed) >= set(PATTERNS)


def test_the_python_example():
    result = doctest.testfile(str(REFERENCE / "api.md"), module_relative=False)
    assert (result.failed, result.attempted > 0) == (0, True)


def test_the_example_programs():
    tea = re.search(r"```json(.*?)```", (REFERENCE / "programs.md").read_text(), re.DOTALL)[1]
    assert lampd.render(lampd.read_program(json.loads(tea)), 181_500)[0] == (0x40, 0xC0, 0x60)
    evening = json.loads((DOCS / "examples" / "evening.json").read_text())
    assert lampd.render(lampd.read_program(evening), 3000)[35] == (0xFF, 0xC8, 0x20)
