"""Reads the YAML files of scenes and wording, and writes out their templates."""

import functools
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import yaml
from hassil import parse_sentence
from hassil.sample import sample_sentence

from lampd.errors import BadInput

_SYNTAX = re.compile(r"[(\[<|]")
_parsed_rule = functools.lru_cache(maxsize=256)(parse_sentence)


def read_yaml(path: Path) -> Any:
    """Reads a YAML file with every scalar as text, so that "off" and "no" stay words."""
    try:
        return yaml.load(path.read_bytes(), yaml.CBaseLoader)
    except yaml.YAMLError as error:
        problem = " ".join(str(error).replace('in "<byte string>", ', "at ").split())
        raise BadInput(f"{path} is not valid YAML: {problem}.") from error


def written_out(templates: Iterable[str], rules: Mapping[str, str]) -> list[tuple[str, ...]]:
    """Expands templates to every wording. The syntax is (one|other), [optional] and <rule>."""
    parsed = {name: _parsed_rule(rule) for name, rule in rules.items()}
    return [
        tuple(text.split())
        for template in templates
        for text in (
            sample_sentence(parse_sentence(template), expansion_rules=parsed)
            if _SYNTAX.search(template)
            else [template]
        )
    ]
