"""The token that lets a client in: the owner's own, or one made at first need."""

import logging
import secrets
from pathlib import Path

from lampd.errors import Unavailable
from lampd.files import is_shared
from lampd.settings import Settings

log = logging.getLogger(__name__)


def _file(settings: Settings) -> Path:
    return settings.state_dir / "token"


def known_token(settings: Settings) -> str | None:
    try:
        return settings.token or _file(settings).read_text(encoding="utf-8-sig").strip() or None
    except (OSError, UnicodeError):
        return None


def required_token(settings: Settings) -> str | None:
    """The token that the daemon must ask for, if any. It never goes into a log."""
    if not settings.needs_token:
        return None
    if settings.token:
        return settings.token
    file = _file(settings)
    token = known_token(settings)
    if token is None:
        token = secrets.token_urlsafe(24)
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.touch(mode=0o660 if is_shared(file.parent) else 0o600)
            file.write_text(token + "\n")
        except OSError as error:
            raise Unavailable(
                f"Cannot store a token in {file}: {error.strerror}.",
                "Set LAMPD_STATE_DIR or LAMPD_TOKEN.",
            ) from error
    log.info("Clients need the token in %s. Open the page as /?token=TOKEN.", file)
    return token
