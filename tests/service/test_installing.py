"""In a scratch root, with stand-ins for the machine's tools. tests/release installs for real."""

import os
import sys
from pathlib import Path

import pytest

from lampd.errors import BadInput, Unavailable
from lampd.paths import SERVICE, ServicePaths
from lampd.service.installing import install_plan, uninstall_plan
from lampd.service.program import Program
from lampd.settings import load_settings
from tests.support.daemon import result_of

GETENT = """case "$1 $2" in
"passwd lampd") [ -e {tools}/user ] && echo lampd:x:{uid}:{gid}::/:/bin/false ;;
"group lampd") [ -e {tools}/group ] && echo lampd:x:{gid}: ;;
"passwd pat") echo pat:x:1000:1000::{home}:/bin/sh ;;
*) false ;;
esac || exit 2"""


class Release(Program):
    def copy_to(self, folder, *, to_run_from):
        if self.venv.name == "broken":
            raise OSError("No space left on device")
        (folder / "bin").mkdir(parents=True)
        (folder / "bin/lampd").write_text(self.venv.name)


def follow(plan):
    for step in plan.steps:
        step.take()


def install(paths, release="first"):
    follow(install_plan(paths, Release(Path(release), Path("/bin/sh"), False, ())))


@pytest.fixture
def home(tmp_path):
    for name, text in {
        ".config/lampd/lampd.toml": 'port = 4000\nstate_dir = "~/lamp"\n',
        "lamp/token": "sesame",
        ".cache/lampd/whisper/model.bin": "weights",
    }.items():
        (tmp_path / "home" / name).parent.mkdir(parents=True)
        (tmp_path / "home" / name).write_text(text)
    return tmp_path / "home"


@pytest.fixture
def paths(tmp_path, home, monkeypatch):
    (tools := tmp_path / "tools").mkdir()
    for name, script in {
        "getent": GETENT.format(tools=tools, home=home, uid=os.getuid(), gid=os.getgid()),
        "groupadd": f"touch {tools}/group",
        "useradd": f"touch {tools}/user",
        "usermod": "true",
        "systemctl": f'echo "$1" >> {tmp_path}/calls',
    }.items():
        (tools / name).write_text(f"#!/bin/sh\n{script}\n")
        (tools / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tools}:{os.environ['PATH']}")
    monkeypatch.setenv("SUDO_USER", "pat")
    monkeypatch.setattr(os, "chown", lambda *_: None)
    return ServicePaths(tmp_path / "root")


def test_it_takes_over_the_owners_lamp_and_commands_find_it(paths, home, tmp_path):
    install(paths)
    assert (tmp_path / "calls").read_text().split() == ["daemon-reload", "enable", "restart"]
    assert (paths.command.read_text(), "Type=notify" in paths.unit.read_text()) == ("first", True)
    assert (paths.state / "token").read_text() == (home / "lamp/token").read_text()
    assert (paths.cache / "whisper/model.bin").read_text() == "weights"
    assert [path.stat().st_mode & 0o007 for path in (paths.state, paths.settings)] == [0, 0]
    settings = load_settings(environment={}, service=paths)
    assert (settings.port, settings.state_dir, settings.cache_dir) == (
        4000,
        paths.state,
        paths.cache,
    )


def test_another_state_folder_is_another_lamp(paths, tmp_path):
    install(paths)
    other = {"LAMPD_STATE_DIR": str(tmp_path / "other")}
    assert load_settings(environment=other, service=paths).port != 4000


def test_upgrading_and_removing_keep_settings_and_state(paths):
    install(paths)
    paths.settings.write_text("port = 5000")
    (paths.state / "token").write_text("newer")

    install(paths, "second")
    assert (paths.command.read_text(), list(paths.program.parent.iterdir())) == (
        "second",
        [paths.program],
    )
    follow(uninstall_plan(paths))
    made = (paths.program, paths.command, paths.unit, paths.device_rules)
    assert (any(map(os.path.lexists, made)), uninstall_plan(paths).steps) == (False, [])

    install(paths, "third")
    assert (paths.settings.read_text(), (paths.state / "token").read_text()) == (
        "port = 5000",
        "newer",
    )


def test_an_upgrade_that_fails_leaves_the_service_running(paths, tmp_path):
    install(paths)
    with pytest.raises(Unavailable, match="No space"):
        install(paths, "broken")
    assert (paths.command.read_text(), "stop" in (tmp_path / "calls").read_text()) == (
        "first",
        False,
    )


def test_a_setting_that_would_stop_the_service_is_refused_first(paths, home):
    (home / ".config/lampd/lampd.toml").write_text('whisper_model = "/home/pat/whisper"')
    with pytest.raises(BadInput, match="where the service cannot look"):
        install(paths)
    assert not paths.root.exists()


def test_a_dry_run_tells_each_step_and_takes_none(paths, tmp_path):
    was_installed = SERVICE.is_installed
    plan = result_of("install", "--dry-run")
    assert plan["steps"][-1] == "Run systemctl restart lampd.service"
    assert any(sys.prefix in step for step in plan["steps"])
    assert (SERVICE.is_installed, (tmp_path / "tools/user").exists()) == (was_installed, False)
