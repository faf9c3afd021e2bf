import pytest
from websockets.exceptions import InvalidStatus

from lampd.api.access_token import known_token, required_token
from lampd.settings import load_settings
from tests.support.daemon import lampd, receive

PREFLIGHT = {
    "Access-Control-Request-Method": "POST",
    "Access-Control-Request-Headers": "content-type",
}


def socket_status(daemon, *query, **options):
    try:
        with daemon.socket(*query, **options) as socket:
            receive(socket, "state")
    except InvalidStatus as refusal:
        return refusal.response.status_code
    return 200


@pytest.mark.parametrize(
    ("origin", "status"),
    [
        ("http://localhost:8000", 200),
        ("http://[::1]:5173", 200),
        ("http://localhost.example", 403),
        ("null", 403),
    ],
)
def test_only_our_own_and_loopback_pages_are_let_in(daemon, origin, status):
    for response in (
        daemon.http.options("/prompt", headers={"Origin": origin} | PREFLIGHT),
        daemon.http.post("/prompt", json={"prompt": "off"}, headers={"Origin": origin}),
    ):
        assert response.status_code == status
        assert response.headers.get("access-control-allow-origin") == (
            origin if status == 200 else None
        )
    assert daemon.get("/lamp")["on"] is (status != 200)
    assert socket_status(daemon, origin=origin) == status


@pytest.mark.parametrize(("auth", "at_home"), [("auto", 401), ("off", 200)])
def test_a_public_name_cannot_pass_for_our_own(start, auth, at_home):
    daemon = start(LAMPD_AUTH=auth)
    for host, status in (("pi.local:3001", at_home), ("pi", at_home), ("a.example", 403)):
        headers = {"Host": host, "Origin": f"http://{host}"}
        assert daemon.http.get("/lamp", headers=headers).status_code == status


def test_an_emulator_opened_from_a_file_can_be_admitted(start):
    assert (
        socket_status(start(LAMPD_ALLOWED_ORIGINS="http://a.example/, null"), origin="null") == 200
    )


def test_with_a_token_every_route_needs_it(start):
    daemon = start(LAMPD_TOKEN="sesame")
    for path in ("/", "/health", "/docs", "/page/main.js", "/lamp?token=wrong", "/lamp?token=é"):
        assert daemon.http.get(path).status_code == 401
    assert socket_status(daemon) == 401

    assert daemon.http.options("/prompt", headers={"Origin": daemon.url} | PREFLIGHT).is_success
    assert daemon.http.get("/lamp", headers={"Authorization": "Bearer sesame"}).is_success
    assert daemon.http.get("/lamp?token=sesame").is_success
    assert socket_status(daemon, "?token=sesame") == 200
    assert lampd("say", "red", PORT=daemon.port, LAMPD_TOKEN="sesame").returncode == 0
    assert "LAMPD_TOKEN" in lampd("say", "red", PORT=daemon.port).stderr
    assert "sesame" not in daemon.log


def test_a_private_token_is_made_once(tmp_path):
    def settings(**given):
        return load_settings({"LAMPD_STATE_DIR": tmp_path / "state"} | given)

    assert required_token(settings(LAMPD_HOST="0.0.0.0", LAMPD_AUTH="off")) is None
    token = required_token(settings())
    assert len(token) >= 32
    assert token == required_token(settings(LAMPD_HOST="::")) == known_token(settings())
    assert (tmp_path / "state" / "token").stat().st_mode & 0o777 == 0o600
