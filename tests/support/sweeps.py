"""Runs a slice of a large sweep in the quick suite, and the whole of it as a slow test."""

import itertools

import pytest


def sliced(step):
    """Gives the test `every`, which is `step` in the quick suite and 1 in the slow one."""
    whole = pytest.param(1, id="whole", marks=pytest.mark.slow)
    return pytest.mark.parametrize("every", [pytest.param(step, id="slice"), whole])


def combinations(*choices, every):
    """Gives all combinations for `parametrize`. The quick ones lie on diagonals of the table."""
    cases = []
    for picks in itertools.product(*map(enumerate, choices)):
        places, values = zip(*picks, strict=True)
        cases.append(pytest.param(*values, marks=pytest.mark.slow if sum(places) % every else ()))
    return cases
