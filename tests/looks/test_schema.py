"""The model's schema and prompt stay in step with the program models."""

import json
import re
from typing import get_args

from lampd.files import MODELS
from lampd.light.commands import COMMAND_TYPES, PatternParams
from lampd.light.elements import ELEMENT_TYPES, Shape
from lampd.light.patterns import PATTERNS
from lampd.light.program import Hook, Loop, Program, Step, read_program
from lampd.looks.model.answer_repair import read_answer

DEFINITIONS = json.loads((MODELS / "prompts" / "program-schema.json").read_text())["$defs"]
PROMPT = (MODELS / "prompts" / "system-prompt.txt").read_text()


def keys(model):
    return {field.alias or name for name, field in model.model_fields.items()}


def by_type(name):
    choices = [choice["properties"] for choice in DEFINITIONS[name]["anyOf"]]
    return {kind: fields for fields in choices for kind in fields["type"]["enum"]}


def test_the_schema_has_the_programs_fields():
    assert set(DEFINITIONS["program"]["properties"]) == keys(Program) - {
        "on_cancel",
        "overlay",
    }
    for name, model in {"step": Step, "loop": Loop, "hook": Hook, "params": PatternParams}.items():
        assert set(DEFINITIONS[name]["properties"]) == keys(model)


def test_the_schema_has_every_pattern_and_every_element_with_its_fields():
    assert set(by_type("command")) <= set(COMMAND_TYPES)
    assert DEFINITIONS["pattern"]["enum"] == list(PATTERNS)
    shapes = zip(ELEMENT_TYPES, get_args(Shape), strict=False)
    assert {kind: set(fields) for kind, fields in by_type("element").items()} == {
        "picture": {"type", "name", "color"},
        **{kind: keys(model) - {"zoom", "column_ms"} for kind, model in shapes},
    }


def test_the_prompt_names_them_all_and_its_examples_need_no_repair():
    assert set(re.findall(r"\w+", PROMPT)) >= {*PATTERNS, *by_type("element"), *keys(PatternParams)}
    examples = re.findall(r"^\{.*", PROMPT, re.MULTILINE)
    assert examples
    for example in examples:
        assert read_answer(example, "") == read_program(json.loads(example))
