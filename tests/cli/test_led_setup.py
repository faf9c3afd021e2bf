"""``lampd setup leds``, against stand-ins on the loopback interface."""

import io
import json
import os
import socket
import time
import tomllib

import pytest

from lampd.cli.arguments import build_parser
from lampd.cli.led_setup import command, discovery
from lampd.cli.setup import setup
from lampd.errors import LampError
from lampd.files import ServicePaths
from lampd.outputs import wled as wled_module
from tests.support.daemon import lampd
from tests.support.parts import free_port, one_at_a_time
from tests.support.wled import FakeWled, announced


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("LAMPD_CONFIG", str(path := tmp_path / "config" / "lampd.toml"))
    return path


@pytest.fixture
def known_names(monkeypatch):
    """Keeps the search and the look-up of names on this machine, and gives the names it knows."""
    names, look_up = {}, socket.getaddrinfo

    def numeric(host, port, family=0, type=0):
        return look_up(names.get(host, host), port, family, type, flags=socket.AI_NUMERICHOST)

    monkeypatch.setattr(socket, "getaddrinfo", numeric)
    monkeypatch.setattr(discovery, "_INTERFACES", ["127.0.0.1"])
    monkeypatch.setattr(discovery, "_LISTEN_S", 1.5)
    return names


@pytest.fixture
def set_up(capsys, known_names):
    def run(*words):
        setup(build_parser().parse_args(["setup", "leds", *words]))
        return capsys.readouterr().out

    return run


def outputs(file):
    return tomllib.loads(file.read_text())["outputs"]


@pytest.mark.parametrize("place", range(4))
def test_an_option_may_stand_anywhere(place):
    words = ["leds", "desk.local", "shelf.local"]
    args = build_parser().parse_args(["setup", *words[:place], "--json", *words[place:]])
    assert ([args.part, *args.addresses], args.json) == (words, True)


def test_two_commands_make_a_lamp_of_a_wled(file, start):
    with FakeWled(matrix=(16, 16), rgbw=True, name="Desk") as wled:
        said = lampd("setup", "leds", f"http://{wled.address}/settings/leds").stdout
        assert outputs(file) == [f"ddp://{wled.host}?size=16x16&order=rgbw&wled={wled.port}"]
        assert all(part in said for part in ('"Desk"', "850 mA", "`lampd run`"))
        daemon = start()
        daemon.post("/solid", {"color": "#ffffff"})
        wled.shows((0, 0, 0, 255))
        daemon.stop()


def test_the_search_finds_none_one_or_several(file, set_up, known_names, monkeypatch):
    with one_at_a_time("wled-mdns"), FakeWled(60) as strip, FakeWled(matrix=(32, 8)) as panel:
        with pytest.raises(LampError, match=r"No WLED was found.*Give the address"):
            set_up()
        with announced(strip):
            set_up()
        assert outputs(file) == [first := f"ddp://{strip.host}?size=60&wled={strip.port}"]

        known_names[name := f"wled-{panel.port}.local"] = panel.host
        with announced(strip, panel):
            found = discovery.discover()
        monkeypatch.setattr(command, "discover", lambda: found)
        with pytest.raises(LampError, match=r"(?s)2 WLED devices.*60 LEDs.*32x8 matrix.*--all"):
            set_up()
        assert outputs(file) == [first]
        set_up("--all")
        assert outputs(file) == [first, second := f"ddp://{name}?size=32x8&wled={panel.port}"]

        file.unlink()
        monkeypatch.setattr("sys.stdin", typed := io.StringIO("3\n2\n"))
        typed.isatty = lambda: True
        with pytest.raises(LampError, match="from 1 to 2"):
            set_up()
        set_up()
        assert outputs(file) == [second]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            '# Mine\nport = 4000  # not 3001\n\n[classifier]\nmode = "llm"\n',
            '# Mine\nport = 4000  # not 3001\noutputs = ["URL"]\n\n[classifier]\nmode = "llm"\n',
        ),
        (
            '\ufeffname = "Zoë"\r\nLAMPD_OUTPUTS = "ws://a?token=x,spi:///tmp/a"\r\n',
            '\ufeffname = "Zoë"\r\nLAMPD_OUTPUTS = ["ws://a?token=x", "spi:///tmp/a", "URL"]\r\n',
        ),
        (
            "[lampd]\noutputs = [\n  'ws://a',  # the hall\n]\n",
            "[lampd]\noutputs = [\n  'ws://a',  # the hall\n  \"URL\",\n]\n",
        ),
        ('outputs = "off"\n', 'outputs = ["URL"]\n'),
        ("port = 4000", 'port = 4000\noutputs = ["URL"]\n'),
    ],
)
def test_nothing_else_in_the_file_changes(file, set_up, before, after):
    file.parent.mkdir()
    file.write_bytes(before.encode())
    file.chmod(0o600)
    with FakeWled(60) as wled:
        set_up(wled.address)
        assert not json.loads(set_up(wled.address, "--json"))["changed"]
    url = f"ddp://{wled.host}?size=60&wled={wled.port}"
    assert file.read_bytes().decode() == after.replace("URL", url)
    assert file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("count", "before", "after"),
    [
        (120, "size=30&max_ma=2000&order=rgbw", "size=120&max_ma=2000&order=rgb"),
        (256, "size=16x16&serpentine", "size=16x16&serpentine"),
        (172, "ring_start=4", "ring_start=4"),
        (60, "ring_start=4", "size=60"),
    ],
)
def test_a_known_device_keeps_the_owners_options(file, set_up, known_names, count, before, after):
    file.parent.mkdir()
    file.write_text(f'outputs = ["ddp://desk.local?{before}"]')
    with FakeWled(count) as wled:
        known_names["desk.local"] = wled.host
        set_up(wled.address)
    assert outputs(file) == [f"ddp://desk.local?{after}&wled={wled.port}"]


