"""Decides who may use the lamp, from the page's origin, the host name it used, and the token."""

import ipaddress
import re
import secrets
import socket
from collections.abc import Sequence
from urllib.parse import quote, unquote, urlsplit

from starlette.middleware.cors import CORSMiddleware
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from lampd.api.web.proxies import came_through_proxy
from lampd.api.web.refusal import forbidden, unauthorized
from lampd.settings import Settings, is_loopback

_COOKIE = "lampd_token"
_COOKIE_AGE_S = 365 * 86_400
_USUAL_PORT = Settings.model_fields["port"].default
_BROWSERS_TOKEN = "lampd.browsers_token"
_PATHS_TOKEN = "lampd.paths_token"
_TOKEN_IN_PATH = re.compile(r"/token/([^/]+)(/.*)")
_HOME_DOMAINS = (".local", ".localhost", ".localdomain", ".lan", ".home", ".home.arpa", ".internal")


def browsers_token(connection: HTTPConnection) -> str | None:
    """Returns the token if the browser came with it, in the address or as a cookie."""
    return connection.scope.get(_BROWSERS_TOKEN)


def remember_token(connection: HTTPConnection, response: Response) -> None:
    """Sets a cookie if the browser came with the token, so it can fetch files and open a socket."""
    if token := browsers_token(connection):
        response.set_cookie(
            _cookie_name(connection),
            quote(token, safe=""),
            _COOKIE_AGE_S,
            secure=connection.scope["scheme"] == "https",
            httponly=True,
            # "strict" would lock out a link from another page, and no GET changes anything.
            samesite="lax",
        )


