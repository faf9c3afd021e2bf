"""No program can crash, hang or flood the lamp."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from lampd.errors import BadInput
from lampd.lamp.state import Lamp
from lampd.light.elements import ELEMENT_TYPES
from lampd.light.patterns import PATTERNS
from lampd.light.preview import preview
from lampd.light.program import read_program
from lampd.light.scheduler import CompiledProgram, status

junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=6),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3)
    ),
    max_leaves=4,
)
color = st.integers(0, 0xFFFFFF).map("#{:06x}".format)
small = st.integers(-3, 16)
extreme = small | st.floats(-1e12, 1e12) | st.sampled_from([1e-300, -1e12, 1e12, "7"])


def programs(number, duration, spoil=lambda values: values):
    def shaped(required, **optional):
        return spoil(
            st.fixed_dictionaries(required, optional={k: spoil(v) for k, v in optional.items()})
        )

    sizes = dict.fromkeys(
        ["x", "y", "w", "h", "x1", "y1", "x2", "y2", "cx", "cy", "r", "size"], number
    )
    element = shaped(
        {"type": st.sampled_from(ELEMENT_TYPES)}, color=color, content=st.text(max_size=9), **sizes
    )
    params = shaped({}, color=color, color2=color, speed=number, density=st.floats(-1, 2))
    command = st.one_of(
        shaped(
            {"type": st.just("pattern"), "name": st.sampled_from(list(PATTERNS))}, params=params
        ),
        shaped({"type": st.just("render"), "elements": st.lists(element, max_size=3)}),
        shaped({"type": st.just("led"), "id": number}, color=color),
        shaped(
            {"type": st.just("bulk")},
            leds=st.lists(shaped({"id": number}, color=color), max_size=2),
        ),
        shaped({"type": st.just("gradient")}, colors=st.lists(color, max_size=3)),
        st.just({"type": "stop"}),
    )
    ids = st.sampled_from("ab")
    steps = st.lists(
        shaped({"id": ids, "command": command, "duration": duration}), min_size=1, max_size=5
    )
    loop = shaped({}, count=number, start_step=ids, end_step=ids)
    return shaped({"steps": steps, "loop": loop}, on_complete=shaped({"command": command}))


def plays_or_is_refused(data, at_ms):
    try:
        program = read_program(data)
    except BadInput:
        return
    with np.errstate(over="raise", invalid="raise", divide="raise"):
        lamp = Lamp.new().playing(CompiledProgram(program), 0).advanced(at_ms)
        frame = lamp.frame(at_ms)
    assert frame.shape == (172, 3)
    assert ((frame > -1e-6) & (frame < 255 + 1e-6)).all()
    assert len(lamp.events) <= 8 * (len(program.steps) + 1)
    assert status(lamp.playback, at_ms)["state"] in ("running", "idle")
    assert read_program(program.to_dict()) == program


@settings(max_examples=300)
@given(programs(extreme, extreme), st.floats(0, 1e12))
def test_extreme_numbers(data, at_ms):
    plays_or_is_refused(data, at_ms)


@settings(max_examples=300)
@given(
    programs(
        small, small, lambda values: st.integers(0, 11).flatmap(lambda n: values if n else junk)
    ),
    st.floats(0, 1e6),
)
def test_junk_anywhere(data, at_ms):
    plays_or_is_refused(data, at_ms)


@settings(max_examples=200)
@given(programs(small | st.integers(20, 900), st.integers(50, 900)), st.integers(0, 30_000))
def test_a_frame_is_the_same_however_time_got_there(data, at_ms):
    try:
        program = read_program(data)
    except BadInput:  # a loop bound that names no step
        return
    *_, stepped = preview(program, [*range(0, at_ms, 50), at_ms])
    assert np.allclose(next(preview(program, [at_ms])), stepped)
