"""Counts flashes in a film by WCAG 2.3.1. It shares no code and no constants with the limiter."""

import numpy as np

FRAMES_A_SECOND = 60
QUARTER_OF_GRID = 35


def most_flashes(film, area=QUARTER_OF_GRID):
    """The most flashes in one second, of `area` LEDs that get brighter or redder together.

    A dim film is first turned up to full, as eyes that are used to the dark would see it.
    """
    film = np.asarray(film, float) / 255
    light = np.where(film <= 0.04045, film / 12.92, ((film + 0.055) / 1.055) ** 2.4)
    found = [_most_together(level, least, area) for level, least in _measures(light)]
    if 0 < film.max() < 0.5:
        turned_up = (film / film.max()) ** 2.2
        found.append(_most_together(turned_up.max(axis=2), 0.5, area))
    return max(found)


def _measures(light):
    red, green, blue = np.moveaxis(light, 2, 0)
    yield 0.2126 * red + 0.7152 * green + 0.0722 * blue, 0.1
    is_ever_saturated = (red >= 0.8 * (red + green + blue)) & (red > 0)
    yield np.maximum(0, red - green - blue) * 320 * is_ever_saturated.any(axis=0), 20


def _most_together(level, least, area):
    rises = _rises(level, least).cumsum(axis=0)
    in_last_second = rises.copy()
    in_last_second[FRAMES_A_SECOND:] -= rises[:-FRAMES_A_SECOND]
    most = 0
    for lag in range(1, FRAMES_A_SECOND // 4):
        counts = in_last_second[lag:] * (level[lag:] - level[:-lag] >= least)
        most = max(most, np.sort(counts, axis=1)[:, -area].max())
    return int(most)


def _rises(level, least):
    """For each frame and LED, whether a rise that follows a fall has just become large enough."""
    rises = np.zeros(level.shape, int)
    darkest, brightest = level[0].copy(), level[0].copy()
    is_up = np.zeros(level.shape[1], bool)
    for number, now in enumerate(level):
        rose, fell = ~is_up & (now - darkest >= least), is_up & (brightest - now >= least)
        darkest = np.where(fell, now, np.minimum(darkest, now))
        brightest = np.where(rose, now, np.maximum(brightest, now))
        is_up ^= rose | fell
        rises[number] = rose
    return rises
