"""Builds refusals: JSON for a program, and a readable page for a browser."""

import html

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, JSONResponse, Response

# This page is all in one piece, since the main page's files are behind the guard as well.
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark light">
<title>lampd: {title}</title>
<style>
body {{ font: 1.1rem/1.5 system-ui; max-width: 30rem; margin: 3rem auto; padding: 0 1rem }}
p {{ overflow-wrap: anywhere }}
input, button {{ font: inherit; padding: .5rem; margin-top: .5rem }}
</style>
<main><h1>{title}</h1>{body}</main>
</html>"""
_ASK_FOR_TOKEN = """
<p>On the lamp's computer, run <code>lampd link</code>. Scan the QR code or open the link that it
prints, and this browser will be remembered.</p>
<form action="/">
<label>Or enter the token<br><input name="token" type="password" required></label>
<button>Open</button>
</form>"""
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; "
    "form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


def failure(status: int, cause: str) -> Response:
    return JSONResponse({"success": False, "error": cause}, status)


def forbidden(connection: HTTPConnection, cause: str) -> Response:
    if _is_browsing(connection):
        return _page(403, "The lamp does not answer here", f"<p>{html.escape(cause)}</p>")
    return failure(403, cause)


def unauthorized(connection: HTTPConnection, *, has_tried: bool) -> Response:
    cause = "This lamp needs another token" if has_tried else "This lamp needs its token"
    if _is_browsing(connection):
        response = _page(401, cause, _ASK_FOR_TOKEN)
    else:
        where = "It is LAMPD_TOKEN, or `lampd link` prints it."
        response = failure(401, f"{cause}, as ?token= or in `Authorization: Bearer`. {where}")
    # By the realm, `lampd doctor` tells a lamp from another program before it shows the token.
    response.headers["WWW-Authenticate"] = 'Bearer realm="lampd"'
    return response


def _is_browsing(connection: HTTPConnection) -> bool:
    is_get = connection.scope.get("method") == "GET"
    return is_get and "text/html" in connection.headers.get("accept", "")


def _page(status: int, title: str, body: str) -> Response:
    return HTMLResponse(_PAGE.format(title=title, body=body), status, _PAGE_HEADERS)
