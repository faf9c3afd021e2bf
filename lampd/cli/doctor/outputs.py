"""Checks each output to real LEDs."""

import contextlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from lampd.cli.doctor.finding import Finding, FindingState
from lampd.cli.doctor.running_daemon import find_daemon
from lampd.cli.doctor.wled import judge_wled
from lampd.daemon.health import Part
from lampd.errors import BadInput, Unavailable
from lampd.outputs.device import device_for
from lampd.outputs.spi import has_timing_margin, how_to_raise_buffer
from lampd.outputs.target import OutputTarget, read_targets
from lampd.outputs.wled import HTTP_PORT, Wled
from lampd.settings import Settings


def check_outputs(settings: Settings) -> Iterator[Finding]:
    try:
        targets = read_targets(settings.outputs)
    except BadInput as mistake:
        yield Finding("outputs", "fault", str(mistake), "See docs/reference/leds.md.")
        return
    daemon = find_daemon(settings)
    named = {f"outputs.{number}": target for number, target in enumerate(targets, start=1)}
    with ThreadPoolExecutor(max(1, len(named))) as pool:  # each that is absent takes seconds
        of_wled = dict(zip(named, pool.map(_ask_wled, named, targets), strict=True))
    for name, target in named.items():
        try:
            detail = _state_of(target, daemon.parts.get(target.name) if daemon else None)
        except Unavailable as failure:
            yield Finding.fault(name, failure)
            continue
        if target.scheme == "spi":
            yield _judge_spi(name, target, detail)
        else:
            yield Finding(name, "ok", detail)
            yield from of_wled[name]


def _ask_wled(name: str, target: OutputTarget) -> list[Finding]:
    """Judges a DDP receiver's own settings, if it is WLED."""
    if target.scheme != "ddp" or target.wled_port == 0:
        return []
    wled = Wled(target.host, target.wled_port or HTTP_PORT)
    try:
        return judge_wled(name, target, wled, wled.info())
    except Unavailable as failure:
        is_expected = target.wled_port is not None
        return [Finding(f"{name}.wled", "warning", failure.cause, failure.cure)] * is_expected


def _judge_spi(name: str, target: OutputTarget, detail: str) -> Finding:
    """Judges the current limit and the timing, since SPI LEDs have no controller to do so."""
    max_ma, has_margin = target.levels.max_ma, has_timing_margin(target)
    white_ma = target.levels.most_ma(target.led_count)
    details, cures = [detail], []
    if not has_margin:
        details.append("With spidev's small buffer the signal is near the LEDs' timing limits.")
        cures.append(how_to_raise_buffer(target))
    if max_ma is None:
        details.append(f"With no current limit, the LEDs draw up to {white_ma / 1000:.1f} A.")
        cures.append("Set max_ma to what the supply can give.")
    elif max_ma < white_ma:
        details.append(f"Full light needs {white_ma} mA, and gets {max_ma}.")
        cures.append(target.how_to_raise_limit)
    state: FindingState = "ok" if has_margin and max_ma else "warning"
    return Finding(name, state, " ".join(details), " ".join(cures) or None)


def _state_of(target: OutputTarget, in_daemon: Part | None) -> str:
    """Describes an output. A daemon that sends to it knows more than opening it can tell."""
    if in_daemon and target.address.removeprefix("spi://") in in_daemon.detail:
        if in_daemon.state == "missing":
            raise Unavailable(in_daemon.detail, in_daemon.cure or "")
        if in_daemon.state == "ready":
            return in_daemon.detail
    with contextlib.closing(device_for(target)) as device:
        device.open()
    if target.scheme == "ddp":
        return f"{target.address} is found. DDP sends no answer, so look with `lampd test-pattern`."
    return f"{target.address} opens."
