import pytest

from lampd.cli.doctor.checks import checks_named
from lampd.cli.doctor.runner import examine_all
from lampd.settings import load_settings


@pytest.fixture
def examine(tmp_path):
    """The findings of some checks by name, for the state folder that `start` uses."""

    def findings(*names, **given):
        settings = load_settings({"LAMPD_STATE_DIR": tmp_path} | given)
        return {found.name: found for found in examine_all(checks_named(names), settings)}

    return findings
