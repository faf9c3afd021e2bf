"""Finds the token that lets a client in: the owner's own, or one that is made at first need."""

import logging
import secrets
from pathlib import Path

from lampd.errors import Unavailable
from lampd.files import is_shared
from lampd.settings import Settings

log = logging.getLogger(__name__)


def _token_file(settings: Settings) -> Path:
    return settings.state_dir / "token"


def known_token(settings: Settings) -> str | None:
    try:
        return (
            settings.token or _token_file(settings).read_text(encoding="utf-8-sig").strip() or None
        )
    except (OSError, UnicodeError):
        return None


def lasting_token(settings: Settings) -> str:
    """Returns the known token, or else makes a new one and stores it."""
    if token := known_token(settings):
        return token
    file, token = _token_file(settings), _new_token()
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(mode=0o660 if is_shared(file.parent) else 0o600)
        file.write_text(token + "\n")
    except OSError as error:
        raise Unavailable(
            f"Cannot store a token in {file}: {error.strerror}.",
            "Set LAMPD_STATE_DIR or LAMPD_TOKEN.",
        ) from error
    return token


def required_token(settings: Settings) -> str | None:
    """Returns the token that the daemon asks for, or None if LAMPD_AUTH is off.

    There is one even if only clients behind a proxy need it. It must never go into a log.
    """
    if settings.auth == "off":
        return None
    try:
        token = lasting_token(settings)
    except Unavailable as failure:
        if settings.needs_token:
            raise
        # The lamp still serves this machine, and a token that nobody knows keeps proxies out.
        log.warning("Nobody can come in through a proxy. %s", failure)
        return _new_token()
    if settings.needs_token and not settings.token:
        log.info(
            "Clients need the token in %s. Open the page as /?token=TOKEN.", _token_file(settings)
        )
    return token


def _new_token() -> str:
    return secrets.token_urlsafe(24)
