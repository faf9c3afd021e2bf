"""Reads the URLs of LAMPD_OUTPUTS. A URL may hold a secret, so no message repeats one whole."""

import difflib
import ipaddress
import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, quote, unquote, urlsplit

from lampd.errors import BadInput
from lampd.light.frame import AMBIENT_LEDS, LED_COUNT
from lampd.outputs.ledmap import read_ledmap
from lampd.outputs.levels import DEFAULT_SPI_MA, LEAST_MA, Levels, least_ma
from lampd.outputs.shape import Shape, read_size
from lampd.outputs.wiring import COLOR_ORDERS, CORNERS, WHITE_ORDERS, Wiring
from lampd.outputs.wled import HTTP_PORT

DDP_PORT = 4048
RING_OPTIONS = ("ring_first", "ring_start", "ring_reversed")

_EXAMPLES = "ddp://wled.local, spi:///dev/spidev0.0 or ws://controller.local:3001/ws"
_PORTS = {"ddp": DDP_PORT, "ws": 80, "wss": 443}
_HOST_NAME = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?", re.ASCII)
_ON, _OFF = ("", "on", "true", "yes", "1"), ("off", "false", "no", "0")
# An LED takes 30 µs, so more than these miss 60 frames a second, and their dithering would flicker.
_MOST_DITHERED = 512


