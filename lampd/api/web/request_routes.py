"""Serves the routes that take a request in words, typed or spoken."""

from fastapi import APIRouter, Request

from lampd.api.web.bodies import checked, read_bytes, read_json
from lampd.api.web.schemas import AudioReply, DoBody, Json, PromptBody, PromptReply, documented
from lampd.daemon.history import RequestRecord
from lampd.daemon.pipeline import Pipeline
from lampd.daemon.sound.replies import spoken_words
from lampd.daemon.work_limit import WorkLimit
from lampd.errors import BadInput
from lampd.inference.ollama import STOCK_MODEL

MAX_AUDIO_BYTES = 16 * 1024 * 1024
_MAX_UPLOADS = 8
_MAX_REQUESTS = 256

_AUDIO_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


def reply_to(entry: RequestRecord, pipeline: Pipeline) -> Json:
    meaning = entry.meaning and entry.meaning.to_dict()
    program = pipeline.player.now()[0].program.to_dict()
    return vars(entry) | {"meaning": meaning, "program": program, "spoken": spoken_words(entry)}


def _chosen_model(body: PromptBody, request: Request) -> str | None:
    """Returns the model that the client chose, or None for the lamp's own.

    LampAI's emulator is a web page that names the stock model when its user has chosen none.
    """
    is_from_page = "origin" in request.headers
    return None if is_from_page and body.model == STOCK_MODEL else body.model


def request_routes(pipeline: Pipeline) -> APIRouter:
    router = APIRouter(tags=["Requests"])
    uploads = WorkLimit(_MAX_UPLOADS, "recordings")
    requests = WorkLimit(_MAX_REQUESTS, "requests")

    @router.post("/prompt", summary="Ask in words", openapi_extra=documented(PromptBody))
    async def prompt(request: Request) -> PromptReply:
        body = checked(PromptBody, await read_json(request))
        with requests.slot():
            entry = await pipeline.ask(
                body.prompt, wait=body.wait, model=_chosen_model(body, request)
            )
        return PromptReply(**reply_to(entry, pipeline))

    @router.post("/do", summary="Do a meaning, with no words", openapi_extra=documented(DoBody))
    async def do(request: Request) -> PromptReply:
        body = checked(DoBody, await read_json(request))
        with requests.slot():
            entry = await pipeline.do(body.meaning, wait=body.wait)
        return PromptReply(**reply_to(entry, pipeline))

    @router.post("/prompt/reset", summary="Forget the conversation")
    async def reset() -> Json:
        pipeline.forget_conversation()
        return {"success": True}

    @router.post("/audio", summary="Ask with a recording", openapi_extra=_AUDIO_BODY)
    async def audio(request: Request, wait: bool = True) -> AudioReply:
        if request.headers.get("content-type", "").startswith("multipart/"):
            raise BadInput("Send the audio file itself as the body, not as a form.")
        with uploads.slot():
            entry = await pipeline.hear(
                await read_bytes(request, MAX_AUDIO_BYTES), "audio", wait=wait
            )
        return AudioReply(transcript=entry.text, **reply_to(entry, pipeline))

    return router
