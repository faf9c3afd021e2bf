"""Serves the microphone's state and level, and mutes or unmutes it."""

import math

from fastapi import APIRouter, Request

from lampd.api.web.bodies import checked, read_json
from lampd.api.web.schemas import MicrophoneBody, MicrophoneReply, documented
from lampd.daemon.pipeline import Pipeline
from lampd.errors import BadInput, Unavailable
from lampd.lamp.state import Muted


def microphone_routes(pipeline: Pipeline) -> APIRouter:
    listening_status = pipeline.listening_status
    router = APIRouter(tags=["The lamp"])

    @router.get("/microphone", summary="Whether it is listening, and for which wake word")
    async def state() -> MicrophoneReply:
        return MicrophoneReply.model_validate(listening_status.described())

    @router.get("/microphone/level", summary="How loud the last 0.2 s were")
    async def level() -> dict[str, float]:
        if listening_status.meter is None:
            raise Unavailable("The microphone is not open.", "GET /health tells why.")
        return listening_status.meter()._asdict()

    @router.post("/microphone", summary="Mute or unmute", openapi_extra=documented(MicrophoneBody))
    async def mute(request: Request) -> MicrophoneReply:
        body = checked(MicrophoneBody, await read_json(request))
        if body.duration_s and not body.muted:
            raise BadInput("duration_s: only a mute can have a length.")
        until_s = pipeline.player.moment().wall.timestamp() + (body.duration_s or math.inf)
        await listening_status.set_mute(Muted(until_s) if body.muted else None)
        return await state()

    return router
