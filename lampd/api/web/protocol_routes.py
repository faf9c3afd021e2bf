"""Serves the lamp protocol's direct commands and programs."""

from collections.abc import Callable

from fastapi import APIRouter, Request

from lampd.api.web.bodies import checked, parse_json, read_json, read_text
from lampd.api.web.feed import Feed
from lampd.api.web.schemas import ColorBody, GradientBody, Json, LedsBody, PatternBody, documented
from lampd.daemon.pipeline import Pipeline
from lampd.errors import BadInput
from lampd.lamp.state import Lamp, WrongState
from lampd.light import scheduler
from lampd.light.color import read_color
from lampd.light.commands import read_command
from lampd.light.frame import LED_COUNT, to_hex
from lampd.light.program import Program, read_program

_HEAVY_PROGRAM_CHARS = 4096


async def _color_in(request: Request) -> tuple[object, str]:
    """Returns the body's colour twice: as it was sent, and in the form that the lamp keeps."""
    text = (await read_text(request)).strip()
    sent = parse_json(text) if text.startswith(("{", "[", '"')) else text
    if isinstance(sent, dict):
        sent = sent.get("color", sent)
    try:
        return sent, "#000000" if sent == {} else read_color(sent)
    except ValueError as error:
        raise BadInput(f"color: {error}") from error


def direct_routes(pipeline: Pipeline, feed: Feed) -> APIRouter:
    router = APIRouter(tags=["Direct commands"])

    async def run(**command: object) -> Json:
        await feed.command(read_command(command))
        may_stream = command["type"] in ("led", "bulk")
        return {"success": True, **await pipeline.warning_if_unstored(may_stream=may_stream)}

    @router.get("/state", summary="Each LED's colour, and the active pattern")
    async def state() -> Json:
        lamp, now_ms = pipeline.player.now()
        return {
            "leds": [
                {"id": i, "color": color} for i, color in enumerate(to_hex(lamp.frame(now_ms)))
            ],
            "activePattern": lamp.picture.active_pattern(now_ms),
        }

    @router.post("/led/{id}", summary="Set one LED", openapi_extra=documented(ColorBody))
    async def led(id: int, request: Request) -> Json:
        if id not in range(LED_COUNT):
            raise BadInput(f"id: LEDs are numbered from 0 to {LED_COUNT - 1}")
        _, color = await _color_in(request)
        return await run(type="led", id=id, color=color) | {"led": {"id": id, "color": color}}

    @router.post("/leds", summary="Set several LEDs", openapi_extra=documented(LedsBody))
    async def leds(request: Request) -> Json:
        data = await read_json(request)
        body = checked(LedsBody, {"leds": data} if isinstance(data, list) else data)
        return await run(type="bulk", leds=body.leds) | {"updated": len(body.leds)}

    @router.post("/gradient", summary="Show a gradient", openapi_extra=documented(GradientBody))
    async def gradient(request: Request) -> Json:
        body = checked(GradientBody, await read_json(request)).model_dump()
        return await run(type="gradient", **body) | {"gradient": body}

    @router.post("/pattern", summary="Start a pattern", openapi_extra=documented(PatternBody))
    async def pattern(request: Request) -> Json:
        body = checked(PatternBody, await read_json(request)).model_dump()
        return await run(type="pattern", **body) | {"pattern": body}

    @router.post("/solid", summary="Show one colour", openapi_extra=documented(ColorBody))
    async def solid(request: Request) -> Json:
        sent, color = await _color_in(request)
        return await run(type="pattern", name="solid", params={"color": color}) | {"color": sent}

    @router.post("/stop", summary="Freeze the picture")
    async def stop() -> Json:
        return await run(type="stop")

    return router


def program_routes(pipeline: Pipeline) -> APIRouter:
    router = APIRouter(prefix="/program", tags=["Programs"])

    async def control(change: Callable[[Lamp, float], Lamp]) -> Json:
        try:
            pipeline.change(change)
        except WrongState as error:  # the protocol answers this with a 200
            return {"success": False, "error": str(error)}
        return {"success": True, **await pipeline.warning_if_unstored()}

    @router.post("", summary="Play a program", openapi_extra=documented(Program))
    async def play(request: Request) -> Json:
        text = await read_text(request)
        compiled = await pipeline.prepare(
            lambda: scheduler.CompiledProgram(read_program(parse_json(text))),
            heavy=len(text) > _HEAVY_PROGRAM_CHARS,
        )
        pipeline.change(lambda lamp, now_ms: lamp.playing(compiled, now_ms))
        started = {
            "success": True,
            "name": compiled.program.name,
            "steps": len(compiled.program.steps),
        }
        return started | await pipeline.warning_if_unstored()

    @router.get("/status", summary="Where the program is")
    async def status() -> Json:
        lamp, now_ms = pipeline.player.now()
        return scheduler.status(lamp.playback, now_ms)

    @router.post("/pause", summary="Stop the step clock")
    async def pause() -> Json:
        return await control(Lamp.paused)

    @router.post("/resume", summary="Go on with a paused program")
    async def resume() -> Json:
        return await control(Lamp.resumed)

    @router.post("/cancel", summary="End the program; the picture stays")
    async def cancel() -> Json:
        return await control(Lamp.cancelled)

    return router
