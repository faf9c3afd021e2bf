"""A request that came through a proxy needs the token, even where this machine needs none."""

import os
import socket
import ssl
import subprocess
from pathlib import Path

import httpx
import psutil
import pytest
from starlette.requests import HTTPConnection
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from lampd.api.web.proxies import came_through_proxy
from tests.api.web.test_guard import socket_status
from tests.support.daemon import Daemon, failure_of, lampd, receive, result_of
from tests.support.parts import eventually, free_port, program

MANUAL = Path(__file__).parents[2] / "docs" / "reference" / "network.md"
NGINX = """
daemon off; pid nginx.pid; error_log stderr; events {{}}
http {{
    access_log off; client_body_temp_path .; proxy_temp_path .;
    fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
        {location}
    }}
}}
"""
PASS = "proxy_pass http://127.0.0.1:3001;"
UPGRADE = "proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade;"


@pytest.fixture(scope="module")
def lamp(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lamp")
    lamp = Daemon(folder)
    lamp.settings = {"PORT": lamp.port, "LAMPD_STATE_DIR": folder}
    yield lamp
    lamp.stop()


@pytest.fixture(scope="module")
def token(lamp):
    return result_of("link", **lamp.settings)["token"]


@pytest.fixture
def nginx(lamp, tmp_path, monkeypatch):
    """Starts the real nginx with TLS in front of the lamp, and gives its URL and whom to trust."""
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}:/usr/sbin")
    running = []

    def start(location):
        port = free_port()
        certify = "req -x509 -newkey ed25519 -nodes -keyout key.pem -out cert.pem -subj /CN=lamp"
        command = [program("openssl"), *certify.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
        location = location.replace(":3001", f":{lamp.port}")
        (tmp_path / "nginx.conf").write_text(NGINX.format(port=port, location=location))
        running.append(subprocess.Popen([program("nginx"), "-p", tmp_path, "-c", "nginx.conf"]))
        eventually((tmp_path / "nginx.pid").exists)
        return f"https://127.0.0.1:{port}", ssl.create_default_context(cafile=tmp_path / "cert.pem")

    yield start
    for process in running:
        process.terminate()
        process.wait(20)


@pytest.mark.parametrize(
    "header",
    [
        "Forwarded: for=192.0.2.9",
        "X-Forwarded-For: 192.0.2.9",
        "X-Forwarded-For: 127.0.0.1",
        "X-Forwarded-For: ",
        "X-Forwarded-Proto: https",
        "X-Forwarded-Host: localhost",
        "X-Real-IP: 192.0.2.9",
        "CF-Connecting-IP: 192.0.2.9",
        "Via: 1.1 Caddy",
    ],
)
def test_a_proxys_header_calls_for_the_token(lamp, header):
    headers = dict([header.split(": ")])
    assert lamp.http.get("/history", headers=headers).status_code == 401
    assert lamp.http.post("/stop?token=wrong", headers=headers).status_code == 401
    assert socket_status(lamp, additional_headers=headers) == 401


@pytest.mark.parametrize("host", ["pi.local", "pi:3001", "192.0.2.7", "localhost:1", "localhost:x"])
def test_so_does_another_name_or_port(lamp, host):
    assert lamp.http.get("/history", headers={"Host": host}).status_code == 401


def test_this_machine_needs_none(lamp, tmp_path):
    for host in ("localhost", f"LocalHost:{lamp.port}", f"[::1]:{lamp.port}", "lamp.localhost"):
        assert lamp.http.get("/", headers={"Host": host, "Accept": "text/html"}).is_success
    assert socket_status(lamp, origin=lamp.url) == 200
    assert lampd("status", PORT=lamp.port, LAMPD_STATE_DIR=tmp_path).returncode == 0


@pytest.mark.parametrize("host", ["127.0.0.1", "::1"])
def test_a_proxy_cannot_hide_its_account_by_hanging_up_first(host):
    if host not in (each.address for at in psutil.net_if_addrs().values() for each in at):
        pytest.skip(f"this machine has no {host}")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.create_server((host, 0), family=family) as listener:
        server = listener.getsockname()[:2]
        with socket.create_connection(server) as line:
            ends = {"client": line.getsockname()[:2], "server": server}
            request = HTTPConnection({"type": "http", "http_version": "1.1", "headers": [], **ends})
            assert not came_through_proxy(request)
        assert came_through_proxy(request)


def test_the_token_from_lampd_link_lets_a_visitor_in_by_a_public_name(lamp, token):
    headers = {"Host": "lamp.example", "X-Forwarded-For": "192.0.2.9"}
    assert lamp.http.get("/history", headers=headers).status_code == 401
    assert lamp.http.get(f"/history?token={token}", headers=headers).is_success
    assert token not in lamp.log


def test_lampd_link_gives_no_token_that_the_daemon_would_refuse(lamp, tmp_path):
    assert "does not have" in failure_of("link", PORT=lamp.port, LAMPD_STATE_DIR=tmp_path)
    assert "not an address" in failure_of("link", "ftp://lamp", **lamp.settings)


@pytest.mark.parametrize("more", ["", UPGRADE, f"proxy_http_version 1.1; {UPGRADE}"])
def test_nginx_needs_the_token_even_if_it_adds_no_header(nginx, more):
    if "1.1" in more and os.getuid():
        pytest.skip("only root can start nginx under an account of its own")
    url, trust = nginx(f"location / {{ {PASS} {more} }}")
    assert httpx.get(f"{url}/history", verify=trust, trust_env=False).status_code == 401
    with pytest.raises(InvalidStatus, match="401"):
        connect(f"{url.replace('http', 'ws')}/ws", ssl=trust, proxy=None).close()


def test_the_page_works_through_nginx_as_the_manual_sets_it_up(lamp, nginx):
    url, trust = nginx(MANUAL.read_text().split("```nginx")[1].split("```")[0])
    link = result_of("link", url, **lamp.settings)["url"]
    with httpx.Client(base_url=url, verify=trust, trust_env=False) as browser:
        assert browser.get("/", headers={"Accept": "text/html"}).status_code == 401
        cookie = browser.get(link, headers={"Accept": "text/html"}).headers["set-cookie"]
        assert "Secure" in cookie
        file = b"[" + b" " * 2**21 + b"]"  # more than nginx takes by default
        assert browser.post("/saved/import", content=file, headers={"Origin": url}).is_success
    options = {"origin": url, "additional_headers": {"Cookie": cookie.split(";")[0]}}
    with connect(f"{url.replace('http', 'ws')}/ws", ssl=trust, proxy=None, **options) as page:
        receive(page, "state")


def test_a_lamp_that_cannot_store_a_token_serves_this_machine_and_no_proxy(start, tmp_path):
    (tmp_path / "token").mkdir()
    lamp = start()
    assert lamp.http.get("/lamp").is_success
    assert lamp.http.get("/lamp?token=", headers={"Via": "1.1 proxy"}).status_code == 401


def test_auth_off_leaves_the_asking_to_the_proxy(start):
    assert start(LAMPD_AUTH="off").http.get("/lamp", headers={"Via": "1.1 proxy"}).is_success
