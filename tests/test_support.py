"""The helpers that let tests run side by side."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from lampd.cli import main
from tests.support.daemon import lampd
from tests.support.launcher import Forked, launcher
from tests.support.parts import free_port


@pytest.mark.parametrize("arguments", [["--help"], ["dance"], ["say", "red", "--json"]])
def test_a_forked_command_ends_as_a_fresh_one_does(arguments):
    forked, fresh = (vars(lampd(*arguments, fresh=fresh)) for fresh in (False, True))
    assert forked == fresh


def test_a_forked_daemon_is_a_process_that_can_be_killed(start):
    daemon = start()
    assert isinstance(daemon.process, Forked)
    daemon.kill()
    assert daemon.process.returncode == -signal.SIGKILL


def test_a_stand_in_for_a_loaded_library_takes_its_place(tmp_path):
    (tmp_path / "pydantic.py").write_text("raise SystemExit('the stand-in')")
    assert lampd("status", PYTHONPATH=tmp_path).stderr == "the stand-in\n"


def test_another_process_is_given_none_of_our_ports():
    ours = {free_port() for _ in range(5)}
    code = "from tests.support.parts import free_port; print(*(free_port() for _ in range(5)))"
    theirs = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[1])
    assert len(ours | set(map(int, theirs.split()))) == 10


def test_commands_are_still_forked_after_one_has_run_in_this_process():
    assert main(["scenes", "times"]) == 0
    assert launcher.suits(dict(os.environ))
