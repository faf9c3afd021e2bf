"""Chooses the WLED devices, writes their outputs, and says what is left to do."""

import os
import re
import shlex
import sys
from argparse import Namespace
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from lampd.cli.common import present
from lampd.cli.doctor.wled import judge_wled
from lampd.cli.install.machine import run
from lampd.cli.led_setup.discovery import GIVE_THE_ADDRESS, Found, addresses_of, discover
from lampd.cli.led_setup.settings_file import read_outputs, write_outputs
from lampd.errors import BadInput, Unavailable
from lampd.files import SERVICE
from lampd.light.frame import LED_COUNT
from lampd.outputs.shape import MAX_LEDS, read_size
from lampd.outputs.target import DDP_PORT, RING_OPTIONS, read_targets
from lampd.outputs.wled import HTTP_PORT, Wled, WledInfo
from lampd.settings.loading import our_variables, settings_file, settings_from


class _Device(NamedTuple):
    found: Found
    info: WledInfo

    @property
    def size(self) -> str:
        info = self.info
        return f"{info.width}x{info.height}" if info.is_matrix else str(info.led_count)

    def __str__(self) -> str:
        kind = "matrix" if self.info.is_matrix else "LEDs"
        white = " RGBW" * self.info.takes_white
        return f'"{self.info.name}" at {self.found.wled}, {self.size}{white} {kind}'


def set_up_leds(args: Namespace) -> None:
    file = settings_file(service=SERVICE)
    _check_access(file)
    urls = list(before := read_outputs(file))
    devices = [_given(each) for each in args.addresses] or _chosen(_discovered(), args)
    places = [_put(device, urls) for device in devices]
    settings_from([(str(file), {"LAMPD_OUTPUTS": urls})])
    read_targets(urls)  # nothing is written with which the daemon would not start
    if is_changed := tuple(urls) != before:
        write_outputs(file, urls)

    lines, listed = [], []
    for device, url in zip(devices, (urls[place] for place in places), strict=True):
        findings = judge_wled("wled", read_targets([url])[0], device.found.wled, device.info)
        warnings = [f"{each.detail} {each.cure}" for each in findings if each.state != "ok"]
        lines += [f"{device}: {url}", *(f"  {warning}" for warning in warnings)]
        listed.append({"name": device.info.name, "output": url, "warnings": warnings})
    then = _taken_into_use(file, is_changed=is_changed)
    result = {"file": str(file), "changed": is_changed, "devices": listed, "next": then}
    present(args, result, *lines, f"{'Saved' if is_changed else 'It is already'} in {file}.", then)


def _check_access(file: Path) -> None:
    if file == SERVICE.settings:
        if not os.access(file.parent, os.W_OK):
            again = shlex.join(["lampd", *sys.argv[1:]])
            raise Unavailable(f"Only root may change {file}.", f"Run `sudo {again}`.")
    elif not os.geteuid() and os.environ.get("SUDO_USER") and not os.environ.get("LAMPD_CONFIG"):
        raise BadInput("No service is installed, so this would set up root's lamp. Leave out sudo.")


def _given(address: str) -> _Device:
    """Takes an address as people copy it: bare, from a browser, or as an output."""
    try:
        url = urlsplit(address.strip() if "://" in address else f"http://{address.strip()}")
        host, port = url.hostname or "", url.port if url.scheme != "ddp" else None
        read_targets([f"ddp://{Wled(host)}"])
    except ValueError:
        raise BadInput(f"{address!r} is not an address. {GIVE_THE_ADDRESS}") from None
    wled = Wled(host, port or HTTP_PORT)
    return _Device(Found(wled, frozenset(addresses_of(host))), wled.info())


def _discovered() -> list[_Device]:
    def asked(found: Found) -> _Device | None:
        try:
            return _Device(found, found.wled.info())
        except Unavailable as failure:
            print(failure.cause, file=sys.stderr)
            return None

    print("Looking for WLED on the network.", file=sys.stderr)
    with ThreadPoolExecutor() as pool:
        devices = list(filter(None, pool.map(asked, discover())))
    if not devices:
        cure = f"Check that it is on, and on this machine's network. {GIVE_THE_ADDRESS}"
        raise Unavailable("No WLED was found.", cure)
    return devices


