import re
import subprocess
import sys
from pathlib import Path

from lampd.cli.install.unit import unit_for
from lampd.files import SERVICE, SYSTEMD
from tests.support.parts import program


def analyze(*arguments):
    run = subprocess.run([program("systemd-analyze"), *arguments], capture_output=True, text=True)
    return run.returncode, run.stdout + run.stderr


def test_systemd_finds_no_fault_in_the_unit_as_shipped_or_as_fitted(tmp_path):
    fitted = tmp_path / "lampd.service"
    fitted.write_text(unit_for(SERVICE, Path("/home/a 100% user/.pyenv/3.11/bin/python")))
    assert 'BindReadOnlyPaths="/home/a 100%% user/.pyenv/3.11"' in fitted.read_text()
    for unit in (SYSTEMD / "lampd.service", fitted):
        status, said = analyze("verify", unit)
        assert (status, "lampd" in said) == (0, False), said


def test_systemd_rates_its_exposure_low():
    _, report = analyze("security", "--offline=true", SYSTEMD / "lampd.service")
    assert float(re.search(r"exposure level for \S+ ([\d.]+)", report)[1]) <= 2.5


def test_a_group_that_the_machine_lacks_is_left_out():
    groups = re.search("^SupplementaryGroups=(.*)", unit_for(SERVICE, Path(sys.executable)), re.M)
    known = re.findall(r"^(\w+):", Path("/etc/group").read_text(), re.M)
    assert "audio" in groups[1].split()
    assert set(groups[1].split()) <= set(known)
