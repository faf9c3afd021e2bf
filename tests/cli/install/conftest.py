"""A scratch root, with stand-ins for the machine's tools."""

import os

import pytest

from lampd.files import ServicePaths

GETENT = """case "$1 $2" in
"passwd lampd") [ -e {tools}/user ] && echo lampd:x:{uid}:{gid}::/:/bin/false ;;
"group lampd") [ -e {tools}/group ] && echo lampd:x:{gid}: ;;
"passwd pat") echo pat:x:1000:1000::{home}:/bin/sh ;;
*) false ;;
esac || exit 2"""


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
        "systemctl": f'echo "$1" >> {tmp_path}/calls; echo "$*" >> {tmp_path}/commands',
    }.items():
        (tools / name).write_text(f"#!/bin/sh\n{script}\n")
        (tools / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tools}:{os.environ['PATH']}")
    monkeypatch.setenv("SUDO_USER", "pat")
    monkeypatch.setattr(os, "chown", lambda *_: None)
    return ServicePaths(tmp_path / "root")
