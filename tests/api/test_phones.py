"""The link, its QR code and mDNS. Nothing is sent beyond the loopback interface."""

import asyncio
import socket
from argparse import Namespace
from ipaddress import ip_address
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
import zxingcpp
from zeroconf.asyncio import AsyncZeroconf

from lampd.api.mdns import supervisor
from lampd.api.mdns.addresses import network_addresses
from lampd.cli.link import link
from lampd.daemon.health import Health
from lampd.settings import load_settings
from tests.support.daemon import lampd
from tests.support.parts import eventually

INTERFACES = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.0.2.7"}


@pytest.fixture
def on_wifi(monkeypatch):
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in INTERFACES.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    states = dict.fromkeys(entries, SimpleNamespace(isup=True))
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)


def scanned(lines):
    halves = [[sign in lit for sign in line] for line in lines for lit in ("█▀", "█▄")]
    image = np.kron(np.array(halves, np.uint8) * 255, np.ones((4, 4), np.uint8))
    return zxingcpp.read_barcode(image).text


def test_the_qr_code_holds_the_link_with_the_wifi_address_and_the_token(
    on_wifi, monkeypatch, tmp_path, capsys
):
    monkeypatch.setenv("LAMPD_STATE_DIR", str(tmp_path))
    link(Namespace(host="0.0.0.0", url=None, emulator=False, json=False, handler="link"))
    *code, url, plain = capsys.readouterr().out.splitlines()
    token = (tmp_path / "token").read_text().strip()
    port = load_settings().port
    assert scanned(code) == url == f"https://192.0.2.7:{port + 442}/?token={token}"
    assert plain == f"or http://192.0.2.7:{port}/?token={token}"


def test_a_lamp_on_loopback_has_no_qr_code_no_address_and_no_announcement(on_wifi, start):
    run = lampd("link")
    assert run.stdout.startswith("http://127.0.0.1:")
    assert "LAMPD_HOST=0.0.0.0" in run.stderr
    assert network_addresses(ip_address("127.0.0.1")) == []
    daemon = start(LAMPD_MDNS="on")
    assert daemon.part("mdns")["state"] == daemon.part("https")["state"] == "off"
    sockets = psutil.Process(daemon.process.pid).net_connections("inet")
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}


async def test_lamps_on_the_network_are_found_each_under_its_own_name(monkeypatch):
    monkeypatch.setattr(supervisor, "network_addresses", lambda _: [ip_address("127.0.0.1")])
    given = {"LAMPD_HOST": "0.0.0.0", "LAMPD_MDNS": "on", "LAMPD_NAME": "Zoë's room"}
    tasks, names = [], []
    for port in (4001, 4002):
        health, settings = Health(), load_settings(given | {"PORT": port, "LAMPD_TOKEN": "sesame"})
        tasks.append(asyncio.create_task(supervisor.MdnsSupervisor(settings, health).run()))
        await asyncio.to_thread(eventually, lambda h=health: h.parts["mdns"].state == "ready")
        names.append(health.parts["mdns"].detail.split(",")[0])
    async with AsyncZeroconf(interfaces=["127.0.0.1"]) as phone:
        kind = "_lampd._tcp.local."
        found = await phone.async_get_service_info(kind, f"lampd-zoe-s-room.{kind}", 20_000)
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    assert names == ["http://lampd-zoe-s-room.local:4001", "http://lampd-zoe-s-room-2.local:4002"]
    assert (found.port, found.properties[b"auth"]) == (4001, b"token")
    assert b"sesame" not in found.text
