"""Serves the volume, and speech as a file."""

from fastapi import APIRouter, Request, Response

from lampd.api.web.bodies import checked, read_json
from lampd.api.web.schemas import Done, SoundBody, SpeakBody, documented
from lampd.daemon.pipeline import Pipeline
from lampd.daemon.sound.output import SoundOutput
from lampd.daemon.work_limit import WorkLimit
from lampd.errors import BadInput
from lampd.understand.meaning import MeaningFrame

_MAX_SPEAKING = 4


def sound_routes(pipeline: Pipeline, output: SoundOutput) -> APIRouter:
    router = APIRouter(tags=["Sound"])
    speaking = WorkLimit(_MAX_SPEAKING, "texts to speak")

    @router.post(
        "/speak",
        summary="Words as a WAV file, without playing them",
        response_class=Response,
        responses={200: {"content": {"audio/wav": {}}}},
        openapi_extra=documented(SpeakBody),
    )
    async def speak(request: Request) -> Response:
        body = checked(SpeakBody, await read_json(request))
        with speaking.slot():
            return Response(await output.wav(body.text), media_type="audio/wav")

    @router.post(
        "/sound", summary="Set the volume, or switch sounds", openapi_extra=documented(SoundBody)
    )
    async def set_sound(request: Request) -> Done:
        body, frames = checked(SoundBody, await read_json(request)), []
        if body.volume is not None:
            frames.append(MeaningFrame(operation="volume", percent=body.volume))
        if body.on is not None:
            frames.append(MeaningFrame(operation="sound.on" if body.on else "sound.off"))
        if not frames:
            raise BadInput('Give "volume", "on" or both.')
        return Done(reply=(await pipeline.act(*await pipeline.actions_for(*frames))).reply)

    return router
