"""The certificate through a lamp's life. Its clock and its addresses are moved by hand."""

import asyncio
import contextlib
import socket
import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID

from lampd.api.https import names, supervisor
from lampd.api.https.certificate import CERTIFICATE_FILE, KEY_FILE
from lampd.daemon.health import Health
from lampd.settings import load_settings
from tests.support.parts import free_port

TODAY = datetime(2027, 3, 1, tzinfo=UTC)
DAY = timedelta(days=1)


class Lamp:
    """Runs the supervisor on loopback. The addresses only go into the certificate."""

    def __init__(self, folder, monkeypatch):
        self.now, self.is_synchronised = TODAY, False
        self.addresses, self.announced = ["192.0.2.7"], None
        self.folder, self.port, self._task, self._looks = folder, free_port(), None, 0
        monkeypatch.setattr(supervisor, "_LOOK_EVERY_S", 0.005)
        monkeypatch.setattr(supervisor, "_ASK_CLOCK_EVERY_S", 0)
        monkeypatch.setattr(supervisor, "_now", self._read_clock)
        monkeypatch.setattr(supervisor, "is_synchronised", lambda: self.is_synchronised)
        monkeypatch.setattr(
            names, "network_addresses", lambda _: [*map(ip_address, self.addresses)]
        )

    def _read_clock(self):
        self._looks += 1
        return self.now

    @property
    def part(self):
        return self.health.parts["https"]

    async def boot(self):
        await self.stop()
        given = {"LAMPD_STATE_DIR": self.folder, "LAMPD_HTTPS_PORT": self.port, "NAME": "Zoë"}
        self.health = Health()
        https = supervisor.HttpsSupervisor(
            load_settings(given), self.health, lambda: self.announced
        )
        self._task = asyncio.create_task(https.run(asyncio.Protocol))
        await self.look()

    async def stop(self):
        if self._task:
            self._task.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await self._task

    async def look(self):
        wanted = self._looks + 2
        while self._looks < wanted:
            assert not self._task.done()
            await asyncio.sleep(0.005)

    async def served(self):
        await self.look()
        pem = await asyncio.to_thread(ssl.get_server_certificate, ("127.0.0.1", self.port))
        return x509.load_pem_x509_certificate(pem.encode())


@pytest.fixture
async def lamp(tmp_path, monkeypatch):
    lamp = Lamp(tmp_path / "state", monkeypatch)
    yield lamp
    await lamp.stop()


def extension(certificate, kind):
    return certificate.extensions.get_extension_for_class(kind).value


def covered(certificate):
    return {str(name.value) for name in extension(certificate, x509.SubjectAlternativeName)}


def holds_at(certificate, now):
    return certificate.not_valid_before_utc < now < certificate.not_valid_after_utc


async def test_it_meets_the_rules_of_phones_signs_nothing_and_is_made_once(lamp, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "RaspberryPi")
    await lamp.boot()
    made = await lamp.served()
    assert covered(made) == {
        *("lampd-zoe.local", "raspberrypi.local", "raspberrypi", "localhost"),
        *("192.0.2.7", "127.0.0.1", "::1"),
    }
    assert (made.public_key().curve.name, made.signature_hash_algorithm.name) == (
        "secp256r1",
        "sha256",
    )
    assert made.not_valid_after_utc - made.not_valid_before_utc < 398 * DAY
    assert list(extension(made, x509.ExtendedKeyUsage)) == [ExtendedKeyUsageOID.SERVER_AUTH]
    assert not extension(made, x509.BasicConstraints).ca
    assert not extension(made, x509.KeyUsage).key_cert_sign
    assert (lamp.folder / KEY_FILE).stat().st_mode & 0o777 == 0o600
    await lamp.boot()
    assert await lamp.served() == made


@pytest.mark.parametrize("machine", ["küche", "my_pi", "", "x" * 70])
async def test_a_machine_name_that_no_certificate_may_hold_is_left_out(lamp, monkeypatch, machine):
    monkeypatch.setattr(socket, "gethostname", lambda: machine)
    await lamp.boot()
    assert machine not in covered(await lamp.served())


