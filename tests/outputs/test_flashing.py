import asyncio

import numpy as np
import pytest

from lampd.daemon.player import Player
from lampd.light.commands import read_command
from lampd.light.picture import effect_of
from lampd.outputs.flashing import FlashLimiter
from tests.outputs.flash_counter import most_flashes
from tests.outputs.wild_films import eagerly, evenly, unevenly, wild_film
from tests.support.programs import solid
from tests.support.sweeps import combinations, sliced

TIMES_MS = np.arange(240) * 1000 / 60
BLACK, WHITE, RED, GREEN, BLUE = np.array(
    [(0, 0, 0), (255, 255, 255), (255, 0, 0), (0, 255, 0), (0, 0, 255)], float
)
LEDS = np.arange(172)
COLUMN, ROW, IS_GRID = LEDS % 10, LEDS // 10, LEDS < 140
SHUFFLED = np.random.RandomState(1).permutation(172)
ALL = LEDS >= 0
AREAS = {
    "all": ALL,
    "half": IS_GRID & (COLUMN < 5),
    "quadrant": (COLUMN < 5) & (ROW < 7),
    "stripes": IS_GRID & (ROW % 2 == 0),
    "checkerboard": IS_GRID & ((ROW + COLUMN) % 2 == 0),
    "scattered": SHUFFLED < 43,
    "ring and a row": LEDS >= 130,
}
PAIRS = {
    "white": (WHITE, BLACK),
    "faint": (WHITE, WHITE * 0.94),
    "red and blue": (RED, BLUE),
    "red and a grey as bright": (RED, WHITE * 0.498),
    "red and a green as bright": (RED, GREEN * 0.581),
    "two reds": (RED, RED * 0.965),
    "red and pink": (RED, np.array([255.0, 55, 55])),
    "at 10%": (WHITE * 0.1, BLACK),
    "at 1%": (BLUE * 0.01, BLACK),
}


def square(turns):
    return turns % 1 < 0.5


def sine(turns):
    return (1 + np.cos(2 * np.pi * turns)) / 2


def sawtooth(turns):
    return turns % 1


def film(per_second, one=WHITE, other=BLACK, *, late=0.0, wave=square):
    """Each LED goes between two colours, `late` turns behind the beat."""
    turns = TIMES_MS[:, None] * per_second / 1000 - late * ALL + 1e-9
    return other + (one - other) * wave(turns)[..., None]


def swapping(area, per_second, *pair, late=0.0, **shape):
    """As many other LEDs flash against the area's beat, so that the lamp's mean stays still."""
    frames = film(per_second, *pair, late=late + 0.5 * ~area, **shape)
    frames[:, np.flatnonzero(~area)[area.sum() :]] = 0
    return frames


def through(frames, limit=3):
    limiter = FlashLimiter(limit)
    return np.array([limiter.limited(*pair) for pair in zip(frames, TIMES_MS, strict=False)])


def assert_slowed(frames):
    assert most_flashes(frames) > 3
    assert 1 <= most_flashes(through(frames)) <= 3


@pytest.mark.parametrize("per_second", [1, 3, 4, 10, 30])
def test_the_counter_counts_a_quarter_and_no_less(per_second):
    assert most_flashes(film(per_second) * (LEDS < 35)[:, None]) == per_second
    assert most_flashes(film(per_second) * (LEDS < 34)[:, None]) == 0


@pytest.mark.parametrize(("area", "pair"), combinations(AREAS, PAIRS, every=3))
def test_any_large_part_is_slowed(area, pair):
    assert_slowed(swapping(AREAS[area], 10, *PAIRS[pair]))


@pytest.mark.parametrize("per_second", [4, 7, 12, 30])
@pytest.mark.parametrize("area", ["all", "half"])
def test_a_strobe_of_any_rate_still_flashes(area, per_second):
    shown = through(swapping(AREAS[area], per_second))
    assert 2 <= most_flashes(shown[120:]) <= most_flashes(shown) <= 3


