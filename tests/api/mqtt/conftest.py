import contextlib

import pytest

from tests.support.mosquitto import Home, Mosquitto


@pytest.fixture
def closing():
    with contextlib.ExitStack() as stack:
        yield lambda thing: stack.enter_context(contextlib.closing(thing))


@pytest.fixture
def make_broker(tmp_path, closing):
    """Not yet started."""
    return lambda **options: closing(Mosquitto(tmp_path, **options))


@pytest.fixture
def broker(make_broker):
    return make_broker().start()


@pytest.fixture
def watch(closing):
    """Connects a new `Home`, which first hears whatever is retained."""
    return lambda broker: closing(Home(broker))
