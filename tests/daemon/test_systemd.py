"""sd_notify, on a real socket."""

import asyncio
import contextlib
import os
import socket
import threading

import pytest

from lampd.cli.logs import as_error
from lampd.daemon.health import Health
from lampd.daemon.supervisors.systemd import SystemdSupervisor
from lampd.settings import load_settings
from tests.support.parts import eventually


class Systemd:
    def __init__(self, address):
        self.address, self._heard = address, []
        self.socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK)
        self.socket.bind(address.replace("@", "\0"))

    def heard(self):
        with contextlib.suppress(BlockingIOError):
            while True:
                self._heard += self.socket.recv(4096).decode().split("\n")
        return self._heard

    def beats(self):
        return self.heard().count("WATCHDOG=1")


@pytest.fixture
def systemd(request, tmp_path_factory):
    is_abstract = getattr(request, "param", None) == "abstract"
    systemd = Systemd(f"{'@' * is_abstract}{tmp_path_factory.mktemp('n')}/notify")
    with systemd.socket:
        yield systemd


@pytest.mark.parametrize("systemd", ["path", "abstract"], indirect=True)
def test_it_is_ready_then_alive_at_rest_and_says_when_it_stops(start, systemd):
    daemon = start(NOTIFY_SOCKET=systemd.address, WATCHDOG_USEC=400_000)
    daemon.say("off")
    eventually(lambda: systemd.beats() >= 5)
    eventually(lambda: any("Missing: ollama" in line for line in systemd.heard()))
    assert systemd.heard()[0] == "READY=1"
    daemon.stop()
    assert "STOPPING=1" in systemd.heard()


def test_a_socket_that_is_gone_does_not_stop_the_lamp(start, tmp_path):
    daemon = start(NOTIFY_SOCKET=tmp_path / "gone", WATCHDOG_USEC=400_000)
    eventually(lambda: "systemd cannot be told" in daemon.log)
    assert daemon.say("red")["reply"] == "Showing Red."


@pytest.mark.parametrize("stalled", ["render loop", "reader"])
async def test_the_watchdog_starves_while_a_part_hangs(
    stalled, systemd, make_pipeline, monkeypatch
):
    monkeypatch.setenv("NOTIFY_SOCKET", systemd.address)
    monkeypatch.setenv("WATCHDOG_USEC", "100000")
    pipeline, released = make_pipeline(), threading.Event()
    playing = asyncio.create_task(pipeline.player.run())
    telling = asyncio.create_task(SystemdSupervisor(load_settings(), pipeline, Health()).run())
    await asyncio.to_thread(eventually, lambda: systemd.beats() >= 3)

    if stalled == "reader":
        read = pipeline.composer.resolver.resolve
        monkeypatch.setattr(
            pipeline.composer.resolver,
            "resolve",
            lambda *a, **k: released.wait(30) and read(*a, **k),
        )
        asking = asyncio.create_task(pipeline.ask("red"))
    else:
        playing.cancel()
    before = systemd.beats()
    await asyncio.sleep(1)
    assert systemd.beats() <= before + 1  # one may have been on its way

    released.set()
    if stalled == "reader":
        await asking
    else:
        playing = asyncio.create_task(pipeline.player.run())
    await asyncio.to_thread(eventually, lambda: systemd.beats() >= before + 4)
    for task in (playing, telling):
        task.cancel()


def test_only_journald_gets_priorities_and_no_text_begins_a_line(monkeypatch):
    assert as_error("no\n<0>panic") == "no\n<0>panic"
    monkeypatch.setenv("JOURNAL_STREAM", f"{os.fstat(2).st_dev}:{os.fstat(2).st_ino}")
    assert as_error("no\n<0>panic") == "<3>no\\n<0>panic"