@dataclass(frozen=True, kw_only=True)
class OutputTarget:
    name: str
    """The name of its part in the health report."""
    scheme: str
    host: str
    port: int
    path: str = field(repr=False)
    """The SPI device, or a WebSocket's path with its token."""
    login: str = field(repr=False)
    """A WebSocket's ``user:password@``, or empty."""
    wiring: Wiring
    levels: Levels
    shape: Shape | None = None
    """The matrix or strip, or None for the lamp's own 172 LEDs."""
    ledmap_file: Path | None = None
    wled_port: int | None = None
    """The port of WLED's API if the URL says that this is WLED, and 0 if it says that it is not."""

    @property
    def led_count(self) -> int:
        return self.shape.led_count if self.shape else LED_COUNT

    @property
    def netloc(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def address(self) -> str:
        """The address without any token or password, so it is safe to show."""
        return f"{self.scheme}://{self.path if self.scheme == 'spi' else self.netloc}"

    @property
    def how_to_raise_limit(self) -> str:
        return (
            "If the supply can give more, put its milliamps in LAMPD_OUTPUTS: "
            f"{self.address}?max_ma=N."
        )


def _switch(written: str) -> bool:
    if written not in _ON + _OFF:
        raise ValueError("on or off")
    return written in _ON


def _one_of(choices: tuple[str, ...]) -> Callable[[str], str]:
    def read(written: str) -> str:
        for choice in choices:
            if re.sub(r"[-_ +]", "", written) == choice.replace("-", ""):
                return choice
        raise ValueError(f"one of {', '.join(choices)}")

    return read


def _number(kind: type[float], least: int, most: int) -> Callable[[str], float]:
    def read(written: str) -> float:
        digits = r"\d{1,9}" if kind is int else r"\d+(\.\d*)?"
        if not (re.fullmatch(digits, written) and least <= kind(written) <= most):
            raise ValueError(f"a {'whole ' * (kind is int)}number from {least} to {most}")
        return kind(written)

    return read


def _order(written: str) -> str:
    if (order := re.sub(r"[-_ +]", "", written)) not in COLOR_ORDERS + WHITE_ORDERS:
        raise ValueError(f"one of {', '.join(COLOR_ORDERS)}, or with a w for white, such as grbw")
    return order


def _file(written: str) -> Path:
    if not written or "\0" in written:
        raise ValueError("the path of a file")
    return Path(os.path.expanduser(written))  # noqa: PTH111 (pathlib raises for an unknown user)


def _wled_port(written: str) -> float:
    if written in _ON + _OFF:
        return HTTP_PORT * _switch(written)
    try:
        return _number(int, 1, 65_535)(written)
    except ValueError:
        raise ValueError("on, off or the port of WLED's page") from None


OPTIONS: dict[str, Callable[[str], object]] = {
    "size": read_size,
    "ledmap": _file,
    "wled": _wled_port,
    "origin": _one_of(CORNERS),
    "columns": _switch,
    "serpentine": _switch,
    "ring_first": _switch,
    "ring_start": _number(int, 0, AMBIENT_LEDS - 1),
    "ring_reversed": _switch,
    "order": _order,
    "gamma": lambda written: 1.0 if written == "off" else _number(float, 1, 3)(written),
    "dither": _switch,
    "max_ma": lambda written: None if written == "off" else _number(int, LEAST_MA, 10**5)(written),
}


def read_targets(urls: Iterable[str]) -> list[OutputTarget]:
    """Reads the outputs' URLs. Raises `BadInput` naming what is wrong."""
    targets: dict[object, OutputTarget] = {}
    for number, url in enumerate(filter(None, map(str.strip, urls)), 1):
        try:
            target = _read(url, f"output {number}")
            first = targets.setdefault((target.address, target.path), target)
            if first is not target:
                raise BadInput(f"it is the same device as {first.name}")
        except BadInput as error:
            raise BadInput(f"Invalid setting LAMPD_OUTPUTS, output {number}: {error}.") from None
    return list(targets.values())


def _read(written: str, name: str) -> OutputTarget:
    if not (start := re.match(r"([A-Za-z][\w+.-]*)://", written)):
        raise BadInput(f"expected a URL such as {_EXAMPLES}")
    scheme = start[1].lower()
    if scheme not in ("spi", *_PORTS):
        raise BadInput(f"unknown scheme {scheme}://; expected a URL such as {_EXAMPLES}")
    try:
        url = urlsplit(written)
        host, port = ("", 0) if scheme == "spi" else _host_and_port(url)
    except ValueError:  # its text may quote a password
        raise BadInput("expected a host, and perhaps a port from 1 to 65535") from None
    if "#" in written:
        raise BadInput("write # as %23")

    is_websocket = scheme.startswith("ws")
    options = dict(_options(url.query, [*OPTIONS, *["token"] * is_websocket]))
    path, login = "", "".join(url.netloc.rpartition("@")[:2])
    if is_websocket:
        path = url.path or "/ws"
        path += f"?token={quote(options['token'], safe='')}" if "token" in options else ""
    elif scheme == "spi":
        path = "/" + unquote(url.netloc + url.path).strip("/")  # two slashes or three
        if path == "/" or "\0" in path or login:
            raise BadInput("expected a device, as in spi:///dev/spidev0.0")
    elif url.path.strip("/") or login:
        raise BadInput("ddp:// takes only a host and a port, and options after a ?")

    if "wled" in options and scheme != "ddp":
        raise BadInput("wled is an option of ddp:// alone")
    wiring = replace(
        Wiring(order="grb" if scheme == "spi" else "rgb"), **_fields_of(Wiring, options)
    )
    shape = _shape(options)
    if is_websocket and (shape or wiring.has_white):
        raise BadInput("the lamp protocol has 172 RGB LEDs; other LEDs need ddp:// or spi://")
    return OutputTarget(
        name=name,
        scheme=scheme,
        host=host,
        port=port,
        path=path,
        login=login,
        wiring=wiring,
        levels=_levels(scheme, shape.led_count if shape else LED_COUNT, wiring, options),
        shape=shape,
        ledmap_file=options.get("ledmap"),
        wled_port=options.get("wled"),
    )


def _shape(options: dict[str, Any]) -> Shape | None:
    size: Shape | None = options.get("size")
    shape = read_ledmap(options["ledmap"], size) if "ledmap" in options else size
    if shape and (of_ring := [option for option in RING_OPTIONS if options.get(option)]):
        raise BadInput(f"{of_ring[0]} is for the lamp's own ring, which a matrix or strip lacks")
    if shape and not size and shape.height > 1 and options.get("columns"):
        return replace(shape, width=shape.height, height=shape.width)  # the map's rows stand up
    return shape


def _levels(scheme: str, count: int, wiring: Wiring, options: dict[str, Any]) -> Levels:
    levels = Levels(dither=count <= _MOST_DITHERED, has_white=wiring.has_white)
    if scheme.startswith("ws"):  # a controller takes sRGB, as the lamp protocol has it
        levels = replace(levels, gamma=1, dither=False)
    if scheme == "spi":  # WLED and other controllers have a current limit of their own
        levels = replace(levels, max_ma=max(DEFAULT_SPI_MA, least_ma(count)))
    levels = replace(levels, **_fields_of(Levels, options))
    if levels.max_ma and levels.max_ma < least_ma(count):
        raise BadInput(
            f"{count} LEDs draw {count} mA when dark, so max_ma must be {least_ma(count)} at least"
        )
    return levels


def _host_and_port(url: SplitResult) -> tuple[str, int]:
    host = url.hostname or ""
    if not _HOST_NAME.fullmatch(host):
        ipaddress.IPv6Address(host)
    if url.port == 0 or "@" in url.path:  # a / in a password would make a host of the user
        raise ValueError
    return host, url.port or _PORTS[url.scheme]


def _options(query: str, known: list[str]) -> Iterator[tuple[str, Any]]:
    # Not parse_qsl, which would turn a token's + into a space.
    for pair in filter(None, query.split("&")):
        key, _, value = map(unquote, pair.partition("="))
        option = key.strip().lower().replace("-", "_")
        if option not in known:
            near = difflib.get_close_matches(option, known, 1)
            hint = f"did you mean {near[0]}" if near else f"the options are {', '.join(known)}"
            raise BadInput(f"unknown option {key!r} ({hint}{'?' * len(near)})")
        try:
            written = value.strip() if option == "ledmap" else value.strip().lower()
            yield option, value if option == "token" else OPTIONS[option](written)
        except ValueError as error:
            # The value is cut where a mistyped separator would bring in the next option, which may
            # be the token.
            shown = re.split(r"[^\w.,-]|token", value)[0]
            raise BadInput(f"{option} must be {error}, not {shown!r}") from None


def _fields_of(kind: type[Wiring | Levels], options: dict[str, Any]) -> dict[str, Any]:
    return {each.name: options[each.name] for each in fields(kind) if each.name in options}