def _chosen(devices: Sequence[_Device], args: Namespace) -> Sequence[_Device]:
    """Never guesses among several, since one may light another room or a neighbour's."""
    if len(devices) == 1 or args.all:
        return devices
    listing = "\n".join(f"{number:>3}. {device}" for number, device in enumerate(devices, 1))
    if args.json or not sys.stdin.isatty():
        how = f"Name the lamp's, as in `lampd setup leds {devices[0].found.wled}`, or add --all."
        raise BadInput(f"There are {len(devices)} WLED devices:\n{listing}\n{how}")
    print(f"{listing}\nWhich are the lamp's? Give their numbers, or all: ", end="", file=sys.stderr)
    sys.stderr.flush()
    words = re.findall(r"\w+", sys.stdin.readline().lower().replace("and", " "))
    by_number = {str(number): device for number, device in enumerate(devices, 1)}
    if words == ["all"]:
        return devices
    if not words or not set(words) <= by_number.keys():
        raise BadInput(f"Expected numbers from 1 to {len(devices)}, or all. Nothing was changed.")
    return [by_number[word] for word in dict.fromkeys(words)]


def _put(device: _Device, urls: list[str]) -> int:
    """Brings the device's output up to date, or adds one. Returns its place among the outputs."""
    wled, info = device.found.wled, device.info
    if not 0 < (info.width * info.height or info.led_count) <= MAX_LEDS:
        raise BadInput(f"lampd drives 1 to {MAX_LEDS} LEDs, and cannot drive {device}.")
    hosts = {wled.host, *device.found.other_hosts}
    place = next((place for place, url in enumerate(urls) if _is_at(url, hosts)), len(urls))
    if place == len(urls):
        urls.append(f"ddp://{Wled(wled.host)}")
    address, _, query = urls[place].partition("?")
    options = {
        unquote(pair.partition("=")[0]).strip().lower().replace("-", "_"): pair
        for pair in filter(None, query.split("&"))
    }

    # A plain run of 172 is the lamp itself, unless the owner has given it a size.
    is_lamp = not info.is_matrix and info.led_count == LED_COUNT
    is_folded_here = not info.is_matrix and _count_of(options.get("size")) == info.led_count
    if "ledmap" not in options and not is_folded_here:
        for outdated in ("size",) if is_lamp else RING_OPTIONS:
            options.pop(outdated, None)
        options |= {} if is_lamp else {"size": f"size={device.size}"}
    # WLED puts the colours in its LEDs' order itself.
    order = options.get("order", "order=rgb")
    if info.takes_white != ("w" in order.lower()):
        options["order"] = f"{order}w" if info.takes_white else re.sub("[wW]", "", order)
    options["wled"] = f"wled={'on' if wled.port == HTTP_PORT else wled.port}"
    urls[place] = f"{address}?{'&'.join(options.values())}"
    return place


def _count_of(size_option: str | None) -> int | None:
    try:
        return read_size(unquote((size_option or "").partition("=")[2])).led_count
    except ValueError:
        return None


def _is_at(written: str, hosts: set[str]) -> bool:
    try:
        url = urlsplit(written.strip())
        host, is_ddp = url.hostname or "", url.scheme == "ddp" and url.port in (None, DDP_PORT)
    except ValueError:
        return False
    return is_ddp and (host in hosts or bool(hosts & addresses_of(host)))


def _taken_into_use(file: Path, *, is_changed: bool) -> str:
    """Restarts the service if the file is its own. Returns what the owner should do next."""
    if file != SERVICE.settings:
        if our_variables(os.environ).get("LAMPD_OUTPUTS"):
            return (
                "LAMPD_OUTPUTS in the environment beats the file. Unset it, then run `lampd run`."
            )
        return "Start the lamp with `lampd run`, or restart it if it runs."
    if not is_changed:
        return "The service needs no restart."
    try:
        run("systemctl", "restart", "lampd")
    except Unavailable as failure:
        return f"{failure.cause} Restart the service with `sudo systemctl restart lampd`."
    return "The service has restarted with these LEDs."
