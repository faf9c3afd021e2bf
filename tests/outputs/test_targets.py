import re
from pathlib import Path

import pytest

from lampd.errors import BadInput
from lampd.outputs.target import OPTIONS, read_targets

MANUAL = (Path(__file__).parents[2] / "docs" / "reference" / "leds.md").read_text()


def test_each_kind_has_its_usual_port_order_and_gamma():
    ddp, spi, ws = read_targets(["ddp://wled.local", "spi:///dev/spidev0.0", "ws://lamp.local"])
    assert (ddp.address, ddp.wiring.order, ddp.levels.gamma) == (
        "ddp://wled.local:4048",
        "rgb",
        2.2,
    )
    assert (spi.path, spi.wiring.order) == ("/dev/spidev0.0", "grb")
    assert (ws.port, ws.path, ws.levels.gamma) == (80, "/ws", 1)


@pytest.mark.parametrize(
    "typed",
    [
        " SPI://dev/spidev0.0/?Serpentine&ORIGIN=Bottom_Left&max-ma=900& ",
        "spi:///dev/spidev0.0?serpentine=true&origin=bottom%20left&max_ma=900",
    ],
)
def test_a_url_as_people_type_it(typed):
    clean = "spi:///dev/spidev0.0?serpentine=on&origin=bottom-left&max_ma=900"
    assert read_targets([typed, ""]) == read_targets([clean])


@pytest.mark.parametrize(
    ("urls", "cause"),
    [
        ("wled.local", "expected a URL"),
        ("http://wled.local", "unknown scheme"),
        ("ddp://wled.local:99999", "port from 1 to 65535"),
        ("ddp://wled.local?serpentin=on", "did you mean serpentine"),
        ("ddp://wled.local?gamma=nan", "gamma must be a number from 1 to 3"),
        ("ddp://a?size=65x64", "size must be .* 1 to 4096 LEDs"),
        ("ddp://a?size=0", "size must be"),
        ("ddp://a?size=60&ring_first", "ring_first is for the lamp's own ring"),
        ("ddp://a?order=rgbb", "order must be one of"),
        ("ws://a?size=60", "172 RGB LEDs"),
        ("ws://a?order=grbw", "172 RGB LEDs"),
        ("spi:///dev/spidev0.0?size=32x32&max_ma=1000", "1024 mA when dark"),
        ("ddp://a ddp://A:4048", "output 2: it is the same device as output 1"),
        ("ws://me:hunter2/x@lamp", "expected a host"),
        ("ws://lamp?order=rgb;token=hunter2", "order must be one of"),
    ],
)
def test_a_mistake_is_named_and_no_secret_repeated(urls, cause):
    with pytest.raises(BadInput, match=cause) as refusal:
        read_targets(urls.split())
    assert "hunter2" not in str(refusal.value)


def test_the_manual_lists_every_option_and_its_examples_are_valid():
    assert set(re.findall(r"^\| `(\w+)` \|", MANUAL, re.MULTILINE)) >= set(OPTIONS)
    examples = re.findall(r'"((?:ddp|spi|ws)://[^"]+)"', MANUAL)
    assert len(read_targets(examples)) == len(examples) >= 3
