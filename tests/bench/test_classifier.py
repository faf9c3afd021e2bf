"""The `classifier` suite and its cases."""

import pytest

from lampd.bench.classifier.cases import all_cases, read_cases
from lampd.bench.confidence_intervals import percent_of
from lampd.bench.suite import Estimate
from lampd.files import MODELS
from lampd.training.corpus import read_corpus
from lampd.words import plain_words

PROMPTS = ("fewshot", "definition", "minimal", "fewshot_extended")


@pytest.mark.parametrize(
    ("phase", "least"), [("single", 90), ("flows", 40), ("chains", 32), ("subtle", 20)]
)
def test_each_phase_has_enough_turns_of_both_labels(phase, least):
    cases = read_cases(phase)
    assert len(cases) >= least
    assert {case.label for case in cases} == {"FOLLOWUP", "NEW"}


def test_no_case_is_in_the_training_data_or_among_the_prototypes():
    paths = (
        path for path in (MODELS / "corpus").rglob("*.jsonl") if path.stem != "review-examples"
    )
    lines = (line for path in paths for line in read_corpus(path))
    known = {tuple(plain_words(line.text)) for line in (*lines, *read_cases("prototypes"))}
    assert [case.text for case in all_cases() if tuple(plain_words(case.text)) in known] == []


def test_the_interval_is_wilsons():
    assert percent_of([True] * 8 + [False] * 2) == Estimate(80, 49, 94.3)
    assert percent_of([True] * 20).low == 83.9


def test_every_contender_is_scored_and_a_model_under_each_prompt(measured, ollama, search):
    ollama.label = '"FOLLOWUP"'
    found = measured("classifier", "gemma3:4b", "absent", OLLAMA_URL=ollama.url)
    figures = found.figures
    assert figures["classifier.always_new.accuracy_percent"] == 50
    for name in ("heuristic", "distilled", "prototype", "hybrid"):
        assert figures[f"classifier.{name}.accuracy_percent"] > 50
    for prompt in PROMPTS:
        assert figures[f"classifier.gemma3:4b.{prompt}.said_new_percent"] == 0
        assert figures[f"classifier.gemma3:4b.{prompt}.subtle.accuracy_percent"] == 50
        assert figures[f"classifier.gemma3:4b.{prompt}.to_model_percent"] == 100
    assert figures["classifier.gemma3:4b.hybrid.to_model_percent"] < 50
    assert list(found.skipped) == ["classifier.absent"]
    assert "ollama pull absent" in found.skipped["classifier.absent"]
    assert ollama.loaded == set()


def test_a_model_that_a_daemon_has_loaded_keeps_its_place_and_its_time(measured, ollama, search):
    ollama.loaded.add("gemma3:4b")
    measured("classifier", "gemma3:4b", OLLAMA_URL=ollama.url)
    assert ollama.loaded == {"gemma3:4b"}
    assert {request.get("keep_alive") for request in ollama.requests} == {None}


def test_a_failing_ollama_gives_no_score(measured, ollama, search):
    ollama.fault = "error"
    found = measured("classifier", "gemma3:4b", OLLAMA_URL=ollama.url)
    assert "model runner has stopped" in found.skipped["classifier.gemma3:4b"]
    assert not any("gemma" in name for name in found.figures)
