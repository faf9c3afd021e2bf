"""What the Makefile would run, asked with --dry-run."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).parent.parent


def plan(folder, *words):
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    return subprocess.check_output(
        ["make", "--dry-run", *words, f"SYSTEM_PYTHON={sys.executable}"],
        cwd=folder,
        env={"PATH": os.environ["PATH"], "PYTHONPATH": str(folder)},
        text=True,
    )


def test_with_hailort_the_venv_is_remade_to_see_it_and_keeps_the_systems_numpy(tmp_path):
    (tmp_path / ".venv").mkdir()
    (tmp_path / ".venv" / ".created").touch()
    (tmp_path / "hailo_platform.py").touch()

    planned = plan(tmp_path, "venv")

    assert f"{sys.executable} -m venv --clear --system-site-packages .venv" in planned
    assert f"'numpy=={np.__version__}' --editable ." in planned


@pytest.mark.parametrize(
    "target", ["", "venv", "run", "test", "test-all", "bench", "trainer", "models"]
)
def test_no_other_target_installs_the_service(tmp_path, target):
    planned = plan(tmp_path, *target.split())
    assert "--editable ." in planned
    assert "lampd install" not in planned


@pytest.mark.parametrize(
    ("target", "selections"), [("test", ["not slow"]), ("test-all", ["not slow", "slow"])]
)
def test_the_checks_and_each_suite_run_once(tmp_path, target, selections):
    planned = plan(tmp_path, target)
    assert re.findall(r'bin/pytest .*-m "?([a-z ]*slow)', planned) == selections
    for check in ("ruff check", "ruff format --check", "mypy", "lint-imports"):
        assert planned.count(f".venv/bin/{check}") == 1
    assert ("tests/release" in planned) == (target == "test-all")


@pytest.mark.parametrize("target", ["install", "uninstall"])
def test_the_service_is_installed_as_root_and_looked_at_without(tmp_path, target):
    command = f".venv/bin/python -B -m lampd {target}"
    assert plan(tmp_path, target).splitlines()[-1].strip() == "sudo " * bool(os.getuid()) + command
    assert (
        plan(tmp_path, target, "ARGS=--dry-run").splitlines()[-1].strip() == f"{command} --dry-run"
    )
