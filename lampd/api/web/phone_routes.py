"""Serves what the page needs on a phone: the way to HTTPS, and the manifest that installs it."""

from collections.abc import Callable, Mapping
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from lampd.api.web.guard import browsers_token

_BACKGROUND = "#0b0b0f"
_ICONS = [
    {"src": f"page/app-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
    for size in (192, 512)
    for use in ("any", "maskable")
]


def phone_routes(name: str | None, https_status: Callable[[], Mapping[str, object]]) -> APIRouter:
    router = APIRouter(include_in_schema=False)

    @router.get("/https")
    async def https() -> Response:
        return JSONResponse(https_status())

    @router.get("/manifest.webmanifest")
    async def manifest(request: Request) -> Response:
        # An iPhone's app has cookies of its own, so it starts with the token. Android's shares the
        # browser's, and its start address may be sent to the service that builds the app.
        is_android = "Android" in request.headers.get("user-agent", "")
        token = None if is_android else browsers_token(request)
        described = {
            "id": "lampd",
            "name": f"Lamp ({name})" if name else "Lamp",
            "short_name": name or "Lamp",
            "start_url": f"./?{urlencode({'token': token})}" if token else "./",
            "scope": "./",
            "display": "standalone",
            "background_color": _BACKGROUND,
            "theme_color": _BACKGROUND,
            "icons": _ICONS,
        }
        return JSONResponse(
            described, headers={"Cache-Control": "no-store"}, media_type="application/manifest+json"
        )

    return router
