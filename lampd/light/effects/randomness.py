"""Provides seeded randomness that can be read for any time, in any order."""

import math

import numpy as np
from numpy.typing import NDArray

from lampd.light.effects.geometry import LED_X, LED_Y
from lampd.light.oklab import Floats

# A prime length, so that any stride visits every entry. RandomState's stream is frozen across
# numpy releases.
_ENTRIES = 4093
_ROLLS = np.random.RandomState(140).random_sample((6, _ENTRIES))
_GOLDEN = (math.sqrt(5) - 1) / 2
# Unrelated steps, so that a thing's lane says nothing of its rank.
_LANE_GAP = math.sqrt(2) - 1
_RANK_GAP = math.sqrt(3) - 1

_WAVES = 18
_FINENESS = np.linspace(0.55, 1.6, _WAVES)
_STRENGTH = _FINENESS**-0.7 * math.sqrt(2 / (_FINENESS**-1.4).sum())


def rolls(keys: NDArray[np.int64] | int) -> Floats:
    """Returns six random numbers from 0 to 1 for each key, along a new first axis."""
    return _ROLLS.take(keys % _ENTRIES, axis=1)


def draws(seed: int, count: int) -> Floats:
    """Returns six rows of `count` random numbers from 0 to 1."""
    return rolls(seed * 211 + np.arange(count))


def scatter(count: int) -> Floats:
    """Returns numbers from 0 to 1 that never clump, however few are taken."""
    return (0.3 + np.arange(count) * _GOLDEN) % 1


def how_many(density: float, fewest: int, most: int) -> int:
    return round(fewest + (most - fewest) * density)


def wander(t: float, seed: int) -> float:
    """Follows a smooth path between -1 and 1 that swings about once in each unit of t."""
    turn = math.tau * t
    return (
        0.45 * math.sin(0.5347 * turn + seed)
        + 0.35 * math.sin(0.9173 * turn + 2.4 * seed)
        + 0.2 * math.sin(1.6931 * turn + 4.1 * seed)
    )


class Noise:
    """A smooth field that drifts and changes shape, with a mean of 0 and a deviation of 1.

    It is a sum of waves at unrelated speeds, so it never repeats and has no lattice to show.
    Each wave splits into a part in space and a part in time, which leaves a frame with two
    small matrix products to do.

    `size` is the width and height of a typical patch, `drift` is in LEDs for each unit of t, and
    `churn` is about how often a patch comes and goes in that time.
    """

    def __init__(
        self,
        seed: int,
        size: tuple[float, float],
        *,
        churn: float,
        drift: tuple[float, float] = (0, 0),
        x: Floats = LED_X,
        y: Floats = LED_Y,
    ) -> None:
        phase, pace, sense, turn, _, _ = draws(seed, _WAVES)
        heading = math.tau * (scatter(_WAVES) + turn[0])
        self._per_x = math.pi * _FINENESS * np.cos(heading) / size[0]
        self._per_y = math.pi * _FINENESS * np.sin(heading) / size[1]
        self._speed = math.tau * churn * (0.4 + pace) * np.sign(sense - 0.5)
        self._speed += self._per_x * drift[0] + self._per_y * drift[1]

        angle = x[:, None] * self._per_x + y[:, None] * self._per_y + math.tau * phase
        # Single precision is several times faster, and this angle does not grow with time.
        angle = angle.astype(np.float32)
        self._cos, self._sin = _STRENGTH * np.cos(angle), _STRENGTH * np.sin(angle)

    def at(self, t: float) -> Floats:
        return self._turned(self._speed * t)

    def shifted(self, t: float, right: float, down: float) -> Floats:
        return self._turned(self._speed * t + self._per_x * right + self._per_y * down)

    def _turned(self, angle: Floats) -> Floats:
        field: Floats = self._cos.dot(np.cos(angle)) + self._sin.dot(np.sin(angle))
        return field


def flickers(seed: int, count: int, churn: float) -> Noise:
    """Returns `count` smooth signals that are independent of each other."""
    x, y, *_ = draws(seed + 1, count)
    return Noise(seed, (0.01, 0.01), churn=churn, x=x, y=y)


class Swarm:
    """A set of particles, each of which lives, dies and is born again with new random numbers.

    `slowest` and `fastest` are in lives for each unit of t. When they are equal the things take
    turns, a little out of step, so that a swarm of three never bunches up and leaves a gap.

    Everything is a column with a row for each thing, ready to broadcast against the LEDs. A
    thing must be out of sight at ages 0 and 1, or it will jump.
    """

    def __init__(self, seed: int, count: int, slowest: float, fastest: float) -> None:
        thing = np.arange(count)[:, None]
        self.rank: Floats = (0.5 + thing * _RANK_GAP) % 1
        """It runs from 0 for a slow thing to 1 for a fast one, so it also serves as nearness."""
        # Evenly spaced speeds would line the things up from time to time.
        pace = 0.8 * self.rank + 0.2 * draws(seed, count)[0][:, None]
        self._lives_per_t = slowest + (fastest - slowest) * pace
        self._head_start = (thing + 0.5) / count
        self._dawdle = 0.2 / (count + 1)
        self._dawdle_speed = 1.3 + 1.1 * self.rank
        self._keys = seed * 211 + thing * 97
        self._lane = thing * _LANE_GAP + seed * _GOLDEN
        # Things that take turns carry on one sequence. The others keep near their own lanes.
        self._lane_step = -count * _LANE_GAP if slowest == fastest else _LANE_GAP / 40

    def at(self, t: float) -> tuple[Floats, Floats]:
        """Returns each thing's age from 0 to 1, and the six random numbers of its present life.

        The first roll is for its place, and is spread more evenly than chance would have it.
        """
        lives = self._lives_per_t * t
        lives = lives + self._head_start + self._dawdle * np.sin(self._dawdle_speed * lives)
        life = np.floor(lives)
        luck = rolls(self._keys + life.astype(np.int64))
        luck[0] = (self._lane + self._lane_step * life + 0.22 * luck[0]) % 1
        return lives - life, luck
