"""``lampd test-pattern`` shows the pattern through the daemon, or directly if none runs."""

import asyncio
import contextlib
import json
import math
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from lampd.cli.client import call
from lampd.cli.common import present, settings_for
from lampd.errors import BadInput, LampError, Unavailable
from lampd.light.frame import BLACK
from lampd.outputs.leds import MAX_TEST_S, LedOutputs
from lampd.outputs.target import read_targets
from lampd.settings import Settings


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
    leds, ended = LedOutputs(read_targets(settings.outputs)), asyncio.Event()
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
        *(line for output in guide["outputs"] for line in _lines_of(output)),
    )


def _lines_of(output: dict[str, Any]) -> Iterator[str]:
    yield f"\n{output['name']}: {output['fault'] or output['address']}"
    if not output["fault"]:
        width = max(len(cure["seen"]) for cure in output["cures"])
        yield from (f"  {cure['seen']:{width}}  {cure['option']}" for cure in output["cures"])
