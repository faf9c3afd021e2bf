"""The `generator` suite, and how it judges a program."""

import json

import pytest

from lampd.bench.generator.cases import GeneratorCase
from lampd.bench.generator.judging import judge
from lampd.looks.compact import expand

WAVES = expand("Waves", ["wave #00f #0ff"], loop=False)


def judged(steps, running=None, **case):
    return judge(GeneratorCase(text="", **case), expand("Answer", steps, loop=False), running)


@pytest.mark.parametrize(
    ("steps", "case", "outcomes"),
    [
        (["solid #f00"], {"colors": ["red"]}, {"colors": True}),
        (["solid #f00"], {"colors": ["red", "green"]}, {"colors": False}),
        (["solid #100"], {"colors": ["red"]}, {"colors": False}),
        (["solid #f00"], {"moves": True}, {"motion": False}),
        (["fire"], {"moves": True}, {"motion": True}),
        (["solid #f00 for 10s", "solid #0f0"], {"seconds": 10}, {"duration": True}),
        (["solid #f00 for 5s", "solid #0f0"], {"seconds": 10}, {"duration": False}),
    ],
)
def test_a_program_is_judged_by_its_frames(steps, case, outcomes):
    assert judged(steps, **case) == outcomes


@pytest.mark.parametrize(
    ("step", "is_right"),
    [
        ("wave #00f #0ff fast", True),
        ("wave #00f #0ff", False),
        ("wave #00f #0ff slow", False),
        ("wave #f00 #ff0 fast", False),
        ("breathing #00f fast", False),
    ],
)
def test_a_followup_must_make_its_change_and_keep_the_rest(step, is_right):
    outcomes = judged([step], WAVES, pace="faster", keeps=["colors", "effect"])
    assert outcomes == {"followup": is_right}


def test_both_forms_are_timed_and_scored(measured, ollama, search):
    ollama.program = json.dumps({"name": "Mist", "steps": ["wave #80f #40a"]})
    figures = measured("generator", OLLAMA_URL=ollama.url).figures
    for form in ("compact", "full"):
        assert figures[f"generator.gemma3:4b.{form}.valid_percent"] == 100
        assert figures[f"generator.gemma3:4b.{form}.tokens_per_s"] == 4
        assert figures[f"generator.gemma3:4b.{form}.as_asked_percent"] == 33.3
    assert len({json.dumps(request["format"]) for request in ollama.chats}) == 2


def test_nonsense_fails_every_check(measured, ollama, search):
    ollama.program = "Certainly!"
    figures = measured("generator", OLLAMA_URL=ollama.url).figures
    assert figures["generator.gemma3:4b.compact.valid_percent"] == 0
    assert figures["generator.gemma3:4b.compact.as_asked_percent"] == 0


def test_it_is_skipped_with_no_ollama(measured, search):
    found = measured("generator")
    assert "Ollama is not running" in found.skipped["generator"]
    assert not found.figures
