"""Who may use the lamp: the origin of a page, the name it used for us, and the token."""

import ipaddress
import secrets
from collections.abc import Sequence
from urllib.parse import quote, unquote, urlsplit

from starlette.middleware.cors import CORSMiddleware
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from lampd.settings import is_loopback

_COOKIE = "lampd_token"
_COOKIE_AGE_S = 365 * 86_400
_HOME_DOMAINS = (".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal")


def failure(status: int, cause: str) -> Response:
    return JSONResponse({"success": False, "error": cause}, status)


def remember_token(connection: HTTPConnection, response: Response) -> None:
    """Let a browser that came with ``?token=`` fetch the page's files and open its socket."""
    if token := connection.query_params.get("token"):
        response.set_cookie(_COOKIE, quote(token), _COOKIE_AGE_S, httponly=True, samesite="strict")


class Guard:
    def __init__(self, app: ASGIApp, *, token: str | None, origins: Sequence[str]) -> None:
        self._app = app
        self._token = token
        self._origins = origins
        # Any origin that gets this far is welcome. A preflight is answered before the token test.
        self._cors = CORSMiddleware(
            self._with_token,
            allow_origin_regex=".*",
            allow_methods=["*"],
            allow_headers=["*"],
            allow_private_network=True,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = HTTPConnection(scope).headers
        origin, host = headers.get("origin", "").lower(), headers.get("host", "").lower()
        handler: ASGIApp = self._cors
        if origin and not self._admits_origin(origin, host):
            handler = failure(403, f"The origin {origin} is not in LAMPD_ALLOWED_ORIGINS.")
        elif self._token is None and not self._admits_host(_host_name(f"//{host}")):
            handler = failure(403, f"To use this name, add http://{host} to LAMPD_ALLOWED_ORIGINS.")
        await handler(scope, receive, send)

    def _admits_origin(self, origin: str, host: str) -> bool:
        return (
            origin in (f"http://{host}", f"https://{host}", *self._origins)
            or "*" in self._origins
            or is_loopback(_host_name(origin))
        )

    def _admits_host(self, name: str) -> bool:
        """A public name that leads here is how a foreign page passes itself off as our own."""
        if "*" in self._origins or name in map(_host_name, self._origins):
            return True
        try:
            ipaddress.ip_address(name)
        except ValueError:
            return "." not in name or name.endswith(_HOME_DOMAINS)
        return True

    async def _with_token(self, scope: Scope, receive: Receive, send: Send) -> None:
        handler = self._app
        if self._token and not _carries(HTTPConnection(scope), self._token):
            handler = refusal = failure(
                401,
                "This lamp needs its token, as ?token= or in `Authorization: Bearer`. It is "
                "LAMPD_TOKEN, or in the file that the daemon names as it starts.",
            )
            refusal.headers["WWW-Authenticate"] = "Bearer"
        await handler(scope, receive, send)


def _carries(connection: HTTPConnection, token: str) -> bool:
    scheme, _, credentials = connection.headers.get("authorization", "").partition(" ")
    offered = (
        credentials.strip() if scheme.lower() == "bearer" else "",
        connection.query_params.get("token", ""),
        unquote(connection.cookies.get(_COOKIE, "")),
    )
    return any(secrets.compare_digest(offer.encode(), token.encode()) for offer in offered)


def _host_name(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return "invalid.invalid"
