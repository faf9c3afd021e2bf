"""lampd from a wheel, an sdist and a git URL, each in an empty venv with no checkout in reach."""

import json
import shutil
import subprocess
import sys
from importlib.metadata import Distribution
from pathlib import Path

import pytest

from tests.support import daemon as daemon_support
from tests.support.voice import encode

ROOT = Path(__file__).parents[2]
DATA = ("models", "benchmarks", "systemd")

pytestmark = pytest.mark.timeout(900)


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def files_under(folder):
    found = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path.relative_to(folder) for path in found if path.is_file()}


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    """Made from the files as they stand, committed or not."""
    folder = tmp_path_factory.mktemp("packages")
    tree, repository = folder / "tree", folder / "lampd.git"
    shutil.copytree(ROOT, tree, ignore=shutil.ignore_patterns(".*", "__pycache__", "dist"))
    run(sys.executable, "-m", "venv", "builder", cwd=folder)
    run(folder / "builder/bin/pip", "install", "build", cwd=folder)
    run(folder / "builder/bin/python", "-m", "build", "--sdist", "--wheel", "-o", folder, cwd=tree)
    author = ("-c", "user.name=test", "-c", "user.email=test@localhost")
    for step in (["init"], ["add", "."], [*author, "commit", "--message=All"]):
        run("git", *step, cwd=tree)
    run("git", "clone", "--bare", tree, repository, cwd=folder)
    shutil.rmtree(tree)
    return {
        "wheel": next(folder.glob("*.whl")),
        "sdist": next(folder.glob("*.tar.gz")),
        "git": f"git+{repository.as_uri()}",
    }


@pytest.fixture(scope="module", params=["wheel", "sdist", "git"])
def venv(request, packages, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    run(sys.executable, "-m", "venv", folder, cwd=folder)
    run(folder / "bin/pip", "install", "--no-compile", packages[request.param], cwd=folder)
    yield folder
    shutil.rmtree(folder)


def test_every_file_ships(venv):
    shipped = files_under(next(venv.glob("lib/python*/site-packages/lampd")))
    data = {name / path for name in map(Path, DATA) for path in files_under(ROOT / name)}
    assert shipped == files_under(ROOT / "lampd") | data


def test_it_names_both_licences_and_carries_their_texts(venv):
    installed = Distribution.at(next(venv.glob("lib/python*/site-packages/lampd-*.dist-info")))
    assert installed.metadata["License-Expression"] == "MIT AND BSD-2-Clause"
    ours, dictionary = (
        installed.read_text(f"licenses/{name}")
        for name in sorted(installed.metadata.get_all("License-File"))
    )
    assert ours.startswith("MIT License")
    assert "Carnegie Mellon University. All rights reserved." in dictionary
    assert "Redistributions in binary form must reproduce" in dictionary


def test_it_hears_lights_and_serves_its_page(venv, whisper, voice, search, start, monkeypatch):
    monkeypatch.setattr(daemon_support, "LAMPD", str(venv / "bin/lampd"))
    monkeypatch.chdir(venv)
    daemon = start("--no-mic", LAMPD_SPEECH="cpu").loaded()

    reply = daemon.http.post("/audio", content=encode(voice.say("Make the lamp red."))).json()

    assert "red" in reply["transcript"].lower()
    daemon.shows("#ff0000")
    assert daemon.say("show a rocket")["source"] == "picture"
    assert daemon.part("embeddings")["state"] == "ready"
    assert "<script" in daemon.http.get("/", headers={"Accept": "text/html"}).text


def test_it_can_plan_its_service(venv):
    plan = json.loads(run(venv / "bin/lampd", "install", "--dry-run", "--json", cwd=venv))
    assert "Type=notify" in plan["unit"]
    assert any(str(venv) in step for step in plan["steps"])
