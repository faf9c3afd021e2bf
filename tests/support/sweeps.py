"""Runs a slice of a large sweep in the quick suite, and the whole of it as a slow test."""

import pytest


def sliced(step):
    """Gives the test `every`, which is `step` in the quick suite and 1 in the slow one."""
    whole = pytest.param(1, id="whole", marks=pytest.mark.slow)
    return pytest.mark.parametrize("every", [pytest.param(step, id="slice"), whole])


def slow_unless(is_quick, *values):
    """One case for `parametrize`."""
    return pytest.param(*values, marks=() if is_quick else pytest.mark.slow)
