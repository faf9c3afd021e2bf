"""The shipped parser on the real MiniLM, and how its weights are joined and kept."""

import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

from lampd.errors import Unavailable
from lampd.inference import downloads
from lampd.settings import load_settings
from lampd.training.parser.context_odds import in_context
from lampd.training.parser.evaluation import results
from lampd.training.parser.examples import REQUESTS
from lampd.understand.annotation import read_line, text_of
from lampd.understand.parser import ADAPTERS, Parser, ParserWeights
from lampd.understand.understander import meaning_of
from tests.support.parts import missing, one_at_a_time

STORY = "a red boat on a blue sea, then a storm with lightning, then stars over a quiet harbour"


@pytest.fixture(scope="module")
def weights():
    weights = ParserWeights(load_settings().cache_dir)
    with one_at_a_time("embeddings"):
        try:
            weights.download()
        except Unavailable as failure:
            missing(failure.cause)
        weights.fetch()
    return weights


@pytest.fixture(scope="module")
def parser(weights):
    return Parser(weights)


@pytest.fixture
def offline(monkeypatch):
    def refuse(*_):
        raise ConnectionError("no network")

    monkeypatch.setattr(downloads, "from_hub", refuse)


@pytest.fixture
def unjoined(weights, tmp_path, offline):
    """A cache that holds only what was downloaded."""
    fresh = ParserWeights(tmp_path)
    shutil.copytree(weights.folder, fresh.folder, ignore=shutil.ignore_patterns("*.onnx"))
    return fresh


@pytest.mark.parametrize(
    "line",
    [
        "write: Write [text -5°]",
        "color: Go [color #FF8800], please.",
        "alarm: Wake me [when at 7:30 a.m.]",
        "level: Brightness to [level 50%]!",
        "show: Show me [look 🐢]",
        "color: go [color teal] | timer: and set a timer [when for eleven minutes]",
        "talk: Did Margaret ever find her glasses?",
    ],
)
def test_values_keep_their_exact_characters(parser, line):
    clauses = read_line(line)
    parse = parser.parse(text_of(clauses))
    assert parse.clauses == clauses
    assert (parse.for_lamp > 0.5) == (clauses[0].operation != "talk")


def test_the_manual_is_fitted(parser):
    turns = [*in_context(sorted(REQUESTS.glob("manual*.txt")))][::8]
    right = [result.is_right for result in results(parser, turns)]
    assert sum(right) / len(right) > 0.97


def test_a_look_may_be_longer_than_the_window(parser):
    look = ", then ".join([STORY] * 7)
    (clause,), confidence = parser.parse(f"show me {look}").candidates[0]
    assert clause.operation == "show"
    assert clause.spans[-1].end == len(clause.text)
    assert confidence > 0


@pytest.mark.parametrize(
    "text",
    [
        f"show me {', then '.join([STORY] * 7)}, and set a timer for ten minutes",
        "turn it off " + "please " * 100,
        "red " * 5000,
        " ",
    ],
    ids=["a look and more", "no look", "endless", "empty"],
)
def test_what_cannot_be_read_whole_has_no_confidence_and_is_not_cut(parser, text):
    ((clauses, confidence),) = parser.parse(text).candidates
    assert confidence == 0
    assert text_of(clauses).split() == text.split()


@settings(max_examples=40)
@given(st.text(st.characters(exclude_categories=()), max_size=60))
def test_any_text_is_parsed_whole(parser, text):
    parse = parser.parse(text)
    assert text_of(parse.clauses).split() == text.split()
    meaning = meaning_of(parse)
    assert 0 <= meaning.confidence + sum(chance for _, chance in meaning.runners_up) <= 1.001


def test_the_adapters_are_small():
    assert ADAPTERS.stat().st_size < 8_000_000


def test_it_is_joined_offline_and_again_for_other_adapters(unjoined, tmp_path):
    assert not unjoined.are_ready()
    unjoined.fetch()
    assert Parser(unjoined).parse("lights off").clauses == read_line("off: lights off")

    with safe_open(ADAPTERS, "numpy") as file:
        changed = {name: values * 2 for name, values in load_file(ADAPTERS).items()}
        save_file(changed, tmp_path / "other", file.metadata())
    other = ParserWeights(tmp_path, tmp_path / "other")
    assert not other.are_ready()
    other.fetch()
    assert other.model_file.read_bytes() != unjoined.model_file.read_bytes()


def test_with_no_network_and_no_cache_the_cure_is_named(tmp_path, offline):
    with pytest.raises(Unavailable, match=r"no network.*lampd setup embeddings"):
        ParserWeights(tmp_path).fetch()


def test_a_damaged_file_is_named(unjoined):
    unjoined.base_file.write_bytes(b"cut short")
    with pytest.raises(Unavailable, match=f"remove {unjoined.folder}"):
        unjoined.fetch()
    assert not unjoined.are_ready()

    unjoined.model_file.write_bytes(b"cut short")
    with pytest.raises(Unavailable, match=f"remove {unjoined.folder}"):
        Parser(unjoined)
