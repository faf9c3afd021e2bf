import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from lampd.cli.doctor.checks import CHECKS, GROUPS, checks_named
from lampd.cli.doctor.finding import Finding
from lampd.cli.doctor.runner import Check, examine_all
from lampd.errors import BadInput
from lampd.settings import load_settings
from tests.support.daemon import lampd
from tests.support.parts import eventually

MANUAL = (Path(__file__).parents[3] / "docs" / "reference" / "doctor.md").read_text()


def test_a_new_machine_is_told_every_cure_and_left_as_it_was(tmp_path):
    home = {name: tmp_path / name for name in ("HOME", "LAMPD_STATE_DIR", "LAMPD_CACHE_DIR")}
    run = lampd("doctor", "--json", LAMPD_MICROPHONE="nonesuch", **home)
    report = json.loads(run.stdout)
    faults = {check["name"]: check for check in report["checks"] if check["state"] == "fault"}
    assert (run.returncode, report["success"]) == (1, False)
    assert set(faults) - {"clock"} == {"whisper", "microphone", "parser", "embeddings", "ollama"}
    assert all(fault["detail"] and fault["cure"] for fault in faults.values())
    assert {"npu", "port", "clock", "disk.state", "store.state"} < {
        check["name"] for check in report["checks"]
    }
    assert list(tmp_path.iterdir()) == []


def test_warnings_do_not_fail_it():
    run = lampd("doctor", "clock.zone", "disk", TZ="UTC")
    assert "clock.zone: warning. " in run.stdout
    assert (run.returncode, run.stdout.splitlines()[-1]) == (0, "No faults.")


@pytest.mark.parametrize("typed", [["wake_word", "disk"], ["Disk,", "wake-word", "disk.cache"]])
def test_checks_are_chosen_as_people_type_them(typed):
    assert [check.name for check in checks_named(typed)] == ["wake_word", "disk"]


def test_an_unknown_check_is_named():
    with pytest.raises(BadInput, match=r"'toaster'.*microphone"):
        checks_named(["toaster"])


def test_a_check_that_does_not_apply_says_so_only_when_alone(examine):
    assert examine("wyoming")["wyoming"].state == "skipped"
    assert "wyoming" not in examine("wyoming", "disk")


def test_the_manual_and_the_help_list_every_check():
    names = [check.name for check in CHECKS]
    assert re.findall(r"^\| `(\w+)` \|.*\| \d+ s \|$", MANUAL, re.MULTILINE) == names
    assert re.findall(r"\| (\d+) s \|$", MANUAL, re.MULTILINE) == [
        str(check.deadline_s) for check in CHECKS
    ]
    assert {*names, *GROUPS} - set(re.findall(r"\w+", lampd("doctor", "-h").stdout)) == {"mic"}


def test_a_crash_or_a_bug_is_a_fault_and_the_rest_goes_on(capfd):
    def chatty(settings):
        os.write(1, b"a driver's greeting")
        yield Finding("chatty", "ok", "Fine.")

    checks = [Check("crash", lambda _: os._exit(9)), Check("bug", lambda _: 1 / 0)]
    found = list(examine_all([*checks, Check("chatty", chatty)], load_settings()))
    assert [finding.state for finding in found] == ["fault", "fault", "ok"]
    assert "ZeroDivisionError" in found[1].detail
    assert capfd.readouterr().out == ""


def test_a_hang_is_ended_with_the_processes_it_started():
    def hang(settings):
        worker = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(200)"])
        yield Finding("hang", "ok", str(worker.pid))
        time.sleep(200)

    first, second = examine_all([Check("hang", hang, deadline_s=3)], load_settings())
    assert (second.state, second.detail) == ("fault", "The check did not end in 3 s.")

    def has_ended():
        try:
            return psutil.Process(int(first.detail)).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    eventually(has_ended)
