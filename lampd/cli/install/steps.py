"""Plans the steps that install, upgrade and remove the service.

An interrupted plan can be run again.
"""

import functools
import os
from pathlib import Path

from lampd.cli.install.machine import SERVICE_USER, User, devices, find_group, find_owner, find_user
from lampd.cli.install.ollama_cache import add_cache_removal_steps, add_cache_steps
from lampd.cli.install.plan import Plan
from lampd.cli.install.program_copy import ProgramCopy, remove_tree
from lampd.cli.install.service_data import add_data_steps
from lampd.cli.install.spi_buffer import add_spi_steps
from lampd.cli.install.unit import unit_for
from lampd.files import SYSTEMD, ServicePaths, write_whole


def install_plan(paths: ServicePaths, program: ProgramCopy) -> Plan:
    program.check_python()
    unit, name, owner = unit_for(paths, program.python), paths.unit.name, find_owner()
    plan = Plan(unit=unit)
    plan.notes += [
        "The lamp now runs as a service, and starts with the machine.",
        f"Its settings are in {paths.settings}, and its log is `journalctl -u lampd`.",
    ]
    _add_account_steps(plan, paths, owner)
    if program.venv == paths.program:
        plan.notes.append(
            "This is the installed lampd. To upgrade, run `install` from a newer one."
        )
    else:
        plan.add(
            f"Copy lampd and {len(program.libraries)} packages from {program.venv} "
            f"to {_staging_folder(paths, 'new')}",
            lambda: program.copy_to(_staging_folder(paths, "new"), to_run_from=paths.program),
        )
    settings = add_data_steps(plan, paths, owner)
    add_cache_steps(plan, paths, settings)
    add_spi_steps(plan, paths, settings)
    if paths.is_installed:
        plan.run("systemctl", "stop", name)
    if program.venv != paths.program:
        plan.add(
            f"Move {_staging_folder(paths, 'new')} to {paths.program}",
            lambda: _swap_in_new_copy(paths),
        )
    if _is_our_link(paths) or not os.path.lexists(paths.command):
        plan.add(f"Link {paths.command} to it", lambda: _link(paths))
    else:
        plan.notes.append(f"{paths.command} is another program. Use {paths.program}/bin/lampd.")
    rules = (SYSTEMD / paths.device_rules.name).read_text(encoding="utf-8")
    for file, text in ((paths.device_rules, rules), (paths.unit, unit)):
        plan.add(f"Write {file}", functools.partial(write_whole, file, [text]))
    if nodes := devices(paths):
        plan.run("udevadm", "control", "--reload")
        plan.run("udevadm", "trigger", "--settle", *nodes)
    plan.run("systemctl", "daemon-reload")
    plan.run("systemctl", "enable", name)
    plan.run("systemctl", "restart", name, cure="`journalctl -u lampd -n 20` has the cause.")
    return plan


def uninstall_plan(paths: ServicePaths) -> Plan:
    """Plans the removal of the service.

    Its user and group stay with the data, or else the next new user would inherit that data.
    """
    plan = Plan()
    if paths.is_installed:
        plan.run("systemctl", "disable", "--now", paths.unit.name)
    for file in (paths.unit, paths.device_rules, paths.command):
        if _is_our_link(paths) if file == paths.command else file.exists():
            plan.add(f"Remove {file}", file.unlink)
    if paths.is_installed:
        plan.run("systemctl", "daemon-reload")
    for folder in (_staging_folder(paths, "new"), _staging_folder(paths, "old"), paths.program):
        if folder.exists():
            plan.add(f"Remove {folder}", functools.partial(remove_tree, folder))
    add_cache_removal_steps(plan, paths)
    plan.notes.append("The service is removed." if plan.steps else "The service is not installed.")
    if kept := [
        str(each) for each in (paths.settings.parent, paths.state, paths.cache) if each.exists()
    ]:
        plan.notes.append(f"These stay, and a new install takes them up: {', '.join(kept)}.")
    return plan


def _add_account_steps(plan: Plan, paths: ServicePaths, owner: User | None) -> None:
    group = find_group(SERVICE_USER)
    if not group:
        plan.run("groupadd", "--system", SERVICE_USER)
    if not find_user(SERVICE_USER):
        home = ("--no-create-home", "--home-dir", str(paths.state))
        no_login = ("--shell", "/usr/sbin/nologin")
        plan.run("useradd", "--system", "--gid", SERVICE_USER, *home, *no_login, SERVICE_USER)
    if owner and owner.uid and not (group and owner.name in group.members):
        plan.run("usermod", "--append", "--groups", SERVICE_USER, owner.name)
        plan.notes.append(
            f"{owner.name} has joined the group {SERVICE_USER}, which shares the service's files. "
            f"Log in again, or run `newgrp {SERVICE_USER}`."
        )


def _staging_folder(paths: ServicePaths, age: str) -> Path:
    return paths.program.with_name(f".{paths.program.name}.{age}")


def _swap_in_new_copy(paths: ServicePaths) -> None:
    old = _staging_folder(paths, "old")
    remove_tree(old)
    os.sync()  # The lamp may be switched off at the wall at any moment.
    if paths.program.exists():
        paths.program.rename(old)
    _staging_folder(paths, "new").rename(paths.program)
    remove_tree(old)


def _is_our_link(paths: ServicePaths) -> bool:
    return paths.command.is_symlink() and paths.command.readlink() == paths.program / "bin/lampd"


def _link(paths: ServicePaths) -> None:
    paths.command.parent.mkdir(parents=True, exist_ok=True)
    paths.command.unlink(missing_ok=True)
    paths.command.symlink_to(paths.program / "bin/lampd")
