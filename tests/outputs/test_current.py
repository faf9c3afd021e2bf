"""The current limit, from the setting to the bytes on the wire and the status."""

import asyncio
import logging

import numpy as np
import pytest

from lampd.daemon.health import Health
from lampd.daemon.player import Player
from lampd.daemon.supervisors import outputs as outputs_module
from lampd.outputs.target import read_targets
from lampd.outputs.wiring_card import CARD
from lampd.settings import load_settings
from tests.support.daemon import lampd
from tests.support.leds import ws2812_frames
from tests.support.parts import eventually

WHITE = np.full((172, 3), 255.0)


def milliamps(frame):
    return 172 + frame.sum() * 20 / 255


def test_spi_stays_within_850_ma_from_the_first_frame_and_status_says_so(start, tmp_path):
    (capture := tmp_path / "spi").touch()
    daemon = start(LAMPD_OUTPUTS=f"spi://{capture}")
    daemon.post("/solid", {"color": "#ffffff"})
    eventually(lambda: "850 mA is dimming" in daemon.part("output 1")["detail"])
    assert f"spi://{capture}?max_ma=" in lampd("status", PORT=daemon.port).stdout
    daemon.stop()
    frames = set(np.frombuffer(capture.read_bytes(), "V2320").tolist())
    drawn = [milliamps(ws2812_frames(frame, 3.4e6)[0]) for frame in frames]
    assert 780 < max(drawn) <= 850


@pytest.mark.parametrize(
    ("url", "least_ma", "most_ma"),
    [
        ("spi:///dev/spidev0.0", 780, 850),
        ("spi:///dev/spidev0.0?gamma=off&dither=off", 780, 850),
        ("spi:///dev/spidev0.0?max_ma=3000", 2900, 3000),
        ("spi:///dev/spidev0.0?max_ma=off", 10_492, 10_492),
        ("ddp://wled.local", 10_492, 10_492),
        ("ws://controller.local", 10_492, 10_492),
    ],
)
def test_only_spi_has_a_default_limit_and_the_owners_word_wins(url, least_ma, most_ma):
    (target,) = read_targets([url])
    assert least_ma <= max(map(milliamps, target.levels.phases(WHITE))) <= most_ma
    assert max(map(milliamps, target.levels.phases(CARD))) <= most_ma


def test_the_status_follows_the_light_but_not_a_blink_and_is_logged_once(
    tmp_path, monkeypatch, caplog
):
    (capture := tmp_path / "spi").touch()
    monkeypatch.setattr(outputs_module, "_LOOK_EVERY_S", 0)
    caplog.set_level(logging.INFO)
    now_ms, health = 0, Health()
    player = Player(lambda: now_ms)
    settings = load_settings({"LAMPD_STATE_DIR": tmp_path, "LAMPD_OUTPUTS": f"spi://{capture}"})
    outputs = outputs_module.OutputSupervisor(settings, player, health)

    async def says_dimming_each_second(levels):
        nonlocal now_ms
        running, said = asyncio.create_task(outputs.run()), []
        player.leds.show(WHITE * 0, now_ms)
        await player.leds.until_tried()
        for level in levels:
            now_ms += 1000
            player.leds.show(WHITE * level, now_ms)
            await asyncio.sleep(0.002)
            said.append("dimming" in health.parts["output 1"].detail)
        running.cancel()
        return said

    blinking, dim = [1, 0, 0] * 3 + [1], [0.1] * 7
    said = asyncio.run(says_dimming_each_second((dim + blinking + dim) * 3))
    assert said == ([False] * 7 + [True] * 15 + [False] * 2) * 3
    assert caplog.text.count("dimming") == 1
    assert caplog.text.count("output 1: ready") == 2