async def test_it_is_renewed_a_month_before_its_end_without_a_restart(lamp):
    await lamp.boot()
    first = await lamp.served()
    lamp.now = first.not_valid_after_utc - 31 * DAY
    assert await lamp.served() == first
    lamp.now += 2 * DAY
    assert holds_at(await lamp.served(), lamp.now + 365 * DAY)


async def test_only_a_lasting_new_address_or_name_brings_a_new_one(lamp):
    await lamp.boot()
    lamp.addresses, lamp.announced = ["192.0.2.8"], "lampd-zoe-2.local"
    moved = await lamp.served()
    assert {"192.0.2.7", "192.0.2.8", "lampd-zoe-2.local"} < covered(moved)
    for lamp.addresses in (["192.0.2.7"], [], ["192.0.2.8", "2001:db8::1"]):
        assert await lamp.served() == moved
    lamp.addresses = ["2001:db8::1"]
    assert "2001:db8::1" in covered(await lamp.served())


@pytest.mark.parametrize("year", [1970, 2020, 2090])
async def test_one_made_by_a_wrong_clock_is_right_once_the_clock_is(lamp, year):
    lamp.now = TODAY.replace(year=year)
    await lamp.boot()
    assert (await lamp.served()).not_valid_before_utc.year >= 2026
    lamp.now, lamp.is_synchronised = TODAY + 1000 * DAY, True
    assert holds_at(await lamp.served(), lamp.now)


@pytest.mark.parametrize("behind", [100 * DAY, 20_000 * DAY])
async def test_a_clock_that_is_behind_at_boot_spoils_nothing(lamp, behind):
    await lamp.boot()
    good = await lamp.served()
    lamp.now -= behind
    await lamp.boot()
    assert await lamp.served() == good
    lamp.addresses = ["192.0.2.8"]
    assert holds_at(await lamp.served(), TODAY + 365 * DAY)


@pytest.mark.parametrize("file", [CERTIFICATE_FILE, KEY_FILE])
@pytest.mark.parametrize("damage", ["empty", "cut", "not text", "another lamp's"])
async def test_a_damaged_one_is_replaced_and_the_status_says_so(lamp, file, damage):
    await lamp.boot()
    others = (lamp.folder / file).read_bytes()
    lamp.folder = lamp.folder.with_name("second")
    await lamp.boot()
    first, whole = await lamp.served(), (lamp.folder / file).read_bytes()
    spoilt = {"empty": b"", "cut": whole[:150], "not text": b"\xff\0" * 99}.get(damage, others)
    (lamp.folder / file).write_bytes(spoilt)
    await lamp.boot()
    assert await lamp.served() != first
    assert (lamp.part.state, "damaged" in lamp.part.detail) == ("ready", True)


async def test_a_folder_that_cannot_be_written_is_told_and_tried_again(lamp):
    lamp.folder.touch()
    await lamp.boot()
    assert (lamp.part.state, "Cannot store" in lamp.part.detail) == ("missing", True)
    lamp.folder.unlink()
    first = await lamp.served()

    lamp.folder.rename(lamp.folder.with_name("gone"))
    lamp.folder.touch()
    lamp.now += 390 * DAY
    assert await lamp.served() == first
    assert (lamp.part.state, "cannot be renewed" in lamp.part.detail) == ("ready", True)


async def test_a_taken_port_is_used_once_it_is_free(lamp):
    with socket.create_server(("127.0.0.1", lamp.port)):
        await lamp.boot()
        assert (lamp.part.state, "LAMPD_HTTPS_PORT" in lamp.part.cure) == ("missing", True)
    await lamp.served()
    assert lamp.part.state == "ready"


@pytest.mark.parametrize(
    ("given", "port"),
    [
        ({}, None),
        ({"HOST": "0.0.0.0"}, 3443),
        ({"HOST": "::", "PORT": 3002}, 3444),
        ({"HOST": "0.0.0.0", "PORT": 65_535}, 65_093),
        ({"HOST": "0.0.0.0", "HTTPS_PORT": "Off"}, None),
        ({"HOST": "0.0.0.0", "HTTPS_PORT": "AUTO"}, 3443),
        ({"HTTPS_PORT": "8443"}, 8443),
    ],
)
def test_https_is_on_wherever_the_lamp_is_on_the_network(given, port):
    assert load_settings({"PORT": 3001} | given).https_port == port
