"""Everything that lampd needs on a Pi comes as a wheel, or the manual says how it is built."""

import email
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
EXTRAS = PROJECT["optional-dependencies"]
BUILT_ON_THE_PI = {"pyaudio": "portaudio19-dev"}

pytestmark = pytest.mark.timeout(1800)


def download(requirements, python, glibc, folder):
    # pip takes each tag as it is given, and infers no older ones.
    tags = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, glibc + 1))]
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:"]
    command += [f"--platform={tag}_aarch64" for tag in tags]
    command += [f"--python-version={python}", f"--dest={folder}", *requirements]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


def metadata_of(wheel):
    with zipfile.ZipFile(wheel) as archive:
        name = next(name for name in archive.namelist() if name.endswith(".dist-info/METADATA"))
        return email.message_from_bytes(archive.read(name))


def lacking(folder, python):
    """What the wheels need on a Pi alone: pip reads markers for the machine that it runs on."""
    pi = {
        "platform_machine": "aarch64",
        "python_version": python.rpartition(".")[0],
        "python_full_version": python,
        "extra": "",
    }
    wheels = [metadata_of(wheel) for wheel in folder.glob("*.whl")]
    versions = {canonicalize_name(wheel["Name"]): wheel["Version"] for wheel in wheels}
    for wheel in wheels:
        for need in map(Requirement, wheel.get_all("Requires-Dist", [])):
            version = versions.get(canonicalize_name(need.name))
            is_met = version and need.specifier.contains(version, prereleases=True)
            if not is_met and (need.marker is None or need.marker.evaluate(pi)):
                need.marker = None
                yield str(need)


@pytest.mark.parametrize(
    ("python", "glibc", "held"),
    [
        pytest.param("3.11.2", 36, [], id="bookworm"),
        pytest.param("3.11.2", 36, ["numpy==1.24.2"], id="bookworm-with-hailort"),
        pytest.param("3.13.5", 41, [], id="trixie"),
        pytest.param("3.13.5", 41, ["numpy==2.2.4"], id="trixie-with-hailort"),
    ],
)
def test_every_dependency_has_a_wheel_for_the_pi(python, glibc, held, tmp_path):
    extras = [
        need
        for name, needs in EXTRAS.items()
        if name in ("mic", "train", "voice")
        for need in needs
    ]
    listed = (*PROJECT["dependencies"], *extras, *held)
    wanted = [need for need in listed if Requirement(need).name not in BUILT_ON_THE_PI]

    download(wanted, python, glibc, tmp_path)
    while more := set(lacking(tmp_path, python)) - set(wanted):
        wanted += more
        for wheel in tmp_path.iterdir():
            wheel.unlink()
        download(wanted, python, glibc, tmp_path)

    assert list(lacking(tmp_path, python)) == []
    assert list(tmp_path.glob("ctranslate2-*aarch64.whl"))
    print(f"{len(list(tmp_path.iterdir()))} wheels")


@pytest.mark.parametrize(("name", "needs"), BUILT_ON_THE_PI.items())
def test_what_has_no_wheel_is_optional_and_has_its_steps_in_the_manual(name, needs):
    manual = (ROOT / "docs" / "reference" / "install.md").read_text().lower()
    assert name not in [Requirement(need).name for need in PROJECT["dependencies"]]
    assert any(name in line and needs in line for line in manual.splitlines())
