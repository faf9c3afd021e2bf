"""The lamp model writes layers, and a follow-up through it keeps them."""

import json
import re

import pytest

from lampd.files import MODELS
from lampd.inference.conversation import Conversation
from lampd.lamp.reading import NeedsModel
from lampd.light.edits import title_of
from lampd.looks.compact_layers import layer_edit
from lampd.looks.model.answer_repair import read_answer
from lampd.looks.model.forms import Followup, ModelForms, compact_schema
from lampd.looks.model.sprites import Sprites
from lampd.looks.wish import Wish
from tests.support.marked import MarkedTalk
from tests.support.programs import answer, held, pattern

LAYER = re.compile(compact_schema()["$defs"]["layer"]["pattern"])


@pytest.fixture
def running(composer):
    said = MarkedTalk(composer).say(
        "show: [look a boat on the sea with snow]",
        "move: move the [part boat] [where left]",
        "paint: make the [part boat] [color green]",
        "add: add [look the word hi] [where at the top]",
        "add: add [look gold sparkles] | add: and [look steam]",
        "paint: make the [part ring] [color orange] | dimmer: and dim the [part ring]",
    )
    return said.lamp.program


def asked(composer, running, form):
    forms = ModelForms([MODELS / "prompts"], form, composer.looks.pictures)
    return forms.question("gemma3", NeedsModel(Wish("wilder")), Followup(running, Conversation()))


def test_the_model_writes_layers(composer):
    lines = ["snow #fff #f00", "picture boat sway", "top text 'HI'", "ring solid #f80", "zorblat"]
    written = json.dumps({"name": "Sea", "steps": ["surf"], "layers": [*lines, "panel level 0.5"]})
    program = read_answer(written, "", Sprites(composer.looks.pictures))
    assert title_of(program) == (
        'Sea with snow, a boat, "HI", the ring in orange and the panel at 50%'
    )
    assert program.layers[0].command.params.palette[-1] == "#ff0000"


def test_a_follow_up_gives_back_each_layer_with_its_place(composer, running):
    question = asked(composer, running, "compact")
    shown = json.loads(re.search(r"Showing: (.*)", question.user)[1])
    assert len(shown["layers"]) == len(running.layers) == 7
    assert all(LAYER.fullmatch(line) for line in shown["layers"]), shown
    assert "layers" in question.schema["required"]
    program = read_answer(json.dumps(shown | {"steps": ["water fast"]}), "", question.sprites)
    assert (program.steps[0].command.name, program.layers) == ("water", running.layers)
    fewer = [line for line in shown["layers"] if "boat" not in line]
    program = read_answer(json.dumps(shown | {"layers": fewer}), "", question.sprites)
    assert program.layers == tuple(x for x in running.layers if x.name != "boat")


def test_a_model_that_knows_no_layers_keeps_them(composer, running):
    question = asked(composer, running, "full")
    assert "rows" not in question.user
    assert read_answer(answer(held(pattern("wave"))), "", question.sprites).layers == running.layers


def test_every_known_effect_is_a_layer_that_the_model_may_write(composer):
    for effect in set(composer.looks.layer_words.effects.values()):
        assert LAYER.fullmatch(effect.line), effect
        assert not layer_edit(effect.line, None).layer.opaque
