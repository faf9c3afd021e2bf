"""Serves the lamp's state, its frames and its health."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

from fastapi import APIRouter, Request, Response
from pydantic_core import to_json

from lampd import __version__
from lampd.api.web.bodies import checked, read_json
from lampd.api.web.schemas import (
    FrameReply,
    HealthReply,
    LampBody,
    LampReply,
    LampSetReply,
    RenderBody,
    RenderReply,
    documented,
)
from lampd.daemon.health import Health
from lampd.daemon.pipeline import Pipeline
from lampd.daemon.work_limit import WorkLimit
from lampd.errors import BadInput
from lampd.lamp.limit_listing import limits_listed
from lampd.lamp.state import Lamp
from lampd.light.frame import to_bytes
from lampd.light.preview import preview

_OWN_MODELS = ("speech", "parser", "embeddings")
_MAX_RENDERS = 8
_RENDER_BUDGET_S = 2


def _render(data: object) -> bytes:
    body = checked(RenderBody, data)
    give_up_s = time.thread_time() + _RENDER_BUDGET_S
    frames = []
    for frame in preview(body.program, body.at_ms):
        if time.thread_time() > give_up_s:
            raise BadInput(f"Rendering took over {_RENDER_BUDGET_S} s. Ask for fewer frames.")
        # Each frame is encoded alone, since one call for all would hold up the event loop's thread.
        frames.append(to_json(to_bytes(frame).tolist()))
    return b'{"frames":[%s]}' % b",".join(frames)


def lamp_routes(pipeline: Pipeline, health: Health) -> APIRouter:
    router = APIRouter(tags=["The lamp"])
    renders = WorkLimit(_MAX_RENDERS, "renders")
    # Previews have their own thread, so that the microphone or a program never waits for one.
    renderer = ThreadPoolExecutor(1, thread_name_prefix="render")

    @router.get(
        "/lamp",
        summary="Power, brightness, the program, timers, alarms and limits",
        response_model_exclude_unset=True,
    )
    async def lamp_state() -> LampReply:
        moment = pipeline.player.moment()
        lamp = moment.lamp
        reply = LampReply(
            on=lamp.on,
            brightness=lamp.brightness,
            program=lamp.program.to_dict(),
            pending=pipeline.pending,
            volume=lamp.preferences.volume,
            sounds=not lamp.preferences.is_silent_at(moment.wall.timestamp()),
            twelve_hour=lamp.preferences.twelve_hour,
            timers=lamp.timers.listed(moment.now_ms),
            stopwatches=lamp.timers.listed_stopwatches(moment.now_ms),
            alarms=moment.alarms.listed_with_exceptions(moment.wall),
        )
        if limits := limits_listed(moment):
            reply.limits = limits
        return reply

    @router.post(
        "/lamp",
        summary="Set power or brightness",
        openapi_extra=documented(LampBody),
        response_model_exclude_unset=True,
    )
    async def set_lamp(request: Request) -> LampSetReply:
        body = checked(LampBody, await read_json(request))
        if body.on is None and body.brightness is None:
            raise BadInput('Give "on", "brightness" or both.')

        def change(lamp: Lamp, now_ms: float) -> Lamp:
            lamp = lamp.at_brightness(body.brightness or lamp.brightness)
            if body.on is False:
                lamp = lamp.with_timers(lamp.timers.dismissed())
            return lamp.switched(on=body.on is not False)

        pipeline.change(change, fade=True)
        state = (await lamp_state()).model_dump(exclude_unset=True)
        return LampSetReply(**state, **await pipeline.warning_if_unstored())

    @router.get("/frame", summary="The 172 LEDs as shown now")
    async def frame() -> FrameReply:
        return FrameReply(leds=to_bytes(pipeline.player.frame()).tolist())

    @router.post(
        "/render",
        summary="A program's frames, without playing it",
        response_model=RenderReply,
        openapi_extra=documented(RenderBody),
    )
    async def render(request: Request) -> Response:
        data = await read_json(request)
        with renders.slot():
            frames = await asyncio.get_running_loop().run_in_executor(renderer, _render, data)
        return Response(frames, media_type="application/json")

    @router.get("/health", summary="Each part's state, and the cure for what is missing")
    async def health_state() -> HealthReply:
        loading = any(health.parts[name].state == "loading" for name in _OWN_MODELS)
        return HealthReply(version=__version__, loading=loading, parts=health.parts)

    return router
