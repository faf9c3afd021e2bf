"""Matrices, strips, maps and RGBW, from the URL to the bytes on the wire."""

import itertools
import json
import time

import numpy as np
import pytest
from PIL import Image

from lampd.errors import Unavailable
from lampd.outputs import spi
from lampd.outputs.ddp import Ddp
from lampd.outputs.flashing import FlashLimiter
from lampd.outputs.levels import Levels
from lampd.outputs.shape import read_size
from lampd.outputs.target import read_targets
from lampd.outputs.wiring import CORNERS, Wiring
from lampd.outputs.wiring_card import card_for, cures
from tests.support.daemon import failure_of, lampd, result_of
from tests.support.leds import ws2812_frames
from tests.support.parts import eventually
from tests.support.programs import held, pattern
from tests.support.wled import FakeWled


def plain(count, *color):
    return np.tile(np.array(color, float), (count, 1))


@pytest.mark.parametrize(
    ("options", "kind", "lengths"),
    [
        ("size=480", 0x0B, [1440]),
        ("size=481", 0x0B, [1440, 3]),
        ("size=64x64&order=rgbw", 0x1B, [1440] * 11 + [544]),
    ],
)
def test_ddp_splits_a_frame_at_whole_leds_and_pushes_only_at_its_end(options, kind, lengths):
    with FakeWled(4096) as wled:
        (target,) = read_targets([f"{wled.url}&{options}"])
        pixels, device = np.random.RandomState(1).bytes(sum(lengths)), Ddp(target)
        device.open()
        device.send(pixels)
        device.close()
        (frame,) = eventually(lambda: wled.frames)
    assert frame[: target.led_count, : len(target.wiring.order)].tobytes() == pixels
    assert wled.headers == [
        (0x41 if number == len(lengths) - 1 else 0x40, 1, kind, 1, 1440 * number, length)
        for number, length in enumerate(lengths)
    ]


def test_one_daemon_drives_a_wired_matrix_a_map_and_an_rgbw_strip(start, tmp_path):
    (capture := tmp_path / "spi").touch()
    (ledmap := tmp_path / "ledmap.json").write_text(json.dumps({"map": [5, 4, -1, 2, 1, 0]}))
    with FakeWled(matrix=(16, 16)) as matrix, FakeWled(6) as mapped:
        urls = (
            f"{matrix.url}&size=16x16&serpentine&origin=bottom-left&gamma=1",
            f"{mapped.url}&ledmap={ledmap}&gamma=1",
            f"spi://{capture}?size=8&order=grbw&gamma=1",
        )
        daemon = start(LAMPD_OUTPUTS=",".join(urls))
        daemon.post("/solid", {"color": "#ff8040"})
        matrix.shows((255, 128, 64, 0))
        mapped.shows([(255, 128, 64, 0) if led != 3 else (0, 0, 0, 0) for led in range(6)])

        def on_spi():
            return ws2812_frames(capture.read_bytes()[-736:], 6.4e6, channels=4)

        eventually(lambda: on_spi() and on_spi()[-1].tolist() == [[64, 191, 0, 64]] * 8)
        corner = [{"type": "fill"}, {"type": "pixel", "x": 0, "y": 0, "color": "#ff0000"}]
        daemon.post("/program", held({"type": "render", "elements": corner}))
        # Row 1 is the fifteenth from the bottom, which runs from the left.
        eventually(lambda: np.flatnonzero(matrix.frames[-1].any(axis=1)).tolist() == [14 * 16 + 3])
        assert len(daemon.colors()) == 172

        assert "white run" in lampd("test-pattern", PORT=daemon.port).stdout
        eventually(lambda: (matrix.frames[-1][0] == (128, 128, 128, 0)).all())
        daemon.stop()
        assert (matrix.frames[-1].max(), on_spi()[-1].max()) == (0, 0)


def test_white_is_taken_out_after_gamma_so_that_the_colour_stays():
    for color in ((255, 255, 255), (255, 180, 120), (255, 128, 0)):
        three = Levels(dither=False).phases(plain(1, *color))[0, 0].astype(int)
        *rest, white = Levels(dither=False, has_white=True).phases(plain(1, *color))[0, 0]
        assert min(rest) == 0
        assert np.abs(np.array(rest, int) + white - three).max() <= 1


