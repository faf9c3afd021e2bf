"""A real daemon, and the bytes that leave it."""

import os
import socket
import time

import numpy as np
import pytest

from lampd.outputs import spi
from lampd.outputs.target import read_targets
from lampd.outputs.wiring_card import CARD
from tests.support.daemon import failure_of, lampd, result_of
from tests.support.leds import DdpReceiver, RemoteController, ws2812_frames
from tests.support.parts import eventually
from tests.support.programs import held, pattern


@pytest.fixture
def wled():
    with DdpReceiver() as receiver:
        yield receiver


def last_spi_frame(capture):
    return ws2812_frames(capture.read_bytes()[-5000:].partition(bytes(200))[2], 3.4e6)[-1]


def test_three_outputs_show_one_frame_each_in_its_wiring_and_end_black(start, wled, tmp_path):
    (capture := tmp_path / "spi").touch()
    with RemoteController() as remote:
        urls = (f"{wled.url}?gamma=1&serpentine", f"spi://{capture}", f"{remote.url}?token=a+b")
        daemon = start(LAMPD_OUTPUTS=",".join(urls))
        daemon.post("/solid", {"color": "#000000"})
        daemon.post("/led/10", {"color": "#ff8000"})

        def only(place, color):
            frame = np.zeros((172, 3))
            frame[place] = color
            return frame

        def on_spi():
            return last_spi_frame(capture)

        wled.shows(only(19, (255, 128, 0)))
        remote.shows(only(10, (255, 128, 0)))
        eventually(lambda: (on_spi() == only(10, (56, 255, 0))).all())
        assert (remote.kinds[0], remote.paths) == ("stop", ["/ws?token=a%2Bb"])
        assert "a+b" not in daemon.log + daemon.http.get("/health").text

        daemon.stop()
        assert [frame.max() for frame in (wled.frames[-1], remote.frames[-1], on_spi())] == [0] * 3
    flags, sequence, *rest = zip(*wled.headers, strict=True)
    assert (set(flags), *map(set, rest)) == ({0x41}, {0x0B}, {1}, {0}, {516})
    assert list(sequence) == [n % 15 + 1 for n in range(len(sequence))]


@pytest.mark.parametrize(("buffer", "speed_hz"), [(4096, 3.4e6), (32768, 6.4e6)])
def test_spi_keeps_ws2812_timing_in_one_transfer(buffer, speed_hz, tmp_path, monkeypatch):
    (tmp_path / "bufsiz").write_text(f"{buffer}\n")
    (capture := tmp_path / "spi").touch()
    monkeypatch.setattr(spi, "_BUFFER_SIZE_FILE", tmp_path / "bufsiz")
    device, pixels = spi.Spi(*read_targets([f"spi://{capture}"])), bytes(range(256)) * 2 + b"last"
    device.open()
    device.send(pixels)
    device.close()
    assert [frame.tobytes() for frame in ws2812_frames(capture.read_bytes(), speed_hz)] == [pixels]
    assert capture.stat().st_size <= buffer


def test_a_still_light_is_repeated_so_that_wled_keeps_it(start, wled):
    start(LAMPD_OUTPUTS=wled.url).post("/solid", {"color": "#ff0000"})
    wled.shows((255, 0, 0))
    count = len(wled.frames)
    eventually(lambda: len(wled.frames) >= count + 2)
    assert (wled.frames[-1] == (255, 0, 0)).all()


@pytest.mark.parametrize("kind", [DdpReceiver, RemoteController])
def test_an_output_that_goes_is_reported_and_gets_the_light_when_it_is_back(start, kind):
    with kind() as first:
        daemon = start(LAMPD_OUTPUTS=first.url)
        eventually(lambda: daemon.part("output 1")["state"] == "ready")
    daemon.post("/solid", {"color": "#00ff00"})
    eventually(lambda: daemon.part("output 1")["state"] == "missing")
    with kind(first.port) as second:
        second.shows((0, 255, 0))
        eventually(lambda: daemon.part("output 1")["state"] == "ready")


