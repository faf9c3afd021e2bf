import contextlib
import json
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from lampd.api.web.bodies import MAX_JSON_BYTES
from tests.support.daemon import receive
from tests.support.parts import eventually
from tests.support.programs import solid, step

LARGE_FILES = {
    "/audio": 16 * 2**20,
    "/saved/import": 201 * 16 * 2**20,
    "/phrases/import": 4 * 2**20,
}


def routes_with_a_body(daemon):
    paths = daemon.get("/openapi.json")["paths"]
    found = [path for path, verbs in paths.items() if "requestBody" in verbs.get("post", {})]
    assert len(found) > 15
    return [path.format(id=1, led_id=1, verb="skip") for path in found]


def begin_upload(daemon, path, length):
    line = socket.create_connection(("127.0.0.1", daemon.port), 30)
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n"
    line.sendall(head.encode())
    return line


def test_a_body_that_is_too_large_is_refused_before_it_is_sent(daemon):
    for path in routes_with_a_body(daemon):
        limit = LARGE_FILES.get(path, MAX_JSON_BYTES)
        with begin_upload(daemon, path, limit + 1) as line:
            assert line.recv(12) == b"HTTP/1.1 413", path


def test_so_is_one_that_does_not_tell_its_length(daemon):
    response = daemon.http.post("/prompt", content=iter([b" " * 60_000] * 2))
    assert (response.status_code, "100 KiB" in response.json()["error"]) == (413, True)


@pytest.mark.parametrize(
    "body", [b"[" * 40_000 + b"]" * 40_000, b'{"a":' * 9000 + b"1" + b"}" * 9000, b"\xff\xfe{"]
)
def test_no_route_is_upset_by_deep_nesting_or_stray_bytes(daemon, body):
    for path in set(routes_with_a_body(daemon)) - {"/audio"}:
        assert daemon.http.post(path, content=body).status_code == 400, path
    daemon.shows("#102030")


def test_a_program_or_a_text_past_its_limit_is_told_the_limit(daemon):
    steps = [step(str(n), solid("#f00"), 1) for n in range(1001)]
    for path, body in (("/program", {"steps": steps}), ("/prompt", {"prompt": "red " * 251})):
        response = daemon.http.post(path, content=json.dumps(body, separators=(",", ":")))
        assert (response.is_client_error, "1000" in response.json()["error"]) == (True, True)
    daemon.shows("#102030")


def test_a_large_message_closes_only_its_own_socket(daemon):
    with daemon.socket() as other, daemon.socket() as sender:
        sender.send(" " * (MAX_JSON_BYTES + 1))
        with pytest.raises(ConnectionClosed, match="1009"):
            receive(sender, "never")
        daemon.post("/stop")
        receive(other, "stop")


def test_the_129th_client_is_refused_until_one_leaves(start):
    daemon = start()

    def admitted():
        with contextlib.suppress(InvalidStatus), daemon.socket() as client:
            return receive(client, "state")

    with contextlib.ExitStack() as stack:
        clients = [stack.enter_context(daemon.socket(max_queue=None)) for _ in range(128)]
        with pytest.raises(InvalidStatus, match="429"):
            daemon.socket()
        assert daemon.say("red")["reply"] == "Showing Red."
        clients[0].close()
        eventually(admitted)


def test_heavy_work_is_limited_while_in_flight_and_off_still_works(daemon):
    def probe():
        return daemon.http.post("/saved/import", content=b"no file")

    with contextlib.ExitStack() as stack:
        # A probe holds a slot for a moment, so an upload may be refused and need replacing.
        for _ in range(30):
            if (response := probe()).status_code != 400:
                break
            stack.enter_context(begin_upload(daemon, "/saved/import", 10))
        assert (response.status_code, "8 imports" in response.json()["error"]) == (429, True)
        assert daemon.say("off")["source"] == "command"
    eventually(lambda: probe().status_code == 400)


@pytest.mark.parametrize("at_once", [1, 20])
def test_ordinary_requests_are_never_throttled(daemon, at_once):
    with ThreadPoolExecutor(at_once) as pool:
        replies = pool.map(daemon.say, (f"{n % 90 + 10}%" for n in range(300)))
        assert all(reply["success"] for reply in replies)
