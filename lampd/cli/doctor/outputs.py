"""Checks each output to real LEDs."""

import contextlib
from collections.abc import Iterator

from lampd.cli.doctor.finding import Finding, FindingState
from lampd.cli.doctor.running_daemon import find_daemon
from lampd.daemon.health import Part
from lampd.errors import BadInput, Unavailable
from lampd.outputs.device import device_for
from lampd.outputs.levels import WHITE_MA
from lampd.outputs.spi import RAISE_BUFFER, has_timing_margin
from lampd.outputs.target import OutputTarget, read_targets
from lampd.settings import Settings


def check_outputs(settings: Settings) -> Iterator[Finding]:
    try:
        targets = read_targets(settings.outputs)
    except BadInput as mistake:
        yield Finding("outputs", "fault", str(mistake), "See docs/leds.md.")
        return
    daemon = find_daemon(settings)
    for number, target in enumerate(targets, start=1):
        name = f"outputs.{number}"
        try:
            detail = _state_of(target, daemon.parts.get(target.name) if daemon else None)
        except Unavailable as failure:
            yield Finding.fault(name, failure)
            continue
        yield (
            _judge_spi(name, target, detail)
            if target.scheme == "spi"
            else Finding(name, "ok", detail)
        )


def _judge_spi(name: str, target: OutputTarget, detail: str) -> Finding:
    """Judges the current limit and the timing, since SPI LEDs have no controller to do so."""
    max_ma, has_margin = target.levels.max_ma, has_timing_margin()
    details, cures = [detail], []
    if not has_margin:
        details.append("With spidev's small buffer the signal is near the LEDs' timing limits.")
        cures.append(RAISE_BUFFER)
    if max_ma is None:
        details.append(f"With no current limit, white draws about {WHITE_MA / 1000:.0f} A.")
        cures.append("Set max_ma to what the supply can give.")
    elif max_ma < WHITE_MA:
        details.append(f"White needs {WHITE_MA} mA, and gets {max_ma}.")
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
