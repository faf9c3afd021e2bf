"""Puts the routes, the page and the error replies together."""

from pathlib import Path

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException
from starlette.types import Scope

from lampd import __version__
from lampd.api.web.alarm_routes import alarm_routes
from lampd.api.web.feed import Feed
from lampd.api.web.guard import remember_token
from lampd.api.web.history_routes import history_routes
from lampd.api.web.lamp_routes import lamp_routes
from lampd.api.web.led_routes import led_routes
from lampd.api.web.microphone_routes import microphone_routes
from lampd.api.web.notify_routes import notify_routes
from lampd.api.web.phrase_routes import phrase_routes
from lampd.api.web.protocol_routes import direct_routes, program_routes
from lampd.api.web.refusal import failure
from lampd.api.web.request_routes import request_routes
from lampd.api.web.saved_routes import saved_routes
from lampd.api.web.scene_routes import scene_routes
from lampd.api.web.schemas import Failure, body_schemas
from lampd.api.web.sound_routes import sound_routes
from lampd.api.web.timer_routes import timer_routes
from lampd.api.web.websocket import websocket_routes
from lampd.daemon.health import Health
from lampd.daemon.pipeline import Pipeline
from lampd.daemon.sound.output import SoundOutput
from lampd.errors import (
    BadInput,
    Busy,
    LampError,
    NotFound,
    TooLarge,
    Unavailable,
    describe_invalid,
)

_PAGE = Path(__file__).parent / "page"
_PAGE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
_STATUS = ((TooLarge, 413), (NotFound, 404), (BadInput, 400), (Busy, 429), (Unavailable, 503))


class _PageFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        """Adds the page's headers, which make a browser check its cached files.

        Left to guess, it would mix cached modules with those of a newer lampd.
        """
        response = await super().get_response(path, scope)
        response.headers.update(_PAGE_HEADERS)
        return response


def create_app(
    pipeline: Pipeline,
    health: Health,
    sound: SoundOutput | None = None,
    phones: APIRouter | None = None,
) -> FastAPI:
    app = FastAPIOffline(
        title="lampd",
        version=__version__,
        description="Frames and commands also travel over the WebSocket at `/ws`.",
        redoc_url=None,
        responses={"4XX": {"model": Failure, "description": "Refused; nothing was changed"}},
    )
    feed = Feed(pipeline)
    app.include_router(request_routes(pipeline))
    app.include_router(history_routes(pipeline))
    app.include_router(lamp_routes(pipeline, health))
    app.include_router(notify_routes(pipeline))
    app.include_router(led_routes(pipeline))
    app.include_router(microphone_routes(pipeline))
    if sound:
        app.include_router(sound_routes(pipeline, sound))
    app.include_router(scene_routes(pipeline))
    app.include_router(timer_routes(pipeline))
    app.include_router(alarm_routes(pipeline))
    app.include_router(saved_routes(pipeline))
    app.include_router(phrase_routes(pipeline))
    app.include_router(program_routes(pipeline))
    app.include_router(direct_routes(pipeline, feed))
    app.include_router(websocket_routes(feed))
    if phones:
        app.include_router(phones)
    app.mount("/page", _PageFiles(directory=_PAGE))

    @app.get("/", summary="The page to a browser, else this list of routes", tags=["The lamp"])
    async def index(request: Request) -> Response:
        if "text/html" in request.headers.get("accept", ""):
            response: Response = FileResponse(_PAGE / "index.html", headers=_PAGE_HEADERS)
            remember_token(request, response)
        else:
            response = JSONResponse({"name": "lampd", "version": __version__, "endpoints": routes})
        response.headers["Vary"] = "Accept"
        return response

    document = app.openapi()  # FastAPI keeps this very object
    document["components"]["schemas"] |= body_schemas()
    routes = {
        f"{method.upper()} {path.replace('{', ':').replace('}', '')}": operation["summary"]
        for path, operations in document["paths"].items()
        for method, operation in operations.items()
    } | {"WS /ws": "Frames out, commands in"}

    for kind in (LampError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _error_response)
    return app


async def _error_response(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        return failure(400, describe_invalid(error.errors()))
    if isinstance(error, HTTPException):
        # To the protocol, a known path with the wrong method is an unknown route as well.
        unknown = error.status_code in (404, 405)
        cause = f"There is no route {request.method} {request.scope['path']}. GET / lists them."
        return failure(404, cause) if unknown else failure(error.status_code, error.detail)
    for kind, status in _STATUS:
        if isinstance(error, kind):
            return failure(status, str(error))
    return failure(500, "Something went wrong; the daemon's log has the details.")
