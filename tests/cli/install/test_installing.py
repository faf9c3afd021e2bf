"""In a scratch root, with stand-ins for the machine's tools. tests/release installs for real."""

import os
import sys

import pytest

from lampd.cli.install.steps import uninstall_plan
from lampd.errors import BadInput, Unavailable
from lampd.files import SERVICE
from lampd.settings import load_settings
from tests.cli.install.releases import follow, install
from tests.support.daemon import result_of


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
