"""``lampd leds`` lists or hands back the LEDs, and ``lampd test-pattern`` shows their wiring."""

import asyncio
import contextlib
import json
import math
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from lampd.cli.client import call
from lampd.cli.common import present, settings_for
from lampd.errors import BadInput, LampError, Unavailable
from lampd.light.frame import BLACK
from lampd.outputs.leds import MAX_TEST_S, LedOutputs
from lampd.outputs.target import read_targets
from lampd.settings import Settings


def leds(args: Namespace) -> None:
    body = json.dumps({"handed_back": args.action == "hand-back"}).encode()
    reply = call(settings_for(args), "/outputs", body if args.action else None)
    lines = [
        f"{each['name']}: {each['address']}, {each['size'] or each['leds']} LEDs, {each['order']}"
        for each in reply["outputs"]
    ] or ["No LEDs are set up. For WLED, run `lampd setup leds`."]
    if reply["handed_back"]:
        lines.append("WLED has the LEDs until the light is next changed, or `lampd leds take`.")
    elif args.action:
        lines.append("lampd has the LEDs.")
    present(args, reply, *lines)


def test_pattern(args: Namespace) -> None:
    settings = settings_for(args)
    if args.seconds > MAX_TEST_S:
        raise BadInput(f"--seconds must be at most {MAX_TEST_S}.")
    try:
        reply = call(settings, "/test-pattern", json.dumps({"seconds": args.seconds}).encode())
    except Unavailable as failure:
        # A daemon that is there but will not answer us is still driving the LEDs.
        if args.host or args.port or not isinstance(failure.__cause__, ConnectionRefusedError):
            raise
        asyncio.run(_show_without_daemon(args, settings))
    else:
        _explain(args, reply, "or until the lamp is next changed")


async def _show_without_daemon(args: Namespace, settings: Settings) -> None:
    # After the test WLED goes back to what it did, and is not switched off.
    targets = (replace(target, wled_port=None) for target in read_targets(settings.outputs))
    leds, ended = LedOutputs(targets), asyncio.Event()
    leds.begin_test(until_ms=math.inf)
    leds.show(BLACK, 0)
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, ended.set)
    async with leds.running():
        await leds.until_tried()
        _explain(args, leds.test_guide(), "or until Ctrl-C")
        sys.stdout.flush()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(args.seconds):
                await ended.wait()


def _explain(args: Namespace, guide: dict[str, Any], or_until: str) -> None:
    if all(faults := [output["fault"] for output in guide["outputs"]]):
        raise LampError(" ".join(faults))
    present(
        args,
        guide,
        f"The test pattern shows for {args.seconds} s, {or_until}.",
        guide["expected"],
        "If not, put the first option that applies in the output's URL in LAMPD_OUTPUTS, restart "
        "the daemon if one runs, and look again.",
        *(line for output in guide["outputs"] for line in _lines_of(output, guide["expected"])),
    )


def _lines_of(output: dict[str, Any], expected: str) -> Iterator[str]:
    yield f"\n{output['name']}: {output['fault'] or output['address']}"
    if not output["fault"]:
        if output["expected"] != expected:
            yield f"  {output['expected']}"
        width = max(len(cure["seen"]) for cure in output["cures"])
        yield from (f"  {cure['seen']:{width}}  {cure['option']}" for cure in output["cures"])