def test_stalled_and_missing_outputs_hold_up_no_other(start, wled, tmp_path):
    os.mkfifo(fifo := tmp_path / "fifo")
    unread = os.open(fifo, os.O_RDONLY | os.O_NONBLOCK)
    with socket.create_server(("127.0.0.1", 0)) as mute:
        stalled = f"spi://{fifo},ws://127.0.0.1:{mute.getsockname()[1]},spi://{tmp_path}/none"
        daemon = start(LAMPD_OUTPUTS=f"{stalled},{wled.url}")
        daemon.say("rainbow")
        eventually(lambda: all(daemon.part(f"output {n}")["state"] == "missing" for n in (1, 2, 3)))
        daemon.say("blue")
        wled.shows((0, 0, 255))
        daemon.stop()
    os.close(unread)


def test_flashing_by_direct_commands_is_limited_too(start, wled):
    daemon = start(LAMPD_OUTPUTS=wled.url)
    daemon.post("/solid", {"color": "#000000"})
    wled.shows((0, 0, 0))
    wled.frames.clear()
    began_s = time.monotonic()
    for color in ["#ffffff", "#000000"] * 30 + ["#ff0000"]:
        daemon.post("/solid", {"color": color})
        time.sleep(0.03)
    wled.shows((255, 0, 0))
    flashes = (np.diff([int(frame.max() > 128) for frame in wled.frames]) == 1).sum()
    assert 2 <= flashes <= 3 * (time.monotonic() - began_s + 1)


def flashes_while_sent(daemon, wled, frames, led):
    """How often one LED got much brighter while the frames took turns, and how often it may."""
    bodies = [{"leds": [{"id": n, "color": c} for n, c in enumerate(frame)]} for frame in frames]
    wled.frames.clear()
    began_s = time.monotonic()
    for body in bodies * 20:
        daemon.post("/leds", body)
        time.sleep(0.04)
    levels = [int(frame[led].max()) for frame in list(wled.frames)]
    return (np.diff(levels) > 25).sum(), 3 * (time.monotonic() - began_s + 1)


def test_halves_that_are_swapped_by_direct_commands_are_limited(start, wled):
    white, black = ["#ffffff"] * 70, ["#000000"] * 70
    daemon = start(LAMPD_OUTPUTS=wled.url)
    flashes, allowed = flashes_while_sent(daemon, wled, [white + black, black + white], 0)
    assert 2 <= flashes <= allowed


def test_the_current_limit_does_not_spread_a_small_flash_over_the_lamp(start, wled):
    steady, black = ["#ffffff"] * 45, ["#000000"] * 127
    frames = [steady + black, steady + steady[:13] + black[13:]]
    daemon = start(LAMPD_OUTPUTS=f"{wled.url}?max_ma=2900")
    flashes, allowed = flashes_while_sent(daemon, wled, frames, 0)
    assert 2 <= flashes <= allowed


def test_the_test_pattern_leaves_the_lamp_alone_and_ends_at_the_next_change(start, wled):
    daemon = start(LAMPD_OUTPUTS=f"{wled.url}?gamma=1")
    daemon.post("/program", held(pattern("solid", color="#ff0000")))
    assert "origin=bottom-left" in lampd("test-pattern", PORT=daemon.port).stdout
    wled.shows(CARD)
    daemon.shows("#ff0000")
    daemon.say("blue")
    wled.shows((0, 0, 255))


def test_the_test_pattern_needs_no_daemon_but_an_output(wled):
    result_of("test-pattern", "--seconds", 1, LAMPD_OUTPUTS=f"{wled.url}?gamma=1")
    assert ((wled.frames[0] == CARD).all(), wled.frames[-1].max()) == (True, 0)
    assert "LAMPD_OUTPUTS" in failure_of("test-pattern")
