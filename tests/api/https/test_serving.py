"""A daemon that serves HTTPS beside HTTP, and what the commands say of it."""

import hashlib
import socket
import ssl

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.daemon import lampd, receive, result_of
from tests.support.home_network import trusting
from tests.support.parts import free_port


def client(daemon, folder):
    url = f"https://127.0.0.1:{daemon.https_port}"
    return httpx.Client(base_url=url, verify=trusting(folder), trust_env=False, timeout=60)


def test_both_ports_serve_one_lamp_behind_one_guard(start_secure, tmp_path):
    daemon = start_secure()
    with client(daemon, tmp_path) as https:
        for path in ("/lamp", "/https", "/manifest.webmanifest", "/token/wrong/lamp"):
            assert https.get(path).status_code == 401
        assert https.get("/lamp", headers={"Host": "a.example"}).status_code == 403
        foreign = {"Origin": "https://a.example"}
        for path in ("/lamp?token=sesame", "/token/wrong/lamp?token=sesame"):
            assert https.get(path, headers=foreign).status_code == 403
        assert https.post("/solid?token=sesame", content=b" " * 300_000).status_code == 413

        opened = https.get("/?token=sesame", headers={"Accept": "text/html"})
        assert {"Secure", "HttpOnly"} < set(opened.headers["set-cookie"].split("; "))
        assert https.post("/solid", json={"color": "#00ff00"}).is_success
        assert https.get("/scenes").json() == daemon.get("/scenes")
        assert https.get("/lamp", headers={"Origin": daemon.url}).status_code == 401
    daemon.shows("#00ff00")

    address, tls = f"wss://127.0.0.1:{daemon.https_port}/ws", trusting(tmp_path)
    with pytest.raises(InvalidStatus, match="401"), connect(address, ssl=tls, proxy=None):
        pass
    with connect(f"{address}?token=sesame", ssl=tls, proxy=None, close_timeout=0.5) as secure:
        assert receive(secure, "state")["leds"][0]["color"] == "#00ff00"


def test_over_https_too_only_a_proxy_on_this_machine_needs_the_token(start_secure, tmp_path):
    with client(start_secure(LAMPD_TOKEN=""), tmp_path) as https:
        assert https.get("/lamp").is_success
        for sign in ({"X-Forwarded-For": "192.0.2.7"}, {"Via": "1.1 a"}, {"Host": "localhost:1"}):
            assert https.get("/lamp", headers=sign).status_code == 401


def test_clients_that_speak_no_tls_or_distrust_it_are_closed_without_a_word(start_secure, tmp_path):
    daemon = start_secure()
    address = ("127.0.0.1", daemon.https_port)
    with socket.create_connection(address, 30) as line:
        line.sendall(b"GET /lamp?token=sesame HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert b"HTTP" not in line.makefile("rb").read()
    with socket.create_connection(address, 30) as line, pytest.raises(ssl.SSLCertVerificationError):
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).wrap_socket(line, server_hostname="localhost")
    with client(daemon, tmp_path) as https:
        assert https.get("/lamp?token=sesame").is_success
    assert "SSL" not in daemon.log


def test_the_link_is_https_and_tells_of_the_warning(start_secure):
    daemon = start_secure()
    run = lampd("link", **daemon.settings)
    assert run.stdout.splitlines() == [
        f"https://127.0.0.1:{daemon.https_port}/?token=sesame",
        f"or {daemon.url}/?token=sesame",
    ]
    served = ssl.PEM_cert_to_DER_cert(ssl.get_server_certificate(("127.0.0.1", daemon.https_port)))
    fingerprint = hashlib.sha256(served).digest().hex(":").upper()
    assert "will warn" in run.stderr
    assert fingerprint in run.stderr
    assert fingerprint in lampd("doctor", "https", **daemon.settings).stdout


def test_with_its_port_taken_the_lamp_runs_on_and_every_command_says_so(start_secure):
    port = free_port()
    with socket.create_server(("127.0.0.1", port)):
        assert "is taken by" in lampd("doctor", "https", LAMPD_HTTPS_PORT=port).stdout
        daemon = start_secure(LAMPD_HTTPS_PORT=port)
        assert daemon.say("off")["source"] == "command"
        for command in (["status"], ["doctor", "https"], ["link"]):
            run = lampd(*command, **daemon.settings)
            assert f"Port {port} is already in use" in " ".join((run.stdout + run.stderr).split())
        assert result_of("link", **daemon.settings)["url"].startswith(daemon.url)


def test_doctor_finds_a_damaged_certificate_and_an_open_key(start_secure, tmp_path):
    (tmp_path / "https-certificate.pem").write_text("damaged")
    given = {"LAMPD_STATE_DIR": tmp_path, "LAMPD_HTTPS_PORT": free_port()}
    assert "is damaged" in lampd("doctor", "https", **given).stdout
    daemon = start_secure()
    (tmp_path / "https-key.pem").chmod(0o644)
    told = " ".join(lampd("doctor", "https", **daemon.settings).stdout.split())
    assert "was damaged" in told
    assert "open to every user" in told


def test_the_installed_page_starts_with_the_token_only_where_it_must(start_secure):
    daemon = start_secure()
    for device, start_url in (("iPhone", "./?token=sesame"), ("Linux; Android 15", "./")):
        headers = {"User-Agent": f"Mozilla/5.0 ({device})", "Cookie": "lampd_token=sesame"}
        manifest = daemon.http.get("/manifest.webmanifest", headers=headers)
        assert manifest.json()["start_url"] == start_url
        assert manifest.headers["cache-control"] == "no-store"


def test_the_manifest_gives_no_token_to_one_who_came_without(daemon):
    assert daemon.get("/manifest.webmanifest")["start_url"] == "./"
    assert daemon.get("/https") == {"port": None, "fingerprint": None}
