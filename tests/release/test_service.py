"""`lampd install` for real, in a mount namespace whose changes end with the test.

Only systemd is played: the daemon is started here, with the unit's user, folders and umask.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from lampd.settings import load_settings
from tests.support.daemon import LAMPD
from tests.support.parts import eventually, free_port, missing, program

pytestmark = pytest.mark.timeout(900)

PYTHON = Path(sys.executable).resolve().parents[1]
# The unit binds an interpreter in a closed home folder into view. Here the way to it is opened.
CLOSED = [str(each) for each in (PYTHON, *PYTHON.parents) if not each.stat().st_mode & 0o001]
SCRATCH_MACHINE = """set -e
mount -t tmpfs scratch /mnt
for folder in /etc /home /opt /usr/local /var {closed}; do
    mkdir -p /mnt$folder/upper /mnt$folder/work
    mount -t overlay overlay $folder \\
        -o lowerdir=$folder,upperdir=/mnt$folder/upper,workdir=/mnt$folder/work
done
mkdir -p /mnt/bin /etc/systemd/system
ln -s /bin/true /mnt/bin/systemctl
ln -s /bin/true /mnt/bin/udevadm
useradd --create-home pat
useradd --create-home guest
echo ready
read line"""
PATH = "PATH=/mnt/bin:/usr/local/bin:/usr/sbin:/usr/bin:/bin"


class Machine:
    def __init__(self, pid):
        self._enter = ["nsenter", f"--mount=/proc/{pid}/ns/mnt", "--wd=/"]

    def command(self, user, *words):
        ids = ["setpriv", f"--reuid={user}", f"--regid={user}", "--init-groups"]
        home = {"root": "/root", "lampd": "/var/cache/lampd"}.get(user, f"/home/{user}")
        return [*self._enter, *ids, "env", "-i", PATH, f"HOME={home}", *map(str, words)]

    def run(self, user, *words):
        return subprocess.run(self.command(user, *words), capture_output=True, text=True)

    def do(self, user, *words):
        done = self.run(user, *words)
        assert done.returncode == 0, done.stderr
        return done.stdout


@pytest.fixture
def machine():
    if os.geteuid():
        pytest.skip("Only root can make users. Run `sudo make test-packages`.")
    script = SCRATCH_MACHINE.format(closed=" ".join(CLOSED))
    with subprocess.Popen(
        [program("unshare"), "--mount", "--propagation=private", "sh", "-c", script],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as holder:
        if holder.stdout.readline() != b"ready\n":
            missing("a mount namespace with overlays")
        machine = Machine(holder.pid)
        for folder in CLOSED:
            machine.do("root", "chmod", "o+x", folder)
        yield machine


def test_the_owners_commands_use_the_services_lamp(machine, whisper, search):
    lines = [f"port = {free_port()}", 'token = "sesame"', 'speech = "cpu"']
    lines += [f'ollama_url = "127.0.0.1:{free_port()}"']
    machine.do("pat", "mkdir", "-p", "/home/pat/.config/lampd", "/home/pat/.cache")
    write = 'printf "%s\\n" "$@" > ~/.config/lampd/lampd.toml'
    machine.do("pat", "sh", "-c", write, "sh", *lines)
    machine.do("root", "cp", "-r", load_settings().cache_dir, "/home/pat/.cache/lampd")
    machine.do("root", "SUDO_USER=pat", LAMPD, "install")

    def owner(*words):
        return json.loads(machine.do("pat", "lampd", *words, "--json"))

    folders = ("STATE_DIRECTORY=/var/lib/lampd", "CACHE_DIRECTORY=/var/cache/lampd")
    start = machine.command("lampd", *folders, "sh", "-c", "umask 007; exec lampd run --no-mic")
    with subprocess.Popen(start) as service:
        try:
            eventually(lambda: machine.run("pat", "lampd", "status").returncode == 0, 60)
            assert owner("say", "make it red")["reply"] == "Showing Red."
            eventually(lambda: [entry["text"] for entry in owner("history")] == ["make it red"])
            assert owner("review", "--no-model")["left"] == 0
            assert set(owner("setup", "speech")) >= {"speech"}
            owner("train")
            eventually(
                lambda: (
                    "/var/lib/lampd" in json.dumps(owner("status")["parts"]["intent_classifier"])
                )
            )
            assert owner("status")["parts"]["speech"]["state"] == "ready"
            for words in (["history"], ["say", "off"]):
                assert "usermod" in machine.run("guest", "lampd", *words).stderr
        finally:
            service.terminate()
    assert service.returncode == 0

    machine.do("root", "lampd", "uninstall")
    assert machine.run("root", "test", "-e", "/opt/lampd").returncode == 1
    machine.do("root", "SUDO_USER=pat", LAMPD, "install")
    assert [entry["text"] for entry in owner("history")] == ["make it red"]
