"""Serves the microphone's state and level, and mutes or unmutes it."""

from fastapi import APIRouter, Request

from lampd.api.web.bodies import checked, read_json
from lampd.api.web.schemas import MicrophoneBody, MicrophoneReply, documented
from lampd.daemon.listening.status import ListeningStatus
from lampd.errors import Unavailable


def microphone_routes(listening_status: ListeningStatus) -> APIRouter:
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
        await listening_status.set_muted(checked(MicrophoneBody, await read_json(request)).muted)
        return await state()

    return router
