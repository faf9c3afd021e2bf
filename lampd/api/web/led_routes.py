"""Serves the route that shows the test pattern on real LEDs."""

from fastapi import APIRouter, Request

from lampd.api.web.bodies import checked, parse_json, read_text
from lampd.api.web.schemas import Json, TestPatternBody, documented
from lampd.daemon.player import Player


def led_routes(player: Player) -> APIRouter:
    router = APIRouter(tags=["The lamp"])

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
