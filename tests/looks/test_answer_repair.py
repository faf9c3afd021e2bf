import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lampd.errors import BadInput
from lampd.light.scheduler import CompiledProgram
from lampd.looks.model.answer_repair import read_answer
from tests.support.programs import answer, colors, held, pattern, render, solid, step

DOT = {"type": "pixel", "x": 1, "y": 2, "color": "#00ff00"}
FILL = {"type": "fill", "color": "#000011"}
PROGRAM = {
    "name": "Two",
    "steps": [step("a", solid("#ff0000"), 500), step("b", render(FILL, DOT), 700)],
    "loop": {"count": 2, "start_step": "a", "end_step": "b"},
    "on_complete": {"command": solid("#0000ff")},
}
CLEAN = json.dumps({"program": PROGRAM}, separators=(",", ":"))


def read(text):
    return read_answer(text, "a request that is longer than thirty characters").to_dict()


def changed(old, new):
    assert old in CLEAN
    return CLEAN.replace(old, new, 1)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        json.dumps(PROGRAM, indent=2),
        f"Sure! Here's your {{program}}:\n```json\n{CLEAN}\n```\nEnjoy: it's [very] nice.",
        CLEAN + '"',
        CLEAN * 3,
        str({"program": PROGRAM}),
        changed('"steps":[', '"steps":[ // the } first\n /* [ */'),
        changed("700}]", "700,},]"),
        changed('"duration":500', "duration: 500"),
        changed('"duration":500', '"duration":"0.5s"'),
        changed('}},"duration":500', '}}},"duration":500'),
        changed('}},"duration":500', '}}}},"duration":500'),
        changed('}},"duration":500}', '},"duration":500}}'),
        changed('}},"duration":500', '},"duration":500'),
        changed('"duration":500}', '"duration":500'),
        changed('}]},"duration":700', '}},"duration":700'),
        changed("700}]", "700}}"),
        changed("700}]", "700}"),
        changed("700}]", "700]"),
        changed("700}],", "700}]},")[:-1],
        changed("700}],", "700}]}},")[:-2],
        CLEAN[:-2],
        changed('"duration":500', '"duration":500// half a second\n'),
        changed('"duration":500', '"duration":5 * 100'),
        changed('"#ff0000"', '"#FF0000ff"'),
        changed('"x":1,"y":2', '"params":{"x":1,"y":2}'),
        changed('"elements":[', '"elements":[{"type":"pixel","color":"lovely"},'),
        changed('"type":"pattern","name":"solid"', '"type":"solid"'),
        changed('"name":"solid"', '"name":"Solid"'),
        changed('"params":{"color":"#ff0000"}', '"color":"#f00"'),
        changed('"#ff0000"', '"(255, 0, 0"'),
        changed('"#ff0000"', "[255,0,0]"),
        changed('"#ff0000"', '"red"'),
        changed('"start_step":"a"', '"start_step":""'),
        changed('"start_step":"a"', '"start_step":"nonesuch"'),
        changed('"elements":[', '"elements":[{"type":"ascii"},{"x":1},'),
    ],
)
def test_damaged_answers_give_the_clean_program(text):
    assert read(text) == PROGRAM


@pytest.mark.parametrize("written", ["", "}", "]", "}}", "]]"])
def test_any_one_closing_bracket_may_be_missing_wrong_or_doubled(written):
    for at in (index for index, character in enumerate(CLEAN) if character in "}]"):
        assert read(CLEAN[:at] + written + CLEAN[at + 1 :]) == PROGRAM, CLEAN[: at + 1]


def test_three_flashes_are_not_a_runaway():
    program = {"name": "Three", "steps": [step("a", pattern("pulse"), 60_000)] * 3}
    assert read(answer(program).replace("60000", "60,000")) == program


def test_a_loop_follows_a_step_that_was_merged():
    steps = [step("a", render(FILL)), step("b", render(DOT), 500), step("c", solid("#ff0000"))]
    assert read(answer({"steps": steps, "loop": {"end_step": "b"}}))["loop"]["end_step"] == "a"


def test_a_loop_inside_a_step_moves_to_the_program_and_minus_one_is_for_ever():
    program = {"steps": [step("a", solid("#ff0000"), 100) | {"loop": {"count": -1}}]}
    assert read(answer(program))["loop"]["count"] == 0


@pytest.mark.parametrize("blank", [None, {}, {"command": {}}])
def test_a_blank_hook_is_absent(blank):
    program = held(solid("#ff0000"))
    assert read(answer(program | {"loop": None, "on_complete": blank})) == program


@pytest.mark.parametrize(("bare", "command"), [(solid("#ff0000"),) * 2, (DOT, render(DOT))])
def test_a_bare_command_or_element_becomes_a_held_program(bare, command):
    assert read(json.dumps(bare)) == {
        "name": "a request that is longer than",
        "steps": [step("main", command)],
    }


def test_a_held_step_before_the_last_is_merged_or_timed():
    steps = [step("a", render(FILL)), step("b", render(DOT)), step("c", solid("#ff0000"))]
    assert read(answer({"steps": steps}))["steps"] == [step("a", render(FILL, DOT), 3000), steps[2]]


def test_whole_pictures_in_a_row_are_not_merged():
    steps = [step("a", render(FILL, DOT)), step("b", render(FILL))]
    assert [s["duration"] for s in read(answer({"steps": steps}))["steps"]] == [3000, None]


@pytest.mark.parametrize("loop", [None, {"count": 0}, {"count": 2, "end_step": "a"}])
def test_a_held_pulse_does_not_leave_the_lamp_dark(loop):
    steps = [step("a", solid("#000000"), 50), step("b", pattern("pulse", speed=400))]
    program = read(answer({"steps": steps, "loop": loop}))
    assert max(colors(program, at_ms)[0] for at_ms in range(60_000, 61_000, 20)) > "#e00000"


def test_a_line_given_as_points_is_drawn():
    line = {"type": "line", "points": [[0, 0], {"x": 2, "y": 0}]}
    assert colors(read(json.dumps(line)))[:4] == ["#ffffff"] * 3 + ["#000000"]


def test_a_runaway_that_is_cut_off_keeps_its_whole_elements():
    text = answer(held(render(FILL, *[DOT] * 2000)))[:5003]
    assert read(text)["steps"] == [step("a", render(FILL, DOT))]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "I am only a language model.",
        "{}",
        '{"program":{"name":"x","steps":[]}}',
        CLEAN[: CLEAN.index("#ff0000") + 4],
        answer(held(pattern("nonesuch"))),
        answer(held({"type": "stop"})),
        answer(held(render({"type": "ascii"}))),
        answer(held(render(FILL, {"type": "ascii"}))),
        answer(held(render(FILL, DOT))).partition('"x"')[0],
        answer(held(solid("lovely"))),
        changed("500", "1e999"),
        '{"a":' * 5000 + "}",
    ],
)
def test_what_cannot_be_repaired_is_refused(text):
    with pytest.raises(BadInput):
        read(text)


@settings(max_examples=500)
@given(
    st.lists(
        st.tuples(
            st.integers(0, len(CLEAN)),
            st.integers(0, 12),
            st.sampled_from(["", *'{}[]",:', "null", "[]", "{}", "-1", '"\\ud800"', '"type":']),
        ),
        max_size=4,
    )
)
def test_any_damage_gives_a_playable_program_or_a_refusal(edits):
    text = CLEAN
    for at, removed, inserted in edits:
        text = text[:at] + inserted + text[at + removed :]
    with contextlib.suppress(BadInput):
        program = read_answer(text, "request")
        assert len(CompiledProgram(program).steps.effects) == len(program.steps) > 0
