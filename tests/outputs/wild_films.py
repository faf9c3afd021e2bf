"""Makes seeded films in which overlapping parts flash, swell and chase, and plays them unevenly."""

import numpy as np

TICKS = np.arange(150)
TICK_MS = 1000 / 60
_COLORS = np.array([(1, 1, 1), (1, 1, 1), (1, 0, 0), (0, 1, 0), (1, 0.3, 0.1), (0.1, 0.4, 1)])


def _part(random, count):
    order = random.permutation(count) if random.rand() < 0.5 else np.arange(count)
    return np.roll(order < count * random.choice([0.12, 0.15, 0.18, 0.3, 1]), random.randint(count))


def _steps(random, count):
    """One part steps between levels, of which some are only just a flash."""
    levels = random.choice([0, 0, 0, 0.095, 0.095, 0.15, 0.3, 0.5], len(TICKS))
    lengths = random.choice([2, 4, 7, 25], len(TICKS), p=[0.3, 0.4, 0.2, 0.1])
    return levels.repeat(lengths)[TICKS, None] * _part(random, count)


def _bursts(random, count):
    """At each beat another part leaps up, and then dies away."""
    beats, ages = np.divmod(TICKS, random.randint(6, 18))
    parts = np.array([_part(random, count) * random.rand() / 2 for _ in range(beats[-1] + 1)])
    return parts[beats] * np.exp(-ages / random.uniform(2, 12))[:, None]


def _waves(random, count):
    turns = TICKS[:, None] / random.uniform(8, 40) + random.rand(count) * random.rand()
    return (1 + np.sin(2 * np.pi * turns)) * random.uniform(0.04, 0.2) * _part(random, count)


def _chase(random, count):
    every = random.randint(6, 16)
    is_lit = (TICKS[:, None] + np.arange(count)) % every < random.choice([1, every - 1])
    return is_lit * random.uniform(0.1, 0.4)


def wild_film(seed, count=172):
    random = np.random.RandomState(seed)
    light = np.zeros((len(TICKS), count, 3))
    light[:, 0] = random.choice([0, 1])  # one bright LED makes the others no dim strobe
    for draw in random.choice([_steps, _steps, _bursts, _waves, _chase], random.randint(2, 6)):
        shows = (random.choice([30, 60, 150, 150]) > TICKS)[:, None]
        light += (draw(random, count) * shows)[..., None] * _COLORS[random.randint(len(_COLORS))]
    light[0] = 0  # the limiter starts from the dark, and so must whoever counts
    return 255 * light.clip(0, 1) ** (1 / 2.2) * random.choice([1, 1, 1, 0.3])


def evenly(limiter, film):
    return np.array([*map(limiter.limited, film, TICKS * TICK_MS)])


def unevenly(limiter, film):
    """As the render loop does, it is late at times, and offers a frame again only if it is held."""
    random, shown = np.random.RandomState(0), []
    for tick, frame in enumerate(film):
        is_due = limiter.is_holding or (frame != film[tick - 1]).any()
        if not shown or (is_due and random.rand() < 0.9):
            shown.append(limiter.limited(frame, (tick + random.rand()) * TICK_MS))
        else:
            shown.append(shown[-1])
    return np.array(shown)


def eagerly(limiter, film):
    """Asks for each frame three times, as a client that polls may."""
    times_ms = np.arange(3 * len(film)) * TICK_MS / 3
    return np.array([*map(limiter.limited, film.repeat(3, axis=0), times_ms)])[2::3]