def test_one_percent_of_any_colour_lights_every_rgbw_led():
    for color in ((255, 255, 255), (255, 186, 186)):
        assert Levels(has_white=True).phases(plain(131, *color) / 100).max(axis=2).min() >= 1


@pytest.mark.parametrize(
    ("options", "limit_ma"),
    [
        ("size=60", 850),
        ("size=16x16&order=grbw", 850),
        ("size=32x32&max_ma=5000", 5000),
        ("size=64x64&order=grbw", 5954),
    ],
)
def test_the_current_limit_counts_every_led_and_channel(options, limit_ma):
    (target,) = read_targets([f"spi:///dev/spidev0.0?{options}"])
    count = target.led_count
    for frame in (plain(count, 255, 255, 255), np.random.RandomState(1).rand(count, 3) * 255):
        drawn_ma = max(count + phase.sum() * 20 / 255 for phase in target.levels.phases(frame))
        assert 0.75 * limit_ma < drawn_ma <= limit_ma


def test_spi_names_the_buffer_that_a_large_frame_needs(tmp_path, monkeypatch):
    (tmp_path / "bufsiz").write_text("32768\n")
    monkeypatch.setattr(spi, "_BUFFER_SIZE_FILE", tmp_path / "bufsiz")
    device = spi.Spi(*read_targets(["spi:///dev/null?size=64x64&order=grbw"]))
    with pytest.raises(Unavailable, match=r"too small.*spidev\.bufsiz=262144"):
        device.open()
    device.close()


@pytest.mark.parametrize("count", [1, 60, 256, 4096])
def test_a_strobe_on_a_quarter_of_any_leds_is_slowed(count):
    limiter, lit = FlashLimiter(3, count), plain(count, 0, 0, 0)
    lit[::4] = 255
    shown = [limiter.limited(lit * (tick // 3 % 2), tick * 1000 / 60).max() for tick in range(240)]
    assert 6 <= (np.diff(shown) > 100).sum() <= 3 * 4 + 1


def test_a_few_blinking_leds_that_fill_a_strip_are_held_to_the_flash_limit(start):
    dot = {"type": "render", "elements": [{"type": "fill"}, {"type": "pixel", "x": 4, "y": 6}]}
    with FakeWled(60) as wled:
        daemon = start(LAMPD_OUTPUTS=f"{wled.url}&size=60")
        daemon.post("/solid", {"color": "#000000"})
        wled.shows(0)
        wled.frames.clear()
        began_s = time.monotonic()
        daemon.post("/program", held(dot | {"movement": {"name": "blink", "speed": 100}}))

        def flashes():
            return (np.diff([int(frame.min(axis=0)[0] > 128) for frame in wled.frames]) == 1).sum()

        eventually(lambda: flashes() >= 8)
        assert flashes() <= 3 * (time.monotonic() - began_s + 1)


def test_every_wiring_of_a_matrix_shows_a_test_pattern_of_its_own():
    shape, seen = read_size("8x8"), set()
    card = card_for(shape, Wiring()).reshape(-1, 3)
    for origin, columns, serpentine in itertools.product(CORNERS, (False, True), (False, True)):
        wiring = Wiring(origin=origin, columns=columns, serpentine=serpentine)
        seen.add(card[wiring.cell_ids(shape)].tobytes())
    assert len(seen) == 16


def test_the_cures_of_a_strip_reverse_it_and_keep_its_white():
    said = dict(cures(Wiring(order="grbw"), read_size("60")))
    assert said["the white run is at the other end"] == "origin=top-right"
    assert said["the bars are green, red, blue"] == "order=rgbw"
    assert Wiring(origin="top-right").cell_ids(read_size("3")).tolist() == [2, 1, 0]


def test_render_draws_a_shape(tmp_path):
    (program := tmp_path / "red.json").write_text(json.dumps(held(pattern("solid", color="#f00"))))
    (ledmap := tmp_path / "map.json").write_text('{"width": 2, "map": [0, -1, 1, 2]}')
    out = tmp_path / "out.png"

    def drawn(*options):
        result_of("render", program, "--out", out, *options)
        with Image.open(out) as image:
            return (np.asarray(image)[19:-8:22, 19:-8:22] == (255, 0, 0)).all(axis=2)

    assert drawn("--size", "32x8").tolist() == [[True] * 32] * 8
    assert drawn("--ledmap", ledmap).tolist() == [[True, False], [True, True]]
    assert "4096" in failure_of("render", program, "--out", out, "--size", "65x64")
