import contextlib
import json
import socket as sockets

import pytest

from lampd.api.web.broadcast import MAX_CLIENTS, Broadcast
from lampd.errors import Busy
from lampd.light.frame import BLACK
from tests.support.daemon import all_leds, receive
from tests.support.programs import render, solid, step


def test_a_client_gets_the_state_then_a_full_frame_then_nothing_while_still(start):
    with start().socket() as socket:
        state, bulk = (json.loads(socket.recv(30)) for _ in range(2))
        assert (state["type"], bulk["type"]) == ("state", "bulk")
        assert state["leds"] == bulk["leds"]
        assert [led["id"] for led in bulk["leds"]] == list(range(172))
        with pytest.raises(TimeoutError):
            socket.recv(0.5)


def test_commands_reach_every_client_with_their_echo(daemon):
    with daemon.socket() as sender, daemon.socket() as watcher:
        receive(watcher, "state")
        sender.send(json.dumps({"type": "led", "id": 3, "color": "#F00"}))
        for socket in (sender, watcher):
            assert receive(socket, "led") == {"type": "led", "id": 3, "color": "#ff0000"}
            receive(socket, "bulk", lambda message: message["leds"][3]["color"] == "#ff0000")

        sender.send(json.dumps(render({"type": "fill", "color": "#00ff00"})))
        receive(watcher, "bulk", lambda message: message["leds"][3]["color"] == "#00ff00")
        sender.send(json.dumps({"type": "gradient", "colors": ["#0000ff"]}))
        receive(watcher, "state", all_leds("#0000ff"))
        sender.send(json.dumps({"type": "stop"}))
        assert receive(watcher, "stop") == {"type": "stop"}


def test_junk_is_dropped_and_the_socket_lives_on(daemon):
    with daemon.socket() as socket:
        receive(socket, "state")
        for junk in (
            "{",
            "[]",
            "null",
            b"\xff",
            '{"type":[]}',
            '{"type":"x"}',
            json.dumps(solid("x")),
        ):
            socket.send(junk)
        socket.send('{"type":"getState"}')
        assert all_leds("#102030")(receive(socket, "state"))


def test_the_halo_is_tinted_directly_before_a_full_frame(daemon):
    with daemon.socket() as socket:
        daemon.say("#4455ee")
        tint = receive(socket, "pattern", lambda message: message["params"]["color"] == "#4455ee")
        assert tint["name"] == "solid"
        assert all_leds("#4455ee")(json.loads(socket.recv(30)))


def test_program_events(daemon):
    with daemon.socket() as socket:
        receive(socket, "bulk")
        daemon.post(
            "/program", {"name": "P", "steps": [step("a", solid("red"), 50)], "loop": {"count": 2}}
        )
        events = [receive(socket, "program_status") for _ in range(5)]
    assert [(event["event"], event.get("loop")) for event in events[:4]] == [
        ("program_started", {"iteration": 0, "total": 2}),
        ("step_started", {"iteration": 0, "total": 2}),
        ("loop_iteration", {"iteration": 1, "total": 2}),
        ("step_started", {"iteration": 1, "total": 2}),
    ]
    assert events[4] == {"type": "program_status", "event": "program_complete", "state": "idle"}


def test_a_racing_program_does_not_flood_and_its_end_is_still_told(daemon):
    program = {"steps": [step(str(n), solid("red"), 0) for n in range(10)], "loop": {"count": 100}}
    with daemon.socket() as socket:
        receive(socket, "bulk")
        daemon.post("/program", program)
        told = 0
        while receive(socket, "program_status")["event"] != "program_complete":
            told += 1
    assert 0 < told < 200  # of 1100


def test_a_client_that_stops_reading_holds_up_nobody_and_misses_what_is_stale(daemon):
    narrow = sockets.socket()
    narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", daemon.port))
    with daemon.socket(sock=narrow, max_queue=1) as stalled, daemon.socket() as reader:
        daemon.post("/pattern", {"name": "rainbow"})
        for _ in range(200):
            receive(reader, "bulk")
        daemon.post("/solid", {"color": "#00ff00"})
        stale = 0
        while not all_leds("#00ff00")(receive(stalled, "bulk")):
            stale += 1
    assert stale < 60  # what the socket buffers hold


async def test_a_waiting_client_holds_one_frame_and_a_bounded_number_of_messages():
    broadcast = Broadcast(BLACK)
    with broadcast.client() as client:
        for level in range(256):
            broadcast.show(bytes([level]) * BLACK.size)
            broadcast.announce({"type": "note", "level": level})
        *notes, frame = map(json.loads, await client.next_messages())
    assert [note["level"] for note in notes] == list(range(192, 256))
    assert all_leds("#ffffff")(frame)


async def test_clients_are_limited():
    broadcast = Broadcast(BLACK)
    with contextlib.ExitStack() as stack:
        for _ in range(MAX_CLIENTS):
            stack.enter_context(broadcast.client())
        with pytest.raises(Busy):
            stack.enter_context(broadcast.client())
