import itertools
from dataclasses import replace

import numpy as np
import pytest

from lampd.outputs.wiring import COLOR_ORDERS, CORNERS, Wiring
from lampd.outputs.wiring_card import CARD, cures

SWITCH = (False, True)


def seen(sent_as, really):
    """The picture on a lamp that is wired one way, and driven in another."""
    picture = np.zeros(172 * 3)
    picture[really.byte_sources()] = CARD.take(sent_as.byte_sources())
    return picture.reshape(172, 3)


@pytest.mark.parametrize(
    ("wiring", "places"),
    [
        (Wiring(), {0: 0, 9: 9, 10: 10, 140: 140, 171: 171}),
        (Wiring(serpentine=True), {9: 9, 10: 19, 19: 10, 20: 20, 139: 130}),
        (Wiring(origin="bottom-right"), {0: 139, 9: 130, 10: 129}),
        (Wiring(origin="bottom-left", columns=True, serpentine=True), {0: 130, 13: 0, 14: 1}),
        (Wiring(ring_first=True, ring_start=1, ring_reversed=True), {0: 141, 2: 171, 32: 0}),
    ],
)
def test_the_led_at_each_place_on_the_strip(wiring, places):
    ids = wiring.led_ids()
    assert {place: ids[place] for place in places} == places
    assert sorted(ids) == list(range(172))


def test_every_wiring_shows_a_test_pattern_of_its_own():
    choices = itertools.product(CORNERS, SWITCH, SWITCH, SWITCH, (0, 5), SWITCH, COLOR_ORDERS)
    wirings = [Wiring(**dict(zip(vars(Wiring()), each, strict=True))) for each in choices]
    assert len({seen(Wiring(), really).tobytes() for really in wirings}) == len(wirings)


@pytest.mark.parametrize(("sent_as", "really"), list(itertools.permutations(COLOR_ORDERS, 2)))
def test_the_colours_of_the_bars_lead_to_the_true_order(sent_as, really):
    grid = seen(Wiring(order=sent_as), Wiring(order=really))[:140].reshape(14, 10, 3)
    bars = ", ".join(("red", "green", "blue")[grid[row, 4].argmax()] for row in (4, 7, 10))
    assert dict(cures(Wiring(order=sent_as)))[f"the bars are {bars}"] == f"order={really}"


@pytest.mark.parametrize(("sent_as", "really"), list(itertools.permutations(CORNERS, 2)))
def test_the_corner_of_the_line_leads_to_the_true_origin(sent_as, really):
    wiring = Wiring(origin=sent_as, serpentine=True)
    lit = seen(wiring, replace(wiring, origin=really))[:140].reshape(14, 10, 3).any(axis=2)
    corner = f"{'top' if lit[0].sum() > 1 else 'bottom'}-{'left' if lit[:, 0].all() else 'right'}"
    assert dict(cures(wiring))[f"the line and its arm meet {corner}"] == f"origin={really}"