@pytest.mark.parametrize(
    ("spread", "wave", "per_second"),
    combinations([0, 0.1, 0.3, 1], [square, sine, sawtooth], [4.3, 6, 11], every=3),
)
def test_ramps_and_leds_that_are_out_of_step_are_slowed(spread, wave, per_second):
    late = spread * SHUFFLED / 172
    assert_slowed(swapping(AREAS["half"], per_second, late=late, wave=wave))


@pytest.mark.parametrize("parts", [3, 4])
def test_parts_that_take_turns_are_slowed(parts):
    late = LEDS * parts // 172 / parts
    assert_slowed(film(5, late=late, wave=lambda turns: turns % 1 < 1 / parts))


def test_parts_that_each_flash_slowly_do_not_add_up_to_a_strobe():
    frames = film(2.5, late=LEDS // 43 / 4, wave=lambda turns: turns % 1 < 1 / 8)
    asked, shown = (each.mean(axis=1, keepdims=True) for each in (frames, through(frames)))
    assert most_flashes(asked, area=1) == 10
    assert 2 <= most_flashes(shown, area=1) <= 3


def steps(*levels):
    """Takes pairs of a share of full light and a number of frames, and holds the last one."""
    shares = np.repeat(*zip(*levels, strict=True))
    return 255 * np.pad(shares, (0, 150 - len(shares)), "edge")[:, None, None] ** (1 / 2.2)


def test_a_faint_start_long_ago_does_not_hide_a_flash():
    assert_slowed(steps((0, 1), (0.095, 70), *[(1, 4), (0, 4)] * 4) * np.ones((172, 3)))


def test_small_parts_that_flashed_in_turn_cannot_swell_together():
    quick = [(0, 2), (0.15, 2)] * 4
    one, other = steps(*quick, (0.15, 24), (0.3, 1)), steps((0, 18), *quick, (0.15, 6), (0.3, 1))
    frames = (one * (LEDS < 25)[:, None] + other * (LEDS > 146)[:, None]) * np.ones(3)
    frames[:, 100] = WHITE
    assert_slowed(frames)


def test_a_strobe_is_seen_however_often_its_frames_are_asked_for():
    frames = swapping(AREAS["half"], 4.3, WHITE * 0.55, WHITE * 0.4, wave=sawtooth)[:150]
    frames[:, -1], frames[0] = WHITE, BLACK
    assert most_flashes(eagerly(FlashLimiter(3), frames)) <= 3 < most_flashes(frames)


@pytest.mark.parametrize("play", [evenly, unevenly, eagerly])
@sliced(20)
def test_no_wild_film_beats_the_limit(play, every):
    films = {seed: wild_film(seed) for seed in range(11, 200, every)}
    assert sum(most_flashes(frames) > 3 for frames in films.values()) > len(films) / 4
    shown = {seed: play(FlashLimiter(3), frames) for seed, frames in films.items()}
    assert [seed for seed, frames in shown.items() if most_flashes(frames) > 3] == []


def test_a_copy_goes_on_alike_and_leaves_the_first_alone():
    frames, limiter, shown = wild_film(111), FlashLimiter(3), []
    for frame, other, at_ms in zip(frames, wild_film(127), TIMES_MS, strict=False):
        limiter.copy().limited(other, at_ms + 300)
        limiter = limiter.copy()
        shown.append(limiter.limited(frame, at_ms))
    assert (shown == through(frames)).all()


@pytest.mark.parametrize("side", [32, 48, 64])
def test_no_slanted_quarter_of_a_large_matrix_is_missed(side):
    row, column = np.divmod(np.arange(side * side), side)
    for shift in range(0, side, 4):
        quarter = (row + column + shift) % side < side // 4
        # The rest is lit and the flash is faint, so that the mean does not give it away.
        dark, lit = (np.where(quarter[:, None], level, WHITE) for level in (0, 120))
        limiter = FlashLimiter(3, side * side)
        for tick, frame in enumerate([lit, dark] * 3 + [lit]):
            limiter.limited(frame, 50 * tick)
        assert limiter.is_holding


def test_the_ring_alone_is_a_large_part_since_it_lights_the_wall():
    frames = swapping(~IS_GRID, 10)
    assert most_flashes(through(frames)[:, ~IS_GRID], area=32) == 3


def test_the_owner_can_raise_or_lift_the_limit():
    frames = swapping(AREAS["half"], 10)
    assert 3 < most_flashes(through(frames, 6)) <= 6
    assert (through(frames, None) == frames).all()


def chase(every):
    return film(60 / every, late=LEDS / every, wave=lambda turns: turns % 1 < 0.999 / every)


def sparkles():
    chances = np.random.RandomState(2).rand(len(TIMES_MS), 172).argsort(axis=1)
    return (chances < 14)[..., None] * WHITE


HARMLESS = {
    "slow blink": film(2),
    "slow swap": swapping(AREAS["half"], 2.5, RED, BLUE),
    "fade": film(0.25, wave=sawtooth),
    "chase": chase(7),
    "dark chase": 255 - chase(7),
    "sparkles": sparkles(),
    "small blinker": film(10) * (LEDS < 12)[:, None],
}


@pytest.mark.parametrize("name", HARMLESS)
def test_what_is_no_fast_flash_passes_untouched(name):
    assert (through(HARMLESS[name]) == HARMLESS[name]).all()


@pytest.mark.parametrize("name", HARMLESS)
def test_what_follows_a_strobe_is_soon_left_alone(name):
    frames = np.concatenate([swapping(AREAS["half"], 10)[:60], HARMLESS[name][60:]])
    shown = through(frames)
    assert (shown[200:] == frames[200:]).all()
    assert most_flashes(shown) <= 3


def test_going_dark_is_never_late():
    frames = film(15)
    assert through(frames)[frames.max(axis=(1, 2)) == 0].max() == 0


def on_screens(said, *requests):
    said.say(*requests).wait(1)
    return [said.wait(1 / 60).player.frame() for _ in TIMES_MS]


@pytest.mark.parametrize("level", ["100%", "5%"])
def test_police_lights_cannot_be_talked_into_a_strobe(talk, level):
    shown = on_screens(talk(flash_limit=3), "police lights", level, "much faster", "much faster")
    assert 2 <= most_flashes(shown) <= 3


class Screen(list):
    def show(self, rgb):
        self.append(np.frombuffer(rgb, np.uint8).reshape(-1, 3))


def test_direct_commands_cannot_strobe_a_screen_but_are_read_back_at_once():
    now_ms, screen = 0.0, Screen()
    player = Player(lambda: now_ms, flash_limit=3)
    player.outputs.append(screen)

    async def send_in_turn(colors):
        nonlocal now_ms
        for color in colors:
            now_ms += 1000 / 60
            command = read_command(solid(color))
            player.change(lambda lamp, at, c=command: lamp.commanded(c, effect_of(c), at))
            assert player.frame().max() == int(color[1:3], 16)
            running = asyncio.create_task(player.run())
            await asyncio.sleep(0)
            running.cancel()

    asyncio.run(send_in_turn(["#ffffff", "#ffffff", "#000000", "#000000"] * 30))
    assert len(screen) == 120
    assert 2 <= most_flashes(screen) <= 3


def scene_films(talk, scenes, *edits):
    for scene in scenes:
        said = talk(*edits, program=scene.program.to_dict(), brightness=100).wait(1)
        yield scene.name, np.array([said.wait(1 / 60).shown() for _ in range(150)])


@sliced(10)
def test_the_shipped_scenes_pass_untouched(talk, composer, every):
    films = scene_films(talk, composer.looks.scenes.all[::every])
    assert [name for name, frames in films if (through(frames) != frames).any()] == []


@sliced(10)
def test_no_shipped_scene_can_be_sped_into_a_strobe(talk, composer, every):
    films = scene_films(talk, composer.looks.scenes.all[::every], "much faster", "much faster")
    strobes = {name: frames for name, frames in films if most_flashes(frames) > 3}
    assert len(strobes) >= 20 / every
    assert [name for name, frames in strobes.items() if most_flashes(through(frames)) > 3] == []
