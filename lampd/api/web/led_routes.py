"""Serves the routes of the real LEDs: their list, handing them back, and the test pattern."""

from fastapi import APIRouter, Request

from lampd.api.web.bodies import checked, parse_json, read_json, read_text
from lampd.api.web.schemas import Json, OutputsBody, TestPatternBody, documented
from lampd.daemon.pipeline import Pipeline
from lampd.errors import BadInput


def led_routes(pipeline: Pipeline) -> APIRouter:
    router = APIRouter(tags=["The lamp"])
    player = pipeline.player

    @router.get("/outputs", summary="The real LEDs, and whether they are handed back")
    async def outputs() -> Json:
        return player.leds.listed()

    @router.post(
        "/outputs",
        summary="Hand the LEDs back to WLED, or take them again",
        openapi_extra=documented(OutputsBody),
    )
    async def hand_over(request: Request) -> Json:
        if checked(OutputsBody, await read_json(request)).handed_back:
            if not player.leds.can_hand_back:
                raise BadInput("No output is ddp://, so there is no WLED to hand the LEDs to.")
            # The LEDs will be lit, so the lamp counts as on, and "off" has something to change.
            pipeline.change(lambda lamp, now_ms: lamp.switched(on=True))
            player.leds.is_handed_back = True
        else:
            player.leds.is_handed_back = False
        player.wake()
        return player.leds.listed()

    @router.post(
        "/test-pattern",
        summary="Show the wiring test on the real LEDs, without changing the lamp",
        openapi_extra=documented(TestPatternBody),
    )
    async def test_pattern(request: Request) -> Json:
        body = checked(TestPatternBody, parse_json(await read_text(request) or "{}"))
        _, now_ms = player.now()
        player.leds.begin_test(until_ms=now_ms + body.seconds * 1000)
        player.wake()
        return player.leds.test_guide()

    return router