def trickle(request):
    request.wfile.write(b"HTTP/1.1 200 OK\r\n")
    for _ in range(100):
        request.wfile.write(b"x")
        time.sleep(0.05)


def redirect(request):
    request.send_response(302)
    request.send_header("Location", "/json/state")
    request.end_headers()


@pytest.mark.parametrize(
    ("info", "cause"),
    [
        (b"<html>A printer</html>", "does not seem to be WLED"),
        ({"ver": "0.15", "leds": {"count": "many"}}, "does not seem to be WLED"),
        ({"ver": "0.15", "leds": {"count": 5000}}, "1 to 4096 LEDs"),
        pytest.param(b"[" * 100_000, "does not seem to be WLED", id="deep"),
        pytest.param(b" " * 1_000_000, "too long", id="long"),
        (redirect, "HTTP 302"),
        (trickle, "no whole reply came"),
    ],
)
def test_a_strange_reply_is_refused_and_nothing_is_written(file, set_up, monkeypatch, info, cause):
    if info is trickle:
        monkeypatch.setattr(wled_module, "_ANSWER_WITHIN_S", 0.3)
    with FakeWled() as wled, pytest.raises(LampError, match=cause):  # noqa: PT012
        wled.files["/json/info"] = info
        set_up(wled.address)
    assert not file.exists()


def test_a_devices_name_stays_text(file, set_up):
    with FakeWled(60, name='\x1b[2J"\nhost = "0.0.0.0' + "!" * 999).well_set_up() as wled:
        said = set_up(wled.address)
    assert (len(said.splitlines()), "\x1b" in said, len(said) < 500) == (3, False, True)
    assert list(tomllib.loads(file.read_text())) == ["outputs"]


def test_a_wrong_address_or_a_broken_file_is_named(file, set_up):
    with pytest.raises(LampError, match="No WLED answers"):
        set_up(f"127.0.0.1:{free_port()}")
    with pytest.raises(LampError, match="is not an address"):
        set_up("my lamp")
    file.parent.mkdir()
    file.write_text("port = ")
    with FakeWled() as wled, pytest.raises(LampError, match="not TOML"):
        set_up(wled.address)
    assert file.read_text() == "port = "


def test_the_services_file_needs_root_and_the_service_is_restarted(tmp_path, set_up, monkeypatch):
    service, ran = ServicePaths(tmp_path), []
    for path in (service.unit, service.settings):
        path.parent.mkdir(parents=True)
        path.touch(0o640)
    monkeypatch.delenv("LAMPD_CONFIG")
    monkeypatch.delenv("LAMPD_STATE_DIR")
    monkeypatch.setattr(command, "SERVICE", service)
    monkeypatch.setattr(command, "run", lambda *words: ran.append(words))
    with FakeWled(60) as wled:
        with monkeypatch.context() as unprivileged:
            unprivileged.setattr(os, "access", lambda *_: False)
            with pytest.raises(LampError, match="sudo lampd"):
                set_up(wled.address)
        set_up(wled.address)
    assert len(outputs(service.settings)) == 1
    assert service.settings.stat().st_mode & 0o777 == 0o640
    assert ran == [("systemctl", "restart", "lampd")]