class Guard:
    def __init__(
        self, app: ASGIApp, *, token: str | None, trusts_this_machine: bool, origins: Sequence[str]
    ) -> None:
        self._app = app
        self._token = token
        self._trusts_this_machine = trusts_this_machine
        self._machine = socket.gethostname().lower()
        self._origins = [_as_browsers_send(origin) for origin in origins]
        # Any origin that gets this far is welcome. A preflight is answered before the token test.
        self._cors = CORSMiddleware(
            self._with_token,
            allow_origin_regex=".*",
            allow_methods=["*"],
            allow_headers=["*"],
            allow_private_network=True,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope = _with_token_out_of_path(scope)
        connection = HTTPConnection(scope)
        origin, host = _foreign_origin(connection), connection.headers.get("host", "").lower()
        handler: ASGIApp = self._cors
        # A page that was given the token in its server's address is the owner's, wherever it is.
        is_invited = self._is_token(scope.get(_PATHS_TOKEN, ""))
        if origin and not (is_invited or self._admits_origin(origin)):
            handler = forbidden(connection, f"The origin {origin} is not in LAMPD_ALLOWED_ORIGINS.")
        elif not (self._admits_host(_host_name(f"//{host}")) or self._may_use_any_name(connection)):
            cause = f"To use this name, add http://{host} to LAMPD_ALLOWED_ORIGINS."
            if self._token:
                cause += " Or come with the token, which `lampd link` prints."
            handler = forbidden(connection, cause)
        await handler(scope, receive, send)

    def _admits_origin(self, origin: str) -> bool:
        return origin in self._origins or "*" in self._origins or is_loopback(_host_name(origin))

    def _admits_host(self, name: str) -> bool:
        """Returns whether the lamp answers to this host name.

        A public name that leads here is how a foreign page passes itself off as our own.
        """
        if "*" in self._origins or name in (self._machine, *map(_host_name, self._origins)):
            return True
        try:
            ipaddress.ip_address(name)
        except ValueError:
            return "." not in name or name.removesuffix(".").endswith(_HOME_DOMAINS)
        return True

    def _may_use_any_name(self, connection: HTTPConnection) -> bool:
        """Returns whether the token makes the check of the host name needless.

        A foreign page that poses as ours lacks the token. A preflight never carries the token, but
        learns nothing.
        """
        offers = (_bearer(connection), *self._browser_tokens(connection))
        is_preflight = connection.scope.get("method") == "OPTIONS"
        # Behind a proxy a public name is usual, and the visitor is asked for the token next.
        return bool(self._token) and (
            is_preflight or any(map(self._is_token, offers)) or came_through_proxy(connection)
        )

    async def _with_token(self, scope: Scope, receive: Receive, send: Send) -> None:
        handler, connection = self._app, HTTPConnection(scope)
        if self._token and not (self._trusts_this_machine and _is_from_this_machine(connection)):
            bearer, browsers = _bearer(connection), self._browser_tokens(connection)
            if any(map(self._is_token, browsers)):
                scope[_BROWSERS_TOKEN] = self._token
            elif not self._is_token(bearer):
                handler = unauthorized(connection, has_tried=any((bearer, *browsers)))
        await handler(scope, receive, send)

    def _browser_tokens(self, connection: HTTPConnection) -> list[str]:
        # A token has no spaces: one is left from pasting, or was a "+" that nobody escaped.
        asked = connection.query_params.get("token", "")
        offers = [asked.strip(), asked.replace(" ", "+")]
        # A browser also sends the cookie for a page on another port, which never had the token.
        if _foreign_origin(connection) in (None, *self._origins):
            # The cookie of any port counts, so a browser can go from the HTTP page to HTTPS.
            cookies = connection.cookies.items()
            offers += [unquote(value) for name, value in cookies if name.startswith(_COOKIE)]
        return offers

    def _is_token(self, offer: str) -> bool:
        return bool(self._token and secrets.compare_digest(offer.encode(), self._token.encode()))


def _is_from_this_machine(connection: HTTPConnection) -> bool:
    """Returns whether the client is a program on this machine that connected directly.

    A client that asked for another name or port than ours was passed on by something.
    """
    if came_through_proxy(connection) or not is_loopback(connection.scope["client"][0]):
        return False
    try:
        asked = urlsplit(f"//{connection.headers.get('host', '')}")
        name, port = asked.hostname or "", asked.port
    except ValueError:
        return False
    _, our_port = connection.scope["server"]
    return (is_loopback(name) or name == "0.0.0.0") and port in (None, our_port)


def _with_token_out_of_path(scope: Scope) -> Scope:
    """Reads ``/token/TOKEN/ws`` as ``/ws``, for a client that can be told only an address."""
    if not (found := _TOKEN_IN_PATH.fullmatch(scope["raw_path"].decode("latin-1"))):
        return scope
    token, path = found.groups()
    rest = {"path": unquote(path), "raw_path": path.encode("latin-1")}
    return {**scope, **rest, _PATHS_TOKEN: unquote(token)}


def _bearer(connection: HTTPConnection) -> str:
    """Returns the token that a program offers, in the path or else in a header."""
    if token := connection.scope.get(_PATHS_TOKEN):
        return str(token)
    scheme, _, credentials = connection.headers.get("authorization", "").partition(" ")
    return credentials.strip() if scheme.lower() == "bearer" else ""


def _cookie_name(connection: HTTPConnection) -> str:
    """Returns a cookie name for this port, so that two lamps on one machine keep theirs apart.

    Browsers do not separate cookies by port.
    """
    _, port = connection.scope["server"]
    return _COOKIE if port == _USUAL_PORT else f"{_COOKIE}_{port}"


def _foreign_origin(connection: HTTPConnection) -> str | None:
    """Returns a foreign page's origin, or None for our own page or a client that is no page."""
    origin, host = (connection.headers.get(name, "").lower() for name in ("origin", "host"))
    own = (_as_browsers_send(f"{scheme}://{host}") for scheme in ("http", "https"))
    return None if not origin or _as_browsers_send(origin) in own else _as_browsers_send(origin)


def _as_browsers_send(origin: str) -> str:
    return origin.removesuffix(":443" if origin.startswith("https:") else ":80")


def _host_name(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return "invalid.invalid"
