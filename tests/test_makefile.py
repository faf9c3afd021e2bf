"""What the Makefile would run, asked with --dry-run."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parent.parent


def plan(folder):
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    return subprocess.check_output(
        ["make", "--dry-run", "install", f"SYSTEM_PYTHON={sys.executable}"],
        cwd=folder,
        env={"PATH": os.environ["PATH"], "PYTHONPATH": str(folder)},
        text=True,
    )


def test_with_hailort_the_venv_is_remade_to_see_it_and_keeps_the_systems_numpy(tmp_path):
    (tmp_path / ".venv").mkdir()
    (tmp_path / ".venv" / ".created").touch()
    (tmp_path / "hailo_platform.py").touch()

    planned = plan(tmp_path)

    assert f"{sys.executable} -m venv --clear --system-site-packages .venv" in planned
    assert f"'numpy=={np.__version__}' --editable ." in planned
