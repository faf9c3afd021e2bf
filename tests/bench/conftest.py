import pytest

from lampd.bench.runner import run_suites
from lampd.bench.suite import Options
from lampd.settings import load_settings


@pytest.fixture(autouse=True)
def _results_go_elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def measured():
    """Runs a suite on its quick sample, and gives what it found."""

    def measure(suite, *models, **settings):
        options = Options(settings=load_settings(settings), clips=2, models=models, quick=True)
        found = {}
        run_suites([suite], options, found)
        return found[suite]

    return measure
