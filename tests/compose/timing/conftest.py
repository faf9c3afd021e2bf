import functools

import pytest

from tests.support.timer_talk import TimerTalk


@pytest.fixture
def timer_talk(composer):
    """Says each request about time to a new lamp, at 14:00 on a Wednesday."""
    return functools.partial(TimerTalk, composer)
