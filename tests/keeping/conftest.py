import pytest

from lampd.keeping import clock
from tests.support.stored_lamp import booter


@pytest.fixture
def boot(tmp_path, ollama, monkeypatch):
    """Starts lamps, one after another, on a machine whose clock is not synchronised."""
    monkeypatch.setattr(clock, "is_synchronised", lambda: False)
    return booter(tmp_path, ollama)
