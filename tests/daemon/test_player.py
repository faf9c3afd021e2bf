"""The render loop, on an event loop whose clock leaps instead of waiting."""

import asyncio
import selectors

import pytest

from lampd.daemon.player import Player
from lampd.light.program import read_program
from lampd.light.scheduler import CompiledProgram
from tests.support.programs import held, pattern, solid, step


class LeapingSelector(selectors.DefaultSelector):
    now_s = 0.0

    def select(self, timeout=None):
        self.now_s += timeout + 1e-6
        return super().select(0)


class Recorder(list):
    def show(self, rgb):
        self.append("#" + rgb[:3].hex())


def frames_in(seconds, program, *, fade=False):
    selector, shown = LeapingSelector(), Recorder()
    loop = asyncio.SelectorEventLoop(selector)
    loop.time = lambda: selector.now_s

    async def play():
        player = Player(lambda: selector.now_s * 1000)
        running = asyncio.create_task(player.run())
        await asyncio.sleep(1)
        player.outputs.append(shown)
        player.change(
            lambda lamp, now: lamp.playing(CompiledProgram(read_program(program)), now), fade=fade
        )
        await asyncio.sleep(seconds)
        running.cancel()

    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        runner.run(play())
    return shown


def test_an_animation_runs_at_sixty_frames_a_second():
    assert len(frames_in(10, held(pattern("rainbow")))) == pytest.approx(600, abs=1)


def test_steps_of_a_millisecond_do_not_raise_the_rate():
    program = {
        "steps": [step("a", solid("#ff0000"), 0), step("b", solid("#0000ff"), 0)],
        "loop": {},
    }
    assert len(frames_in(2, program)) <= 121


def test_it_rests_between_still_steps():
    program = {"steps": [step("a", solid("#ff0000"), 60_000), step("b", solid("#0000ff"))]}
    assert frames_in(3600, program) == ["#ff0000", "#0000ff"]


def test_a_fade_ends_on_its_target_and_then_rests():
    shown = frames_in(3600, held(solid("#0000ff")), fade=True)
    assert 15 < len(shown) <= 30
    assert shown[-1] == "#0000ff"
