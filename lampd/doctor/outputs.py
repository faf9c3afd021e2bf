"""Checks each output to real LEDs."""

import contextlib
from collections.abc import Iterator

from lampd.doctor.finding import Finding
from lampd.doctor.running import find_daemon
from lampd.errors import BadInput, Unavailable
from lampd.health import Part
from lampd.outputs.device import device_for
from lampd.outputs.levels import WHITE_MA
from lampd.outputs.target import Target, read_targets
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
        # WLED and other controllers have a limit of their own.
        if target.scheme == "spi" and target.levels.max_ma is None:
            risk = f"{detail} With no current limit, white draws about {WHITE_MA / 1000:.0f} A."
            yield Finding(name, "warning", risk, "Add ?max_ma= with what the supply can give.")
        else:
            yield Finding(name, "ok", detail)


def _state_of(target: Target, in_daemon: Part | None) -> str:
    """A daemon that sends to the output knows more than opening it can tell."""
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
