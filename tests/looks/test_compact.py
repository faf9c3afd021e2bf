import json
import re
import statistics

import pytest
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from lampd.errors import BadInput
from lampd.files import MODELS
from lampd.light.program import read_program
from lampd.looks.model.answer_repair import read_answer
from lampd.looks.model.compact_writer import compact_form_of
from lampd.looks.model.forms import compact_schema, minified
from lampd.looks.model.sprites import Sprites
from tests.support.parts import missing
from tests.support.programs import answer, held, pattern, render

STEP = re.compile(compact_schema()["$defs"]["step"]["pattern"])
LAYER = re.compile(compact_schema()["$defs"]["layer"]["pattern"])


@pytest.fixture
def read(composer):
    return lambda text: read_answer(text, "a wish", Sprites(composer.looks.pictures)).to_dict()


def test_a_line_becomes_a_step(read):
    program = read(
        '{"name":"Dusk","steps":["fire #200 orange slow dense for 2m","stars +pulse"],"loop":true}'
    )
    assert program == {
        "name": "Dusk",
        "steps": [
            {
                "id": "s1",
                "command": pattern(
                    "fire", speed=4000, density=0.935, palette=["#220000", "#ffa500"]
                ),
                "duration": 120_000,
            },
            {"id": "s2", "command": pattern("stars"), "duration": 5000},
        ],
        "loop": {"count": 0},
        "layers": [{"command": pattern("breathing", speed=3000)}],
    }


def test_pictures_and_text(read):
    first, second = read(
        """{"steps":["picture space rocket #00f rise over stars", "text 'Over #1' #0f0"]}"""
    )["steps"]
    drawing = first["command"]
    assert drawing["elements"][1]["name"] == "rocket"
    assert (drawing["movement"], drawing["backdrop"]["name"]) == ({"name": "rise"}, "stars")
    text = second["command"]["elements"][1]
    assert (text["content"], text["color"]) == ("Over #1", "#00ff00")
    assert "movement" not in read('{"steps":["picture arrow left"]}')["steps"][0]["command"]


def test_a_line_that_cannot_be_read_is_left_out(read):
    assert len(read('{"steps":["picture zorblat","rain","juggling #fff"]}')["steps"]) == 1
    with pytest.raises(BadInput, match="no program"):
        read('{"steps":["picture zorblat"]}')


def test_the_full_form_takes_effects_and_pictures_too(read):
    fire = read(answer(held({"type": "fire", "colors": ["#000", "(0, 0, 255)"]})))
    assert fire["steps"][0]["command"] == pattern("fire", palette=["#000000", "#0000ff"])
    cat = read(answer(held(render({"type": "picture", "name": "Cats"}))))
    assert cat["steps"][0]["command"]["elements"][0]["type"] == "sprite"


def test_the_examples_that_the_model_sees_are_ones_that_it_may_write(composer, read):
    prompt = (MODELS / "prompts" / "compact-system-prompt.txt").read_text()
    examples = [json.loads(line) for line in re.findall(r'^\{"name.*', prompt, re.MULTILINE)]
    assert len(examples) == 3
    for example in [*examples, *(scene.compact for scene in composer.looks.scenes)]:
        assert all(STEP.fullmatch(line) for line in example["steps"]), example
        assert all(LAYER.fullmatch(line) for line in example.get("layers", ())), example
        assert len(read(minified(example))["steps"]) == len(example["steps"])


@pytest.mark.parametrize(
    "requests",
    [
        ["campfire", "a bit slower", "reverse", "taller flames"],
        ["a blue cat that bounces"],
        ["a snowman in the snow"],
        ["write HELLO in red for 3 seconds then rain"],
        ["flashing red"],
    ],
)
def test_what_is_showing_can_be_written_in_the_compact_form(talk, composer, requests):
    short = compact_form_of(talk(*requests).lamp.program, composer.looks.pictures)
    assert all(STEP.fullmatch(line) for line in short["steps"]), short


def test_a_free_drawing_cannot():
    assert compact_form_of(read_program(held(render({"type": "fill"}, {"type": "star"})))) is None


def test_the_median_scene_takes_at_most_40_tokens(composer):
    try:
        path = hf_hub_download("HuggingFaceTB/SmolLM2-135M-Instruct", "tokenizer.json")
    except OSError as error:
        missing(f"SmolLM2's tokenizer ({error})")
    tokenizer = Tokenizer.from_file(path)
    counts = [len(tokenizer.encode(minified(scene.compact)).ids) for scene in composer.looks.scenes]
    assert statistics.median(counts) <= 40


def test_a_pulse_never_leaves_the_lamp_dark_or_loops_the_story(read):
    program = read('{"steps":["solid #0f0 for 5m","pulse #f00"]}')
    assert ("loop" in program, program["steps"][1]["command"]["name"]) == (False, "breathing")


def test_a_movement_takes_a_speed(read):
    drawing = read('{"steps":["picture heart beat slow reverse"]}')["steps"][0]["command"]
    assert drawing["elements"][1]["name"] == "heart"
    assert drawing["movement"] == {"name": "beat", "speed": 2200, "reverse": True}
