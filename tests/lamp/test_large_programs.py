"""Large programs take bounded memory to play and to undo, and little work to edit."""

import contextlib
import gc
import tracemalloc
from collections import Counter
from dataclasses import replace

import pytest

from lampd.lamp import undo
from lampd.lamp.timing.timers import Cue, Timer
from lampd.light.edits import edited, kinds
from lampd.light.named_colors import NamedColor
from lampd.light.palettes import Hsv
from lampd.light.patterns import PATTERNS
from lampd.light.program import read_program
from lampd.light.scheduler import CompiledProgram
from tests.support.large_programs import COMMANDS, color, led, pixel, program
from tests.support.programs import pattern, render

MB = 1_000_000


@contextlib.contextmanager
def tracing():
    """Gives a function for the bytes that have been taken since, and are still held."""

    def held():
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        yield held
    finally:
        tracemalloc.stop()


def test_twenty_edits_of_a_thousand_fires_add_under_100_mb_and_can_all_be_undone(talk):
    said = talk(program=program(COMMANDS["fire"], duration=1000, loop={}))
    first = said.lamp.program
    said.say(*["faster", "slower"] * 9)
    with tracing() as held:  # tracing is slow, and every edit adds the same
        said.say("faster", "slower")
        assert 10 * held() < 100 * MB
    assert said.say(*["undo"] * 20).lamp.program is first


def test_a_step_of_any_pattern_is_small_until_it_shows():
    names = list(PATTERNS)
    ready = read_program(program(lambda n: pattern(names[n % len(names)], color=color(n)), 200))
    backdrops = read_program(
        program(lambda n: render() | {"backdrop": pattern(names[n % len(names)], speed=n)}, 200)
    )
    with tracing() as held:
        scores = [CompiledProgram(ready), CompiledProgram(backdrops)]
        assert held() < 2500 * 200 * len(scores)


SIZED = COMMANDS | {
    "long texts": lambda n: render({"type": "text", "content": f"{n}{'W' * 490}", "zoom": 2}),
    "sprites": lambda n: render({"type": "sprite", "palette": ["red"], "rows": [f"{n:a>32}"] * 9}),
    "bulk": lambda n: {"type": "bulk", "leds": [led(n + k) for k in range(20)]},
    "gradients": lambda n: {"type": "gradient", "colors": [color(n + k) for k in range(50)]},
    "rects": lambda n: render(*[pixel(n) | {"type": "rect", "w": 2, "h": 2}] * 10),
}


@pytest.mark.parametrize("shape", SIZED)
def test_the_estimate_of_a_programs_memory_is_never_short(shape):
    data = program(SIZED[shape], 60)
    CompiledProgram(read_program(data))  # fills the shared caches
    with tracing() as held:
        compiled = CompiledProgram(read_program(data))
        taken = held()
    assert taken - 20_000 <= compiled.size_bytes < 3 * taken


def test_undo_and_redo_forget_the_oldest_changes_beyond_their_bytes(talk, monkeypatch):
    requests = ["warmer", "cooler"]
    monkeypatch.setattr(undo, "MAX_BYTES", MB)
    said = talk(*requests, program=program(COMMANDS["colours"], 100, 1000, loop={}))
    with tracing() as held:
        said.say(*requests * 10)
        assert held() < 1.6 * MB
        undone = [said.say("undo").source for _ in range(20)].index("none")
        assert held() < 1.6 * MB
    assert undone >= 3
    assert [said.say("redo").source for _ in range(20)].index("none") == undone


def test_the_programs_of_cancelled_timers_count_against_undo(talk, monkeypatch):
    monkeypatch.setattr(undo, "MAX_BYTES", MB)
    changes, idle = undo.UndoHistory(), talk().player.moment()
    with tracing() as held:
        for _ in range(15):
            cue = Cue(program=read_program(program(COMMANDS["colours"], 100)))
            timers = idle.lamp.timers.added(Timer(9000, 9000, cue=cue))
            changes.add(undo.UndoEntry(replace(idle, lamp=idle.lamp.with_timers(timers)), idle))
        assert held() < 1.2 * MB


def test_the_latest_change_can_be_undone_whatever_its_size(talk, monkeypatch):
    monkeypatch.setattr(undo, "MAX_BYTES", 1)
    said = talk("red", "blue", "green")
    assert said.say("undo").name == "Blue"
    assert said.say("undo").source == "none"


def test_steps_that_repeat_a_command_share_it_and_keep_the_keys_they_were_given():
    commands = [pattern("fire"), {"type": "pattern", "name": "fire"}]
    data = program(lambda n: commands[n % 2])
    ready = read_program(data)
    assert len({id(step.command) for step in ready.steps}) == 2
    assert ready.to_dict() == data


RED = NamedColor("Red", "#ff0000")


@pytest.mark.parametrize(
    "edit",
    [
        kinds.ShiftColor(1, RED),
        kinds.ShiftColor(-1, RED),
        kinds.RemoveColor(RED),
        kinds.Recolor((RED,)),
    ],
)
def test_an_edit_looks_at_each_colour_only_a_few_times(monkeypatch, edit):
    ready = read_program(program(lambda n: render(*map(pixel, range(300))), 1, None))
    calls, read = Counter(), Hsv.of

    def counted(shade):
        calls["colours"] += 1
        return read(shade)

    monkeypatch.setattr(Hsv, "of", counted)
    assert edited(ready, edit) != ready
    assert calls["colours"] < 20 * 300
