import math

import numpy as np
import pytest

from lampd.errors import TooLarge
from lampd.lamp.timing.timers import MAX_TIMERS, RING_MS, Cue, Kind, Timer, Timers
from lampd.light import timer_signs as signs
from lampd.light.frame import BLACK, GRID, HEIGHT, WIDTH, Frame, dimmed, to_bytes

WHITE = BLACK + 255
OFF = Cue(on=False)


def timers_of(*timers: Timer) -> Timers:
    result = Timers()
    for timer in timers:
        result = result.added(timer)
    return result


def painted(timers: Timers, now_ms: float, scene: Frame = BLACK) -> Frame:
    return timers.paint(scene, now_ms, on=True, brightness=100)


def rows(frame: Frame) -> Frame:
    return frame[GRID].reshape(HEIGHT, WIDTH, 3)


def test_no_timers_cost_nothing() -> None:
    timers = Timers()
    assert timers.next_due_ms == timers.next_change_ms(0, on=True) == math.inf
    assert timers.advanced(1e12) == (timers, [])
    assert painted(timers, 0, WHITE) is WHITE


def test_cues_come_once_and_in_order() -> None:
    dim = Cue(brightness=5)
    timers = timers_of(Timer(900, 900, cue=OFF), Timer(500, 500, cue=dim))
    assert timers.advanced(499)[1] == []
    timers, cues = timers.advanced(5000)
    assert cues == [(500, dim), (900, OFF)]
    assert not timers.is_ringing
    assert timers.advanced(6000)[1] == []


def test_a_timer_rings_until_dismissed_or_the_bound() -> None:
    timers = timers_of(Timer(1000, 1000, "tea"))
    assert timers.listed(250) == [
        {"name": "tea", "duration_s": 1, "remaining_s": 0.8, "paused": False}
    ]
    timers, _ = timers.advanced(1000)
    assert timers.is_ringing
    assert timers.listed(1000) == []
    assert painted(timers.dismissed(), 1000, WHITE) is WHITE
    assert timers.advanced(999 + RING_MS)[0].is_ringing
    assert not timers.advanced(1000 + RING_MS)[0].is_ringing


def test_a_paused_timer_waits_and_looks_different() -> None:
    paused = timers_of(Timer(1000, 1000, paused_ms=100))
    assert paused.advanced(1e9)[0] is paused
    assert paused.next_change_ms(100, on=True) == math.inf
    assert (painted(paused, 100) != painted(timers_of(Timer(1000, 1000)), 100)).any()


def test_there_is_a_limit() -> None:
    with pytest.raises(TooLarge):
        timers_of(*[Timer(1, 1)] * (MAX_TIMERS + 1))


def test_only_returns_are_dropped() -> None:
    timers = timers_of(Timer(9, 9, "red", Kind.RETURN, cue=OFF), Timer(9, 9, "off", cue=OFF))
    assert [timer.name for timer in timers.without_returns().running] == ["off"]


def test_the_bar_shrinks_smoothly_and_rests_between_steps() -> None:
    timers, now_ms = timers_of(Timer(600_000, 600_000)), 0.0
    frames = []
    while now_ms < 600_000:
        frames.append(painted(timers, now_ms))
        next_ms = timers.next_change_ms(now_ms, on=True)
        assert next_ms - now_ms > 500
        assert (painted(timers, next_ms - 1) == frames[-1]).all()
        now_ms = next_ms
    assert np.abs(np.diff(frames, axis=0)).max() < 8
    assert [rows(frames[at])[-1].any(axis=1).sum() for at in (0, len(frames) // 2, -1)] == [
        10,
        5,
        1,
    ]
    assert not rows(frames[0])[:-1].any()


@pytest.mark.parametrize("color", [(255, 255, 255), *signs.TIMER_COLORS])
def test_the_bar_is_legible_on_any_scene(color: signs.Tint) -> None:
    bar = rows(painted(timers_of(Timer(1000, 1000)), 500, BLACK + color))[-1]
    assert bar[:5].max(axis=1).min() > 4 * bar[5:].max()


def test_three_bars_show_each_in_its_own_colour() -> None:
    grid = rows(painted(timers_of(*(Timer(ms, ms) for ms in (5, 6, 7, 8))), 0))
    assert len({tuple(row[0]) for row in grid[-3:]}) == 3
    assert not grid[:-3].any()


def test_nothing_shows_while_off_or_for_a_cue() -> None:
    timers = timers_of(Timer(1000, 1000))
    assert timers.paint(BLACK, 0, on=False, brightness=100) is BLACK
    assert timers.next_change_ms(0, on=False) == 1000
    assert painted(timers_of(Timer(1000, 1000, cue=OFF)), 0, WHITE) is WHITE


def test_the_bar_is_lit_and_quiet_at_one_percent() -> None:
    frame = timers_of(Timer(9, 9)).paint(dimmed(WHITE, 1), 0, on=True, brightness=1)
    assert to_bytes(rows(frame)[-1]).max(axis=1).tolist() == [3] * WIDTH


def test_the_signal_fills_a_bright_lamp_at_once_and_flashes_slowly() -> None:
    timers, _ = timers_of(Timer(1000, 1000)).advanced(1000)
    frames = np.array([painted(timers, ms, WHITE) for ms in range(1000, 5000, 10)])
    assert frames[0].max(axis=1).min() > 200
    rising = np.diff(frames.sum(axis=2), axis=0) > 0
    assert (rising[:-1] & ~rising[1:]).sum(axis=0).max() / 4 < 3


def test_a_countdown_shows_each_second() -> None:
    timers = timers_of(Timer(120_000, 120_000, kind=Kind.COUNTDOWN))
    assert len({painted(timers, ms).tobytes() for ms in range(0, 120_000, 500)}) == 120
    assert timers.next_change_ms(1500, on=True) == 2000


def test_a_pomodoro_signals_each_change_and_ends() -> None:
    timers = timers_of(Timer(60_000, 60_000, "pomodoro", Kind.POMODORO, parts_ms=(30_000, 60_000)))
    assert tuple(rows(painted(timers, 0, WHITE))[-1, 0]) == signs.WORK_COLOR
    assert timers.advanced(60_000)[0].is_ringing
    resting, _ = timers.advanced(70_000)
    assert resting.listed(70_000)[0]["name"] == "pomodoro break"
    assert tuple(rows(painted(resting, 70_000, WHITE))[-1, 0]) == signs.BREAK_COLOR
    ended, _ = timers.advanced(200_000)
    assert ended.is_ringing
    assert not ended.running
