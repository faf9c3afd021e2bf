import pytest

from tests.support.marked import PartlyMarkedTalk


@pytest.fixture
def say(composer):
    return lambda *lines, **state: PartlyMarkedTalk(composer, **state).say(*lines)
